#include "ui/plot/movie.h"

#include <cgif.h>
#include <stdlib.h>

#define COLOURS 256
#define BINS (1 << 15)

/* The pixels that agree in the top five bits of each channel. */
typedef struct {
  guint32 count, sums[3];
  guint16 place;
} Bin;

static int append(void *bytes, const uint8_t *data, const size_t size) {
  g_byte_array_append(bytes, data, (guint)size);
  return 0;
}

static gpointer start(int width, int height, GByteArray *bytes) {
  CGIF_Config config = {.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                        .width = (uint16_t)width,
                        .height = (uint16_t)height,
                        .pWriteFn = append,
                        .pContext = bytes};
  return cgif_newgif(&config);
}

static guint16 find_bin(guint32 pixel) {
  return (pixel >> 9 & 0x7c00) | (pixel >> 6 & 0x3e0) | (pixel >> 3 & 0x1f);
}

static int compare_counts(const void *a, const void *b) {
  const Bin *first = a, *second = b;
  return first->count != second->count ? (first->count < second->count ? 1 : -1)
                                       : first->place - second->place;
}

static guint8 find_nearest(const Bin *bin, guint8 palette[COLOURS][3], gsize count) {
  guint8 nearest = 0;
  int least = G_MAXINT;
  for (gsize i = 0; i < count; i++) {
    int distance = 0;
    for (int channel = 0; channel < 3; channel++) {
      int step = (int)(bin->sums[channel] / bin->count) - palette[i][channel];
      distance += step * step;
    }
    nearest = distance < least ? (guint8)i : nearest;
    least = MIN(least, distance);
  }
  return nearest;
}

/* A plot has few colours, so its commonest make a good palette. */
static gboolean add(gpointer movie, cairo_surface_t *image, int frames) {
  gsize size = (gsize)cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image),
        used = 0;
  const guint32 *pixels = (gconstpointer)cairo_image_surface_get_data(image);
  g_autofree Bin *bins = g_new0(Bin, BINS);
  for (gsize i = 0; i < size; i++) {
    Bin *bin = &bins[find_bin(pixels[i])];
    bin->place = find_bin(pixels[i]);
    bin->count++;
    for (int channel = 0; channel < 3; channel++)
      bin->sums[channel] += pixels[i] >> (16 - 8 * channel) & 0xff;
  }
  for (gsize i = 0; i < BINS; i++)
    if (bins[i].count)
      bins[used++] = bins[i];
  qsort(bins, used, sizeof *bins, compare_counts);
  guint8 palette[COLOURS][3] = {{0}};
  g_autofree guint8 *entries = g_new0(guint8, BINS), *indices = g_new0(guint8, size);
  for (gsize i = 0; i < used; i++) {
    for (int channel = 0; i < COLOURS && channel < 3; channel++)
      palette[i][channel] = (guint8)((bins[i].sums[channel] + bins[i].count / 2) / bins[i].count);
    entries[bins[i].place] = i < COLOURS ? (guint8)i : find_nearest(&bins[i], palette, COLOURS);
  }
  for (gsize i = 0; i < size; i++)
    indices[i] = entries[find_bin(pixels[i])];
  CGIF_FrameConfig frame = {.pLocalPalette = palette[0],
                            .pImageData = indices,
                            .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
                            .delay = (uint16_t)(frames * 100 / KS_MOVIE_FRAMES_A_SECOND),
                            .numLocalPaletteEntries = COLOURS};
  return cgif_addframe(movie, &frame) == CGIF_OK;
}

static gboolean finish(gpointer movie) {
  return cgif_close(movie) == CGIF_OK;
}

const KsEncoder ks_encoder_gif = {start, add, finish};
