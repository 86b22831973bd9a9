#include "datasets/models/array-archive.h"

#include "datasets/writers/npy.h"
#include "engine/core/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <math.h>

#define MOST_MEMBERS 200
#define SHAPE_ENDING ".shape.npy"

static la_ssize_t append(struct archive *zip, void *bytes, const void *block, size_t size) {
  g_string_append_len(bytes, block, (gssize)size);
  return (la_ssize_t)size;
}

static void add_member(struct archive *zip, const char *name, const char *head, gsize head_size,
                       const void *body, gsize body_size) {
  struct archive_entry *entry = archive_entry_new();
  archive_entry_set_pathname(entry, name);
  archive_entry_set_filetype(entry, AE_IFREG);
  archive_entry_set_perm(entry, 0644);
  archive_entry_set_size(entry, (la_int64_t)(head_size + body_size));
  archive_write_header(zip, entry);
  archive_entry_free(entry);
  archive_write_data(zip, head, head_size);
  /* libarchive takes at most INT_MAX bytes at a time. */
  for (gsize done = 0, part = 1 << 30; done < body_size; done += part)
    archive_write_data(zip, (const char *)body + done, MIN(part, body_size - done));
}

typedef struct {
  const char *type; /* As in "f8", whose digit is the size of a value. */
  gsize rows, columns;
  const void *values;
} Block;

static gsize count_values(Block block) {
  return block.rows * MAX(block.columns, 1);
}

static void add_block(struct archive *zip, const char *name, const char *part, Block block) {
  g_autofree char *path = g_strconcat(name, part, ".npy", NULL);
  g_autoptr(GString) header = ks_npy_format_header(block.type, block.rows, block.columns);
  add_member(zip, path, header->str, header->len, block.values,
             count_values(block) * g_ascii_digit_value(block.type[1]));
}

static void add_matrix(struct archive *zip, const char *name, const KsMatrix *matrix) {
  if (!ks_matrix_is_sparse(matrix)) {
    add_block(zip, name, "", (Block){"f4", matrix->rows, matrix->columns, matrix->values});
    return;
  }
  gsize entries = ks_matrix_count_entries(matrix);
  g_autofree guint64 *starts = g_new(guint64, matrix->rows + 1);
  for (gsize i = 0; i <= matrix->rows; i++)
    starts[i] = matrix->starts[i];
  add_block(zip, name, ".data", (Block){"f4", entries, 0, matrix->values});
  add_block(zip, name, ".indices", (Block){"i4", entries, 0, matrix->indices});
  add_block(zip, name, ".indptr", (Block){"i8", matrix->rows + 1, 0, starts});
  add_block(zip, name, ".shape", (Block){"i8", 2, 0, (guint64[]){matrix->rows, matrix->columns}});
}

GString *ks_array_archive_format(const char *text_name, const char *text, const KsModel *arrays) {
  GString *bytes = g_string_new(NULL);
  struct archive *zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_zip_set_compression_store(zip);
  archive_write_set_bytes_per_block(zip, 0);
  archive_write_open(zip, bytes, NULL, append, NULL);
  add_member(zip, text_name, text, strlen(text), NULL, 0);
  for (guint i = 0; i < arrays->arrays->len; i++) {
    const KsModelArray *array = &g_array_index(arrays->arrays, KsModelArray, i);
    if (array->matrix)
      add_matrix(zip, array->name, array->matrix);
    else
      add_block(zip, array->name, "",
                (Block){"f8", array->dense->rows, array->dense->columns, array->dense->values});
  }
  archive_write_free(zip);
  return bytes;
}

static void free_member(gpointer member) {
  g_string_free(member, TRUE);
}

GHashTable *ks_array_archive_read(KsInput *input, GError **error) {
  g_autoptr(GHashTable) members =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_member);
  g_autoptr(KsInput) archive = ks_input_reopen_archive(input, error);
  const char *path = NULL;
  for (int count = 0; archive && ks_input_next_member(archive, &path, error); count++) {
    if (!path)
      return g_steal_pointer(&members);
    if (count == MOST_MEMBERS) {
      ks_data_fail(error, KS_ERROR_DATA, "it has more than %d members", MOST_MEMBERS);
      return NULL;
    }
    g_autofree char *name = g_utf8_make_valid(path, -1);
    /* A growing string, and then the array that is made of it, take up to three times its size. */
    gsize limit = (gsize)fmin(ks_memory_get_available() / 3, (double)G_MAXSSIZE / 2);
    GString *member =
        ks_input_advance(archive, error) ? ks_input_read_rest(archive, limit, error) : NULL;
    if (!member)
      return NULL;
    g_hash_table_insert(members, g_steal_pointer(&name), member);
  }
  return NULL;
}

/* The member's values if it is an array of that type, or else none. */
static Block read_block(const GString *member, const char *type) {
  Block block = {type, 0, 0, NULL};
  if (!member || member->len < 10 || memcmp(member->str, "\x93NUMPY\1", 7) != 0)
    return block;
  gsize start = 10 + (guchar)member->str[8] + 256 * (gsize)(guchar)member->str[9];
  if (start > member->len || start % 8 != 0)
    return block;
  g_autofree char *header = g_strndup(member->str + 10, start - 10);
  g_autofree char *opening = g_strdup_printf("{'descr': '%c%s', 'fortran_order': False, 'shape': (",
                                             G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>', type);
  if (!g_str_has_prefix(header, opening))
    return block;
  char *end;
  block.rows = g_ascii_strtoull(header + strlen(opening), &end, 10);
  block.columns = *end == ',' ? g_ascii_strtoull(end + 1, &end, 10) : 0;
  gsize size = g_ascii_digit_value(type[1]), bytes = member->len - start;
  if (*end == ')' && block.rows <= G_MAXINT32 && block.columns <= G_MAXINT32 && bytes % size == 0 &&
      count_values(block) == bytes / size)
    block.values = member->str + start;
  return block;
}

static gboolean are_finite(Block block) {
  for (gsize k = 0; k < count_values(block); k++)
    if (!isfinite(block.type[1] == '8' ? ((const double *)block.values)[k]
                                       : ((const float *)block.values)[k]))
      return FALSE;
  return TRUE;
}

static gboolean take_dense(const GString *member, const char *name, KsModel *arrays) {
  Block doubles = read_block(member, "f8"), floats = read_block(member, "f4");
  Block block = doubles.values ? doubles : floats;
  if (!block.values || block.columns == 0 || !are_finite(block))
    return FALSE;
  if (doubles.values) {
    g_autoptr(KsDense) dense = ks_dense_new(block.rows, block.columns);
    memcpy(dense->values, block.values, ks_dense_size(dense));
    ks_model_add_dense(arrays, name, dense);
  } else {
    g_autoptr(KsMatrix) matrix = ks_matrix_new(block.rows, block.columns);
    memcpy(matrix->values, block.values, ks_matrix_size(matrix));
    ks_model_add_matrix(arrays, name, matrix);
  }
  return TRUE;
}

static Block read_part(GHashTable *members, const char *name, const char *part, const char *type) {
  g_autofree char *path = g_strconcat(name, part, ".npy", NULL);
  return read_block(g_hash_table_lookup(members, path), type);
}

/* Rows must follow each other, and the columns of each must rise. */
static gboolean is_well_formed(const KsMatrix *matrix, gsize entries) {
  for (gsize i = 0; i < matrix->rows; i++) {
    if (matrix->starts[i] > matrix->starts[i + 1] || matrix->starts[i + 1] > entries)
      return FALSE;
    KsRow row = ks_matrix_row(matrix, i);
    for (gsize k = 0; k < row.count; k++)
      if (row.indices[k] >= matrix->columns || (k > 0 && row.indices[k] <= row.indices[k - 1]))
        return FALSE;
  }
  return matrix->starts[0] == 0 && matrix->starts[matrix->rows] == entries;
}

static gboolean take_sparse(GHashTable *members, const char *name, KsModel *arrays) {
  Block shape = read_part(members, name, ".shape", "i8");
  Block starts = read_part(members, name, ".indptr", "i8");
  Block values = read_part(members, name, ".data", "f4");
  Block indices = read_part(members, name, ".indices", "i4");
  const guint64 *sizes = shape.values;
  if (!sizes || !starts.values || !values.values || !indices.values || count_values(shape) != 2 ||
      count_values(starts) == 0 || sizes[0] != count_values(starts) - 1 || sizes[1] > G_MAXINT32 ||
      count_values(values) != count_values(indices) || !are_finite(values))
    return FALSE;
  gsize entries = count_values(values);
  g_autoptr(KsMatrix) matrix = ks_matrix_new_sparse(sizes[0], sizes[1], entries);
  memcpy(matrix->values, values.values, entries * sizeof(float));
  memcpy(matrix->indices, indices.values, entries * sizeof(guint32));
  for (gsize i = 0; i <= matrix->rows; i++)
    matrix->starts[i] = ((const guint64 *)starts.values)[i];
  if (!is_well_formed(matrix, entries))
    return FALSE;
  ks_model_add_matrix(arrays, name, matrix);
  return TRUE;
}

gboolean ks_array_archive_take(GHashTable *members, KsModel *arrays, GError **error) {
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, members);
  for (gpointer path, member; g_hash_table_iter_next(&iterator, &path, &member);) {
    g_autofree char *name = g_strndup(path, strcspn(path, "."));
    const char *ending = (const char *)path + strlen(name);
    gboolean is_dense = g_str_equal(ending, ".npy");
    if (is_dense ? !take_dense(member, name, arrays)
                 : g_str_equal(ending, SHAPE_ENDING) && !take_sparse(members, name, arrays))
      return ks_data_fail(error, KS_ERROR_DATA, "the array “%s” cannot be read", name);
    if (is_dense)
      g_hash_table_iter_remove(&iterator);
  }
  return TRUE;
}
