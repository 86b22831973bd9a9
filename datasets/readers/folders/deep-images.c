#include "datasets/readers/folders/deep-images.h"

#include "datasets/readers/arrays/elements.h"
#include "datasets/readers/folders/image-type.h"

#include <math.h>
#include <png.h>
#include <tiffio.h>

/* How a row's samples are stored. One or two channels are grey, and more are red, green and blue.
 */
typedef struct {
  KsElementType type;
  int byte_order, channels;
  double full;
} Samples;

typedef struct {
  const guint8 *bytes;
  gsize size, at;
  gboolean wants_pixels, is_deep;
  KsDeepImage *image;
} Source;

/* Says whether the pixels are to be read, and there is room for them. */
static gboolean start(Source *source, guint64 width, guint64 height) {
  source->is_deep = TRUE;
  *source->image = (KsDeepImage){(int)MIN(width, G_MAXINT), (int)MIN(height, G_MAXINT), NULL};
  return source->wants_pixels && (source->image->grey = g_try_new(float, width *height)) != NULL;
}

static void take_row(KsDeepImage *image, gsize row, const void *stored, Samples samples) {
  gsize width = image->width;
  g_autofree double *numbers = g_new(double, width *samples.channels);
  ks_elements_convert(stored, samples.type, samples.byte_order, width * samples.channels, numbers);
  for (gsize x = 0; x < width; x++) {
    const double *pixel = numbers + x * samples.channels;
    double grey =
        samples.channels < 3 ? pixel[0] : 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
    image->grey[row * width + x] = isfinite(grey) ? (float)(grey / samples.full) : NAN;
  }
}

static gsize take_bytes(Source *source, void *out, gsize size) {
  size = MIN(size, source->size - source->at);
  memcpy(out, source->bytes + source->at, size);
  source->at += size;
  return size;
}

static void feed_png(png_struct *png, png_byte *out, size_t size) {
  if (take_bytes(png_get_io_ptr(png), out, size) < size)
    png_longjmp(png, 1);
}

static void stop_png(png_struct *png, const char *message) {
  png_longjmp(png, 1);
}

static void ignore_png(png_struct *png, const char *message) {}

static gboolean read_png(Source *source) {
  enum { DEPTH_AT = 24, WIDTH_AT = 16, HEIGHT_AT = 20 };
  if (source->size <= DEPTH_AT || source->bytes[DEPTH_AT] != 16 ||
      !start(source, png_get_uint_32(source->bytes + WIDTH_AT),
             png_get_uint_32(source->bytes + HEIGHT_AT)))
    return FALSE;
  png_struct *png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, stop_png, ignore_png);
  png_info *info = png_create_info_struct(png);
  if (setjmp(png_jmpbuf(png))) {
    png_destroy_read_struct(&png, &info, NULL);
    return FALSE;
  }
  png_set_read_fn(png, source, feed_png);
  png_read_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
  Samples samples = {KS_ELEMENT_UINT16, G_BIG_ENDIAN, png_get_channels(png, info), G_MAXUINT16};
  for (int row = 0; row < source->image->height; row++)
    take_row(source->image, row, png_get_rows(png, info)[row], samples);
  png_destroy_read_struct(&png, &info, NULL);
  return TRUE;
}

static tmsize_t feed_tiff(thandle_t source, void *out, tmsize_t size) {
  return (tmsize_t)take_bytes(source, out, size);
}

static toff_t measure_tiff(thandle_t source) {
  return ((Source *)source)->size;
}

static toff_t seek_tiff(thandle_t handle, toff_t offset, int whence) {
  Source *source = handle;
  offset += whence == SEEK_CUR ? source->at : whence == SEEK_END ? source->size : 0;
  return source->at = MIN(offset, source->size);
}

static int close_tiff(thandle_t source) {
  return 0;
}

static int ignore_tiff(TIFF *tiff, void *data, const char *module, const char *format,
                       va_list arguments) {
  return TRUE;
}

static gboolean read_tiff_rows(Source *source, TIFF *tiff) {
  guint32 width = 0, height = 0;
  guint16 bits = 0, channels = 1, format = 0, planes = 0;
  TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &bits);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &channels);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &format);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
  gboolean is_float = bits == 32 && format == SAMPLEFORMAT_IEEEFP;
  if ((bits != 16 && !is_float) || channels > 4 || !start(source, width, height) ||
      TIFFIsTiled(tiff))
    return FALSE;
  Samples samples = {is_float                     ? KS_ELEMENT_FLOAT32
                     : format == SAMPLEFORMAT_INT ? KS_ELEMENT_INT16
                                                  : KS_ELEMENT_UINT16,
                     G_BYTE_ORDER, planes == PLANARCONFIG_CONTIG ? channels : 1,
                     is_float ? 1 : G_MAXUINT16};
  g_autofree void *stored =
      g_malloc0(MAX((gsize)TIFFScanlineSize(tiff), (gsize)width * channels * bits / 8));
  for (guint32 row = 0; row < height; row++) {
    if (samples.channels < channels || TIFFReadScanline(tiff, stored, row, 0) < 0)
      return FALSE;
    take_row(source->image, row, stored, samples);
  }
  return TRUE;
}

static gboolean read_tiff(Source *source) {
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options, ignore_tiff, NULL);
  TIFFOpenOptionsSetWarningHandlerExtR(options, ignore_tiff, NULL);
  TIFF *tiff = TIFFClientOpenExt("image", "rm", source, feed_tiff, feed_tiff, seek_tiff, close_tiff,
                                 measure_tiff, NULL, NULL, options);
  TIFFOpenOptionsFree(options);
  gboolean read = tiff && read_tiff_rows(source, tiff);
  g_clear_pointer(&tiff, TIFFClose);
  return read;
}

static guint64 read_pnm_number(Source *source) {
  gboolean in_comment = FALSE;
  for (; source->at < source->size && (in_comment || !g_ascii_isdigit(source->bytes[source->at]));
       source->at++)
    in_comment =
        source->bytes[source->at] == '#' || (in_comment && source->bytes[source->at] != '\n');
  guint64 number = 0;
  for (; source->at < source->size && g_ascii_isdigit(source->bytes[source->at]); source->at++)
    number = MIN(10 * number + source->bytes[source->at] - '0', G_MAXINT);
  return number;
}

static gboolean read_pnm(Source *source) {
  char kind = (char)source->bytes[1];
  source->at = 2;
  guint64 width = read_pnm_number(source), height = read_pnm_number(source);
  Samples samples = {KS_ELEMENT_UINT16, G_BIG_ENDIAN, kind == '3' || kind == '6' ? 3 : 1,
                     (double)read_pnm_number(source)};
  if (kind == '1' || kind == '4' || samples.full <= G_MAXUINT8 || !start(source, width, height))
    return FALSE;
  gsize count = width * samples.channels;
  g_autofree guint16 *stored = g_new0(guint16, count);
  source->at = MIN(source->at + 1, source->size);
  for (gsize row = 0; row < height; row++) {
    for (gsize k = 0; k < count; k++) {
      if (source->at == source->size || (kind > '3' && take_bytes(source, &stored[k], 2) < 2))
        return FALSE;
      guint16 written = kind > '3' ? 0 : (guint16)read_pnm_number(source);
      stored[k] = kind > '3' ? stored[k] : GUINT16_TO_BE(written);
    }
    take_row(source->image, row, stored, samples);
  }
  return TRUE;
}

static gboolean read_any(GBytes *bytes, Source *source) {
  source->bytes = g_bytes_get_data(bytes, &source->size);
  const char *type = ks_image_find_type((const char *)source->bytes, source->size);
  return g_strcmp0(type, "png") == 0    ? read_png(source)
         : g_strcmp0(type, "tiff") == 0 ? read_tiff(source)
                                        : g_strcmp0(type, "pnm") == 0 && read_pnm(source);
}

gboolean ks_deep_image_measure(GBytes *bytes, int *width, int *height) {
  KsDeepImage image = {0};
  Source source = {.image = &image};
  read_any(bytes, &source);
  *width = image.width;
  *height = image.height;
  return source.is_deep;
}

gboolean ks_deep_image_read(GBytes *bytes, KsDeepImage *image) {
  Source source = {.wants_pixels = TRUE, .image = image};
  return read_any(bytes, &source) || !source.is_deep;
}

void ks_deep_image_scale(const KsDeepImage *image, int width, int height, float *out) {
  for (gint64 y = 0; y < height; y++)
    for (gint64 x = 0; x < width; x++) {
      gint64 top = y * image->height / height, left = x * image->width / width;
      gint64 rows = MAX(1, (y + 1) * image->height / height - top);
      gint64 columns = MAX(1, (x + 1) * image->width / width - left);
      double sum = 0;
      for (gint64 k = 0; k < rows * columns; k++)
        sum += image->grey[(top + k / columns) * image->width + left + k % columns];
      *out++ = (float)(sum / (double)(rows * columns));
    }
}

void ks_deep_image_clear(KsDeepImage *image) {
  g_clear_pointer(&image->grey, g_free);
}
