/* A method with its settings: what `kspca:bandwidth=0.5` says. It is copied by value. */
#pragma once

#include "engine/core/method.h"

#define KS_MAXIMUM_PARAMETERS 24

struct KsSpec {
  const KsMethod *method;
  double given[KS_MAXIMUM_PARAMETERS]; /* In the method's order; NaN where left at the default. */
};

/* The method at its defaults. */
KsSpec ks_spec_new(const KsMethod *method);

/* Applies "name=value,name=value", or sets a KS_ERROR_USAGE. A value that the method works out
 * may be given as "auto". */
gboolean ks_spec_parse_settings(KsSpec *spec, const char *settings, GError **error);

/* The method's parameter of that name, or NULL. */
const KsParameter *ks_spec_find(const KsSpec *spec, const char *name);

/* A parameter's default under the current choices; NaN if the method works it out. */
double ks_spec_get_default(const KsSpec *spec, const KsParameter *parameter);

/* The value given, or else the default, which may be NaN. */
double ks_spec_get(const KsSpec *spec, const char *name);

/* Whether a choice is one of `choices`, as in "rbf|rsf". */
gboolean ks_spec_is(const KsSpec *spec, const char *name, const char *choices);

gboolean ks_spec_is_given(const KsSpec *spec, const char *name);

/* Whether another is given in its place, as sigma may be for bandwidth. */
gboolean ks_spec_is_overridden(const KsSpec *spec, const KsParameter *parameter);

/* Gives a value, and withdraws one that conflicts with it. NaN restores the default. */
void ks_spec_set(KsSpec *spec, const char *name, double value);

/* Withdraws each given value that equals its default. The fit stays the same. */
void ks_spec_drop_defaults(KsSpec *spec);

/* Whether the parameter has any effect under the current choices. */
gboolean ks_spec_applies(const KsSpec *spec, const KsParameter *parameter);

/* The parameter whose choice distances alone cannot serve, or NULL. */
const KsParameter *ks_spec_find_need_of_features(const KsSpec *spec);

/* Whether each axis means something, so that the picture must not be rotated. */
gboolean ks_spec_has_ordered_axes(const KsSpec *spec);

gboolean ks_spec_equal(const KsSpec *a, const KsSpec *b);

/* Text that parses back to the same spec. */
char *ks_spec_to_string(const KsSpec *spec);
