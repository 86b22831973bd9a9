/* A row's image as a Cairo surface, which the caller destroys. */
#pragma once

#include "datasets/table/dataset.h"
#include "ui/plot/palette.h"

/* From row-major grey levels. Black becomes `ink`, and white `paper`. */
cairo_surface_t *ks_grey_picture_new(const KsImageShape *shape, const guint8 *greys, KsColour ink,
                                     KsColour paper);

/* Its pixels, coloured so if they are ink; or else the file that it names, or grey without one. */
cairo_surface_t *ks_row_picture_new(const KsDataset *dataset, gsize row, KsColour ink,
                                    KsColour paper);

/* Paints it as large as fits in a square at the origin. */
void ks_picture_paint(cairo_surface_t *picture, double side, cairo_t *cr);
