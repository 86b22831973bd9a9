#include "ui/study/row-table.h"

#include "datasets/table/text.h"
#include "ui/plot/captions.h"

#include <math.h>

#define MOST_CHARACTERS 160

typedef struct {
  KsPrepared *prepared;
  KsSelection *only, *without;
  char *sort_by;
  gboolean descending;
} Request;
KS_DEFINE_SHARED(Request)

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->prepared);
  ks_shared_unref(request->only);
  ks_shared_unref(request->without);
  g_free(request->sort_by);
}

static void clear_table(gpointer data) {
  KsRowTable *table = data;
  ks_shared_unref(table->prepared);
  g_array_unref(table->fields);
  g_free(table->points);
}

static void add_field(GArray *fields, KsTableField field) {
  g_array_append_val(fields, field);
}

static GArray *list_fields(const KsSplit *split) {
  const KsDataset *dataset = split->dataset;
  GArray *fields = g_array_new(FALSE, FALSE, sizeof(KsTableField));
  add_field(fields, (KsTableField){.kind = KS_FIELD_ROW});
  if (ks_dataset_has_pictures(dataset))
    add_field(fields, (KsTableField){.kind = KS_FIELD_PICTURE});
  for (int rank = 0; rank < 3; rank++) {
    if (rank == 2 && dataset->documents)
      add_field(fields, (KsTableField){.kind = KS_FIELD_DOCUMENT});
    for (guint i = 0; i < dataset->columns->len; i++) {
      const KsColumn *column = dataset->columns->pdata[i];
      gboolean leads =
          column->origin || column == split->read_label || column->role == KS_ROLE_NAME;
      if (ks_column_is_simple(column) && rank == (leads                             ? 0
                                                  : column->role == KS_ROLE_FEATURE ? 2
                                                                                    : 1))
        add_field(fields, (KsTableField){KS_FIELD_COLUMN, .column = column});
    }
  }
  g_autofree KsColumn **owners = ks_dataset_list_owners(dataset);
  for (guint k = 0, number = 0; !dataset->words && k < dataset->matrix->columns; k++)
    if (!owners[k])
      add_field(fields, (KsTableField){KS_FIELD_NAMELESS, NULL, k, ++number});
  return fields;
}

static KsTableField get_field(const KsRowTable *table, gsize field) {
  return g_array_index(table->fields, KsTableField, field);
}

char *ks_row_table_get_heading(const KsRowTable *table, gsize index) {
  static const char *const words[] = {
      [KS_FIELD_ROW] = "row", [KS_FIELD_PICTURE] = "", [KS_FIELD_DOCUMENT] = "text"};
  KsTableField field = get_field(table, index);
  if (field.kind == KS_FIELD_NAMELESS)
    return g_strdup_printf("feature %u", field.number);
  return g_strdup(field.kind == KS_FIELD_COLUMN ? field.column->name : words[field.kind]);
}

static char *flatten(const char *text) {
  GString *line = g_string_new(NULL);
  for (int count = 0; *text && count < MOST_CHARACTERS; text = g_utf8_next_char(text)) {
    gboolean is_space = g_ascii_isspace(*text);
    if (is_space && (line->len == 0 || line->str[line->len - 1] == ' '))
      continue;
    g_string_append_unichar(line, is_space ? ' ' : g_utf8_get_char(text));
    count++;
  }
  return g_string_free(line, FALSE);
}

char *ks_row_table_format_cell(const KsRowTable *table, gsize index, gsize place) {
  const KsDataset *dataset = table->prepared->split->dataset;
  guint32 row = table->prepared->split->source_rows[table->points[index]];
  KsTableField field = get_field(table, place);
  if (field.kind == KS_FIELD_ROW)
    return g_strdup_printf("%u", row + 1);
  if (field.kind == KS_FIELD_NAMELESS)
    return ks_caption_number(ks_row_get(ks_matrix_row(dataset->matrix, row), field.place));
  g_autofree char *cell = field.column ? ks_dataset_spell_cell(dataset, field.column, row) : NULL;
  return cell                              ? flatten(cell)
         : field.kind == KS_FIELD_DOCUMENT ? flatten(dataset->documents[row])
                                           : NULL;
}

static int compare_levels(gconstpointer a, gconstpointer b, gpointer levels) {
  char **names = (char **)((GPtrArray *)levels)->pdata;
  return ks_text_compare_naturally(names[*(const guint *)a], names[*(const guint *)b]);
}

static void rank_text(const KsDataset *dataset, const KsColumn *column, double *keys) {
  guint count = column->levels->len;
  g_autofree guint *order = g_new0(guint, count + 1), *ranks = g_new0(guint, count + 1);
  for (guint k = 0; k < count; k++)
    order[k] = k;
  g_qsort_with_data(order, (int)count, sizeof *order, compare_levels, column->levels);
  for (guint k = 0; k < count; k++)
    ranks[order[k]] = k;
  for (gsize row = 0; row < dataset->rows; row++)
    keys[row] = column->codes[row] < 0 ? NAN : (double)ranks[column->codes[row]];
}

typedef struct {
  const KsSplit *split;
  const double *keys; /* A row each, or NULL to sort by the documents. */
  int sign;
} Sorting;

static int compare_points(gconstpointer first, gconstpointer second, gpointer data) {
  const Sorting *sorting = data;
  guint32 a = sorting->split->source_rows[*(const guint32 *)first],
          b = sorting->split->source_rows[*(const guint32 *)second];
  if (!sorting->keys)
    return sorting->sign * g_ascii_strcasecmp(sorting->split->dataset->documents[a],
                                              sorting->split->dataset->documents[b]);
  double x = sorting->keys[a], y = sorting->keys[b];
  return isnan(x) || isnan(y) ? !!isnan(x) - !!isnan(y) : sorting->sign * ((x > y) - (x < y));
}

static void sort_points(KsRowTable *table, KsTableField field, gboolean descending) {
  const KsDataset *dataset = table->prepared->split->dataset;
  g_autofree double *keys = field.kind == KS_FIELD_DOCUMENT ? NULL : g_new0(double, dataset->rows);
  if (keys && field.column && field.column->codes)
    rank_text(dataset, field.column, keys);
  else if (field.column)
    ks_dataset_read_numbers(dataset, field.column, keys);
  for (gsize row = 0; keys && !field.column && row < dataset->rows; row++)
    keys[row] = field.kind == KS_FIELD_NAMELESS
                    ? ks_row_get(ks_matrix_row(dataset->matrix, row), field.place)
                    : (double)row;
  g_qsort_with_data(table->points, (int)table->count, sizeof *table->points, compare_points,
                    &(Sorting){table->prepared->split, keys, descending ? -1 : 1});
}

static gboolean list_rows(KsTask *task, gconstpointer data) {
  const Request *request = data;
  const KsSplit *split = request->prepared->split;
  g_autoptr(KsRowTable) table = ks_shared_new(sizeof *table, clear_table);
  *table = (KsRowTable){ks_shared_ref(request->prepared), list_fields(split), 0,
                        ks_split_order_points(split)};
  for (gsize i = 0; i < split->points; i++) {
    guint32 point = table->points[i];
    if ((!request->only || request->only->flags[point]) &&
        !ks_selection_has(request->without, point))
      table->points[table->count++] = point;
  }
  for (guint field = 0; request->sort_by && field < table->fields->len; field++) {
    g_autofree char *heading = ks_row_table_get_heading(table, field);
    if (g_str_equal(heading, request->sort_by)) {
      sort_points(table, get_field(table, field), request->descending);
      break;
    }
  }
  ks_task_publish(task, table);
  return TRUE;
}

void ks_lane_list_rows(KsLane *lane, const KsPrepared *prepared, KsRowTableRequest wanted) {
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request = (Request){ks_shared_ref(prepared), ks_shared_ref(wanted.only),
                       ks_shared_ref(wanted.without), g_strdup(wanted.sort_by), wanted.descending};
  ks_lane_submit(lane, list_rows, request, KS_REPLACE_NOW);
}
