#include "tests/datasets/fixtures.h"
#include "tests/sanitize/slow-unwinder.h"

#include "datasets/loading/load.h"
#include "datasets/options/remedy.h"
#include "datasets/readers/reader.h"
#include "tests/support/named-data.h"

char *ks_test_write(const char *name, const char *text) {
  g_mkdir_with_parents(g_get_user_data_dir(), 0700);
  char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  g_test_queue_free(path);
  g_assert_true(
      g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  return path;
}

KsDataset *ks_test_load(char *path) {
  g_autoptr(GError) error = NULL;
  KsDataset *dataset = ks_dataset_load(&(KsDataOptions){.source = path}, NULL, &error);
  g_assert_no_error(error);
  return dataset;
}

KsDataset *ks_test_read(const char *path, KsImport import) {
  g_autoptr(GError) error = NULL;
  KsDataset *dataset = ks_dataset_read_checked(path, NULL, &import, NULL, &error);
  g_assert_no_error(error);
  return dataset;
}

char *ks_test_join_cells(const KsDataset *dataset, const KsColumn *column, const char *separator,
                         const char *missing) {
  GString *cells = g_string_new(NULL);
  for (gsize row = 0; column && row < dataset->rows; row++) {
    g_autofree char *cell = ks_dataset_format_cell(dataset, column, row);
    g_string_append_printf(cells, "%s%s", row ? separator : "", cell ? cell : missing);
  }
  return g_string_free(cells, FALSE);
}

KsPrepared *ks_test_prepare_text(const char *text, KsDataOptions options) {
  options.source = ks_test_write("data.csv", text);
  return ks_test_prepare(&options);
}

void ks_test_assert_refused(const KsDataOptions *options, KsError code, const char *pattern) {
  g_autoptr(GError) error = NULL;
  g_autoptr(KsDataset) dataset = ks_dataset_load(options, NULL, &error);
  g_autoptr(KsPrepared) prepared = dataset ? ks_prepare(dataset, options, NULL, &error) : NULL;
  g_assert_null(prepared);
  g_assert_error(error, KS_ERROR, (int)code);
  if (!g_pattern_match_simple(pattern, error->message))
    g_test_fail_printf("“%s” does not match “%s”", error->message, pattern);
}

gboolean ks_test_has_note(const KsPrepared *prepared, const char *pattern) {
  g_autofree char *wanted = g_ascii_strdown(pattern, -1);
  for (GStrv note = prepared->notes; *note; note++) {
    g_autofree char *text = g_ascii_strdown(*note, -1);
    if (g_pattern_match_simple(wanted, text))
      return TRUE;
  }
  return FALSE;
}

guint ks_test_count_notes(const KsDataset *dataset, const char *pattern) {
  guint count = 0;
  for (guint i = 0; i < dataset->notes->len; i++) {
    g_autofree char *text = ks_note_word_with_flag(dataset->notes->pdata[i]);
    count += g_pattern_match_simple(pattern, text);
  }
  return count;
}

KsDataset *ks_test_read_file(const char *path, const KsImport *import, KsContext *context,
                             GError **error) {
  g_autoptr(KsInput) input = ks_input_open(path, context, error);
  return input ? ks_read_input(input, import, error) : NULL;
}
