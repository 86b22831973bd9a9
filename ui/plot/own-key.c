#include "ui/plot/own-key.h"

#include "ui/plot/key.h"
#include "ui/plot/text.h"

#define MOST_ENTRIES 6
#define WIDTH 120.0
#define LINE 15.0
#define PADDING 4.0

gboolean ks_own_key_needs_names(const KsPlot *plot) {
  return plot->has_own_colours && plot->colouring->kind == KS_LABELS_CLASS &&
         plot->colouring->group_count > MOST_ENTRIES + 1;
}

void ks_own_key_draw(const KsPlot *plot, cairo_t *cr) {
  const KsColouring *colouring = plot->colouring;
  KsTextStyle style = {11.5,
                       ks_palette_ink(plot->dark),
                       1,
                       .bold = TRUE,
                       .width = WIDTH,
                       .halo = 2.5,
                       .halo_colour = ks_palette_paper(plot->dark)};
  cairo_save(cr);
  cairo_translate(cr, KS_PLOT_GUTTER + 2 * PADDING, PADDING);
  ks_text_draw(colouring->title ? colouring->title : "", style, 0, 0, cr);
  cairo_translate(cr, 0, LINE + 2);
  if (colouring->kind == KS_LABELS_NUMBER) {
    cairo_rectangle(cr, -PADDING, 0, WIDTH + 2 * PADDING, KS_COLOUR_BAR_HEIGHT);
    ks_colour_use(style.halo_colour, 0.8, cr);
    cairo_fill(cr);
    ks_key_draw_colour_bar(colouring, WIDTH, plot->dark, cr);
  }
  style.bold = FALSE;
  gboolean lists = colouring->kind == KS_LABELS_CLASS && !ks_own_key_needs_names(plot);
  for (gsize group = 0; lists && group < colouring->group_count; group++) {
    const char *entry = ks_colouring_get_entry(colouring, group);
    if (!entry)
      continue;
    KsMarker marker = ks_colouring_get_marker(colouring, group, plot->dark);
    ks_colour_use(marker.colour, 1, cr);
    ks_marker_draw(marker.shape, FALSE, PADDING, LINE / 2, PADDING, cr);
    ks_text_draw(entry, style, 3 * PADDING, 0, cr);
    cairo_translate(cr, 0, LINE);
  }
  cairo_restore(cr);
}
