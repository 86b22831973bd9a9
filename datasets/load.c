#include "datasets/load.h"

#include "datasets/build.h"
#include "datasets/catalogue.h"
#include "datasets/join.h"
#include "datasets/readers/reader.h"
#include "datasets/readers/roles.h"

static KsDataset *load_entry(const KsCatalogueEntry *entry, guint64 seed, const KsMonitor *monitor,
                             GError **error) {
  KsDataset *dataset = entry->load(entry, seed, monitor, error);
  if (dataset)
    dataset->credit = g_strdup(entry->credit);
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

static gboolean check_table(const KsDataset *dataset, GError **error) {
  if (dataset->rows == 0)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has a header but no rows", dataset->name);
  if (dataset->matrix->columns > 0)
    return TRUE;
  return ks_data_fail(error, KS_ERROR_DATA, "%s has no column of numbers. %s%s", dataset->name,
                      dataset->columns->len == 1
                          ? "Cells must be separated by commas, semicolons, tabs or bars. "
                          : "Numbers must have no units or thousands separators. ",
                      dataset->notes->len ? (const char *)dataset->notes->pdata[0] : "");
}

static KsDataset *load_file(const char *path, const KsImport *import, const KsMonitor *monitor,
                            GError **error) {
  if (!check_exists(path, error))
    return NULL;
  g_autoptr(KsDataset) dataset = ks_read_file(path, import, monitor, error);
  if (!dataset || ks_reader_find_named(dataset->reading.format)->knows_roles)
    return g_steal_pointer(&dataset);
  if (!check_table(dataset, error))
    return NULL;
  if (!dataset->has_header)
    ks_notes_add(dataset->notes, "%s has no header, so its columns go by number.", dataset->name);
  ks_dataset_pick_roles(dataset);
  return g_steal_pointer(&dataset);
}

KsDataset *ks_dataset_load(const KsDataOptions *options, const KsMonitor *monitor, GError **error) {
  const char *source = options->source ? options->source : KS_DEFAULT_DATASET;
  const KsCatalogueEntry *entry = ks_catalogue_find(source);
  g_autoptr(KsDataset) dataset = entry ? load_entry(entry, options->seed, monitor, error)
                                       : load_file(source, &options->import, monitor, error);
  if (!dataset)
    return NULL;
  if (options->test_file && !ks_dataset_join_test(dataset, options->test_file, monitor, error))
    return NULL;
  if (options->labels_file &&
      !ks_dataset_join_labels(dataset, options->labels_file, monitor, error))
    return NULL;
  return g_steal_pointer(&dataset);
}
