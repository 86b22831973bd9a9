/* Whether a fit is within its method's row limit, and within the memory that is left. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/spec.h"

/* Whether the method can run on such data at all. It answers at once. */
gboolean ks_fit_check(const KsSpec *spec, const KsShape *shape, GError **error);

/* The axes that a fit will have. */
gsize ks_spec_count_dims(const KsSpec *spec);

/* The most memory that a fit and its pictures take at once, beyond the data itself. */
double ks_fit_estimate_bytes(const KsSpec *spec, const KsShape *shape);

/* A sample on which a fit that is too large would pass ks_fit_check(), or 0 if there is none. */
gsize ks_fit_suggest_sample(const KsSpec *spec, const KsShape *shape);

/* ks_fit_check(), with the memory of the context's cached stages counted as free. If the fit needs
 * that memory they are dropped, except for a preview, which is about to use them. */
gboolean ks_fit_reserve_memory(KsContext *context, const KsSpec *spec, const KsShape *shape,
                               gboolean is_preview);
