/* How false each point's neighbours in the plot are, for colouring it by where it goes wrong. */
#pragma once

#include "engine/core/fit.h"

#define KS_DISTORTION_NEIGHBOURS 10
#define KS_DISTORTION_ACQUAINTANCES 30
/* With more training rows than this, a point's neighbours come from a sample of as many. */
#define KS_DISTORTION_ROWS 2000

/* Writes the share of each point's KS_DISTORTION_NEIGHBOURS nearest training rows in the plot that
 * are not among its KS_DISTORTION_ACQUAINTANCES nearest in the data. Neither number may pass a
 * quarter of the rows. */
gboolean ks_score_point_distortions(KsContext *context, const KsEmbedding *embedding,
                                    double *shares);
