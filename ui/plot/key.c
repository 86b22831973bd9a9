#include "ui/plot/key.h"

#include "ui/plot/text.h"

#include <math.h>

#define LINE 19.0
#define TEXT_SIZE 12.5
#define NAME_WIDTH 420.0 /* Paper has no tooltip to finish a name that is cut short. */
#define BAR_WIDTH 140.0
#define TICK_GAP 6.0
#define MAXIMUM_ENTRIES 70

static char *name_tick(const KsColouring *colouring, double share) {
  KsRange range = colouring->range;
  double value = range.minimum + share * (range.maximum - range.minimum);
  /* Prices and counts are shorter in full than with an exponent. */
  gboolean in_full = fabs(value) >= 1000 && fabs(value) < 1e9;
  return g_strdup_printf(in_full ? "%s%.0f" : "%s%.4g",
                         share == 1 && colouring->open_ended ? "≥ " : "", value);
}

static void draw_ticks(const KsColouring *colouring, double width, gboolean dark, cairo_t *cr) {
  KsTextStyle style = {11.5, ks_palette_ink(dark), 0.8, .anchor_x = 0};
  g_autofree char *low = name_tick(colouring, 0), *middle = name_tick(colouring, 0.5);
  g_autofree char *high = name_tick(colouring, 1);
  double widest = ks_text_draw(low, style, 0, 15, cr);
  style.anchor_x = 1;
  widest = fmax(widest, ks_text_draw(high, style, width, 15, cr));
  style.anchor_x = 0.5;
  if (ks_text_measure(middle, style, cr) + 2 * (widest + TICK_GAP) <= width)
    ks_text_draw(middle, style, width / 2, 15, cr);
}

void ks_key_draw_colour_bar(const KsColouring *colouring, double width, gboolean dark,
                            cairo_t *cr) {
  cairo_pattern_t *ramp = cairo_pattern_create_linear(0, 0, width, 0);
  for (int stop = 0; stop <= 16; stop++) {
    double red, green, blue;
    ks_colour_use(ks_palette_ramp(stop / 16.0, dark), 1, cr);
    cairo_pattern_get_rgba(cairo_get_source(cr), &red, &green, &blue, NULL);
    cairo_pattern_add_color_stop_rgb(ramp, stop / 16.0, red, green, blue);
  }
  cairo_set_source(cr, ramp);
  cairo_pattern_destroy(ramp);
  cairo_rectangle(cr, 0, 0, width, 13);
  cairo_fill(cr);
  if (isfinite(colouring->range.minimum))
    draw_ticks(colouring, width, dark, cr);
}

typedef struct {
  cairo_t *cr;
  double height, top;
  double x, y, right;
} Flow;

static void add_entry(Flow *flow, const char *name, const KsMarker *marker, gboolean hollow) {
  if (flow->y + LINE > flow->height) {
    flow->x = flow->right + 14;
    flow->y = flow->top;
  }
  if (marker) {
    ks_colour_use(marker->colour, 1, flow->cr);
    ks_marker_draw(marker->shape, hollow, flow->x + 7, flow->y + LINE / 2, 4.5, flow->cr);
  }
  KsTextStyle style = {TEXT_SIZE, ks_palette_ink(FALSE), 1, .anchor_y = 0.5, .width = NAME_WIDTH};
  double width = ks_text_draw(name, style, flow->x + 20, flow->y + LINE / 2, flow->cr);
  flow->right = fmax(flow->right, flow->x + 20 + width);
  flow->y += LINE;
}

static const char *get_name(const KsColouring *colouring, const guint8 *hidden, gsize group) {
  return hidden && hidden[group] ? NULL : ks_colouring_get_entry(colouring, group);
}

/* Shortens the columns until they are even, so that the last is not left with a name or two. */
static void balance_columns(Flow *flow, gsize entries) {
  /* Two more lines, for "Held out" and the gap above it. */
  double lines = (double)MIN(entries, MAXIMUM_ENTRIES + 1) + 2;
  double columns = ceil(lines / fmax(floor((flow->height - flow->y) / LINE), 1));
  flow->height = flow->y + ceil(lines / columns) * LINE;
}

double ks_key_draw(const KsColouring *colouring, const guint8 *hidden, const KsAddedPoints *added,
                   double height, cairo_t *cr) {
  Flow flow = {cr, height, .top = colouring->title ? LINE + 4 : 0};
  flow.y = flow.top;
  KsTextStyle heading = {TEXT_SIZE, ks_palette_ink(FALSE), 1, .bold = TRUE, .width = NAME_WIDTH};
  if (colouring->title)
    flow.right = ks_text_draw(colouring->title, heading, 0, 2, cr);
  if (colouring->kind == KS_LABELS_NUMBER) {
    cairo_save(cr);
    cairo_translate(cr, 0, flow.y);
    ks_key_draw_colour_bar(colouring, BAR_WIDTH, FALSE, cr);
    cairo_restore(cr);
    flow.y += KS_COLOUR_BAR_HEIGHT + 6;
    flow.right = fmax(flow.right, BAR_WIDTH);
  }
  gsize entries = 0, drawn = 0;
  for (gsize group = 0; group < colouring->group_count; group++)
    entries += get_name(colouring, hidden, group) != NULL;
  balance_columns(&flow, entries + (added ? 2 : 0));
  for (gsize group = 0; group < colouring->group_count; group++) {
    const char *name = get_name(colouring, hidden, group);
    KsMarker marker = ks_colouring_get_marker(colouring, group, FALSE);
    if (name && ++drawn <= MAXIMUM_ENTRIES)
      add_entry(&flow, name, &marker, FALSE);
  }
  if (entries > MAXIMUM_ENTRIES) {
    g_autofree char *rest = g_strdup_printf("and %zu more", entries - MAXIMUM_ENTRIES);
    add_entry(&flow, rest, NULL, FALSE);
  }
  if (colouring->training < colouring->count) {
    flow.y += LINE / 2;
    add_entry(&flow, "Held out", &(KsMarker){ks_palette_ink(FALSE), 0}, TRUE);
  }
  for (int unusual = 0; added && unusual < (added->rows->unusual_count ? 2 : 1); unusual++) {
    add_entry(&flow, unusual ? "Added, unusual" : "Added", NULL, FALSE);
    ks_added_marker_draw(ks_palette_neutral(FALSE), unusual, FALSE,
                         (KsPoint){(float)flow.x + 7, (float)(flow.y - LINE / 2)}, 3.8, cr);
  }
  return flow.right;
}
