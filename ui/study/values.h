/* The values of a parameter that a sweep or a tuning tries. */
#pragma once

#include "engine/core/spec.h"

#define KS_MAXIMUM_VALUES 13

typedef struct {
  gsize count;
  double at[KS_MAXIMUM_VALUES]; /* Rising, after any NaN, which stands for "auto". */
} KsValues;

/* Every choice, or at most `wanted` different values evenly along the slider. */
KsValues ks_values_spread(const KsParameter *parameter, const KsShape *shape, gsize wanted);

/* Puts `value` in place of the one closest to it on the slider, or NaN in front of them all.
 * Returns its index. */
gsize ks_values_include(KsValues *values, const KsParameter *parameter, const KsShape *shape,
                        double value);

/* Whether two specs give the same fit, once `apart` (or NULL) is the same in both. */
gboolean ks_specs_agree(const KsSpec *a, const KsSpec *b, const KsParameter *apart);
