#include "datasets/readers/parquet/pages.h"

#include "datasets/readers/parquet/codecs.h"
#include "datasets/readers/parquet/meanings.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#include <math.h>
#include <zlib.h>

/* A value's two levels, its cell, and what an encoding takes on the way. */
#define VALUE_BYTES 36

/* The members of parquet.thrift's structs. */
enum { CHUNK_FILE = 1, CHUNK_METADATA = 3 };
enum { CODEC = 4, VALUES, DATA_START = 9, DICTIONARY_START = 11 };
enum { UNPACKED_SIZE = 2, PACKED_SIZE, CHECKSUM, FIRST_FORM, DICTIONARY = 7, SECOND_FORM };
enum { COUNT = 1, ENCODING, DEFINITION_ENCODING, REPETITION_ENCODING };
enum { SECOND_ENCODING = 4, DEFINITION_SIZE, REPETITION_SIZE, IS_PACKED };

/* For text, the integer is a level, or -1. */
typedef union {
  double number;
  gint64 integer;
} Cell;

struct KsParquetColumn {
  const KsInput *input;
  const KsParquetField *field;
  gsize rows, filled, end; /* `end` is the row at which the row group ends. */
  Cell *cells;
  guint8 *missing;
  KsLists *lists;
  gboolean is_in_row; /* A list goes on until the next starts, perhaps on another page. */
  KsLevels levels;
  gint64 codec;
  Cell *dictionary, *decoded; /* The second is where values go. */
  gsize dictionary_size;
  gsize text_bytes;
  gboolean lacks_room;
};

KsParquetColumn *ks_parquet_column_new(const KsInput *input, const KsParquetField *field,
                                       gsize rows) {
  KsParquetColumn *column = g_new(KsParquetColumn, 1);
  *column = (KsParquetColumn){input,
                              field,
                              rows,
                              .cells = g_new0(Cell, rows + 1),
                              .missing = g_new0(guint8, rows + 1),
                              .lists = field->in_list ? ks_lists_new() : NULL};
  return column;
}

void ks_parquet_column_free(KsParquetColumn *column) {
  g_free(column->cells);
  g_free(column->missing);
  g_clear_pointer(&column->lists, ks_lists_free);
  ks_levels_clear(&column->levels);
  g_free(column->dictionary);
  g_free(column);
}

static gboolean fail(const KsParquetColumn *column, const char *cause, GError **error) {
  if (column->lacks_room)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s: column “%s” does not fit in memory, or passes the limit of %d values",
                        column->input->name, column->field->name, KS_MAXIMUM_CELLS);
  return ks_data_fail(error, KS_ERROR_DATA, "%s is damaged in column “%s”, near row %zu: %s",
                      column->input->name, column->field->name, column->filled + 1, cause);
}

static void take_value(gsize index, KsParquetValue value, gpointer data) {
  KsParquetColumn *column = data;
  const KsParquetField *field = column->field;
  if (field->meaning <= KS_MEANS_UNSIGNED && !field->in_list) {
    column->decoded[index].integer = ks_parquet_to_integer(field, value);
  } else if (field->meaning < KS_MEANS_TEXT) {
    column->decoded[index].number = ks_parquet_to_number(field, value);
  } else if (!column->lacks_room) {
    g_autofree char *text = ks_parquet_to_text(field, value);
    column->decoded[index].integer = *text ? ks_levels_add(&column->levels, text) : -1;
    column->lacks_room = !ks_data_check_spare_room(
        column->input->name, "reading on", column->text_bytes += value.size, value.size, 0, NULL);
  }
}

static gboolean decode(KsParquetColumn *column, KsBytes *bytes, gint64 encoding, Cell *out,
                       gsize count, GError **error) {
  column->decoded = out;
  if (count > 0 && (encoding == KS_ENCODING_DICTIONARY || encoding == KS_ENCODING_OLD_DICTIONARY)) {
    g_autofree guint32 *indices = g_new0(guint32, count);
    ks_parquet_decode_runs(bytes, (guint)ks_bytes_read(bytes, 1), indices, count);
    for (gsize i = 0; i < count; i++) {
      if (indices[i] >= column->dictionary_size)
        return fail(column, "a value is not in its dictionary", error);
      out[i] = column->dictionary[indices[i]];
    }
  } else if (count > 0 &&
             !ks_parquet_decode_values(bytes, encoding, column->field, count, take_value, column)) {
    return fail(column, "a page has an unknown encoding", error);
  }
  return !(bytes->ran_out || column->lacks_room) ||
         fail(column, "a page ends before its values do", error);
}

typedef struct {
  gsize count;
  guint32 *definitions, *repetitions;
  Cell *values;
} Page;

static void clear_page(Page *page) {
  g_free(page->definitions);
  g_free(page->repetitions);
  g_free(page->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, clear_page)

/* `size` is negative on a page of the first form, whose levels start with their own. */
static void read_levels(KsBytes *bytes, guint greatest, gint64 encoding, gint64 size, guint32 *out,
                        gsize count) {
  if (greatest > 0 && size < 0 && encoding == KS_ENCODING_OLD_BITS) {
    ks_parquet_decode_old_bits(bytes, g_bit_storage(greatest), out, count);
    return;
  }
  KsBytes runs = ks_bytes_split(bytes, size >= 0  ? (guint64)size
                                       : greatest ? ks_bytes_read(bytes, 4)
                                                  : 0);
  if (greatest > 0)
    ks_parquet_decode_runs(&runs, g_bit_storage(greatest), out, count);
  bytes->ran_out |= runs.ran_out;
}

static gboolean add_cells(KsParquetColumn *column, const Page *page, GError **error) {
  const KsParquetField *field = column->field;
  const Cell *next = page->values;
  for (gsize i = 0; i < page->count; i++) {
    gboolean is_present = page->definitions[i] == field->defined,
             starts_row = page->repetitions[i] == 0;
    if (starts_row ? column->filled++ == column->end : !column->is_in_row)
      return fail(column, "it has more rows than its row group", error);
    if (!column->lists) {
      column->missing[column->filled - 1] = !is_present;
      if (is_present)
        column->cells[column->filled - 1] = *next++;
      continue;
    }
    if (starts_row && column->is_in_row)
      ks_lists_end_row(column->lists);
    column->is_in_row = TRUE;
    column->lacks_room = page->definitions[i] >= field->in_list &&
                         !ks_lists_add(column->lists, is_present ? next++->number : NAN);
    if (column->lacks_room)
      return fail(column, "", error);
  }
  return TRUE;
}

/* Points `bytes` at what they unpack to, which `store` then owns. */
static gboolean unpack(const KsParquetColumn *column, KsBytes *bytes, gint64 size, guint8 **store,
                       GError **error) {
  if (column->codec == KS_CODEC_NONE)
    return TRUE;
  if (size < 0 || size > G_MAXINT32 || bytes->ran_out)
    return fail(column, "a page has an impossible size", error);
  if (!ks_data_check_room(column->input->name, column->rows, size, error))
    return FALSE;
  *store = g_malloc(size + 1);
  KsBytes packed = *bytes;
  *bytes = (KsBytes){*store, size, FALSE};
  return ks_parquet_unpack(column->codec, packed, *store, size) ||
         fail(column, "a page cannot be unpacked", error);
}

static gboolean read_data(KsParquetColumn *column, const KsThrift *header, KsBytes bytes,
                          gsize count, GError **error) {
  const KsThrift *first = ks_thrift_get(header, FIRST_FORM),
                 *second = first ? NULL : ks_thrift_get(header, SECOND_FORM);
  gint64 size = MAX(ks_thrift_get_number(header, UNPACKED_SIZE), -1);
  g_autofree guint8 *store = NULL;
  if (first && !unpack(column, &bytes, size, &store, error))
    return FALSE;
  g_auto(Page) page = {count, g_new0(guint32, count + 1), g_new0(guint32, count + 1),
                       g_new0(Cell, count + 1)};
  gsize before = bytes.left, present = 0;
  read_levels(&bytes, column->lists != NULL, ks_thrift_get_number(first, REPETITION_ENCODING),
              ks_thrift_get_number(second, REPETITION_SIZE), page.repetitions, count);
  read_levels(&bytes, column->field->defined, ks_thrift_get_number(first, DEFINITION_ENCODING),
              ks_thrift_get_number(second, DEFINITION_SIZE), page.definitions, count);
  /* On a page of the second form, the levels are not compressed. */
  if (second && ks_thrift_get_number(second, IS_PACKED) != 0 &&
      !unpack(column, &bytes, size - (gint64)(before - bytes.left), &store, error))
    return FALSE;
  for (gsize i = 0; i < count; i++)
    present += page.definitions[i] == column->field->defined;
  return decode(column, &bytes,
                first ? ks_thrift_get_number(first, ENCODING)
                      : ks_thrift_get_number(second, SECOND_ENCODING),
                page.values, present, error) &&
         add_cells(column, &page, error);
}

static gboolean read_dictionary(KsParquetColumn *column, const KsThrift *header, KsBytes bytes,
                                gsize count, GError **error) {
  g_autofree guint8 *store = NULL;
  g_free(column->dictionary);
  column->dictionary = g_new0(Cell, count + 1);
  column->dictionary_size = count;
  return unpack(column, &bytes, ks_thrift_get_number(header, UNPACKED_SIZE), &store, error) &&
         decode(column, &bytes, KS_ENCODING_PLAIN, column->dictionary, count, error);
}

/* Takes the page's values off those that are `left`. */
static gboolean read_page(KsParquetColumn *column, KsBytes *pages, gint64 *left, GError **error) {
  g_autoptr(GArray) nodes = ks_thrift_parse(pages);
  const KsThrift *header = nodes ? ks_thrift_get_root(nodes) : NULL,
                 *checksum = ks_thrift_get(header, CHECKSUM);
  KsBytes bytes = ks_bytes_split(pages, ks_thrift_get_number(header, PACKED_SIZE));
  if (bytes.ran_out)
    return fail(column, "a page’s header cannot be read", error);
  if (checksum && (guint32)checksum->number != crc32_z(0, bytes.at, bytes.left))
    return fail(column, "a page’s checksum is wrong", error);
  const KsThrift *data = ks_thrift_get(header, FIRST_FORM) ? ks_thrift_get(header, FIRST_FORM)
                                                           : ks_thrift_get(header, SECOND_FORM);
  const KsThrift *kind = data ? data : ks_thrift_get(header, DICTIONARY);
  if (!kind)
    return TRUE;
  gint64 count = ks_thrift_get_number(kind, COUNT);
  if (count < 0 || count > (data ? *left : KS_MAXIMUM_CELLS))
    return fail(column, "a page has more values than its column", error);
  *left -= data ? count : 0;
  return ks_data_check_room(column->input->name, column->rows, count * VALUE_BYTES, error) &&
         (data ? read_data : read_dictionary)(column, header, bytes, count, error);
}

gboolean ks_parquet_column_read(KsParquetColumn *column, KsBytes file, const KsThrift *chunk,
                                gsize rows, GError **error) {
  const KsThrift *metadata = ks_thrift_get(chunk, CHUNK_METADATA),
                 *elsewhere = ks_thrift_get(chunk, CHUNK_FILE);
  if (elsewhere && elsewhere->number > 0)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s only describes data in other files. Open one of those.",
                        column->input->name);
  if (!metadata)
    return fail(column, "its description is missing or encrypted", error);
  const char *codec =
      ks_parquet_name_unsupported_codec(column->codec = ks_thrift_get_number(metadata, CODEC));
  if (codec)
    return ks_data_fail(
        error, KS_ERROR_DATA,
        "%s is compressed with %s, which is not supported. Save it with snappy, zstd or gzip.",
        column->input->name, codec);
  gint64 start = ks_thrift_get_number(metadata, DATA_START),
         dictionary = ks_thrift_get_number(metadata, DICTIONARY_START);
  gint64 left = ks_thrift_get_number(metadata, VALUES);
  column->lacks_room = left > KS_MAXIMUM_CELLS;
  if (column->lacks_room || (!column->lists && left != (gint64)rows))
    return fail(column, "it does not have as many values as its row group has rows", error);
  ks_bytes_take(&file, dictionary > 0 && (dictionary < start || start <= 0) ? dictionary : start);
  column->end = column->filled + rows;
  column->dictionary_size = 0;
  while (left > 0)
    if (!ks_progress_check(column->input->context, "Reading", -1, error) ||
        !read_page(column, &file, &left, error))
      return FALSE;
  if (column->is_in_row)
    ks_lists_end_row(column->lists);
  column->is_in_row = FALSE;
  return column->filled == column->end ||
         fail(column, "it has fewer rows than its row group", error);
}

void ks_parquet_column_finish(KsParquetColumn *column, KsDataset *dataset) {
  const KsParquetField *field = column->field;
  gboolean is_text = field->meaning >= KS_MEANS_TEXT;
  KsColumn *added = ks_dataset_add_column(
      dataset, field->name, is_text || field->is_duration ? KS_ROLE_EXTRA : KS_ROLE_FEATURE);
  if (column->lists) {
    added->lists = g_steal_pointer(&column->lists);
  } else if (is_text) {
    added->codes = g_new(gint32, column->rows + 1);
    for (gsize row = 0; row < column->rows; row++)
      added->codes[row] = column->missing[row] ? -1 : (gint32)column->cells[row].integer;
    added->levels = ks_levels_steal(&column->levels);
  } else if (field->meaning <= KS_MEANS_UNSIGNED) {
    ks_column_set_integers(added, &column->cells->integer, field->meaning == KS_MEANS_UNSIGNED,
                           column->missing, column->rows);
  } else {
    added->numbers = g_new(double, column->rows + 1);
    added->single = field->type == KS_PARQUET_FLOAT;
    for (gsize row = 0; row < column->rows; row++)
      added->numbers[row] = column->missing[row] ? NAN : column->cells[row].number;
  }
}
