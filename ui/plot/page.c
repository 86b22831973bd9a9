#include "ui/plot/page.h"

#include "datasets/writers/file.h"
#include "engine/core/context.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>

#define PIXELS_PER_UNIT 2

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
  g_byte_array_append(bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static gboolean check_status(cairo_status_t status, GError **error) {
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error(error, KS_ERROR, KS_ERROR_DATA, "The figure could not be drawn: %s",
                cairo_status_to_string(status));
  return status == CAIRO_STATUS_SUCCESS;
}

/* SVG and PDF go to `bytes` as the surface is finished. */
static cairo_surface_t *render(const KsPage *page, Format format, GByteArray *bytes,
                               GError **error) {
  double scale = page->scaled_width     ? page->scaled_width / page->width
                 : format == FORMAT_PNG ? PIXELS_PER_UNIT
                                        : 1;
  double width = round(page->width * scale), height = round(page->height * scale);
  cairo_surface_t *surface;
  if (format == FORMAT_SVG)
    surface = cairo_svg_surface_create_for_stream(append_bytes, bytes, width, height);
  else if (format == FORMAT_PDF)
    surface = cairo_pdf_surface_create_for_stream(append_bytes, bytes, width, height);
  else
    surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width, (int)height);
  cairo_t *cr = cairo_create(surface);
  cairo_scale(cr, scale, scale);
  page->draw(page->subject, cr);
  if (!check_status(cairo_status(cr), error))
    g_clear_pointer(&surface, cairo_surface_destroy);
  cairo_destroy(cr);
  return surface;
}

cairo_surface_t *ks_page_draw_image(const KsPage *page, GError **error) {
  return render(page, FORMAT_PNG, NULL, error);
}

gboolean ks_page_write(const KsPage *page, const char *path, GError **error) {
  if (!ks_figure_check_path(path, error))
    return FALSE;
  Format format = find_format(path);
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  cairo_surface_t *surface = render(page, format, bytes, error);
  if (!surface)
    return FALSE;
  cairo_status_t status = format == FORMAT_PNG
                              ? cairo_surface_write_to_png_stream(surface, append_bytes, bytes)
                              : CAIRO_STATUS_SUCCESS;
  cairo_surface_finish(surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  return check_status(status, error) && ks_file_save(path, bytes->data, bytes->len, error);
}
