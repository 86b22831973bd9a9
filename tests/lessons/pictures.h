/* Measures of what a picture looks like, for claims that no score covers. */
#pragma once

#include "engine/core/fit.h"

/* The summed variance of the points from `begin` up to `end`, over all axes. */
double ks_picture_measure_variance(const KsEmbedding *embedding, gsize begin, gsize end);

/* The share of the training rows' variance in the picture that lies within their classes. */
double ks_picture_measure_within(const KsEmbedding *embedding);

/* The Procrustes disparity of two pictures on two axes: 0 if they differ only in place, size, turn
 * and mirroring, and 1 at most. */
double ks_picture_measure_disparity(const KsEmbedding *a, const KsEmbedding *b);

/* The absolute correlation of two lists, each a column of a matrix. */
double ks_picture_correlate(const KsDense *a, gsize a_column, const KsDense *b, gsize b_column);

/* The root-mean-square distance from a point of one class to a point of another, or the same.
 * Classes count from 1. */
double ks_picture_measure_classes(const KsEmbedding *picture, gint32 a, gint32 b);

/* The mean distance to the nearest point, as a share of the mean distance to any. */
double ks_picture_measure_spacing(const KsEmbedding *picture);

/* The groups left when points within `share` of the mean distance are joined. */
gsize ks_picture_count_clumps(const KsEmbedding *picture, double share);
