#include "datasets/readers/json/records.h"

#include "datasets/table/build.h"
#include "datasets/table/reporting.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#include <math.h>

#define CELL_BYTES 4

struct KsRecords {
  const char *file_name;
  KsDataset *dataset;
  KsForms *forms;
  GHashTable *columns; /* By name. */
  KsLevels passed_over;
  GString *path;
  gsize line;
};

KsRecords *ks_records_new(const char *file_name) {
  g_autofree char *name = g_path_get_basename(file_name);
  KsRecords *records = g_new(KsRecords, 1);
  *records = (KsRecords){file_name, ks_dataset_new(name, 0, KS_SCALE_STANDARD), ks_forms_new(FALSE),
                         g_hash_table_new(g_str_hash, g_str_equal), .path = g_string_new(NULL)};
  return records;
}

void ks_records_free(KsRecords *records) {
  g_hash_table_unref(records->columns);
  ks_shared_unref(records->dataset);
  ks_shared_unref(records->forms);
  ks_levels_clear(&records->passed_over);
  g_string_free(records->path, TRUE);
  g_free(records);
}

static gboolean is_number(json_object *value) {
  return json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int);
}

gboolean ks_json_is_vector(json_object *value) {
  gsize count = json_object_is_type(value, json_type_array) ? json_object_array_length(value) : 0,
        numbers = 0;
  for (gsize k = 0; k < count; k++) {
    json_object *element = json_object_array_get_idx(value, k);
    if (element && !is_number(element))
      return FALSE;
    numbers += element != NULL;
  }
  return numbers > 0;
}

static gboolean fail(const KsRecords *records, KsError code, const char *cause, GError **error) {
  return ks_data_fail(error, code, "%s, line %zu: %s", records->file_name, records->line, cause);
}

/* A record need not have every key. */
static gboolean pad(KsColumn *column, gsize rows) {
  while (column->lists && column->lists->rows < rows)
    ks_lists_end_row(column->lists);
  while (column->cells && column->cells->digits.count < rows)
    if (!ks_cells_add(column->cells, "", FALSE))
      return FALSE;
  return TRUE;
}

static gboolean add_vector(KsColumn *column, json_object *vector) {
  for (gsize k = 0, count = json_object_array_length(vector); k < count; k++) {
    json_object *element = json_object_array_get_idx(vector, k);
    if (!ks_lists_add(column->lists, element ? json_object_get_double(element) : NAN))
      return FALSE;
  }
  ks_lists_end_row(column->lists);
  return TRUE;
}

static gboolean add_cell(KsRecords *records, const char *name, json_object *value, GError **error) {
  KsDataset *dataset = records->dataset;
  gboolean is_list = json_object_is_type(value, json_type_array);
  const char *text = value && !is_list ? json_object_get_string(value) : "";
  if (!g_utf8_validate(name, -1, NULL) || !g_utf8_validate(text, -1, NULL))
    return fail(records, KS_ERROR_ENCODING,
                "this is not UTF-8. Name its encoding (--encoding NAME).", error);
  if (is_list && !ks_json_is_vector(value)) {
    if (json_object_array_length(value) > 0 &&
        (!records->passed_over.names || records->passed_over.names->len < KS_MAXIMUM_COLUMNS))
      ks_levels_add(&records->passed_over, name);
    return TRUE;
  }
  KsColumn *column = g_hash_table_lookup(records->columns, name);
  if (!column) {
    column = ks_dataset_add_column(dataset, name, KS_ROLE_FEATURE);
    g_hash_table_insert(records->columns, column->name, column);
  }
  if (dataset->columns->len > KS_MAXIMUM_COLUMNS ||
      dataset->rows >= MIN(KS_MAXIMUM_ROWS, KS_MAXIMUM_CELLS / dataset->columns->len))
    return fail(records, KS_ERROR_TOO_LARGE,
                "a table may have at most 10 million rows, 100,000 columns and a billion cells",
                error);
  if (is_list && !column->lists)
    column->lists = ks_lists_new();
  else if (!is_list && !column->cells)
    column->cells = ks_cells_new(records->forms);
  /* The keys "a.b", and "b" within "a", are one column. */
  gboolean is_taken = (is_list ? column->lists->rows : column->cells->digits.count) > dataset->rows;
  return is_taken ||
         (pad(column, dataset->rows) &&
          (is_list ? add_vector(column, value)
                   : ks_cells_add(column->cells, text,
                                  json_object_is_type(value, json_type_string)))) ||
         fail(records, KS_ERROR_TOO_LARGE, "the table does not fit in memory", error);
}

/* NOLINTNEXTLINE(misc-no-recursion): json-c limits the depth. */
static gboolean add_members(KsRecords *records, json_object *object, GError **error) {
  gsize length = records->path->len;
  /* Not json_object_iter_next(): json-glib has a function of that name. */
  for (struct lh_entry *at = lh_table_head(json_object_get_object(object)); at;
       at = lh_entry_next(at)) {
    json_object *value = lh_entry_v(at);
    g_string_append(g_string_append(records->path, length ? "." : ""), lh_entry_k(at));
    if (json_object_is_type(value, json_type_object)
            ? !add_members(records, value, error)
            : !add_cell(records, records->path->str, value, error))
      return FALSE;
    g_string_truncate(records->path, length);
  }
  return TRUE;
}

static gboolean add_value(KsRecords *records, json_object *value, GError **error) {
  if (json_object_is_type(value, json_type_object))
    return add_members(records, value, error);
  if (!json_object_is_type(value, json_type_array) || ks_json_is_vector(value))
    return add_cell(records, json_object_is_type(value, json_type_array) ? "vector" : "value",
                    value, error);
  for (gsize k = 0; k < json_object_array_length(value); k++) {
    g_autofree char *name = g_strdup_printf("column %zu", k + 1);
    if (!add_cell(records, name, json_object_array_get_idx(value, k), error))
      return FALSE;
  }
  return TRUE;
}

gboolean ks_records_add(KsRecords *records, const char *name, json_object *value, gsize line,
                        GError **error) {
  KsDataset *dataset = records->dataset;
  records->line = line;
  json_object *text = name ? json_object_new_string(name) : NULL;
  gboolean has_own_name = json_object_object_get_ex(value, "name", NULL);
  gboolean is_added = (!name || add_cell(records, has_own_name ? "key" : "name", text, error)) &&
                      add_value(records, value, error);
  json_object_put(text);
  if (is_added && name)
    ((KsColumn *)dataset->columns->pdata[0])->role = KS_ROLE_NAME;
  ks_packed_add(&dataset->line_gaps, line - dataset->rows);
  dataset->rows++;
  return is_added;
}

KsDataset *ks_records_finish(KsRecords *records, GError **error) {
  KsDataset *dataset = records->dataset;
  if (dataset->columns->len == 0) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s holds no records and no vectors. JSON must be a list of objects, an object a "
                 "line, or an object of name: vector.",
                 records->file_name);
    return NULL;
  }
  if (!ks_data_check_room(records->file_name, dataset->rows,
                          dataset->rows * dataset->columns->len * CELL_BYTES, error))
    return NULL;
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (column->lists)
      g_clear_pointer(&column->cells, ks_cells_free);
    if (!pad(column, dataset->rows)) {
      fail(records, KS_ERROR_TOO_LARGE, "the table does not fit in memory", error);
      return NULL;
    }
  }
  g_autofree char *list =
      records->passed_over.names ? ks_text_list(records->passed_over.names) : NULL;
  if (list)
    ks_notes_add(dataset->notes, "Lists of anything but numbers are passed over: %s.", list);
  /* In a file of one line, a row is better known by its number. */
  if (records->line == 1) {
    ks_packed_clear(&dataset->line_gaps);
    dataset->line_gaps = (KsPacked){0};
  }
  dataset->has_header = TRUE;
  dataset->matrix = ks_matrix_new(dataset->rows, 0);
  return g_steal_pointer(&records->dataset);
}
