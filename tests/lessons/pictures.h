/* Measures of what a picture looks like, for claims that no score covers. */
#pragma once

#include "engine/core/fit.h"

/* The summed variance of the points from `begin` up to `end`, over all axes. */
double ks_picture_measure_variance(const KsSnapshot *snapshot, gsize begin, gsize end);

/* The share of the training rows' variance in the picture that lies within their classes. */
double ks_picture_measure_within(const KsSnapshot *snapshot);

/* The Procrustes disparity of two pictures on two axes: 0 if they differ only in place, size, turn
 * and mirroring, and 1 at most. */
double ks_picture_measure_disparity(const KsSnapshot *a, const KsSnapshot *b);
