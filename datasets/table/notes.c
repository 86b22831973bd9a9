#include "datasets/table/notes.h"

#include "datasets/table/text.h"

#define LISTED_SUBJECTS 8

static const KsNoteKind plain = {.name = "reading"};

static void free_note(gpointer data) {
  KsNote *note = data;
  g_free(note->subject);
  g_free(note->value);
  g_free(note->text);
  g_free(note);
}

GPtrArray *ks_notes_new(void) {
  return g_ptr_array_new_with_free_func(free_note);
}

G_GNUC_PRINTF(3, 0)
static void append(GPtrArray *notes, KsNote note, const char *format, va_list arguments) {
  note.text = g_strdup_vprintf(format, arguments);
  g_ptr_array_add(notes, g_memdup2(&note, sizeof note));
}

void ks_notes_add(GPtrArray *notes, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  append(notes, (KsNote){.kind = &plain}, format, arguments);
  va_end(arguments);
}

void ks_notes_report(GPtrArray *notes, const KsNoteKind *kind, const char *subject,
                     const char *value, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  append(notes, (KsNote){kind, g_strdup(subject), g_strdup(value), NULL}, format, arguments);
  va_end(arguments);
}

void ks_notes_add_copy(GPtrArray *notes, const KsNote *note, const char *file_name) {
  ks_notes_report(notes, note->kind, note->subject, note->value, "%s%s%s",
                  file_name ? file_name : "", file_name ? ": " : "", note->text);
}

static void add_folded(GPtrArray *folded, const GPtrArray *notes, guint first) {
  const KsNote *note = notes->pdata[first];
  g_auto(KsLevels) subjects = {0}, values = {0};
  for (guint i = first; i < notes->len; i++) {
    const KsNote *other = notes->pdata[i];
    if (other->kind == note->kind)
      ks_levels_add(&subjects, other->subject);
    if (other->kind == note->kind && other->value)
      ks_levels_add(&values, other->value);
  }
  if (subjects.names->len == 1) {
    ks_notes_add_copy(folded, note, NULL);
    return;
  }
  g_autofree char *list = ks_text_list_first(subjects.names, LISTED_SUBJECTS);
  g_autoptr(GPtrArray) items = ks_levels_steal(&values);
  g_ptr_array_add(items, NULL);
  g_autofree char *value = note->value ? g_strjoinv(",", (GStrv)items->pdata) : NULL;
  ks_notes_report(folded, note->kind, list, value, "%s: %s.", note->kind->several, list);
}

GPtrArray *ks_notes_fold(const GPtrArray *notes) {
  GPtrArray *folded = ks_notes_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < notes->len; i++) {
    const KsNote *note = notes->pdata[i];
    if (!note->kind->several)
      ks_notes_add_copy(folded, note, NULL);
    else if (g_hash_table_add(seen, (gpointer)note->kind))
      add_folded(folded, notes, i);
  }
  return folded;
}

char *ks_list_item_escape(const char *name) {
  GString *item = g_string_new(name);
  g_string_replace(item, ",", "\\,", 0);
  /* The space keeps a name's own last backslash off a comma. */
  return g_string_free(g_string_append(item, g_str_has_suffix(name, "\\") ? " " : ""), FALSE);
}
