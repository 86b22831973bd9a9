#include "ui/plot/text.h"

#include "ui/plot/svg-text.h"

#include <pango/pangocairo.h>

static PangoLayout *lay_out(const char *text, const KsTextStyle *style, cairo_t *cr) {
  PangoLayout *layout = pango_cairo_create_layout(cr);
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Cantarell, Sans");
  pango_font_description_set_absolute_size(font, style->size * PANGO_SCALE);
  pango_font_description_set_weight(font, style->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_context_set_round_glyph_positions(pango_layout_get_context(layout), FALSE);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  pango_layout_set_auto_dir(layout, FALSE);
  pango_layout_set_text(layout, text, -1);
  if (style->width > 0) {
    pango_layout_set_width(layout, pango_units_from_double(style->width));
    pango_layout_set_height(layout, -MAX(style->lines, 1));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    if (style->anchor_x == 0.5)
      pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  }
  return layout;
}

double ks_text_draw(const char *text, KsTextStyle style, double x, double y, cairo_t *cr) {
  cairo_save(cr);
  cairo_translate(cr, x, y);
  if (style.upright)
    cairo_rotate(cr, -G_PI_2);
  g_autoptr(PangoLayout) layout = lay_out(text, &style, cr);
  PangoRectangle box;
  pango_layout_get_pixel_extents(layout, NULL, &box);
  double left = -style.anchor_x * box.width - box.x, top = -style.anchor_y * box.height;
  KsSvgStyle svg = {style.size,   style.opacity,     style.anchor_x, style.halo,
                    style.colour, style.halo_colour, style.bold};
  if (ks_svg_take_text(layout, svg, left, top, cr)) {
    cairo_restore(cr);
    return box.width;
  }
  if (style.halo > 0) {
    cairo_move_to(cr, left, top);
    pango_cairo_layout_path(cr, layout);
    ks_colour_use(style.halo_colour, 0.9 * style.opacity, cr);
    cairo_set_line_width(cr, 2 * style.halo);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
  }
  ks_colour_use(style.colour, style.opacity, cr);
  cairo_move_to(cr, left, top);
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
  cairo_restore(cr);
  return box.width;
}

double ks_text_measure(const char *text, KsTextStyle style, cairo_t *cr) {
  g_autoptr(PangoLayout) layout = lay_out(text, &style, cr);
  int width;
  pango_layout_get_pixel_size(layout, &width, NULL);
  return width;
}
