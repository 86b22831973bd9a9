#include "ui/study/values.h"

#include "engine/core/context.h"

#include <math.h>

KsValues ks_values_spread(const KsParameter *parameter, const KsShape *shape, gsize wanted) {
  g_assert(wanted >= 2 && wanted <= KS_MAXIMUM_VALUES);
  KsValues values = {0};
  if (parameter->type == KS_PARAMETER_CHOICE) {
    for (; parameter->choices[values.count]; values.count++)
      values.at[values.count] = (double)values.count;
    return values;
  }
  KsRange slider = ks_parameter_get_slider(parameter, shape);
  for (gsize i = 0; i < wanted; i++) {
    double value = ks_parameter_value_at(parameter, slider, (double)i / (double)(wanted - 1));
    if (values.count == 0 || value > values.at[values.count - 1])
      values.at[values.count++] = value;
  }
  return values;
}

gsize ks_values_include(KsValues *values, const KsParameter *parameter, const KsShape *shape,
                        double value) {
  gsize closest = 0;
  if (isnan(value)) {
    g_assert(values->count < KS_MAXIMUM_VALUES);
    memmove(values->at + 1, values->at, values->count++ * sizeof(double));
  } else if (parameter->type == KS_PARAMETER_CHOICE) {
    closest = (gsize)value;
  } else {
    KsRange slider = ks_parameter_get_slider(parameter, shape);
    double position = ks_parameter_position_of(parameter, slider, value), least = INFINITY;
    for (gsize i = 0; i < values->count; i++) {
      double gap = fabs(ks_parameter_position_of(parameter, slider, values->at[i]) - position);
      if (gap < least) {
        least = gap;
        closest = i;
      }
    }
  }
  values->at[closest] = value;
  return closest;
}

static KsSpec spell_out(KsSpec spec, const KsParameter *apart) {
  if (apart)
    ks_spec_set(&spec, apart->name, 0);
  for (int i = 0; spec.method->parameters[i]; i++)
    spec.given[i] = ks_spec_get(&spec, spec.method->parameters[i]->name);
  return spec;
}

gboolean ks_specs_agree(const KsSpec *a, const KsSpec *b, const KsParameter *apart) {
  if (a->method != b->method)
    return FALSE;
  KsSpec first = spell_out(*a, apart), second = spell_out(*b, apart);
  return ks_spec_equal(&first, &second);
}

gboolean ks_spec_has_slider(const KsSpec *spec, const KsParameter *parameter) {
  return parameter->type != KS_PARAMETER_CHOICE && ks_spec_applies(spec, parameter);
}

const KsParameter *ks_spec_choose_slider(const KsSpec *spec, const char *name, GError **error) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (const KsParameter *const *each = spec->method->parameters; *each; each++) {
    if (!ks_spec_has_slider(spec, *each))
      continue;
    if (name ? g_ascii_strcasecmp(name, (*each)->name) == 0 : (*each)->main)
      return *each;
    g_string_append_printf(names, "%s%s", names->len ? ", " : "; it has ", (*each)->name);
  }
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s has no %s%s%s with these settings%s",
              spec->method->name, name ? "slider “" : "main slider", name ? name : "",
              name ? "”" : "", names->str);
  return NULL;
}
