#include "ui/study/workspace/stored-spec.h"

#include "engine/methods/registry.h"
#include "ui/study/workspace/version-1.h"

#include <math.h>

char *ks_stored_spec_format(const KsSpec *spec) {
  GString *text = g_string_new(spec->method->name);
  char separator = ':';
  for (const KsParameter *const *each = spec->method->parameters; *each; each++) {
    if (ks_spec_is_overridden(spec, *each))
      continue;
    double value = ks_spec_get(spec, (*each)->name);
    g_autofree char *shown = isnan(value) ? g_strdup("auto") : ks_parameter_format(*each, value);
    g_string_append_printf(text, "%c%s=%s", separator, (*each)->name, shown);
    separator = ',';
  }
  return g_string_free(text, FALSE);
}

gboolean ks_stored_spec_parse(const char *text, int version, KsSpec *spec, GError **error) {
  if (!ks_spec_parse(text, spec, error))
    return FALSE;
  if (version == 1)
    *spec = ks_version_1_migrate(spec);
  ks_spec_drop_defaults(spec);
  return TRUE;
}
