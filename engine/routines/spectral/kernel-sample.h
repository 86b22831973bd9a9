/* Kernels written out among a few of the training rows, for a method's `kernel`. */
#pragma once

#include "engine/core/fit.h"

/* Up to `wanted` training rows, in order of label with the unlabelled last, in which each class or
 * stretch of a numeric target has its share. Without labels they go by their first principal
 * component. Sets `count`; free with g_free(). */
guint32 *ks_sample_sorted_rows(KsContext *context, const KsProblem *problem, gsize wanted,
                               gsize *count);

/* A square matrix's entries among the chosen rows. It may be a graph. */
KsDense *ks_sample_entries(const KsMatrix *square, KsChosen chosen);

/* ‖a − b‖². */
KsDense *ks_sample_squared_distances(KsContext *context, const KsMatrix *data, KsChosen chosen);

/* exp(−(‖a − b‖/σ)^power), for the fit's σ. */
KsDense *ks_sample_exponential(KsFit *fit, double power, KsChosen chosen);

/* Inner products of rows less `centre`, which is one row or NULL. */
KsDense *ks_sample_products(KsContext *context, const KsMatrix *data, const KsDense *centre,
                            KsChosen chosen);

/* The same for the fit's rows less their mean. */
KsDense *ks_sample_linear(KsFit *fit, KsChosen chosen);
