#include "ui/plot/row-picture.h"

#include "datasets/checks/pictures.h"

cairo_surface_t *ks_grey_picture_new(const KsImageShape *shape, const guint8 *greys, KsColour ink,
                                     KsColour paper) {
  cairo_surface_t *picture =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)shape->width, (int)shape->height);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(picture);
  for (gsize i = 0; i < shape->width * shape->height; i++)
    pixels[i] =
        shape->ink_is_high ? ks_colour_mix(ink, paper, greys[i] / 255.0) : greys[i] * 0x010101U;
  cairo_surface_mark_dirty(picture);
  return picture;
}

cairo_surface_t *ks_row_picture_new(const KsDataset *dataset, gsize row, KsColour ink,
                                    KsColour paper) {
  if (dataset->image.width) {
    g_autofree guint8 *greys = g_malloc(dataset->image.width * dataset->image.height);
    ks_dataset_read_image(dataset, row, greys);
    return ks_grey_picture_new(&dataset->image, greys, ink, paper);
  }
  g_autofree guint32 *read = ks_dataset_read_picture(dataset, row);
  cairo_surface_t *picture =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, KS_PICTURE_SIDE, KS_PICTURE_SIDE);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(picture);
  for (int i = 0; i < KS_PICTURE_SIDE * KS_PICTURE_SIDE; i++)
    pixels[i] = read ? read[i] : ks_palette_neutral(FALSE);
  cairo_surface_mark_dirty(picture);
  return picture;
}

void ks_picture_paint(cairo_surface_t *picture, double side, cairo_t *cr) {
  int width = cairo_image_surface_get_width(picture),
      height = cairo_image_surface_get_height(picture);
  double scale = side / MAX(width, height);
  cairo_save(cr);
  cairo_translate(cr, (side - scale * width) / 2, (side - scale * height) / 2);
  cairo_scale(cr, scale, scale);
  cairo_set_source_surface(cr, picture, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr),
                           scale > 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_rectangle(cr, 0, 0, width, height);
  cairo_fill(cr);
  cairo_restore(cr);
}
