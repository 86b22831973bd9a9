#include "ui/plot/palette.h"

#include <math.h>

KsColour ks_palette_class(gsize class_index, gboolean dark) {
  /* Okabe and Ito's and Paul Tol's hues, moved until every pair differs by over 25 in CIELAB under
   * deuteranopia, and by 20 under protanopia. */
  static const KsColour colours[KS_CLASS_COLOURS][2] = {
      {0x016fb1, 0x398bcd}, {0xeda50d, 0xfab71e}, {0x069d65, 0x6dd490}, {0xc34f00, 0xd65b16},
      {0xcd7eb0, 0xcd88ad}, {0x5fcaff, 0x74dcff}, {0x721525, 0xbe385d}, {0xb7bb67, 0xdde079},
      {0x302ca6, 0x6779ff}, {0x27354a, 0xf0eced},
  };
  return colours[class_index % G_N_ELEMENTS(colours)][dark ? 1 : 0];
}

const char *const ks_palette_names[] = {"usual", "muted", "tableau", "greys", NULL};

KsColour ks_palette_get_printed(KsPalette palette, gsize class_index) {
  /* Paul Tol's muted scheme, and Tableau 10. */
  static const KsColour colours[][KS_CLASS_COLOURS] = {
      {0xcc6677, 0x332288, 0xddcc77, 0x117733, 0x88ccee, 0x882255, 0x44aa99, 0x999933, 0xaa4499,
       0x555555},
      {0x4e79a7, 0xf28e2b, 0xe15759, 0x76b7b2, 0x59a14f, 0xedc948, 0xb07aa1, 0xff9da7, 0x9c755f,
       0xbab0ac},
      {0x111111, 0xa0a0a0, 0x585858, 0xc4c4c4, 0x343434, 0x7c7c7c, 0x111111, 0xa0a0a0, 0x585858,
       0xc4c4c4},
  };
  return palette ? colours[palette - 1][class_index % KS_CLASS_COLOURS]
                 : ks_palette_class(class_index, FALSE);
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
