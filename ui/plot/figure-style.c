#include "ui/plot/figure-style.h"

const KsParameter ks_figure_sizes[KS_FIGURE_SIZES] = {
    {.name = "width", .title = "Width, mm", .initial = 180, .allowed = {40, 1200}},
    {.name = "height", .title = "Height, mm", .initial = 0, .allowed = {0, 1200}},
    {.name = "dpi", .title = "Dots an inch", .initial = 300, .allowed = {50, 1200}},
    {.name = "font-size", .title = "Text, points", .initial = 7, .allowed = {4, 48}},
};

double *ks_figure_style_locate(KsFigureStyle *style, int size) {
  double *const sizes[KS_FIGURE_SIZES] = {&style->width, &style->height, &style->dpi,
                                          &style->font_size};
  return sizes[size];
}

double ks_figure_style_get(KsFigureStyle style, int size) {
  double value = *ks_figure_style_locate(&style, size);
  return value > 0 ? value : ks_figure_sizes[size].initial;
}

gboolean ks_figure_styles_equal(const KsFigureStyle *a, const KsFigureStyle *b) {
  return a->width == b->width && a->height == b->height && a->dpi == b->dpi &&
         a->font_size == b->font_size && a->letters == b->letters && a->ticks == b->ticks &&
         a->omits_heading == b->omits_heading && a->omits_scores == b->omits_scores &&
         a->repeats == b->repeats && a->palette == b->palette && a->title == b->title &&
         a->colours == b->colours;
}

GVariant *ks_figure_style_list_colours(const KsFigureStyle *style) {
  return g_variant_parse(G_VARIANT_TYPE("a{su}"), style->colours ? style->colours : "{}", NULL,
                         NULL, NULL);
}

KsColour ks_figure_style_get_colour(const KsFigureStyle *style, const char *name, gsize look) {
  g_autoptr(GVariant) colours = ks_figure_style_list_colours(style);
  KsColour colour = ks_palette_get_printed(style->palette, look);
  g_variant_lookup(colours, name, "u", &colour);
  return colour;
}

void ks_figure_style_set_colour(KsFigureStyle *style, const char *name, KsColour colour) {
  g_autoptr(GVariant) old = ks_figure_style_list_colours(style);
  GVariantBuilder builder;
  GVariantIter each;
  g_variant_builder_init(&builder, G_VARIANT_TYPE("a{su}"));
  g_variant_iter_init(&each, old);
  const char *other = NULL;
  for (KsColour kept = 0; g_variant_iter_next(&each, "{&su}", &other, &kept);)
    if (!g_str_equal(other, name))
      g_variant_builder_add(&builder, "{su}", other, kept);
  g_variant_builder_add(&builder, "{su}", name, colour);
  g_autoptr(GVariant) all = g_variant_ref_sink(g_variant_builder_end(&builder));
  g_autofree char *text = g_variant_print(all, FALSE);
  style->colours = g_intern_string(text);
}
