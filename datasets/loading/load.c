#include "datasets/loading/load.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/checks/canvas.h"
#include "datasets/checks/image.h"
#include "datasets/checks/roles.h"
#include "datasets/checks/totals.h"
#include "datasets/loading/choices.h"
#include "datasets/loading/idle-options.h"
#include "datasets/loading/join.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"

#include <string.h>

/* Up to this many unused columns leave the matrix, so that a problem can share it. More would cost
 * more than a copy. */
#define MOST_MOVED_COLUMNS 8

static KsDataset *load_entry(const KsCatalogueEntry *entry, const KsDataOptions *options,
                             const KsMonitor *monitor, GError **error) {
  KsCatalogueEntry sized = *entry;
  sized.rows = ks_catalogue_count_rows(entry, options->sample);
  if (sized.rows > KS_MAXIMUM_ROWS) {
    ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s can be generated with at most %d rows, not %zu",
                 entry->title, KS_MAXIMUM_ROWS, sized.rows);
    return NULL;
  }
  KsDataset *dataset = entry->load(&sized, options->seed, monitor, error);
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

static KsDataset *read_rows(const char *path, GBytes *content, const KsImport *import,
                            const KsMonitor *monitor, GError **error) {
  g_autoptr(KsInput) input = content ? ks_input_open_bytes(path, content, monitor, error)
                                     : ks_input_open(path, monitor, error);
  g_autoptr(KsDataset) dataset = input ? ks_read_input(input, import, error) : NULL;
  if (dataset && dataset->rows == 0) {
    ks_data_fail(error, KS_ERROR_DATA, "%s has a header but no rows", dataset->name);
    return NULL;
  }
  return g_steal_pointer(&dataset);
}

/* How many pixels --image asks for, or 0. */
static gsize count_pixels(const KsImport *import) {
  gsize width = 0, height = 0;
  return import->image && ks_image_size_parse(import->image, &width, &height) ? width * height : 0;
}

static void pick_roles(KsDataset *dataset, const KsDataOptions *options) {
  if (!dataset->has_header)
    ks_notes_add(dataset->notes, "There is no header, so the columns go by number.");
  ks_dataset_pick_row_names(dataset);
  gsize pixels = count_pixels(&options->import);
  gboolean all_pixels = pixels > 0 && pixels == ks_dataset_count_features(dataset);
  ks_dataset_pick_label(dataset, !options->labels_file && !all_pixels);
  ks_dataset_note_totals(dataset);
}

/* Notes are shown under the data set's name, so only those on a second file need to name it. */
static void drop_name_from_notes(KsDataset *dataset, const char *path) {
  g_autofree char *shown = g_filename_display_name(path);
  for (guint i = 0; i < dataset->notes->len; i++) {
    char *note = dataset->notes->pdata[i];
    const char *name = g_str_has_prefix(note, shown) ? shown : dataset->name;
    const char *rest = g_str_has_prefix(note, name) ? note + strlen(name) : "";
    if (*rest == ' ')
      dataset->notes->pdata[i] = g_strconcat("It", rest, NULL);
    else if ((*rest == ':' || *rest == ',') && rest[1] == ' ' && rest[2])
      dataset->notes->pdata[i] = g_strdup_printf("%c%s", g_ascii_toupper(rest[2]), rest + 3);
    else
      continue;
    g_free(note);
  }
}

static KsDataset *load_source(const KsDataOptions *options, const KsMonitor *monitor,
                              GError **error) {
  const char *source = options->source ? options->source : KS_DEFAULT_DATASET;
  const KsCatalogueEntry *entry = options->content ? NULL : ks_catalogue_find(source);
  if (entry)
    return load_entry(entry, options, monitor, error);
  KsDataset *dataset = options->content || check_exists(source, error)
                           ? read_rows(source, options->content, &options->import, monitor, error)
                           : NULL;
  if (!dataset)
    return NULL;
  drop_name_from_notes(dataset, source);
  if (!ks_reader_find_named(dataset->reading.format)->knows_roles)
    pick_roles(dataset, options);
  if (ks_dataset_find_column(dataset, KS_CANVAS_X) &&
      ks_dataset_find_column(dataset, KS_CANVAS_Y) && ks_dataset_count_features(dataset) == 2)
    dataset->default_scale = KS_SCALE_NONE;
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
  gsize pixels = count_pixels(&options->import);
  if (!options->label || pixels == 0 || ks_dataset_count_features(dataset) != pixels + 1)
    return;
  KsColumn *label = ks_dataset_choose_column(dataset, options->label, NULL);
  if (label && label->role == KS_ROLE_FEATURE)
    label->role = KS_ROLE_EXTRA;
}

/* Roles are settled on the source's rows alone, and the test rows follow them. */
static gboolean assemble(KsDataset *dataset, const KsDataOptions *options, const KsMonitor *monitor,
                         GError **error) {
  g_autoptr(KsDataset) test = NULL;
  if (options->test_file &&
      !(test = read_rows(options->test_file, NULL, &options->import, monitor, error)))
    return FALSE;
  ks_dataset_note_idle_options(dataset, test, options);
  if (needs_numbering(dataset, options)) {
    ks_dataset_add_numbered_features(dataset, "column", 1, dataset->matrix->columns);
    if (test && needs_numbering(test, options))
      ks_dataset_add_numbered_features(test, "column", 1, test->matrix->columns);
  }
  guint own_columns = dataset->columns->len;
  if (options->labels_file &&
      !ks_dataset_join_labels(dataset, options->labels_file, test ? test->rows : 0, monitor, error))
    return FALSE;
  return ks_dataset_apply_choices(dataset, &options->import, error) &&
         (!test || ks_dataset_join_test(dataset, test, own_columns, monitor, error));
}

KsDataset *ks_dataset_load(const KsDataOptions *options, const KsMonitor *monitor, GError **error) {
  g_autoptr(KsDataset) dataset = load_source(options, monitor, error);
  if (!dataset || !assemble(dataset, options, monitor, error) ||
      !ks_dataset_make_documents(dataset, monitor, error))
    return NULL;
  part_label_from_pixels(dataset, options);
  if (!ks_dataset_settle_image(dataset, &options->import, error))
    return NULL;
  if (dataset->matrix->columns - ks_dataset_count_features(dataset) <= MOST_MOVED_COLUMNS)
    ks_dataset_compact(dataset);
  return g_steal_pointer(&dataset);
}
