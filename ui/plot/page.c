#include "ui/plot/page.h"

#include "datasets/writers/file.h"
#include "engine/core/context.h"
#include "ui/plot/svg-text.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

#define PIXELS_PER_UNIT 2
#define POINTS_AN_INCH 72
#define MOST_MEGAPIXELS 200

typedef enum { FORMAT_PNG, FORMAT_SVG, FORMAT_PDF, FORMAT_UNKNOWN } Format;

static Format find_format(const char *path) {
  static const char *const endings[] = {".png", ".svg", ".pdf"};
  g_autofree char *lowered = g_ascii_strdown(path, -1);
  Format format = FORMAT_PNG;
  while (format < FORMAT_UNKNOWN && !g_str_has_suffix(lowered, endings[format]))
    format++;
  return format;
}

gboolean ks_figure_check_path(const char *path, GError **error) {
  if (find_format(path) != FORMAT_UNKNOWN)
    return TRUE;
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s: a figure’s name ends in .png, .svg or .pdf",
              name);
  return FALSE;
}

static cairo_status_t append_bytes(void *bytes, const unsigned char *data, unsigned int length) {
  g_string_append_len(bytes, (const char *)data, length);
  return CAIRO_STATUS_SUCCESS;
}

static gboolean check_status(cairo_status_t status, GError **error) {
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error(error, KS_ERROR, KS_ERROR_DATA, "The figure could not be drawn: %s",
                cairo_status_to_string(status));
  return status == CAIRO_STATUS_SUCCESS;
}

/* SVG and PDF go to `bytes` as the surface is finished. */
static cairo_surface_t *render(const KsPage *page, Format format, GString *bytes, GString *svg_text,
                               GError **error) {
  double wanted = page->scaled_width     ? page->scaled_width
                  : format != FORMAT_PNG ? (page->points > 0 ? page->points : page->width)
                  : page->points > 0     ? round(page->points * page->dpi / POINTS_AN_INCH)
                                         : PIXELS_PER_UNIT * page->width;
  double scale = wanted / page->width, width = wanted, height = page->height * scale;
  if (format == FORMAT_PNG || page->points == 0)
    height = round(height);
  if (format == FORMAT_PNG && width * height > MOST_MEGAPIXELS * 1e6) {
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE,
                "A PNG of %.0f × %.0f pixels is past the limit of %d megapixels: lower its "
                "resolution, or save a PDF",
                width, height, MOST_MEGAPIXELS);
    return NULL;
  }
  cairo_surface_t *surface;
  if (format == FORMAT_SVG)
    surface = cairo_svg_surface_create_for_stream(append_bytes, bytes, width, height);
  else if (format == FORMAT_PDF)
    surface = cairo_pdf_surface_create_for_stream(append_bytes, bytes, width, height);
  else
    surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width, (int)height);
  if (format == FORMAT_SVG) {
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    ks_svg_collect_text(surface, svg_text);
  }
  cairo_t *cr = cairo_create(surface);
  cairo_scale(cr, scale, scale);
  page->draw(page->subject, cr);
  if (!check_status(cairo_status(cr), error))
    g_clear_pointer(&surface, cairo_surface_destroy);
  cairo_destroy(cr);
  return surface;
}

cairo_surface_t *ks_page_draw_image(const KsPage *page, GError **error) {
  return render(page, FORMAT_PNG, NULL, NULL, error);
}

/* Cairo cannot record a resolution. The page is opaque. */
static gboolean save_png_for_print(cairo_surface_t *surface, double dpi, const char *path,
                                   GError **error) {
  int width = cairo_image_surface_get_width(surface),
      height = cairo_image_surface_get_height(surface);
  guchar *bytes = cairo_image_surface_get_data(surface);
  cairo_surface_flush(surface);
  for (gsize i = 0; i < (gsize)width * height; i++) {
    guint32 pixel = ((const guint32 *)(gconstpointer)bytes)[i];
    for (int channel = 0; channel < 3; channel++)
      bytes[3 * i + channel] = pixel >> (16 - 8 * channel) & 0xff;
  }
  g_autoptr(GdkPixbuf) image = gdk_pixbuf_new_from_data(bytes, GDK_COLORSPACE_RGB, FALSE, 8, width,
                                                        height, 3 * width, NULL, NULL);
  g_autofree char *fineness = g_strdup_printf("%ld", lround(dpi)), *png = NULL;
  gsize size = 0;
  return gdk_pixbuf_save_to_buffer(image, &png, &size, "png", error, "x-dpi", fineness, "y-dpi",
                                   fineness, NULL) &&
         ks_file_save(path, png, size, error);
}

gboolean ks_page_write(const KsPage *page, const char *path, GError **error) {
  if (!ks_figure_check_path(path, error))
    return FALSE;
  Format format = find_format(path);
  g_autoptr(GString) bytes = g_string_new(NULL), svg_text = g_string_new(NULL);
  cairo_surface_t *surface = render(page, format, bytes, svg_text, error);
  if (!surface)
    return FALSE;
  if (format == FORMAT_PNG && page->points > 0 && !page->scaled_width) {
    gboolean saved = save_png_for_print(surface, page->dpi, path, error);
    cairo_surface_destroy(surface);
    return saved;
  }
  cairo_status_t status = format == FORMAT_PNG
                              ? cairo_surface_write_to_png_stream(surface, append_bytes, bytes)
                              : CAIRO_STATUS_SUCCESS;
  cairo_surface_finish(surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  const char *end = format == FORMAT_SVG ? g_strrstr(bytes->str, "</svg>") : NULL;
  if (end)
    g_string_insert(bytes, end - bytes->str, svg_text->str);
  return check_status(status, error) && ks_file_save(path, bytes->str, bytes->len, error);
}
