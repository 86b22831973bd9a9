/* Every method, by name. */
#pragma once

#include "engine/core/spec.h"

#define KS_FIRST_VIEW_PANELS 4

/* All of them in menu order, NULL-terminated. */
const KsMethod *const *ks_methods(void);

/* The method of that name in any letter case, or NULL. */
const KsMethod *ks_method_find(const char *name);

/* The heading of a family in the menu. */
const char *ks_family_get_title(KsFamily family);

/* Reads `name[:parameter=value,...]`, or sets a KS_ERROR_USAGE. */
gboolean ks_spec_parse(const char *text, KsSpec *spec, GError **error);

/* The panels that such data opens with. Returns how many. */
gsize ks_first_view(const KsShape *shape, KsSpec specs[KS_FIRST_VIEW_PANELS]);

/* It reduces nothing, so it is found by its name but is not listed among the methods. */
extern const KsMethod ks_method_features;
