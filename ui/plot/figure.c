#include "ui/plot/figure.h"

#include "engine/scores/caution.h"
#include "ui/plot/captions.h"
#include "ui/plot/key.h"
#include "ui/plot/plot-drawing.h"
#include "ui/plot/plot.h"
#include "ui/plot/text.h"

#include <math.h>

#define CELL_WIDTH 420.0
#define CELL_HEIGHT 400.0
#define HEADING_HEIGHT 44.0
#define TITLE_HEIGHT 32.0
#define MARGIN 20.0
#define GUTTER 40.0
#define SMALLEST_PRINT 0.65

gsize ks_figure_count_columns(gsize count) {
  return count <= 3 ? MAX(count, 1) : (gsize)ceil(sqrt((double)count));
}

static const KsColouring *get_colouring(const KsFigure *figure, const KsFigurePanel *panel) {
  return panel->colouring ? panel->colouring : figure->colouring;
}

static const guint8 *get_hidden(const KsFigure *figure, const KsFigurePanel *panel) {
  return panel->colouring ? panel->hidden : figure->hidden;
}

static void draw_plot(const KsFigure *figure, const KsFigurePanel *panel, cairo_t *cr) {
  const KsDense *coordinates = panel->embedding->coordinates;
  KsPanelState view = ks_panel_state_new(panel->spec, NULL);
  /* A view of axes that the embedding lacks is no use. */
  if (panel->view && MAX(panel->view->axes[0], panel->view->axes[1]) < MAX(coordinates->columns, 2))
    view = *panel->view;
  g_autoptr(KsPositions) positions =
      ks_positions_new_oriented(coordinates, view.axes, view.orientation);
  KsPlot plot = {
      .width = CELL_WIDTH,
      .height = CELL_HEIGHT - HEADING_HEIGHT,
      .positions = positions,
      .colouring = get_colouring(figure, panel),
      .hidden = get_hidden(figure, panel),
      .axis_names = panel->embedding->axis_names,
      .viewport = view.viewport,
      .appearance = figure->appearance ? *figure->appearance : KS_APPEARANCE_DEFAULT,
      .selection = figure->selection,
      .marks = figure->marks,
      .filtered = figure->filtered,
      .has_own_colours = panel->view && panel->view->colours.is_set && panel->colouring,
      .added = panel->added,
      .prepared = figure->prepared,
      .classes = panel->colouring ? figure->colouring : NULL,
      .hidden_classes = panel->colouring ? figure->hidden : NULL,
  };
  ks_plot_draw(&plot, cr);
}

/* Paper has no tooltip to explain an icon, so a caution is spelt out. */
static void draw_errors(const KsFigurePanel *panel, KsTextStyle style, cairo_t *cr) {
  static const char *const words[] = {[KS_CAUTION_UNTESTED] = "Untested",
                                      [KS_CAUTION_OVERFIT] = "Overfitting",
                                      [KS_CAUTION_FLATTERED] = "Flattered"};
  g_autofree char *errors =
      ks_caption_picture_errors(panel->embedding, panel->plane_errors, panel->errors);
  KsCaution caution =
      ks_caution_find_in_picture(panel->embedding, panel->plane_errors, panel->errors);
  if (caution == KS_CAUTION_OVERFIT) {
    style.colour = ks_palette_warning(FALSE);
    style.opacity = 1;
  }
  double indent = ks_text_draw(errors, style, 0, 21, cr) + 10;
  style.bold = TRUE;
  if (caution != KS_CAUTION_NONE)
    ks_text_draw(words[caution], style, indent, 21, cr);
}

static void draw_panel(const KsFigure *figure, const KsFigurePanel *panel, cairo_t *cr) {
  const KsEmbedding *embedding = panel->embedding;
  KsTextStyle plain = {12, ks_palette_ink(FALSE), 0.75, .width = CELL_WIDTH};
  KsTextStyle bold = {15, plain.colour, 1, .bold = TRUE};
  double indent = ks_text_draw(panel->spec.method->title, bold, 0, 0, cr) + 10;
  g_autofree char *settings =
      embedding && embedding->source
          ? g_strdup(embedding->source)
          : ks_caption_settings(&panel->spec, embedding ? &embedding->used : &panel->spec);
  if (panel->view && ks_feature_choice_is_own(panel->view->features)) {
    g_autofree char *features = ks_feature_choice_describe(panel->view->features), *rest = settings;
    settings = g_strconcat(features, *rest ? " · " : "", rest, NULL);
  }
  KsTextStyle beside = plain;
  beside.width -= indent;
  /* Small print is better than a setting left out. */
  double needed = ks_text_measure(settings, (KsTextStyle){.size = beside.size}, cr);
  beside.size *= CLAMP(0.97 * beside.width / fmax(needed, 1), SMALLEST_PRINT, 1);
  ks_text_draw(settings, beside, indent, 3 + plain.size - beside.size, cr);
  if (!embedding) {
    plain.lines = 8;
    ks_text_draw(panel->failure, plain, 0, CELL_HEIGHT / 2, cr);
    return;
  }
  draw_errors(panel, plain, cr);
  if (!embedding->finished || embedding->preview) {
    plain.anchor_x = 1;
    plain.width = 0;
    ks_text_draw("Unfinished", plain, CELL_WIDTH, 21, cr);
  }
  cairo_translate(cr, 0, HEADING_HEIGHT);
  draw_plot(figure, panel, cr);
}

static void measure_grid(const KsFigure *figure, double *width, double *height) {
  gsize columns = ks_figure_count_columns(figure->count);
  gsize rows = (figure->count + columns - 1) / columns;
  *width = MARGIN + (double)columns * (CELL_WIDTH + GUTTER) - GUTTER + MARGIN;
  *height = MARGIN + TITLE_HEIGHT + (double)rows * (CELL_HEIGHT + MARGIN);
}

/* Draws the legend to the right of the grid, and returns the figure's width. */
static double draw_key(const KsFigure *figure, cairo_t *cr) {
  double width, height;
  measure_grid(figure, &width, &height);
  double left = width - MARGIN + GUTTER;
  cairo_save(cr);
  cairo_translate(cr, left, MARGIN + TITLE_HEIGHT);
  const KsFigurePanel *keyed = figure->panels;
  const KsFigurePanel *end = figure->panels + figure->count;
  while (keyed < end && (!keyed->embedding || (keyed->view && keyed->view->colours.is_set)))
    keyed++;
  /* A panel with colours of its own has its own key. */
  double key_width = keyed == end
                         ? 0
                         : ks_key_draw(get_colouring(figure, keyed), get_hidden(figure, keyed),
                                       keyed->added, height - 2 * MARGIN - TITLE_HEIGHT, cr);
  cairo_restore(cr);
  return ceil(key_width > 0 ? left + key_width + MARGIN : width);
}

static void measure(const KsFigure *figure, double *width, double *height) {
  measure_grid(figure, width, height);
  cairo_surface_t *scratch = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
  cairo_t *cr = cairo_create(scratch);
  *width = draw_key(figure, cr);
  cairo_destroy(cr);
  cairo_surface_destroy(scratch);
}

static void draw(const KsFigure *figure, cairo_t *cr) {
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_paint(cr);
  g_autofree char *shape = ks_prepared_describe(figure->prepared);
  gboolean shuffled =
      figure->prepared->split->options.shuffle_labels && figure->prepared->split->label_name;
  g_autofree char *title = g_strdup_printf("%s · %s%s", figure->prepared->split->dataset->name,
                                           shape, shuffled ? " · labels shuffled" : "");
  double width = draw_key(figure, cr);
  ks_text_draw(title, (KsTextStyle){14, ks_palette_ink(FALSE), 0.75, .width = width - 2 * MARGIN},
               MARGIN, MARGIN - 4, cr);
  gsize columns = ks_figure_count_columns(figure->count);
  for (gsize i = 0; i < figure->count; i++) {
    gsize row = i / columns, column = i % columns;
    cairo_save(cr);
    cairo_translate(cr, MARGIN + (double)column * (CELL_WIDTH + GUTTER),
                    MARGIN + TITLE_HEIGHT + (double)row * (CELL_HEIGHT + MARGIN));
    draw_panel(figure, &figure->panels[i], cr);
    cairo_restore(cr);
  }
}

gboolean ks_figure_parse_width(const char *text, int *width, GError **error) {
  static const KsParameter parameter = {
      .name = "--figure-width",
      .type = KS_PARAMETER_INTEGER,
      .allowed = {KS_FIGURE_MINIMUM_WIDTH, KS_FIGURE_MAXIMUM_WIDTH}};
  double value = 0;
  if (text && !ks_parameter_parse(&parameter, text, &value, error))
    return FALSE;
  *width = (int)value;
  return TRUE;
}

static void draw_page(gconstpointer figure, cairo_t *cr) {
  draw(figure, cr);
}

/* Gives `figure` the label's colouring, which `owned` then holds, unless it has one. */
static KsPage lay_out(KsFigure *figure, KsColouring **owned) {
  if (!figure->colouring)
    figure->colouring = *owned = ks_colouring_new_for_label(figure->prepared);
  KsPage page = {.scaled_width = figure->width, .draw = draw_page, .subject = figure};
  measure(figure, &page.width, &page.height);
  return page;
}

cairo_surface_t *ks_figure_draw_image(const KsFigure *figure, GError **error) {
  g_autoptr(KsColouring) colouring = NULL;
  KsFigure whole = *figure;
  KsPage page = lay_out(&whole, &colouring);
  return ks_page_draw_image(&page, error);
}

gboolean ks_figure_write(const KsFigure *figure, const char *path, GError **error) {
  g_autoptr(KsColouring) colouring = NULL;
  KsFigure whole = *figure;
  KsPage page = lay_out(&whole, &colouring);
  return ks_page_write(&page, path, error);
}
