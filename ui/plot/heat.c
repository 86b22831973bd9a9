#include "ui/plot/heat.h"

#include "ui/plot/text.h"

#include <math.h>

#define KEY_STEPS 64
#define STOPS 3

KsColour ks_heat_colour(KsHeatScale scale, double value, gboolean dark) {
  static const KsColour ramps[2][2][STOPS] = {
      {{0xf5f5f5, 0x62a3d0, 0x0b3d80}, {0xf5f5f5, 0xec8a62, 0xa5122a}},
      {{0x2a2a2c, 0x2b70b0, 0xa8dcff}, {0x2a2a2c, 0xb8452c, 0xffb890}},
  };
  double strength = scale.limit > 0 ? fmin(fabs(value) / scale.limit, 1) : 0;
  double along = (STOPS - 1) * (scale.diverging ? strength : sqrt(strength));
  int below = MIN((int)along, STOPS - 2);
  const KsColour *stops = ramps[dark ? 1 : 0][scale.diverging && value < 0] + below;
  KsColour mixed = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    double from = stops[0] >> shift & 0xff, to = stops[1] >> shift & 0xff;
    mixed |= (KsColour)(from + (to - from) * (along - below) + 0.5) << shift;
  }
  return mixed;
}

void ks_heat_draw(const KsDense *values, KsHeatScale scale, cairo_rectangle_t box, gboolean dark,
                  cairo_t *cr) {
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)values->columns, (int)values->rows);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
  for (gsize k = 0; pixels && k < values->rows * values->columns; k++)
    pixels[k] = ks_heat_colour(scale, values->values[k], dark);
  cairo_surface_mark_dirty(image);
  cairo_save(cr);
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  cairo_translate(cr, box.x, box.y);
  cairo_scale(cr, box.width / (double)values->columns, box.height / (double)values->rows);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
  cairo_fill(cr);
  cairo_restore(cr);
  cairo_surface_destroy(image);
}

void ks_heat_draw_key(KsHeatScale scale, const char *low, const char *high, cairo_rectangle_t box,
                      gboolean dark, cairo_t *cr) {
  KsTextStyle style = {11.5, ks_palette_ink(dark), 0.75, .anchor_y = 0.5};
  double middle = box.y + KS_HEAT_KEY_HEIGHT / 2 + 2;
  double left = box.x + ks_text_draw(low, style, box.x, middle, cr) + 6;
  style.anchor_x = 1;
  double right = box.x + box.width - ks_text_draw(high, style, box.x + box.width, middle, cr) - 6;
  double steps[KEY_STEPS], least = scale.diverging ? -1 : 0;
  for (int k = 0; k < KEY_STEPS; k++)
    steps[k] = least + (1 - least) * k / (KEY_STEPS - 1);
  ks_heat_draw(&(KsDense){1, KEY_STEPS, steps}, (KsHeatScale){1, scale.diverging},
               (cairo_rectangle_t){left, middle - 3, fmax(right - left, 1), 6}, dark, cr);
}
