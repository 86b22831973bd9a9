#include "ui/plot/svg-text.h"

static const cairo_user_data_key_t key;

void ks_svg_collect_text(cairo_surface_t *surface, GString *elements) {
  cairo_surface_set_user_data(surface, &key, elements, NULL);
}

static void append_number(GString *svg, const char *before, double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append(g_string_append(svg, before),
                  g_ascii_formatd(text, sizeof text, "%.6g", number + 0.0));
}

/* What shows of a line, escaped. XML has no way to write a control character. */
static char *spell_line(PangoLayout *layout, const PangoLayoutLine *line) {
  const char *text = pango_layout_get_text(layout);
  int end = line->start_index + line->length;
  gboolean is_cut = FALSE;
  for (const GSList *run = line->runs; run; run = run->next) {
    const PangoItem *item = ((PangoGlyphItem *)run->data)->item;
    if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS) {
      end = item->offset;
      is_cut = TRUE;
    }
  }
  g_autoptr(GString) shown = g_string_new(NULL);
  for (const char *at = text + line->start_index; at < text + end; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char_validated(at, -1);
    g_string_append_unichar(shown, g_unichar_iscntrl(letter) || !g_unichar_validate(letter) ||
                                           (letter | 1) == 0xffff
                                       ? ' '
                                       : letter);
  }
  return g_markup_escape_text(g_string_append(shown, is_cut ? "…" : "")->str, -1);
}

static void append_line(GString *svg, const char *text, KsSvgStyle style, cairo_matrix_t place,
                        gboolean is_halo) {
  const double numbers[] = {place.xx, place.yx, place.xy, place.yy, place.x0, place.y0};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    append_number(svg, i ? " " : "<text transform=\"matrix(", numbers[i]);
  append_number(svg, ")\" font-family=\"Cantarell, Helvetica, Arial, sans-serif\" font-size=\"",
                style.size);
  append_number(svg, "\" opacity=\"", style.opacity);
  if (is_halo) {
    append_number(svg, "\" stroke-linejoin=\"round\" stroke-width=\"", 2 * style.halo);
    g_string_append_printf(svg, "\" stroke=\"#%06x", style.halo_colour);
  }
  g_string_append_printf(svg, "\" fill=\"#%06x\"%s%s>%s</text>\n",
                         is_halo ? style.halo_colour : style.colour,
                         style.bold ? " font-weight=\"bold\"" : "",
                         style.anchor_x == 0   ? ""
                         : style.anchor_x == 1 ? " text-anchor=\"end\""
                                               : " text-anchor=\"middle\"",
                         text);
}

gboolean ks_svg_take_text(PangoLayout *layout, KsSvgStyle style, double left, double top,
                          cairo_t *cr) {
  GString *svg = cairo_surface_get_user_data(cairo_get_target(cr), &key);
  if (!svg)
    return FALSE;
  /* Another font has other widths, so each line is held by its anchor. */
  style.anchor_x = style.anchor_x == 0 || style.anchor_x == 1 ? style.anchor_x : 0.5;
  PangoLayoutIter *each = pango_layout_get_iter(layout);
  do {
    PangoRectangle box;
    pango_layout_iter_get_line_extents(each, NULL, &box);
    cairo_matrix_t place;
    cairo_get_matrix(cr, &place);
    cairo_matrix_translate(&place, left + (box.x + style.anchor_x * box.width) / PANGO_SCALE,
                           top + pango_units_to_double(pango_layout_iter_get_baseline(each)));
    g_autofree char *text = spell_line(layout, pango_layout_iter_get_line_readonly(each));
    for (int is_halo = style.halo > 0; *text && is_halo >= 0; is_halo--)
      append_line(svg, text, style, place, is_halo);
  } while (pango_layout_iter_next_line(each));
  pango_layout_iter_free(each);
  return TRUE;
}
