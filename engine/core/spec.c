#include "engine/core/spec.h"

#include "engine/core/context.h"

#include <math.h>
#include <string.h>

KsSpec ks_spec_new(const KsMethod *method) {
  KsSpec spec = {.method = method};
  for (int i = 0; i < KS_MAXIMUM_PARAMETERS; i++)
    spec.given[i] = NAN;
  return spec;
}

static int find_index(const KsSpec *spec, const char *name) {
  for (int i = 0; spec->method->parameters[i]; i++)
    if (g_ascii_strcasecmp(spec->method->parameters[i]->name, name) == 0)
      return i;
  return -1;
}

static int get_index(const KsSpec *spec, const char *name) {
  int index = find_index(spec, name);
  g_assert(index >= 0 && index < KS_MAXIMUM_PARAMETERS);
  return index;
}

const KsParameter *ks_spec_find(const KsSpec *spec, const char *name) {
  int index = find_index(spec, name);
  return index < 0 ? NULL : spec->method->parameters[index];
}

static gboolean is_listed(const KsParameter *parameter, double value, const char *choices) {
  g_auto(GStrv) listed = g_strsplit(choices, "|", -1);
  return g_strv_contains((const char *const *)listed, parameter->choices[(int)value]);
}

double ks_spec_get_default(const KsSpec *spec, const KsParameter *parameter) {
  const char *choice = parameter->otherwise.when;
  if (!choice)
    return parameter->initial;
  /* The choice's own default depends on nothing. */
  int index = get_index(spec, choice);
  const KsParameter *other = spec->method->parameters[index];
  double value = isnan(spec->given[index]) ? other->initial : spec->given[index];
  return is_listed(other, value, parameter->otherwise.is) ? parameter->otherwise.initial
                                                          : parameter->initial;
}

double ks_spec_get(const KsSpec *spec, const char *name) {
  int index = get_index(spec, name);
  return isnan(spec->given[index]) ? ks_spec_get_default(spec, spec->method->parameters[index])
                                   : spec->given[index];
}

gboolean ks_spec_is(const KsSpec *spec, const char *name, const char *choices) {
  const KsParameter *parameter = spec->method->parameters[get_index(spec, name)];
  return is_listed(parameter, ks_spec_get(spec, name), choices);
}

gboolean ks_spec_is_given(const KsSpec *spec, const char *name) {
  return !isnan(spec->given[get_index(spec, name)]);
}

/* The index of the parameter that says the same thing another way, or -1. */
static int find_rival(const KsSpec *spec, const KsParameter *parameter) {
  for (int i = 0; spec->method->parameters[i]; i++) {
    const KsParameter *other = spec->method->parameters[i];
    if (g_strcmp0(other->instead_of, parameter->name) == 0 ||
        g_strcmp0(parameter->instead_of, other->name) == 0)
      return i;
  }
  return -1;
}

gboolean ks_spec_is_overridden(const KsSpec *spec, const KsParameter *parameter) {
  int rival = find_rival(spec, parameter);
  return rival >= 0 && !parameter->instead_of && !isnan(spec->given[rival]);
}

void ks_spec_set(KsSpec *spec, const char *name, double value) {
  int index = get_index(spec, name);
  int rival = find_rival(spec, spec->method->parameters[index]);
  spec->given[index] = value;
  if (rival >= 0 && !isnan(value))
    spec->given[rival] = NAN;
}

void ks_spec_drop_defaults(KsSpec *spec) {
  for (int i = 0; spec->method->parameters[i]; i++)
    if (spec->given[i] == ks_spec_get_default(spec, spec->method->parameters[i]))
      spec->given[i] = NAN;
}

gboolean ks_spec_applies(const KsSpec *spec, const KsParameter *parameter) {
  for (; parameter->when; parameter = ks_spec_find(spec, parameter->when))
    if (!ks_spec_is(spec, parameter->when, parameter->is))
      return FALSE;
  return TRUE;
}

static gboolean refuse_name(const KsSpec *spec, const char *name, GError **error) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (int i = 0; spec->method->parameters[i]; i++)
    g_string_append_printf(names, "%s%s", i ? ", " : "", spec->method->parameters[i]->name);
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s has no parameter “%s”; it takes %s",
              spec->method->name, name, names->str);
  return FALSE;
}

/* Adds the parameter to `automatic` if its value is "auto". */
static gboolean parse_setting(KsSpec *spec, char *setting, GPtrArray *automatic, GError **error) {
  char *equals = strchr(setting, '=');
  if (!equals) {
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE,
                "“%s” is not parameter=value (decimals take a point, as in 0.5)", setting);
    return FALSE;
  }
  *equals = '\0';
  const KsParameter *parameter = ks_spec_find(spec, g_strstrip(setting));
  if (!parameter)
    return refuse_name(spec, setting, error);
  if (ks_spec_is_given(spec, parameter->name) || g_ptr_array_find(automatic, parameter, NULL)) {
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s is given twice", parameter->name);
    return FALSE;
  }
  if (parameter->type != KS_PARAMETER_CHOICE &&
      g_ascii_strcasecmp(g_strstrip(equals + 1), "auto") == 0) {
    g_ptr_array_add(automatic, (gpointer)parameter);
    return TRUE;
  }
  int rival = find_rival(spec, parameter);
  if (rival >= 0 && !isnan(spec->given[rival])) {
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "give %s or %s, not both",
                spec->method->parameters[rival]->name, parameter->name);
    return FALSE;
  }
  double value;
  if (!ks_parameter_parse(parameter, equals + 1, &value, error))
    return FALSE;
  ks_spec_set(spec, parameter->name, value);
  return TRUE;
}

gboolean ks_spec_parse_settings(KsSpec *spec, const char *settings, GError **error) {
  g_auto(GStrv) parts = g_strsplit(settings, ",", -1);
  g_autoptr(GPtrArray) automatic = g_ptr_array_new();
  for (char **part = parts; *part; part++)
    if (*g_strstrip(*part) && !parse_setting(spec, *part, automatic, error))
      return FALSE;
  /* Only now are the choices known that a default may depend on. */
  for (guint i = 0; i < automatic->len; i++) {
    double value;
    if (!isnan(ks_spec_get_default(spec, automatic->pdata[i])))
      return ks_parameter_parse(automatic->pdata[i], "auto", &value, error);
  }
  return TRUE;
}

gboolean ks_spec_has_ordered_axes(const KsSpec *spec) {
  const KsMethod *method = spec->method;
  return method->ordered_axes && !(method->shows_best_plane && method->shows_best_plane(spec));
}

gboolean ks_spec_equal(const KsSpec *a, const KsSpec *b) {
  for (int i = 0; i < KS_MAXIMUM_PARAMETERS; i++)
    if (a->given[i] != b->given[i] && !(isnan(a->given[i]) && isnan(b->given[i])))
      return FALSE;
  return a->method == b->method;
}

char *ks_spec_to_string(const KsSpec *spec) {
  GString *text = g_string_new(spec->method->name);
  char separator = ':';
  for (int i = 0; spec->method->parameters[i]; i++) {
    if (isnan(spec->given[i]))
      continue;
    const KsParameter *parameter = spec->method->parameters[i];
    g_autofree char *value = ks_parameter_format(parameter, spec->given[i]);
    g_string_append_printf(text, "%c%s=%s", separator, parameter->name, value);
    separator = ',';
  }
  return g_string_free(text, FALSE);
}

const KsParameter *ks_spec_find_need_of_features(const KsSpec *spec) {
  for (const KsParameter *const *each = spec->method->parameters; *each; each++)
    if ((*each)->needs_features && ks_spec_applies(spec, *each) &&
        ks_spec_is(spec, (*each)->name, (*each)->needs_features))
      return *each;
  return NULL;
}
