#include "app/arguments.h"

#include "datasets/options/option-list.h"
#include "engine/core/context.h"
#include "engine/core/imported-coordinates.h"
#include "engine/core/parallel.h"
#include "engine/methods/registry.h"

#include <string.h>

static gboolean read_option(const char *flag, const char *value, gpointer data, GError **error) {
  KsArguments *arguments = data;
  const KsOption *option = ks_option_find(flag + strlen("--"));
  g_autofree char *text = !value                           ? g_strdup("yes")
                          : option->type == KS_OPTION_PATH ? g_strdup(value)
                                                           : g_filename_display_name(value);
  if (!ks_option_set(option, &arguments->data, text, error))
    return FALSE;
  g_assert(option - ks_option_list() < 64);
  arguments->given |= G_GUINT64_CONSTANT(1) << (option - ks_option_list());
  arguments->split_given |= g_str_equal(flag, "--holdout") || g_str_equal(flag, "--test");
  if (!arguments->data.test_file || arguments->data.holdout <= 0)
    return TRUE;
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "Give --holdout or --test, not both");
  return FALSE;
}

static void append_method(KsArguments *arguments, KsMethodArgument method) {
  arguments->methods = g_renew(KsMethodArgument, arguments->methods, arguments->method_count + 1);
  arguments->methods[arguments->method_count++] = method;
}

static gboolean read_coordinates(const char *option, const char *path, gpointer data,
                                 GError **error) {
  /* Absolute, so that a file called “iris” is not taken for the data set. */
  append_method(data,
                (KsMethodArgument){g_filename_display_name(path), ks_spec_new(&ks_method_imported),
                                   .file = g_canonicalize_filename(path, NULL)});
  return TRUE;
}

static gboolean read_method(const char *option, const char *value, gpointer data, GError **error) {
  g_autofree char *text = g_filename_display_name(value);
  KsSpec spec;
  if (!ks_spec_parse(text, &spec, error))
    return FALSE;
  append_method(data, (KsMethodArgument){g_steal_pointer(&text), spec, .file = NULL});
  return TRUE;
}

static gboolean read_panel_option(const char *flag, const char *value, gpointer data,
                                  GError **error) {
  KsArguments *arguments = data;
  if (arguments->method_count == 0 || arguments->methods[arguments->method_count - 1].file) {
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s must follow the --method that it is for",
                flag);
    return FALSE;
  }
  KsFeatureChoice *choice = &arguments->methods[arguments->method_count - 1].features;
  g_autofree char *text = g_filename_display_name(value);
  g_autofree char *path = g_canonicalize_filename(value, NULL);
  KsDataOptions options = {.scale = choice->scale};
  if (g_str_equal(flag, "--panel-features"))
    choice->file = g_intern_string(path);
  else if (g_str_equal(flag, "--panel-columns"))
    choice->columns = g_intern_string(text);
  else if (!ks_option_set(ks_option_find("scale"), &options, text, error))
    return FALSE;
  choice->scale = options.scale;
  return TRUE;
}

/* Values arrive as file names do, unconverted, so that UTF-8 gets through in the C locale. */
static void add_entry(GOptionGroup *group, const char *name, GOptionArgFunc read, const char *value,
                      const char *help) {
  const GOptionEntry entries[] = {
      {name, 0, value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, read,
       help, value},
      G_OPTION_ENTRY_NULL,
  };
  g_option_group_add_entries(group, entries);
}

static gboolean read_threads(const char *flag, const char *value, gpointer data, GError **error) {
  guint64 count;
  if (!g_ascii_string_to_unsigned(value, 10, 1, KS_MOST_THREADS, &count, NULL)) {
    g_autofree char *text = g_filename_display_name(value);
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE,
                "--threads must be a whole number from 1 to %d, not “%s”", KS_MOST_THREADS, text);
    return FALSE;
  }
  ks_parallel_set_threads((guint)count);
  return TRUE;
}

void ks_arguments_add_threads_option(GOptionContext *context) {
  add_entry(g_option_context_get_main_group(context), "threads", read_threads, "N",
            "Compute on N threads; by default, one a processor");
}

void ks_arguments_add_data_options(KsArguments *arguments, GOptionContext *context) {
  GOptionGroup *groups[] = {
      g_option_group_new("data", "Data Options:", "Show the data options", arguments, NULL),
      g_option_group_new("import", "Import Options (by default, the file decides):",
                         "Show the options for reading a file", arguments, NULL),
  };
  for (const KsOption *option = ks_option_list(); option->name; option++)
    add_entry(groups[ks_option_is_import(option)], option->name, read_option, option->value,
              option->help);
  g_option_context_add_group(context, groups[0]);
  g_option_context_add_group(context, groups[1]);
}

void ks_arguments_add_method_option(KsArguments *arguments, GOptionContext *context) {
  GOptionGroup *group =
      g_option_group_new("method", "Method Options:", "Show the method options", arguments, NULL);
  add_entry(group, "method", read_method, "SPEC",
            "NAME[:PARAMETER=VALUE,…], as in kspca:bandwidth=0.5");
  add_entry(group, "coordinates", read_coordinates, "FILE",
            "Coordinates that another tool made, in place of a method");
  add_entry(group, "panel-features", read_panel_option, "FILE",
            "For the last --method: another file’s features for the same rows");
  add_entry(group, "panel-columns", read_panel_option, "A,B*",
            "For the last --method: only these columns; * matches any text");
  add_entry(group, "panel-scale", read_panel_option, "SCALE",
            "For the last --method: its own scale");
  g_option_context_add_group(context, group);
}

KsPanelState ks_method_argument_get_state(const KsMethodArgument *method) {
  KsPanelState state = ks_panel_state_new(method->spec, method->file);
  state.features = method->features;
  return state;
}

KsView *ks_arguments_make_view(const KsArguments *arguments) {
  KsView *view = ks_view_new();
  ks_data_options_copy(&view->options, &arguments->data);
  return view;
}

void ks_arguments_clear(KsArguments *arguments) {
  g_free(arguments->model);
  ks_data_options_clear(&arguments->data);
  for (gsize i = 0; i < arguments->method_count; i++) {
    g_free(arguments->methods[i].text);
    g_free(arguments->methods[i].file);
  }
  g_free(arguments->methods);
  *arguments = (KsArguments){0};
}

int ks_exit_status(const GError *error) {
  return error->domain == G_OPTION_ERROR || g_error_matches(error, KS_ERROR, KS_ERROR_USAGE) ? 2
                                                                                             : 1;
}
