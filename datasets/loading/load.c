#include "datasets/loading/load.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/checks/checks.h"
#include "datasets/checks/image.h"
#include "datasets/checks/pictures.h"
#include "datasets/loading/choices.h"
#include "datasets/loading/idle-options.h"
#include "datasets/loading/join.h"
#include "datasets/loading/sample-sheet.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"

/* Up to this many unused columns leave the matrix, so that a problem can share it. More would cost
 * more than a copy. */
#define MOST_MOVED_COLUMNS 8

static KsDataset *load_entry(const KsCatalogueEntry *entry, const KsDataOptions *options,
                             KsContext *context, GError **error) {
  KsCatalogueEntry sized = *entry;
  sized.rows = ks_catalogue_count_rows(entry, options->sample);
  if (sized.rows > KS_MAXIMUM_ROWS) {
    ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s can be generated with at most %d rows, not %zu",
                 entry->title, KS_MAXIMUM_ROWS, sized.rows);
    return NULL;
  }
  KsDataset *dataset = entry->load(&sized, options->seed, context, error);
  if (dataset)
    dataset->credit = g_strdup(entry->credit);
  // cppcheck-suppress returnDanglingLifetime ; no loader keeps its entry.
  return dataset;
}

static gboolean check_exists(const char *path, GError **error) {
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return TRUE;
  g_autofree char *name = g_filename_display_name(path);
  g_autoptr(GString) names = g_string_new(NULL);
  for (const KsCatalogueEntry *entry = ks_catalogue(); entry->name; entry++)
    g_string_append_printf(names, "%s%s", names->len ? ", " : "", entry->name);
  return ks_data_fail(error, KS_ERROR_DATA,
                      "There is no file or data set called “%s”. The data sets are %s.", name,
                      names->str);
}

KsDataset *ks_dataset_read_checked(const char *path, GBytes *content, const KsImport *import,
                                   KsContext *context, GError **error) {
  g_autoptr(KsInput) input = content ? ks_input_open_bytes(path, content, context, error)
                                     : ks_input_open(path, context, error);
  g_autoptr(KsDataset) dataset = input ? ks_read_input(input, import, error) : NULL;
  return dataset && ks_check_cells(dataset, import, context, error) ? g_steal_pointer(&dataset)
                                                                    : NULL;
}

static KsDataset *read_rows(const char *path, GBytes *content, const KsImport *import,
                            KsContext *context, GError **error) {
  g_autoptr(KsDataset) dataset = ks_dataset_read_checked(path, content, import, context, error);
  if (dataset && ks_dataset_count_rows(dataset) == 0) {
    ks_data_fail(error, KS_ERROR_DATA, "%s has a header but no rows", dataset->name);
    return NULL;
  }
  return g_steal_pointer(&dataset);
}

static gboolean sheet_turns_table(const KsDataset *dataset, const KsDataOptions *options,
                                  KsContext *context) {
  if (!options->labels_file || options->import.samples_in || !dataset->has_header ||
      dataset->is_assay || !ks_reader_find_named(dataset->reading.format)->holds_table)
    return FALSE;
  KsImport import = {.encoding = options->import.encoding};
  g_autoptr(KsDataset) sheet =
      ks_dataset_read_checked(options->labels_file, NULL, &import, context, NULL);
  return sheet && ks_sheet_names_columns(dataset, sheet);
}

/* Settles options->import.samples_in where a sample sheet does. */
static KsDataset *read_source(KsDataOptions *options, KsContext *context, GError **error) {
  static const KsNoteKind turned = {"sample-sheet", NULL, "samples-in", "take rows for samples",
                                    FALSE};
  KsDataset *dataset =
      read_rows(options->source, options->content, &options->import, context, error);
  if (!dataset || !sheet_turns_table(dataset, options, context))
    return dataset;
  ks_shared_unref(dataset);
  options->import.samples_in = KS_ORDER_COLUMNS;
  dataset = read_rows(options->source, options->content, &options->import, context, error);
  if (dataset)
    ks_notes_report(
        dataset->notes, &turned, NULL, "rows",
        "The ids in the labels file are those of the header, so the samples are in columns.");
  return dataset;
}

static KsDataset *load_source(KsDataOptions *options, KsContext *context, GError **error) {
  const char *source = options->source ? options->source : KS_DEFAULT_DATASET;
  const KsCatalogueEntry *entry = options->content ? NULL : ks_catalogue_find(source);
  if (entry)
    return load_entry(entry, options, context, error);
  KsDataset *dataset =
      options->content || check_exists(source, error) ? read_source(options, context, error) : NULL;
  if (dataset)
    ks_check_columns(dataset, options);
  return dataset;
}

/* Whether the options choose among the columns of an array that has nothing else to choose. */
static gboolean needs_numbering(const KsDataset *dataset, const KsDataOptions *options) {
  const KsImport *import = &options->import;
  gboolean has_label = options->label && g_ascii_strcasecmp(options->label, "none") != 0;
  return dataset->columns->len == 0 && !dataset->words && !options->labels_file &&
         dataset->matrix->columns <= KS_MAXIMUM_COLUMNS &&
         (has_label || import->features || import->ignore || import->one_hot || import->row_names);
}

/* With --image, a label that --label picks among the numbers is the one that is no pixel. */
static void part_label_from_pixels(KsDataset *dataset, const KsDataOptions *options) {
  gsize pixels = ks_import_count_pixels(&options->import);
  if (!options->label || pixels == 0 || ks_dataset_count_features(dataset) != pixels + 1)
    return;
  KsColumn *label = ks_dataset_choose_column(dataset, options->label, NULL);
  if (label && label->role == KS_ROLE_FEATURE)
    label->role = KS_ROLE_EXTRA;
}

/* Roles are settled on the source's rows alone, and the test rows follow them. */
static gboolean assemble(KsDataset *dataset, const KsDataOptions *options, KsContext *context,
                         GError **error) {
  g_autoptr(KsDataset) test = NULL;
  if (options->test_file &&
      !(test = read_rows(options->test_file, NULL, &options->import, context, error)))
    return FALSE;
  ks_dataset_note_idle_options(dataset, test, options);
  if (needs_numbering(dataset, options)) {
    ks_dataset_add_numbered_features(dataset, "column", 1, dataset->matrix->columns);
    if (test && needs_numbering(test, options))
      ks_dataset_add_numbered_features(test, "column", 1, test->matrix->columns);
  }
  guint own_columns = dataset->columns->len;
  if (options->labels_file && !ks_dataset_join_labels(dataset, test, options, context, error))
    return FALSE;
  return ks_dataset_apply_choices(dataset, &options->import, error) &&
         (options->roles_are_given ||
          ks_dataset_ensure_features(dataset, &options->import, error)) &&
         (!test ||
          ks_dataset_join_test(dataset, test, own_columns, options->label, context, error));
}

static gsize count_unused_in_matrix(const KsDataset *dataset) {
  gsize count = 0;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    count += column->matrix_column >= 0 && column->role != KS_ROLE_FEATURE;
  }
  return count;
}

KsDataset *ks_dataset_load(const KsDataOptions *given, KsContext *context, GError **error) {
  if (given->table)
    return ks_shared_ref(given->table);
  KsDataOptions settled = *given, *options = &settled;
  g_autoptr(KsDataset) dataset = load_source(options, context, error);
  if (!dataset || !assemble(dataset, options, context, error) ||
      !ks_dataset_make_documents(dataset, context, error))
    return NULL;
  part_label_from_pixels(dataset, options);
  if (!ks_check_values(dataset, &options->import, context, error))
    return NULL;
  if (count_unused_in_matrix(dataset) <= MOST_MOVED_COLUMNS)
    ks_dataset_compact(dataset);
  if (options->source)
    ks_check_picture_paths(dataset, options->source);
  return g_steal_pointer(&dataset);
}
