#include "ui/plot/figure.h"

#include "datasets/table/local-numbers.h"
#include "ui/plot/figure-panel.h"
#include "ui/plot/key.h"
#include "ui/plot/text.h"

#include <math.h>

/* In units that make the running text 12 high. */
#define TEXT_SIZE 12.0
#define SCREEN_CELL_WIDTH 420.0
#define PLOT_SHAPE (356.0 / 420)
#define NARROW_CELL 230.0
#define LEAST_CELL 110.0
#define TITLE_HEIGHT 32.0
#define CHART_FRAME 52.0
#define CHART_LINE 19.0
#define POINTS_A_MILLIMETRE (72 / 25.4)

/* A figure with every default filled in and its own colours, and where its parts go. */
typedef struct {
  KsFigure figure;
  KsAppearance appearance;
  GPtrArray *owned;
  KsColouring *label_colouring;
  gsize columns, rows;
  double margin, gutter, top, cell_width, cell_height, chart_height;
  KsPage page;
} Layout;

static void clear_layout(Layout *layout) {
  g_clear_pointer(&layout->owned, g_ptr_array_unref);
  ks_shared_unref(layout->label_colouring);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, clear_layout)

gsize ks_figure_count_columns(gsize count) {
  return count <= 3 ? MAX(count, 1) : (gsize)ceil(sqrt((double)count));
}

static gpointer own(Layout *layout, gpointer block) {
  g_ptr_array_add(layout->owned, block);
  return block;
}

/* A copy that borrows all but its colours. */
static const KsColouring *recolour(Layout *layout, const KsColouring *colouring) {
  if (colouring->kind != KS_LABELS_CLASS)
    return colouring;
  KsColouring *copy = own(layout, g_memdup2(colouring, sizeof *colouring));
  KsColour *colours = own(layout, g_new0(KsColour, colouring->group_count));
  for (gsize group = 0; group + 1 < colouring->group_count; group++)
    colours[group] = ks_figure_style_get_colour(&layout->appearance.figure, colouring->names[group],
                                                colouring->looks ? colouring->looks[group] : group);
  copy->colours = colours;
  return copy;
}

static void complete(Layout *layout, const KsFigure *figure) {
  layout->owned = g_ptr_array_new_with_free_func(g_free);
  layout->appearance = figure->appearance ? *figure->appearance : KS_APPEARANCE_DEFAULT;
  layout->label_colouring = figure->colouring ? ks_shared_ref(figure->colouring)
                                              : ks_colouring_new_for_label(figure->prepared);
  KsFigurePanel *panels = own(layout, g_memdup2(figure->panels, figure->count * sizeof *panels));
  layout->figure = *figure;
  layout->figure.appearance = &layout->appearance;
  layout->figure.colouring = recolour(layout, layout->label_colouring);
  layout->figure.panels = panels;
  for (KsFigurePanel *panel = panels; panel < panels + figure->count; panel++) {
    gboolean is_own = panel->colouring && panel->colouring != figure->colouring;
    panel->hidden = panel->colouring ? panel->hidden : figure->hidden;
    panel->colouring = is_own ? recolour(layout, panel->colouring) : layout->figure.colouring;
  }
}

/* Returns its width. A panel with colours of its own has its own key. */
static double draw_key(const KsFigure *figure, double height, cairo_t *cr) {
  for (const KsFigurePanel *panel = figure->panels; panel < figure->panels + figure->count; panel++)
    if (panel->embedding && !(panel->view && panel->view->colours.is_set))
      return ks_key_draw(panel->colouring, panel->hidden, panel->added, height, cr);
  return 0;
}

static double get_grid_height(const Layout *layout) {
  return (double)layout->rows * (layout->cell_height + layout->gutter / 2) - layout->gutter / 2;
}

static double get_grid_width(const Layout *layout) {
  return (double)layout->columns * (layout->cell_width + layout->gutter) - layout->gutter;
}

/* With the gutter before it. */
static double measure_key(const Layout *layout) {
  cairo_surface_t *scratch = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
  cairo_t *cr = cairo_create(scratch);
  double width = draw_key(&layout->figure, get_grid_height(layout), cr);
  cairo_destroy(cr);
  cairo_surface_destroy(scratch);
  return width > 0 ? ceil(width) + layout->gutter : 0;
}

static void draw(gconstpointer subject, cairo_t *cr) {
  const Layout *layout = subject;
  const KsFigure *figure = &layout->figure;
  const KsFigureStyle *style = &layout->appearance.figure;
  const KsSplit *split = figure->prepared->split;
  double width = layout->page.width - 2 * layout->margin;
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_paint(cr);
  g_autofree char *shape = ks_prepared_describe(figure->prepared);
  g_autofree char *title = g_strconcat(
      style->title ? style->title : split->dataset->name, style->title ? "" : " · ",
      style->title ? "" : shape,
      split->options.shuffle_labels && split->label_name ? " · labels shuffled" : "", NULL);
  if (!style->omits_heading)
    ks_text_draw(title, (KsTextStyle){14, ks_palette_ink(FALSE), 0.75, .width = width},
                 layout->margin, 0.8 * layout->margin, cr);
  cairo_translate(cr, layout->margin, layout->top);
  for (gsize i = 0; i < figure->count; i++) {
    gsize row = i / layout->columns, column = i % layout->columns;
    cairo_save(cr);
    cairo_translate(cr, (double)column * (layout->cell_width + layout->gutter),
                    (double)row * (layout->cell_height + layout->gutter / 2));
    ks_figure_draw_panel(figure, i, layout->cell_width, layout->cell_height, cr);
    cairo_restore(cr);
  }
  cairo_save(cr);
  cairo_translate(cr, get_grid_width(layout) + layout->gutter, 0);
  draw_key(figure, get_grid_height(layout), cr);
  cairo_restore(cr);
  cairo_translate(cr, 0, get_grid_height(layout) + layout->gutter / 2);
  if (figure->intervals)
    ks_chart_draw(figure->intervals, get_grid_width(layout),
                  layout->chart_height - layout->gutter / 2, FALSE, cr);
}

/* Cells of the usual shape, or else those that fill the page's height. */
static void shape_cells(Layout *layout, gsize columns, double width) {
  layout->columns = columns;
  layout->rows = (layout->figure.count + columns - 1) / columns;
  layout->cell_width = width;
  double room = layout->page.height - layout->top - layout->chart_height - layout->margin;
  layout->cell_height =
      layout->page.height > 0
          ? (room + layout->gutter / 2) / (double)layout->rows - layout->gutter / 2
          : ks_figure_measure_heading(&layout->figure, width) + round(PLOT_SHAPE * width);
}

/* The key's width and the grid's height depend on each other, and soon settle. */
static void fill_width(Layout *layout, gsize columns) {
  double key = 0;
  for (int round = 0; round < 3; round++) {
    double room = layout->page.width - 2 * layout->margin - key;
    shape_cells(layout, columns, (room + layout->gutter) / (double)columns - layout->gutter);
    key = fmax(key, measure_key(layout));
  }
}

static gboolean fit_print(Layout *layout, GError **error) {
  KsFigureStyle style = layout->appearance.figure;
  double units = POINTS_A_MILLIMETRE * TEXT_SIZE / ks_figure_style_get(style, KS_FIGURE_FONT);
  layout->page.width = style.width * units;
  layout->page.height = style.height * units;
  layout->page.points = style.width * POINTS_A_MILLIMETRE;
  layout->page.dpi = ks_figure_style_get(style, KS_FIGURE_DPI);
  gsize best = 1;
  double largest = -INFINITY;
  /* With a fixed height, the grid with the largest plots; or else the usual one, if it is not
   * cramped. */
  for (gsize columns = 1;
       columns <=
       (style.height > 0 ? layout->figure.count : ks_figure_count_columns(layout->figure.count));
       columns++) {
    fill_width(layout, columns);
    double side =
        fmin(layout->cell_width,
             layout->cell_height - ks_figure_measure_heading(&layout->figure, layout->cell_width));
    if (style.height > 0 ? side > largest
                         : layout->cell_width >= (columns == 2 ? 1.4 * LEAST_CELL : NARROW_CELL)) {
      best = columns;
      largest = side;
    }
  }
  fill_width(layout, best);
  if (fmin(layout->cell_width, layout->cell_height) >= LEAST_CELL)
    return TRUE;
  g_set_error_literal(error, KS_ERROR, KS_ERROR_USAGE,
                      "The figure has no room for its plots: make it larger, or its text smaller");
  return FALSE;
}

static gboolean lay_out(Layout *layout, const KsFigure *figure, GError **error) {
  complete(layout, figure);
  gboolean is_printed = layout->appearance.figure.width > 0;
  layout->margin = is_printed ? 4 : 20;
  layout->gutter = is_printed ? 22 : 40;
  layout->top = layout->margin + (layout->appearance.figure.omits_heading ? 0 : TITLE_HEIGHT);
  if (figure->intervals)
    layout->chart_height =
        layout->gutter / 2 + CHART_FRAME + CHART_LINE * g_strv_length(figure->intervals->row_names);
  layout->page = (KsPage){.scaled_width = figure->width, .draw = draw, .subject = layout};
  if (is_printed && !fit_print(layout, error))
    return FALSE;
  if (!is_printed) {
    shape_cells(layout, ks_figure_count_columns(figure->count), SCREEN_CELL_WIDTH);
    layout->page.width = get_grid_width(layout) + measure_key(layout) + 2 * layout->margin;
  }
  layout->page.height =
      layout->top + get_grid_height(layout) + layout->chart_height + layout->margin;
  return TRUE;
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

cairo_surface_t *ks_figure_draw_image(const KsFigure *figure, GError **error) {
  G_GNUC_UNUSED g_auto(KsPlainNumbers) plain = ks_plain_numbers_begin();
  g_auto(Layout) layout = {0};
  return lay_out(&layout, figure, error) ? ks_page_draw_image(&layout.page, error) : NULL;
}

gboolean ks_figure_write(const KsFigure *figure, const char *path, GError **error) {
  G_GNUC_UNUSED g_auto(KsPlainNumbers) plain = ks_plain_numbers_begin();
  g_auto(Layout) layout = {0};
  return lay_out(&layout, figure, error) && ks_page_write(&layout.page, path, error);
}
