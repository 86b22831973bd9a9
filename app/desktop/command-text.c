#include "app/desktop/command-text.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/options/option-list.h"

#include <string.h>

#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=@_"

static void add_word(GString *line, char before, const char *word) {
  gboolean plain = *word && *word != '=' && !word[strspn(word, PLAIN)];
  g_autofree char *quoted = plain ? g_strdup(word) : g_shell_quote(word);
  g_string_append_printf(line, "%c%s", before, quoted);
}

static void add_option(GString *line, const char *name, const char *value) {
  g_string_append_printf(line, " --%s", name);
  if (value)
    add_word(line, *value == '-' ? '=' : ' ', value);
}

static void add_path(GString *line, const char *name, const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  if (name)
    add_option(line, name, absolute);
  else
    add_word(line, ' ', absolute);
}

static void add_data_options(GString *line, const KsPrepared *prepared) {
  KsDataOptions options = prepared->split->options;
  options.scale = prepared->recipe->scale;
  if (options.test_file)
    options.holdout = 0;
  for (const KsOption *option = ks_option_list(); option->name; option++) {
    g_autofree char *value = ks_option_get(option, &options);
    if (value && option->type == KS_OPTION_PATH)
      add_path(line, option->name, value);
    else if (value)
      add_option(line, option->name, option->type == KS_OPTION_FLAG ? NULL : value);
    else if (g_str_equal(option->name, "holdout") || g_str_equal(option->name, "seed"))
      add_option(line, option->name, "0");
  }
}

char *ks_command_text_new(KsSession *session) {
  const KsPrepared *prepared = ks_session_get_prepared(session);
  GString *line = g_string_new("kernelscope-cli compare");
  if (ks_catalogue_find(prepared->split->options.source))
    add_word(line, ' ', prepared->split->options.source);
  else
    add_path(line, NULL, prepared->split->options.source);
  for (guint i = 0; i < ks_session_count_panels(session); i++) {
    KsPanelState state = ks_panel_get_state(ks_session_get_panel(session, i));
    g_autofree char *spec = ks_spec_to_string(&state.spec);
    if (state.file)
      add_path(line, "coordinates", state.file);
    else
      add_option(line, "method", spec);
    if (state.features.file)
      add_path(line, "panel-features", state.features.file);
    if (state.features.columns)
      add_option(line, "panel-columns", state.features.columns);
    if (state.features.scale)
      add_option(line, "panel-scale", ks_scale_get_name(state.features.scale));
  }
  add_data_options(line, prepared);
  return g_string_free(line, FALSE);
}
