#include "ui/plot/chart.h"

#include "ui/plot/heat.h"
#include "ui/plot/marker.h"
#include "ui/plot/text.h"

#include <math.h>

#define TEXT_SIZE 11.5
#define LINE_HEIGHT 17.0
#define SWATCH_WIDTH 20.0

typedef struct {
  const KsChart *chart;
  gboolean dark;
  KsTextStyle text;
  KsTicks x, y;
  double left, top, width, height; /* Of the part inside the axes. */
  int title_lines;                 /* Of the upright title. */
} Canvas;

static void clear_series(gpointer data) {
  KsSeries *series = data;
  g_free(series->name);
  g_free(series->x);
  g_free(series->y);
}

static void clear_chart(gpointer data) {
  KsChart *chart = data;
  g_free((char *)chart->x.title);
  g_free((char *)chart->y.title);
  g_array_unref(chart->series);
  g_strfreev(chart->row_names);
  ks_shared_unref(chart->heat);
}

KsChart *ks_chart_new(KsAxis x, KsAxis y) {
  KsChart *chart = ks_shared_new(sizeof *chart, clear_chart);
  x.title = g_strdup(x.title);
  y.title = g_strdup(y.title);
  *chart = (KsChart){x, y, g_array_new(FALSE, FALSE, sizeof(KsSeries)), NULL, NULL};
  g_array_set_clear_func(chart->series, clear_series);
  return chart;
}

void ks_chart_add(KsChart *chart, KsSeriesKind kind, const char *name, int colour, const double *x,
                  const double *y, gsize count) {
  KsSeries series = {kind,  g_strdup(name),       colour,
                     count, g_new(double, count), g_new(double, count)};
  for (gsize i = 0; i < count; i++) {
    series.x[i] = x ? x[i] : (double)i + 1;
    series.y[i] = y ? y[i] : NAN;
  }
  g_array_append_val(chart->series, series);
}

KsChart *ks_chart_copy(const KsChart *chart) {
  KsChart *copy = ks_chart_new(chart->x, chart->y);
  copy->row_names = g_strdupv(chart->row_names);
  copy->heat = ks_shared_ref(chart->heat);
  for (guint k = 0; k < chart->series->len; k++) {
    const KsSeries *series = &g_array_index(chart->series, KsSeries, k);
    ks_chart_add(copy, series->kind, series->name, series->colour, series->x, series->y,
                 series->count);
  }
  return copy;
}

static const KsSeries *get_series(const KsChart *chart, guint index) {
  return &g_array_index(chart->series, KsSeries, index);
}

static void widen(KsRange *range, double value, const KsAxis *axis) {
  if (isfinite(value) && (value > 0 || !axis->logarithmic))
    *range = (KsRange){fmin(range->minimum, value), fmax(range->maximum, value)};
}

static double get_bar_width(const KsSeries *series) {
  return series->kind != KS_SERIES_BARS ? 0 : series->count > 1 ? series->x[1] - series->x[0] : 1;
}

static void find_ranges(const KsChart *chart, KsRange *x, KsRange *y) {
  *x = *y = (KsRange){NAN, NAN};
  for (guint k = 0; k < chart->series->len; k++) {
    const KsSeries *series = get_series(chart, k);
    if (series->kind == KS_SERIES_BARS)
      widen(y, 0, &chart->y);
    for (gsize i = 0; i < series->count; i++) {
      widen(x, series->x[i] - get_bar_width(series) / 2, &chart->x);
      widen(x, series->x[i] + get_bar_width(series) / 2, &chart->x);
      widen(y, series->y[i], &chart->y);
    }
  }
}

static double place_x(const Canvas *canvas, double value) {
  return canvas->left + canvas->width * ks_ticks_locate(&canvas->x, value);
}

static double place_y(const Canvas *canvas, double value) {
  return canvas->top + canvas->height * (1 - ks_ticks_locate(&canvas->y, value));
}

static void use_pen(const Canvas *canvas, const KsSeries *series, cairo_t *cr) {
  gboolean ink = series->colour == KS_SERIES_INK;
  ks_colour_use(ink ? canvas->text.colour : ks_palette_class(series->colour, canvas->dark),
                ink ? 0.6 : 0.9, cr);
  cairo_set_line_width(cr, ink ? 1.3 : 1.8);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash(cr, (const double[]){5, 3}, series->kind == KS_SERIES_DASHED ? 2 : 0, 0);
}

static gboolean has_points(const KsSeries *series) {
  return series->kind == KS_SERIES_POINTS || series->kind == KS_SERIES_CURVE_WITH_POINTS;
}

static void draw_point(const KsSeries *series, double x, double y, cairo_t *cr) {
  ks_marker_draw(MAX(series->colour, 0) % KS_SHAPE_COUNT, FALSE, x, y, 3, cr);
}

static void draw_series(const Canvas *canvas, const KsSeries *series, cairo_t *cr) {
  double bottom = canvas->top + canvas->height, half = 0.44 * get_bar_width(series);
  use_pen(canvas, series, cr);
  for (gsize i = 0; i < series->count && series->kind != KS_SERIES_POINTS; i++) {
    double x = place_x(canvas, series->x[i]), y = place_y(canvas, series->y[i]);
    if (series->kind == KS_SERIES_RULE && isfinite(x)) {
      cairo_move_to(cr, x, canvas->top);
      cairo_line_to(cr, x, bottom);
    } else if (!isfinite(x + y)) {
      cairo_new_sub_path(cr);
    } else if (series->kind == KS_SERIES_BARS) {
      double left = place_x(canvas, series->x[i] - half);
      cairo_rectangle(cr, left, y, 2 * (x - left), fmin(place_y(canvas, 0), bottom) - y);
    } else if (series->kind == KS_SERIES_SPANS && i % 2 == 0) {
      cairo_move_to(cr, x, y);
    } else {
      cairo_line_to(cr, x, y);
    }
  }
  (series->kind == KS_SERIES_BARS ? cairo_fill : cairo_stroke)(cr);
  for (gsize i = 0; i < series->count && has_points(series); i++) {
    double x = place_x(canvas, series->x[i]), y = place_y(canvas, series->y[i]);
    if (isfinite(x + y))
      draw_point(series, x, y, cr);
  }
}

/* Flows the names along the top, and returns the height that they take. */
static double draw_legend(const Canvas *canvas, double width, cairo_t *cr) {
  KsTextStyle style = canvas->text;
  style.width = width - 2 * SWATCH_WIDTH;
  double x = 0, y = 0;
  for (guint k = 0; k < canvas->chart->series->len; k++) {
    const KsSeries *series = get_series(canvas->chart, k);
    if (!series->name)
      continue;
    double length = SWATCH_WIDTH + 5 + ks_text_measure(series->name, style, cr);
    if (y == 0 || x + length > width) {
      x = LINE_HEIGHT;
      y += LINE_HEIGHT;
    }
    double middle = y - LINE_HEIGHT / 2;
    use_pen(canvas, series, cr);
    if (series->kind == KS_SERIES_BARS)
      cairo_set_line_width(cr, 8);
    if (series->kind == KS_SERIES_RULE) {
      cairo_move_to(cr, x + SWATCH_WIDTH - 3, middle - 6);
      cairo_rel_line_to(cr, 0, 12);
    } else if (series->kind != KS_SERIES_POINTS) {
      cairo_move_to(cr, x, middle);
      cairo_rel_line_to(cr, SWATCH_WIDTH, 0);
    }
    cairo_stroke(cr);
    if (has_points(series))
      draw_point(series, x + SWATCH_WIDTH / 2, middle, cr);
    style.anchor_y = 0.5;
    ks_text_draw(series->name, style, x + SWATCH_WIDTH + 5, middle, cr);
    x += length + 14;
  }
  return y;
}

static void draw_rule(const Canvas *canvas, double x, double y, double right, double down,
                      cairo_t *cr) {
  cairo_move_to(cr, round(x) + 0.5, round(y) + 0.5);
  cairo_rel_line_to(cr, right, down);
  ks_colour_use(canvas->text.colour, 0.09, cr);
  cairo_stroke(cr);
}

static char *name_row(const Canvas *canvas, gsize index) {
  GStrv names = canvas->chart->row_names;
  return names ? g_strdup(names[index]) : ks_ticks_format(&canvas->y, index);
}

static KsTicks list_rows(const KsChart *chart) {
  KsTicks ticks = {.axis = chart->y,
                   .count = MIN(g_strv_length(chart->row_names), KS_MAXIMUM_TICKS)};
  ticks.range = (KsRange){-(double)ticks.count - 0.5, -0.5};
  for (gsize i = 0; i < ticks.count; i++)
    ticks.values[i] = -(double)i - 1;
  return ticks;
}

static void draw_axes(const Canvas *canvas, cairo_t *cr) {
  KsTextStyle style = canvas->text;
  double bottom = canvas->top + canvas->height;
  cairo_set_dash(cr, NULL, 0, 0);
  cairo_set_line_width(cr, 1);
  style.anchor_x = 1;
  style.anchor_y = 0.5;
  style.width = canvas->chart->row_names ? canvas->left - 5 : 0;
  for (gsize i = 0; i < canvas->y.count; i++) {
    g_autofree char *text = name_row(canvas, i);
    double y = place_y(canvas, canvas->y.values[i]);
    draw_rule(canvas, canvas->left, y, canvas->width, 0, cr);
    ks_text_draw(text, style, canvas->left - 5, y, cr);
  }
  style.anchor_x = 0.5;
  style.width = 0;
  for (gsize i = 0; i < canvas->x.count; i++) {
    g_autofree char *text = ks_ticks_format(&canvas->x, i);
    double x = place_x(canvas, canvas->x.values[i]);
    draw_rule(canvas, x, canvas->top, 0, canvas->height, cr);
    ks_text_draw(text, style, x, bottom + 0.6 * LINE_HEIGHT, cr);
  }
  style.width = canvas->width;
  ks_text_draw(canvas->chart->x.title, style, canvas->left + canvas->width / 2,
               bottom + 1.5 * LINE_HEIGHT, cr);
  style.upright = TRUE;
  style.width = canvas->height + LINE_HEIGHT;
  style.lines = canvas->title_lines;
  ks_text_draw(canvas->chart->y.title, style, style.lines * LINE_HEIGHT / 2,
               canvas->top + canvas->height / 2, cr);
}

static gboolean labels_crowd(const Canvas *canvas, cairo_t *cr) {
  double end = -INFINITY;
  for (gsize i = 0; i < canvas->x.count; i++) {
    g_autofree char *text = ks_ticks_format(&canvas->x, i);
    double x = place_x(canvas, canvas->x.values[i]);
    double half = ks_text_measure(text, canvas->text, cr) / 2;
    if (x - half < end + LINE_HEIGHT)
      return TRUE;
    end = x + half;
  }
  return FALSE;
}

static void draw_heat(const KsDense *values, double width, double height, gboolean dark,
                      cairo_t *cr) {
  KsHeatScale scale = {1e-300, TRUE};
  for (gsize k = 0; k < values->rows * values->columns; k++)
    scale.limit = fmax(scale.limit, 0.7 * fabs(values->values[k]));
  double side = fmax(fmin(width, height - KS_HEAT_KEY_HEIGHT), 1);
  ks_heat_draw(values, scale, (cairo_rectangle_t){0, 0, side, side}, dark, cr);
  ks_heat_draw_key(scale, "−", "+", (cairo_rectangle_t){0, side, side, KS_HEAT_KEY_HEIGHT}, dark,
                   cr);
}

void ks_chart_draw(const KsChart *chart, double width, double height, gboolean dark, cairo_t *cr) {
  if (chart->heat) {
    draw_heat(chart->heat, width, height, dark, cr);
    return;
  }
  Canvas canvas = {chart, dark, .text = {TEXT_SIZE, ks_palette_ink(dark), .opacity = 0.75}};
  KsRange x, y;
  find_ranges(chart, &x, &y);
  cairo_save(cr);
  canvas.top = draw_legend(&canvas, width, cr) + LINE_HEIGHT / 2;
  canvas.height = fmax(height - canvas.top - 2.1 * LINE_HEIGHT, 1);
  canvas.y =
      chart->row_names ? list_rows(chart) : ks_ticks_fit(chart->y, y, (int)(canvas.height / 36));
  for (gsize i = 0; i < canvas.y.count; i++) {
    g_autofree char *text = name_row(&canvas, i);
    canvas.left = fmax(canvas.left, fmin(ks_text_measure(text, canvas.text, cr), width / 3));
  }
  canvas.title_lines =
      !*chart->y.title                                                                 ? 0
      : ks_text_measure(chart->y.title, canvas.text, cr) > canvas.height + LINE_HEIGHT ? 2
                                                                                       : 1;
  canvas.left += canvas.title_lines * LINE_HEIGHT + 8;
  canvas.width = fmax(width - canvas.left - LINE_HEIGHT, 1);
  int wanted = (int)(canvas.width / 55);
  do
    canvas.x = ks_ticks_fit(chart->x, x, wanted);
  while (--wanted >= 2 && labels_crowd(&canvas, cr));
  draw_axes(&canvas, cr);
  for (guint k = 0; k < chart->series->len; k++)
    draw_series(&canvas, get_series(chart, k), cr);
  cairo_restore(cr);
}
