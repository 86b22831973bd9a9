#include "ui/plot/palette.h"

#include <math.h>

KsColour ks_palette_class(gsize class_index, gboolean dark) {
  /* Six of Okabe and Ito's colours and three of Paul Tol's, with the deepest lifted for the dark.
   */
  static const KsColour colours[KS_CLASS_COLOURS][2] = {
      {0x0072b2, 0x2f8fd8}, {0xe69f00, 0xf0b028}, {0x009e73, 0x1cb88c}, {0xd55e00, 0xec6a20},
      {0xcc79a7, 0xe39ac2}, {0x56b4e9, 0x9adcff}, {0x882255, 0xc43c78}, {0x999933, 0xd4d45c},
      {0x4b32a8, 0x9580f5}, {0x33363b, 0xe8e8e8},
  };
  return colours[class_index % G_N_ELEMENTS(colours)][dark ? 1 : 0];
}

KsColour ks_palette_ramp(double position, gboolean dark) {
  /* Viridis, less the end that would vanish into the background. */
  static const KsColour stops[] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                   0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
  const int last = G_N_ELEMENTS(stops) - 1;
  double along = last * (dark ? 0.18 + 0.82 * position : 0.94 * position);
  int below = CLAMP((int)along, 0, last - 1);
  return ks_colour_mix(stops[below], stops[below + 1], along - below);
}

KsColour ks_colour_mix(KsColour from, KsColour to, double share) {
  KsColour mixed = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    double start = from >> shift & 0xff, end = to >> shift & 0xff;
    mixed |= (KsColour)lround(start + (end - start) * share) << shift;
  }
  return mixed;
}

KsColour ks_palette_paper(gboolean dark) {
  return dark ? 0x1e1e1e : 0xffffff;
}

KsColour ks_palette_neutral(gboolean dark) {
  return dark ? 0x77767b : 0xaaa9a6;
}

KsColour ks_palette_ink(gboolean dark) {
  return dark ? 0xffffff : 0x1c1c1c;
}

KsColour ks_palette_warning(gboolean dark) {
  return dark ? 0xf8e45c : 0x9c6e03;
}

void ks_colour_use(KsColour colour, double opacity, cairo_t *cr) {
  cairo_set_source_rgba(cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                        (colour & 0xff) / 255.0, opacity);
}
