/* A small picture of one feature's values: a group's above the line, and the others' below. */
#pragma once

#include "datasets/groups/markers.h"
#include <cairo.h>

void ks_distributions_draw(const KsMarkers *markers, const KsMarkerRow *row, double width,
                           double height, gboolean dark, cairo_t *cr);
