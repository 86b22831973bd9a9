/* A method's settings as a file holds them. */
#pragma once

#include "engine/core/spec.h"

/* Names every parameter, as "auto" if the method works it out, so that a change of default does not
 * move the picture. One that another overrides is left out. */
char *ks_stored_spec_format(const KsSpec *spec);

/* Reads a spec from a file in that `version` of the format. Values that equal their default count
 * as not given, so they stay out of captions and follow a change of variant. */
gboolean ks_stored_spec_parse(const char *text, int version, KsSpec *spec, GError **error);
