/* Apache Parquet, for which Debian has no library: https://parquet.apache.org/docs/file-format/ */
#include "datasets/readers/local-file.h"
#include "datasets/readers/parquet/arrow-schema.h"
#include "datasets/readers/parquet/pages.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#define MAGIC "PAR1"
#define MAGIC_SIZE 4
#define TAIL_SIZE 8
#define CELL_BYTES 9

/* The members of parquet.thrift's FileMetaData and RowGroup. */
enum { SCHEMA = 2, ROW_GROUPS = 4, METADATA };
enum { CHUNKS = 1, GROUP_ROWS = 3 };

/* A row group, with the chunk that has been reached. */
typedef struct {
  const KsThrift *chunks, *chunk;
  gsize leaf, rows;
} Group;

/* A text file may start with the same letters, but not go on with a page's header. */
static gboolean recognises(const KsInput *input) {
  return g_str_has_prefix(input->block, MAGIC) && input->size > MAGIC_SIZE &&
         (input->block[MAGIC_SIZE] == 0x15 || memchr(input->block, '\0', input->size));
}

static GArray *read_footer(const KsInput *input, KsBytes file, GError **error) {
  gboolean has_end = file.left >= MAGIC_SIZE + TAIL_SIZE &&
                     memcmp(file.at + file.left - MAGIC_SIZE, MAGIC, MAGIC_SIZE) == 0;
  if (!has_end) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s is cut short, or is not a Parquet file: it lacks the footer", input->name);
    return NULL;
  }
  gsize size = ks_bytes_read(&(KsBytes){file.at + file.left - TAIL_SIZE, TAIL_SIZE, FALSE}, 4);
  GArray *nodes =
      size <= file.left - TAIL_SIZE
          ? ks_thrift_parse(&(KsBytes){file.at + file.left - TAIL_SIZE - size, size, FALSE})
          : NULL;
  if (!nodes)
    ks_data_fail(error, KS_ERROR_DATA, "%s is damaged: its footer cannot be read", input->name);
  return nodes;
}

static gboolean list_groups(const KsInput *input, const KsThrift *footer, GArray *groups,
                            gsize *total, GError **error) {
  const KsThrift *list = ks_thrift_get(footer, ROW_GROUPS);
  for (const KsThrift *each = NULL; (each = ks_thrift_next(list, each));) {
    gint64 rows = ks_thrift_get_number(each, GROUP_ROWS);
    if (rows < 0)
      return ks_data_fail(error, KS_ERROR_DATA, "%s is damaged: row group %u has no count of rows",
                          input->name, groups->len + 1);
    if ((*total += rows) > KS_MAXIMUM_ROWS)
      return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s has more than the limit of %d rows",
                          input->name, KS_MAXIMUM_ROWS);
    const KsThrift *chunks = ks_thrift_get(each, CHUNKS);
    if (rows > 0)
      g_array_append_val(groups, ((Group){chunks, ks_thrift_next(chunks, NULL), 0, rows}));
  }
  return TRUE;
}

static gboolean read_field(const KsInput *input, KsBytes file, const KsParquetField *field,
                           GArray *groups, KsDataset *dataset, GError **error) {
  g_autoptr(KsParquetColumn) column = ks_parquet_column_new(input, field, dataset->rows);
  for (guint i = 0; i < groups->len; i++) {
    Group *group = &g_array_index(groups, Group, i);
    for (; group->chunk && group->leaf < field->leaf; group->leaf++)
      group->chunk = ks_thrift_next(group->chunks, group->chunk);
    if (!ks_parquet_column_read(column, file, group->chunk, group->rows, error))
      return FALSE;
  }
  ks_parquet_column_finish(column, dataset);
  return TRUE;
}

static gboolean read_fields(const KsInput *input, KsBytes file, const GArray *fields,
                            GArray *groups, KsDataset *dataset, GError **error) {
  if (fields->len > KS_MAXIMUM_COLUMNS || fields->len * dataset->rows > KS_MAXIMUM_CELLS)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s has more than the limit of %d columns or %d cells", input->name,
                        KS_MAXIMUM_COLUMNS, KS_MAXIMUM_CELLS);
  if (!ks_data_check_room(input->name, dataset->rows,
                          (fields->len + 1) * dataset->rows * CELL_BYTES, error))
    return FALSE;
  g_autoptr(GPtrArray) passed_over = g_ptr_array_new();
  for (guint i = 0; i < fields->len; i++) {
    const KsParquetField *field = &g_array_index(fields, KsParquetField, i);
    if (!field->is_readable)
      g_ptr_array_add(passed_over, field->name);
    else if (!read_field(input, file, field, groups, dataset, error))
      return FALSE;
  }
  g_autofree char *list = ks_text_list(passed_over);
  if (passed_over->len > 0)
    ks_notes_add(dataset->notes,
                 "Nested columns are passed over, unless they are lists of numbers: %s.", list);
  return dataset->columns->len > 0 ||
         ks_data_fail(error, KS_ERROR_DATA,
                      "%s has no column that is flat or a list of numbers%s%s", input->name,
                      *list ? ", only " : "", list);
}

static KsDataset *read_parquet(KsInput *input, const KsImport *import, GError **error) {
  g_autoptr(GBytes) bytes = ks_input_map(input, error);
  if (!bytes)
    return NULL;
  KsBytes file = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), FALSE};
  g_autoptr(GArray) footer = read_footer(input, file, error);
  if (!footer)
    return NULL;
  g_autoptr(GArray) fields =
      ks_parquet_list_fields(ks_thrift_get(ks_thrift_get_root(footer), SCHEMA));
  if (!fields) {
    ks_data_fail(error, KS_ERROR_DATA, "%s is damaged: its list of columns cannot be read",
                 input->name);
    return NULL;
  }
  ks_parquet_mark_durations(ks_thrift_get(ks_thrift_get_root(footer), METADATA), fields);
  g_autofree char *name = g_path_get_basename(input->name);
  g_autoptr(KsDataset) dataset = ks_dataset_new(name, 0, KS_SCALE_STANDARD);
  g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
  if (!list_groups(input, ks_thrift_get_root(footer), groups, &dataset->rows, error) ||
      !read_fields(input, file, fields, groups, dataset, error))
    return NULL;
  dataset->matrix = ks_matrix_new(dataset->rows, 0);
  dataset->has_header = TRUE;
  return g_steal_pointer(&dataset);
}

const KsReader ks_reader_parquet = {
    .name = "parquet",
    .title = "Parquet",
    .holds_table = TRUE,
    .recognises = recognises,
    .read = read_parquet,
};
