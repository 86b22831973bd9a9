#include "datasets/options/remedy.h"

#include "datasets/options/option-list.h"

#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:@_"
#define LONGEST_VALUE 80

char *ks_note_word_with_flag(const KsNote *note) {
  if (!note->kind->option)
    return g_strdup(note->text);
  const KsOption *option = ks_option_find(note->kind->option);
  const char *value = note->value && strlen(note->value) <= LONGEST_VALUE ? note->value : NULL;
  g_autofree char *word = !value                                   ? g_strdup(option->value)
                          : *value && !value[strspn(value, PLAIN)] ? g_strdup(value)
                                                                   : g_shell_quote(value);
  return g_strdup_printf("%s To %s: --%s %s", note->text, note->kind->action, option->name, word);
}

gboolean ks_note_has_ready_remedy(const KsNote *note) {
  return note->kind->option && note->value;
}

void ks_note_apply_remedy(const KsNote *note, KsDataOptions *options) {
  const KsOption *option = ks_option_find(note->kind->option);
  g_autofree char *old =
      option->type == KS_OPTION_LIST && *note->value ? ks_option_get(option, options) : NULL;
  g_autofree char *value = old ? g_strconcat(old, ",", note->value, NULL) : g_strdup(note->value);
  ks_option_set(option, options, value, NULL);
}

char *ks_message_drop_flags(const char *message) {
  g_autoptr(GRegex) flags = g_regex_new(" \\(--[^)]*\\)|(?<=^| )--(?=[a-z])", 0, 0, NULL);
  return g_regex_replace_literal(flags, message, -1, 0, "", 0, NULL);
}
