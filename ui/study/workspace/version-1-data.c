#include "ui/study/workspace/version-1-data.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/loading/load.h"
#include "datasets/options/option-list.h"
#include "datasets/options/row-ranges.h"
#include "datasets/readers/reader.h"
#include "datasets/table/notes.h"

#define REPLACEMENT "\ufffd"

/* A header of numbers was row 1. */
static void shift_rows(char **ranges, gsize rows) {
  g_autofree guint8 *flags = g_new0(guint8, rows + 1);
  if (!*ranges || !ks_row_ranges_parse(*ranges, flags, rows + 1))
    return;
  g_free(*ranges);
  *ranges = ks_row_ranges_format(flags + 1, rows);
  if (!**ranges)
    g_clear_pointer(ranges, g_free);
}

/* The same for a name whose letters were lost as for the name itself. */
static char *outline(const char *name) {
  GString *text = g_string_new(NULL);
  for (const char *at = name; *at; at++)
    if (g_ascii_isprint(*at) || at == name || g_ascii_isprint(at[-1]))
      g_string_append_c(text, g_ascii_isprint(*at) ? *at : '\n');
  return g_string_free(text, FALSE);
}

static void add_if_alike(GPtrArray *found, const char *name, const char *wanted) {
  g_autofree char *own = outline(name);
  if (g_str_equal(own, wanted))
    g_ptr_array_add(found, g_strdup(name));
}

/* Bytes that were not UTF-8 became U+FFFD, so one stored name may stand for several. */
static void add_restored(GPtrArray *found, const char *name, const KsDataset *dataset,
                         gboolean is_class) {
  g_autofree char *wanted = strstr(name, REPLACEMENT) ? outline(name) : NULL;
  guint before = found->len;
  for (guint i = 0; wanted && i < dataset->columns->len && found->len == before; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    if (!is_class)
      add_if_alike(found, column->name, wanted);
    for (guint k = 0; is_class && column->codes && k < column->levels->len; k++)
      add_if_alike(found, column->levels->pdata[k], wanted);
  }
  if (found->len == before)
    g_ptr_array_add(found, g_strdup(name));
}

static GPtrArray *restore_all(char *const *names, gsize count, const KsDataset *dataset,
                              gboolean is_class) {
  GPtrArray *found = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (gsize i = 0; i < count; i++)
    add_restored(found, names[i], dataset, is_class);
  return found;
}

static void restore_column(char **name, const KsDataset *dataset) {
  g_autoptr(GPtrArray) found = restore_all(name, *name != NULL, dataset, FALSE);
  g_free(*name);
  *name = found->len ? g_strdup(found->pdata[0]) : NULL;
}

static void restore_list(GStrv *names, const KsDataset *dataset, gboolean is_class) {
  if (!*names)
    return;
  g_autoptr(GPtrArray) found = restore_all(*names, g_strv_length(*names), dataset, is_class);
  g_strfreev(*names);
  *names = g_strdupv((GStrv)found->pdata);
}

static void restore_names(KsView *view, const KsDataset *dataset) {
  KsImport *import = &view->options.import;
  char **columns[] = {&view->column, &view->options.label, &import->row_names,
                      &import->text_column};
  GStrv *lists[] = {&import->features, &import->ignore, &import->one_hot};
  for (gsize i = 0; i < G_N_ELEMENTS(columns); i++)
    restore_column(columns[i], dataset);
  for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
    restore_list(lists[i], dataset, FALSE);
  restore_list(&view->options.classes, dataset, TRUE);
  g_autoptr(GPtrArray) hidden = view->hidden;
  view->hidden = restore_all((char **)hidden->pdata, hidden->len, dataset, TRUE);
}

/* Without the choices that name columns, which may not be found yet. */
static KsDataset *load_unnamed(const KsDataOptions *options) {
  KsDataOptions plain = *options;
  ks_data_options_forget_names(&plain);
  return ks_dataset_load(&plain, NULL, NULL);
}

static gboolean has_note(const KsDataset *dataset, const char *kind) {
  for (guint i = 0; i < dataset->notes->len; i++)
    if (g_str_equal(((const KsNote *)dataset->notes->pdata[i])->kind->name, kind))
      return TRUE;
  return FALSE;
}

/* Every table had its samples in rows, its lists as text, and measurements for its values. Returns
 * whether any option had to say so. */
static gboolean keep_preparation(KsDataOptions *options, const KsDataset *dataset) {
  KsImport *import = &options->import;
  gboolean has_lists = ks_dataset_find_role(dataset, KS_ROLE_LISTS) &&
                       ks_reader_find_named(dataset->reading.format)->choices & KS_CHOOSES_HEADER;
  gboolean is_expression = g_str_equal(dataset->reading.format, "expression") && !import->format;
  gboolean is_turned = has_note(dataset, "sample-sheet"),
           has_other_values = dataset->values != KS_VALUES_MEASUREMENTS && !import->values;
  if (has_lists)
    ks_option_set(ks_option_find("skip-checks"), options,
                  import->skip_checks ? "ids,lists" : "lists", NULL);
  if (is_expression)
    import->format = g_strdup("text");
  if (is_turned)
    import->samples_in = KS_ORDER_ROWS;
  if (has_other_values)
    import->values = KS_VALUES_MEASUREMENTS;
  return has_lists || is_expression || is_turned || has_other_values;
}

void ks_version_1_migrate_data(KsView *view) {
  KsDataOptions *options = &view->options;
  if (ks_catalogue_find(options->source))
    return;
  g_autoptr(KsDataset) dataset = load_unnamed(options);
  /* Rows were matched by position, whatever their ids. */
  if (!dataset && options->labels_file && !options->import.skip_checks) {
    ks_option_set(ks_option_find("skip-checks"), options, "ids", NULL);
    if (!(dataset = load_unnamed(options)))
      ks_option_set(ks_option_find("skip-checks"), options, NULL, NULL);
  }
  if (dataset && keep_preparation(options, dataset)) {
    ks_shared_unref(dataset);
    dataset = load_unnamed(options);
  }
  if (!dataset)
    return;
  if (options->import.encoding)
    restore_names(view, dataset);
  if (dataset->reading.header_is_numbers) {
    shift_rows(&view->selection, dataset->rows);
    shift_rows(&options->rows, dataset->rows);
  }
  /* A painting's table was known by its columns, and left unscaled. */
  if (!options->scale && ks_dataset_count_features(dataset) == 2 &&
      ks_dataset_find_column(dataset, "canvas_x") && ks_dataset_find_column(dataset, "canvas_y"))
    options->scale = KS_SCALE_NONE;
  if (!options->scale && has_note(dataset, "spread"))
    options->scale = KS_SCALE_NONE;
  if (!options->scale && has_note(dataset, "logged"))
    options->scale = KS_SCALE_STANDARD;
}
