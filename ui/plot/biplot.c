#include "ui/plot/biplot.h"

#include "ui/plot/positions.h"
#include "ui/plot/text.h"

#include <math.h>

#define NAME_HEIGHT 14.0
#define NAME_WIDTH 124.0
#define MARGIN_X 44.0
#define MARGIN_Y 20.0
#define HEAD 7.0
/* A name is tried in this many directions from its tip, on each of several rings. */
#define DIRECTIONS 16
#define RINGS 10
#define RING_STEP 9.0
#define SHAFT_SAMPLES 32

typedef struct {
  double width, height;
  gsize count, named;
  KsPoint origin, tips[KS_BIPLOT_ARROWS];
  cairo_rectangle_t names[KS_BIPLOT_ARROWS];
} Canvas;

static void place_arrows(Canvas *canvas, const KsArrow *arrows) {
  double left = 0, right = 0, bottom = 0, top = 0;
  for (gsize k = 0; k < canvas->count; k++) {
    left = fmin(left, arrows[k].x);
    right = fmax(right, arrows[k].x);
    bottom = fmin(bottom, arrows[k].y);
    top = fmax(top, arrows[k].y);
  }
  double scale = 1 / fmax((right - left) / (canvas->width - 2 * MARGIN_X),
                          (top - bottom) / (canvas->height - 2 * MARGIN_Y));
  double x = floor(canvas->width / 2 - scale * (left + right) / 2) + 0.5;
  double y = floor(canvas->height / 2 + scale * (bottom + top) / 2) + 0.5;
  canvas->origin = (KsPoint){(float)x, (float)y};
  for (gsize k = 0; k < canvas->count; k++)
    canvas->tips[k] = (KsPoint){(float)(x + scale * arrows[k].x), (float)(y - scale * arrows[k].y)};
}

static gboolean overlaps(cairo_rectangle_t a, cairo_rectangle_t b) {
  return a.x < b.x + b.width + 4 && b.x < a.x + a.width + 4 && a.y < b.y + b.height &&
         b.y < a.y + a.height;
}

/* What it costs for a name to cover other names and arrows, in pixels of distance from its tip. */
static double measure_clutter(const Canvas *canvas, cairo_rectangle_t box) {
  double cost = 0;
  for (gsize k = 0; k < canvas->named; k++)
    cost += overlaps(box, canvas->names[k]) ? 1e4 : 0;
  for (gsize k = 0; k < canvas->count; k++)
    for (int sample = 1; sample <= SHAFT_SAMPLES; sample++) {
      double share = (double)sample / SHAFT_SAMPLES;
      double x = canvas->origin.x + share * (canvas->tips[k].x - canvas->origin.x);
      double y = canvas->origin.y + share * (canvas->tips[k].y - canvas->origin.y);
      if (overlaps(box, (cairo_rectangle_t){x + 2, y, -4, 0}))
        cost += 30;
    }
  return cost;
}

static KsPoint find_closest(cairo_rectangle_t box, KsPoint to) {
  return (KsPoint){(float)CLAMP(to.x, box.x, box.x + box.width),
                   (float)CLAMP(to.y, box.y, box.y + box.height)};
}

static double get_heading(const Canvas *canvas, KsPoint tip) {
  return atan2f(tip.y - canvas->origin.y, tip.x - canvas->origin.x);
}

static cairo_rectangle_t place_name(const Canvas *canvas, KsPoint tip, double width) {
  cairo_rectangle_t best = {0};
  double least = INFINITY, heading = get_heading(canvas, tip);
  for (int ring = 0; ring < RINGS && ring * RING_STEP < least; ring++)
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      double angle = 2 * G_PI * direction / DIRECTIONS, radius = 4 + ring * RING_STEP;
      double x = tip.x + radius * cos(angle) + width * (CLAMP(1.5 * cos(angle), -1, 1) - 1) / 2;
      double y =
          tip.y + radius * sin(angle) + NAME_HEIGHT * (CLAMP(1.5 * sin(angle), -1, 1) - 1) / 2;
      cairo_rectangle_t box = {CLAMP(x, 0, canvas->width - width),
                               CLAMP(y, 0, canvas->height - NAME_HEIGHT), width, NAME_HEIGHT};
      double cost = radius + 5 * (1 - cos(angle - heading)) + measure_clutter(canvas, box);
      if (cost < least) {
        least = cost;
        best = box;
      }
    }
  return best;
}

static void draw_arrow(const Canvas *canvas, KsPoint tip, cairo_t *cr) {
  double length = hypotf(tip.x - canvas->origin.x, tip.y - canvas->origin.y);
  double head = fmin(HEAD, length);
  cairo_save(cr);
  cairo_translate(cr, tip.x, tip.y);
  cairo_rotate(cr, get_heading(canvas, tip));
  cairo_set_line_width(cr, 1.5);
  cairo_move_to(cr, -length, 0);
  cairo_line_to(cr, -head, 0);
  cairo_stroke(cr);
  cairo_move_to(cr, 0, 0);
  cairo_line_to(cr, -head, 0.42 * head);
  cairo_line_to(cr, -head, -0.42 * head);
  cairo_fill(cr);
  cairo_restore(cr);
}

void ks_biplot_draw(const KsArrow *arrows, gsize count, double width, double height, gboolean dark,
                    cairo_t *cr) {
  if (count == 0)
    return;
  Canvas canvas = {width, height, .count = count};
  place_arrows(&canvas, arrows);
  KsTextStyle style = {11.5, ks_palette_ink(dark), 0.9, .anchor_y = 0.5, .width = NAME_WIDTH};
  cairo_set_line_width(cr, 1);
  ks_colour_use(style.colour, 0.12, cr);
  cairo_move_to(cr, 0, canvas.origin.y);
  cairo_rel_line_to(cr, width, 0);
  cairo_move_to(cr, canvas.origin.x, 0);
  cairo_rel_line_to(cr, 0, height);
  cairo_stroke(cr);
  ks_colour_use(ks_palette_class(0, dark), 0.9, cr);
  for (gsize k = 0; k < count; k++)
    draw_arrow(&canvas, canvas.tips[k], cr);
  for (gsize k = 0; k < count; k++) {
    KsPoint tip = canvas.tips[k];
    cairo_rectangle_t box = place_name(&canvas, tip, ks_text_measure(arrows[k].name, style, cr));
    canvas.names[canvas.named++] = box;
    ks_text_draw(arrows[k].name, style, box.x, box.y + NAME_HEIGHT / 2, cr);
    KsPoint closest = find_closest(box, tip);
    if (hypotf(closest.x - tip.x, closest.y - tip.y) > RING_STEP) {
      ks_colour_use(style.colour, 0.35, cr);
      cairo_move_to(cr, tip.x, tip.y);
      cairo_line_to(cr, closest.x, closest.y);
      cairo_stroke(cr);
    }
  }
}
