#include "app/cli/command.h"
#include "app/cli/output.h"
#include "engine/methods/registry.h"

#include <math.h>

extern const KsCommand ks_command_methods;

static gsize get_default_row_limit(const KsMethod *method) {
  KsSpec spec = ks_spec_new(method);
  return method->row_limit ? method->row_limit(&spec) : 0;
}

static void describe_parameter(JsonObject *object, const KsSpec *spec,
                               const KsParameter *parameter) {
  static const char *const types[] = {[KS_PARAMETER_REAL] = "number",
                                      [KS_PARAMETER_INTEGER] = "integer",
                                      [KS_PARAMETER_CHOICE] = "choice"};
  json_object_set_string_member(object, "name", parameter->name);
  json_object_set_string_member(object, "type", types[parameter->type]);
  ks_json_set_value(object, "default", parameter, ks_spec_get_default(spec, parameter));
  if (parameter->type == KS_PARAMETER_CHOICE) {
    ks_json_set_strings(object, "choices", parameter->choices);
  } else {
    ks_json_set_value(object, "minimum", parameter, parameter->allowed.minimum);
    ks_json_set_value(object, "maximum", parameter, parameter->allowed.maximum);
  }
  json_object_set_string_member(object, "help", parameter->help);
  if (parameter->when) {
    g_auto(GStrv) choices = g_strsplit(parameter->is, "|", -1);
    ks_json_set_strings(ks_json_add_object(object, "when"), parameter->when,
                        (const char *const *)choices);
  }
  if (parameter->instead_of)
    json_object_set_string_member(object, "instead_of", parameter->instead_of);
}

static void print_json(void) {
  g_autoptr(JsonObject) root = json_object_new();
  JsonArray *array = ks_json_add_array(root, "methods");
  for (const KsMethod *const *each = ks_methods(); *each; each++) {
    const KsMethod *method = *each;
    JsonObject *object = ks_json_add_element(array);
    json_object_set_string_member(object, "name", method->name);
    json_object_set_string_member(object, "title", method->full_name);
    json_object_set_string_member(object, "summary", method->summary);
    json_object_set_boolean_member(object, "supervised", method->supervised);
    KsSpec spec = ks_spec_new(method);
    JsonArray *parameters = ks_json_add_array(object, "parameters");
    for (const KsParameter *const *parameter = method->parameters; *parameter; parameter++)
      describe_parameter(ks_json_add_element(parameters), &spec, *parameter);
  }
  ks_json_print(root);
}

static void append_default(GString *text, const char *lead, const KsParameter *parameter,
                           double value) {
  g_autofree char *shown = isnan(value) ? g_strdup("auto") : ks_parameter_format(parameter, value);
  g_string_append_printf(text, "%s %s", lead, shown);
}

static char *describe_values(const KsParameter *parameter) {
  g_autofree char *values = ks_parameter_describe_values(parameter);
  GString *text = g_string_new(values);
  if (!isnan(parameter->initial) || parameter->otherwise.when)
    append_default(text, "; default", parameter, parameter->initial);
  if (parameter->otherwise.when) {
    append_default(text, ", or", parameter, parameter->otherwise.initial);
    g_string_append_printf(text, " under %s=%s", parameter->otherwise.when,
                           parameter->otherwise.is);
  }
  if (parameter->instead_of)
    g_string_append_printf(text, "; instead of %s", parameter->instead_of);
  if (parameter->when)
    g_string_append_printf(text, "; with %s=%s", parameter->when, parameter->is);
  return g_string_free(text, FALSE);
}

static void print_method(const KsMethod *method) {
  g_print("%s: %s%s\n  %s\n", method->name, method->full_name,
          method->supervised ? " (needs labels)" : "", method->summary);
  gsize limit = get_default_row_limit(method);
  if (limit)
    g_print("  At its defaults it takes up to %zu rows.\n", limit);
  g_autoptr(KsTextTable) table = ks_text_table_new();
  for (const KsParameter *const *parameter = method->parameters; *parameter; parameter++) {
    g_autofree char *values = describe_values(*parameter);
    ks_text_table_add(table, "    %s", (*parameter)->name);
    ks_text_table_add(table, "%s", (*parameter)->help);
    ks_text_table_add(table, " ");
    ks_text_table_add(table, "(%s)", values);
  }
  ks_text_table_print(table, "ll");
}

static void print_text(void) {
  for (const KsMethod *const *method = ks_methods(); *method; method++) {
    print_method(*method);
    if (method[1])
      g_print("\n");
  }
}

static gboolean run(char **argv, GError **error) {
  return ks_command_list(&ks_command_methods, argv, print_text, print_json, error);
}

const KsCommand ks_command_methods = {
    .name = "methods",
    .summary = "List the methods, with their parameters and defaults",
    .details = "Give a method to embed or compare as --method NAME[:PARAMETER=VALUE,…],\n"
               "as in --method ukdr:map=rsf,sparsity=0.82.",
    .run = run,
};
