#include "datasets/loading/idle-options.h"

#include "datasets/options/option-list.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"

static KsChoices find_heeded(const KsDataset *dataset) {
  const char *format = dataset ? dataset->reading.format : NULL;
  return format ? ks_reader_get_choices(ks_reader_find_named(format)) : 0;
}

static gboolean is_own_test_file(const KsDataOptions *options) {
  g_autoptr(GFile) source = g_file_new_for_path(options->source);
  g_autoptr(GFile) test = g_file_new_for_path(options->test_file);
  return g_file_equal(source, test);
}

void ks_dataset_note_idle_options(KsDataset *dataset, const KsDataset *test,
                                  const KsDataOptions *options) {
  static const struct {
    KsChoices choice;
    const char *name, *files;
  } flags[] = {
      {KS_CHOOSES_ENCODING, "encoding", "text"},
      {KS_CHOOSES_HEADER, "header", "delimited text and workbooks"},
      {KS_CHOOSES_SEPARATOR, "separator", "delimited text"},
      {KS_CHOOSES_DECIMAL, "decimal", "delimited text and workbooks"},
      {KS_CHOOSES_SHEET, "sheet", "workbooks"},
      {KS_CHOOSES_ARRAY, "array", "files with several arrays or columns of lists"},
      {KS_CHOOSES_SAMPLES_IN, "samples-in", "tables and plain arrays"},
  };
  KsChoices heeded =
      find_heeded(dataset) | find_heeded(test) | (options->labels_file ? KS_CHOOSES_ENCODING : 0);
  heeded |= ks_dataset_find_role(dataset, KS_ROLE_LISTS) ? KS_CHOOSES_ARRAY : 0;
  for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
    g_autofree char *given = ks_option_get(ks_option_find(flags[i].name), options);
    if (given && !(heeded & flags[i].choice))
      ks_notes_add(dataset->notes, "The option “%s” has no effect: it is for %s.", flags[i].name,
                   flags[i].files);
  }
  /* Someone with x_train and x_test in one file would otherwise get a perfect held-out score. */
  if (test && dataset->reading.format && is_own_test_file(options))
    ks_notes_add(
        dataset->notes,
        "The test file is the same file, so the held-out rows only repeat the training rows.");
}
