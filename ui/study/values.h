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

/* Whether a parameter is a number that has an effect under these settings. */
gboolean ks_spec_has_slider(const KsSpec *spec, const KsParameter *parameter);

/* Such a parameter by its name, or for NULL the first main one; or else a KS_ERROR_USAGE. */
const KsParameter *ks_spec_choose_slider(const KsSpec *spec, const char *name, GError **error);
