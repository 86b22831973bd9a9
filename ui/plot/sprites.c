#include "ui/plot/sprites.h"

#include <math.h>
#include <string.h>

/* Markers are placed to half a pixel, so that a glide does not shimmer. */
#define PHASES 2
#define RUN 4 /* The pixels that are blended at once. */

/* A run of pixels, two channels to a lane, or each pixel's cover in 256, twice over. */
typedef guint16 Run __attribute__((vector_size(RUN * sizeof(guint32))));

struct KsSprites {
  cairo_surface_t *surface;
  guint32 *pixels; /* At the picture's corner, within the margin. */
  gssize stride;
  int width, height;
  int margin; /* So wide that no marker needs clipping. */
  double radius;
  int reach, runs; /* A mask is twice the reach high, and that many runs wide. */
  Run *masks[KS_SHAPE_COUNT][2][PHASES][PHASES];
};

KsSprites *ks_sprites_new(int width, int height, double radius) {
  int reach = (int)ceil(KS_MARKER_REACH * radius + 0.25), margin = 2 * reach + RUN;
  KsSprites *sprites = g_new(KsSprites, 1);
  *sprites = (KsSprites){
      .surface =
          cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width + 2 * margin, height + 2 * margin),
      .stride = width + 2 * margin,
      .width = width,
      .height = height,
      .margin = margin,
      .radius = radius,
      .reach = reach,
      .runs = (2 * reach + RUN - 1) / RUN,
  };
  cairo_surface_flush(sprites->surface);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(sprites->surface);
  sprites->pixels = pixels ? pixels + margin * sprites->stride + margin : NULL;
  return sprites;
}

static Run *new_mask(const KsSprites *sprites, guint shape, gboolean hollow, guint phase_x,
                     guint phase_y) {
  int width = sprites->runs * RUN, height = 2 * sprites->reach;
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
  cairo_t *cr = cairo_create(image);
  ks_marker_draw(shape, hollow, sprites->reach + (phase_x + 0.5) / PHASES - 0.5,
                 sprites->reach + (phase_y + 0.5) / PHASES - 0.5, sprites->radius, cr);
  cairo_destroy(cr);
  cairo_surface_flush(image);
  /* Whole runs make the rows of both contiguous. */
  const guint8 *covers = cairo_image_surface_get_data(image);
  Run *mask = g_aligned_alloc0((gsize)sprites->runs * height, sizeof(Run), sizeof(Run));
  for (int lane = 0; covers && lane < 2 * width * height; lane++)
    mask[lane / (2 * RUN)][lane % (2 * RUN)] = covers[lane / 2] + (covers[lane / 2] >> 7);
  cairo_surface_destroy(image);
  return mask;
}

/* Moves premultiplied pixels towards an opaque colour. */
static inline void blend(guint32 *pixels, Run colour, Run cover) {
  Run run;
  memcpy(&run, pixels, sizeof run);
  Run even = (run & 0xff) * (256 - cover) + (colour & 0xff) * cover + 0x80;
  Run odd = (run >> 8) * (256 - cover) + (colour >> 8) * cover + 0x80;
  run = even >> 8 | (odd & 0xff00);
  memcpy(pixels, &run, sizeof run);
}

void ks_sprites_add(KsSprites *sprites, KsMarker marker, gboolean hollow, double opacity, float x,
                    float y) {
  int reach = sprites->reach, size = 2 * reach, runs = sprites->runs;
  if (!(x > (float)-reach && y > (float)-reach && x < (float)(sprites->width + reach) &&
        y < (float)(sprites->height + reach) && sprites->pixels))
    return;
  guint fine_x = (guint)((x + (float)size + 0.5F) * PHASES);
  guint fine_y = (guint)((y + (float)size + 0.5F) * PHASES);
  Run **slot = &sprites->masks[marker.shape][hollow ? 1 : 0][fine_x % PHASES][fine_y % PHASES];
  if (!*slot)
    *slot = new_mask(sprites, marker.shape, hollow, fine_x % PHASES, fine_y % PHASES);
  const Run *covers = *slot;
  typedef guint32 Pixels __attribute__((vector_size(sizeof(Run))));
  Pixels opaque = {0};
  opaque += 0xff000000 | marker.colour;
  Run colour = (Run)opaque;
  guint16 strength = (guint16)(opacity * 128.5);
  gssize stride = sprites->stride;
  gssize left = (gssize)(fine_x / PHASES) - size - reach;
  gssize top = (gssize)(fine_y / PHASES) - size - reach;
  guint32 *line = sprites->pixels + top * stride + left;
  for (int row = 0; row < size; row++, line += stride)
    for (gssize run = 0; run < runs; run++)
      blend(line + run * RUN, colour, *covers++ * strength >> 7);
}

void ks_sprites_finish(KsSprites *sprites, double scale, cairo_t *cr) {
  cairo_surface_mark_dirty(sprites->surface);
  cairo_save(cr);
  cairo_scale(cr, 1 / scale, 1 / scale);
  cairo_set_source_surface(cr, sprites->surface, -sprites->margin, -sprites->margin);
  cairo_rectangle(cr, 0, 0, sprites->width, sprites->height);
  cairo_fill(cr);
  cairo_restore(cr);
  cairo_surface_destroy(sprites->surface);
  for (int shape = 0; shape < KS_SHAPE_COUNT; shape++)
    for (int i = 0; i < 2 * PHASES * PHASES; i++)
      g_aligned_free(sprites->masks[shape][i % 2][i / 2 % PHASES][i / 2 / PHASES]);
  g_free(sprites);
}
