/* PNG, TIFF and PNM images of over 8 bits a sample, which gdk-pixbuf would cut down to 8. */
#pragma once

#include <glib.h>

typedef struct {
  int width, height;
  float *grey; /* Whole samples run from 0 to 1; floating-point ones are as stored. */
} KsDeepImage;

/* Whether it is such an image. If so, it sets the size. */
gboolean ks_deep_image_measure(GBytes *bytes, int *width, int *height);

/* Reads one into a zeroed image, which stays so for any other file. FALSE if it is damaged. */
gboolean ks_deep_image_read(GBytes *bytes, KsDeepImage *image);

/* Writes the image at another size, each pixel the mean of those that it covers. */
void ks_deep_image_scale(const KsDeepImage *image, int width, int height, float *out);

void ks_deep_image_clear(KsDeepImage *image);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsDeepImage, ks_deep_image_clear)
