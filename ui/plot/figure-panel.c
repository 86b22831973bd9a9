#include "ui/plot/figure-panel.h"

#include "engine/scores/caution.h"
#include "ui/plot/captions.h"
#include "ui/plot/plot-axes.h"
#include "ui/plot/plot-drawing.h"
#include "ui/plot/text.h"

#include <math.h>

#define TITLE_HEIGHT 21.0
#define LINE_HEIGHT 16.0
#define GAP 7.0
#define SMALLEST_PRINT 0.65
/* In a narrower panel, the scores take two lines. */
#define ONE_LINE_WIDTH 380

static int count_score_lines(const KsFigure *figure, double width) {
  return figure->appearance->figure.omits_scores ? 0 : width < ONE_LINE_WIDTH ? 2 : 1;
}

double ks_figure_measure_heading(const KsFigure *figure, double width) {
  return TITLE_HEIGHT + LINE_HEIGHT * count_score_lines(figure, width) + GAP;
}

static void draw_plot(const KsFigure *figure, const KsFigurePanel *panel, double width,
                      double height, cairo_t *cr) {
  const KsDense *coordinates = panel->embedding->coordinates;
  KsPanelState view = ks_panel_state_new(panel->spec, NULL);
  /* A view of axes that the embedding lacks is no use. */
  if (panel->view &&
      ks_plane_within(&panel->view->plane, MAX(coordinates->columns, 2)) == &panel->view->plane)
    view = *panel->view;
  g_autoptr(KsPositions) positions =
      panel->positions ? ks_shared_ref(panel->positions)
                       : ks_positions_new_on_plane(coordinates, &view.plane, view.orientation);
  double inset = figure->appearance->figure.ticks ? KS_PLOT_TICK_ROOM : 0;
  KsPlot plot = {
      .width = width - inset,
      .height = height - inset,
      .positions = positions,
      .colouring = panel->colouring,
      .hidden = panel->hidden,
      .axis_names = panel->axis_names ? panel->axis_names : panel->embedding->axis_names,
      .viewport = view.viewport,
      .appearance = *figure->appearance,
      .selection = figure->selection,
      .marks = figure->marks,
      .filtered = figure->filtered,
      .has_own_colours = view.colours.is_set,
      .added = panel->added,
      .compass = panel->compass,
      .ticks = inset > 0,
      .prepared = figure->prepared,
      .classes = panel->colouring == figure->colouring ? NULL : figure->colouring,
      .hidden_classes = panel->colouring == figure->colouring ? NULL : figure->hidden,
  };
  g_autoptr(KsContext) context = ks_context_new(NULL);
  gboolean explains =
      view.shows && view.shows != KS_SHOWS_STEPS && !ks_feature_choice_is_own(view.features);
  g_autoptr(KsMechanism) mechanism =
      explains
          ? ks_mechanism_new(context, view.shows, figure->prepared, panel->embedding, positions)
          : NULL;
  ks_plot_take_mechanism(&plot, mechanism, -1);
  cairo_translate(cr, inset, 0);
  ks_plot_draw(&plot, cr);
}

/* Paper has no tooltip to explain an icon, so a caution is spelt out. */
static void draw_errors(const KsFigurePanel *panel, KsTextStyle style, cairo_t *cr) {
  static const char *const words[] = {[KS_CAUTION_NONE] = "",
                                      [KS_CAUTION_UNTESTED] = "Untested",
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
  gboolean is_unfinished = !panel->embedding->finished || panel->embedding->preview;
  g_autofree char *text =
      g_strconcat(errors, caution && *errors ? " · " : "", words[caution],
                  is_unfinished ? (*errors ? " · Unfinished" : "Unfinished") : "", NULL);
  ks_text_draw(text, style, 0, TITLE_HEIGHT, cr);
}

static void draw_settings(const KsFigurePanel *panel, KsTextStyle style, double indent,
                          cairo_t *cr) {
  const KsEmbedding *embedding = panel->embedding;
  g_autofree char *settings =
      embedding && embedding->source
          ? g_strdup(embedding->source)
          : ks_caption_settings(&panel->spec, embedding ? &embedding->used : &panel->spec);
  if (panel->view && ks_feature_choice_is_own(panel->view->features)) {
    g_autofree char *features = ks_feature_choice_describe(panel->view->features), *rest = settings;
    settings = g_strconcat(features, *rest ? " · " : "", rest, NULL);
  }
  double usual = style.size, needed = ks_text_measure(settings, (KsTextStyle){.size = usual}, cr);
  style.width = fmax(style.width - indent, 1);
  /* Small print is better than a setting left out. */
  style.size *= CLAMP(0.97 * style.width / fmax(needed, 1), SMALLEST_PRINT, 1);
  ks_text_draw(settings, style, indent, 3 + usual - style.size, cr);
}

void ks_figure_draw_panel(const KsFigure *figure, gsize index, double width, double height,
                          cairo_t *cr) {
  const KsFigurePanel *panel = &figure->panels[index];
  const char *title = panel->view ? panel->view->title : NULL;
  KsTextStyle plain = {12, ks_palette_ink(FALSE), 0.75, .width = width};
  KsTextStyle bold = {15, plain.colour, 1, .bold = TRUE, .width = width};
  double indent = 0;
  if (figure->appearance->figure.letters) {
    indent = ks_text_draw((const char[]){(char)('a' + index % 26), '\0'}, bold, 0, 0, cr) + 9;
    bold.bold = FALSE;
    bold.width -= indent;
  }
  indent += ks_text_draw(title ? title : panel->spec.method->title, bold, indent, 0, cr) + 10;
  if (!title)
    draw_settings(panel, plain, indent, cr);
  plain.lines = panel->embedding ? count_score_lines(figure, width) : 8;
  if (!panel->embedding) {
    ks_text_draw(panel->failure, plain, 0, height / 2, cr);
    return;
  }
  if (plain.lines)
    draw_errors(panel, plain, cr);
  double heading = ks_figure_measure_heading(figure, width);
  cairo_translate(cr, 0, heading);
  draw_plot(figure, panel, width, height - heading, cr);
}
