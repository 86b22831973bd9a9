#include "ui/plot/sprites.h"

#include <math.h>

/* Markers are placed to half a pixel, so that a glide does not shimmer. */
#define PHASES 2

struct KsSprites {
  cairo_surface_t *surface;
  guint32 *pixels;
  int width, height;
  double radius;
  int reach; /* A mask is twice this wide and high. */
  cairo_surface_t *masks[KS_SHAPE_COUNT][2][PHASES][PHASES];
};

KsSprites *ks_sprites_new(int width, int height, double radius) {
  KsSprites *sprites = g_new0(KsSprites, 1);
  sprites->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_surface_flush(sprites->surface);
  sprites->pixels = (guint32 *)cairo_image_surface_get_data(sprites->surface);
  sprites->width = cairo_image_surface_get_width(sprites->surface);
  sprites->height = cairo_image_surface_get_height(sprites->surface);
  sprites->radius = radius;
  sprites->reach = (int)ceil(KS_MARKER_REACH * radius + 0.25);
  return sprites;
}

static cairo_surface_t *get_mask(KsSprites *sprites, guint shape, gboolean hollow, int phase_x,
                                 int phase_y) {
  cairo_surface_t **mask = &sprites->masks[shape][hollow ? 1 : 0][phase_x][phase_y];
  if (!*mask) {
    *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, 2 * sprites->reach, 2 * sprites->reach);
    cairo_t *cr = cairo_create(*mask);
    ks_marker_draw(shape, hollow, sprites->reach + (phase_x + 0.5) / PHASES - 0.5,
                   sprites->reach + (phase_y + 0.5) / PHASES - 0.5, sprites->radius, cr);
    cairo_destroy(cr);
    cairo_surface_flush(*mask);
  }
  return *mask;
}

/* Moves a premultiplied pixel towards an opaque colour by `cover` in 256, two channels at once. */
static inline guint32 blend(guint32 pixel, guint32 colour, guint32 cover) {
  guint32 even = (pixel & 0xff00ff) * (256 - cover) + (colour & 0xff00ff) * cover;
  guint32 odd = (pixel >> 8 & 0xff00ff) * (256 - cover) + (colour >> 8 & 0xff00ff) * cover;
  return ((even + 0x800080) >> 8 & 0xff00ff) | ((odd + 0x800080) & 0xff00ff00);
}

void ks_sprites_add(KsSprites *sprites, KsMarker marker, gboolean hollow, double opacity, float x,
                    float y) {
  int reach = sprites->reach, size = 2 * reach;
  if (!(x > (float)-reach && y > (float)-reach && x < (float)(sprites->width + reach) &&
        y < (float)(sprites->height + reach)))
    return;
  int fine_x = (int)((x + (float)size + 0.5F) * PHASES);
  int fine_y = (int)((y + (float)size + 0.5F) * PHASES);
  int left = fine_x / PHASES - size - reach, top = fine_y / PHASES - size - reach;
  cairo_surface_t *mask = get_mask(sprites, marker.shape, hollow, fine_x % PHASES, fine_y % PHASES);
  const guint8 *covers = cairo_image_surface_get_data(mask);
  gssize stride = cairo_image_surface_get_stride(mask);
  guint32 colour = 0xff000000 | marker.colour, strength = (guint32)(opacity * 258);
  int first = MAX(0, -left), end = MIN(size, sprites->width - left);
  for (int row = MAX(0, -top); row < MIN(size, sprites->height - top); row++) {
    guint32 *line = sprites->pixels + (gssize)(top + row) * sprites->width;
    for (int column = first; column < end; column++)
      line[left + column] =
          blend(line[left + column], colour, covers[row * stride + column] * strength >> 8);
  }
}

void ks_sprites_finish(KsSprites *sprites, double scale, cairo_t *cr) {
  cairo_surface_mark_dirty(sprites->surface);
  cairo_surface_set_device_scale(sprites->surface, scale, scale);
  cairo_set_source_surface(cr, sprites->surface, 0, 0);
  cairo_paint(cr);
  cairo_surface_destroy(sprites->surface);
  for (int shape = 0; shape < KS_SHAPE_COUNT; shape++)
    for (int i = 0; i < 2 * PHASES * PHASES; i++)
      cairo_surface_destroy(sprites->masks[shape][i % 2][i / 2 % PHASES][i / 2 / PHASES]);
  g_free(sprites);
}
