#include "datasets/readers/arrays/array-sink.h"

#include "datasets/readers/arrays/array-entries.h"
#include "datasets/readers/arrays/array-grid.h"
#include "datasets/table/local-numbers.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#include <float.h>
#include <math.h>

#define CHUNK 2048
#define CHECK_EVERY 65536
/* The matrix is allocated once one element in this many has come, since a header may be untrue. */
#define PROOF_SHARE 64
#define MAXIMUM_SPARSE_COLUMNS 10000000

struct KsArraySink {
  const KsArrayFile *file;
  const KsArray *array;
  gsize count, expected; /* Elements, strings or entries. */
  GArray *held;          /* A vector's doubles or codes, a matrix's first doubles, or entries. */
  KsLevels levels;

  gboolean is_matrix, has_columns;
  guint sample_axis;
  KsArrayGrid grid;
};

static void clear_sink(KsArraySink *sink) {
  g_clear_pointer(&sink->held, g_array_unref);
  ks_levels_clear(&sink->levels);
  ks_array_grid_clear(&sink->grid);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsArraySink, clear_sink)

#define FAIL(sink, error, ...) ks_array_fail((sink)->file, (sink)->array, error, __VA_ARGS__)

static gboolean allocate(KsArraySink *sink, KsElementType type, GError **error) {
  KsArrayGrid *grid = &sink->grid;
  gboolean as_doubles =
      sink->has_columns && ks_element_size(type) >= 4 && type != KS_ELEMENT_FLOAT32;
  if (!ks_data_check_room(
          sink->file->input->name, grid->rows,
          grid->rows * grid->columns * (as_doubles ? sizeof(double) : sizeof(float)), error))
    return FALSE;
  if (!ks_array_grid_allocate(grid, as_doubles))
    return FAIL(sink, error, KS_ERROR_TOO_LARGE, "does not fit in memory");
  ks_array_grid_place(grid, (const double *)(gpointer)sink->held->data, sink->held->len);
  g_clear_pointer(&sink->held, g_array_unref);
  return TRUE;
}

static gboolean fail_infinite(const KsArraySink *sink, gsize element, GError **error) {
  const KsArray *array = sink->array;
  gsize at[KS_ARRAY_MAXIMUM_RANK];
  for (guint i = 0; i < array->rank; i++) {
    guint axis = array->column_major ? i : array->rank - 1 - i;
    at[axis] = element % array->shape[axis];
    element /= array->shape[axis];
  }
  g_autoptr(GString) position = g_string_new(NULL);
  for (guint axis = 0; axis < array->rank; axis++)
    g_string_append_printf(position, "%s%zu", axis ? ", " : "", at[axis] + 1);
  return FAIL(sink, error, KS_ERROR_DATA,
              "has a number that is infinite or too large at (%s), counting from 1", position->str);
}

/* Counts what has come, and now and then heeds cancellation. */
static gboolean admit(KsArraySink *sink, gsize count, GError **error) {
  if (count > sink->expected - sink->count)
    return FAIL(sink, error, KS_ERROR_DATA, "holds more than its shape or the limits allow");
  sink->count += count;
  double fraction =
      sink->array->kind == KS_ARRAY_SPARSE ? -1 : (double)sink->count / (double)sink->expected;
  return sink->count % CHECK_EVERY >= count ||
         ks_progress_check(sink->file->input->context, "Reading", fraction, error);
}

gboolean ks_array_sink_add(KsArraySink *sink, const void *elements, KsElementType type,
                           int byte_order, gsize count, GError **error) {
  g_assert(sink->array->kind == KS_ARRAY_DENSE);
  for (gsize done = 0; done < count; done += CHUNK) {
    double numbers[CHUNK];
    gsize size = MIN(CHUNK, count - done);
    if (!admit(sink, size, error))
      return FALSE;
    ks_elements_convert((const char *)elements + done * ks_element_size(type), type, byte_order,
                        size, numbers);
    for (gsize i = 0; sink->is_matrix && !sink->has_columns && i < size; i++)
      if (fabs(numbers[i]) > FLT_MAX)
        return fail_infinite(sink, sink->count - size + i, error);
    if (sink->is_matrix && sink->held && sink->count >= sink->expected / PROOF_SHARE &&
        !allocate(sink, type, error))
      return FALSE;
    if (!sink->held)
      ks_array_grid_place(&sink->grid, numbers, size);
    else
      g_array_append_vals(sink->held, numbers, size);
  }
  return TRUE;
}

gboolean ks_array_sink_add_input(KsArraySink *sink, KsInput *input, gsize offset,
                                 KsElementType type, int byte_order, GError **error) {
  gsize size = ks_element_size(type);
  while (sink->count < sink->expected) {
    gsize count = MIN((input->size - offset) / size, sink->expected - sink->count);
    if (!ks_array_sink_add(sink, input->block + offset, type, byte_order, count, error))
      return FALSE;
    offset += count * size;
    if (sink->count == sink->expected)
      break;
    char straddler[sizeof(double)];
    gsize taken = 0;
    if (!ks_input_take_bytes(input, &offset, straddler, size, &taken, error))
      return FALSE;
    if (taken < size)
      return TRUE;
    if (!ks_array_sink_add(sink, straddler, type, byte_order, 1, error))
      return FALSE;
  }
  /* An archive compares its checksum at the end. */
  return input->size == 0 || ks_input_advance(input, error);
}

gboolean ks_array_sink_add_entry(KsArraySink *sink, gsize row, gsize column, double value,
                                 GError **error) {
  const KsArray *array = sink->array;
  g_assert(array->kind == KS_ARRAY_SPARSE && array->rank == 2);
  if (row >= array->shape[0] || column >= array->shape[1])
    return FAIL(sink, error, KS_ERROR_DATA, "is damaged: an entry lies outside its shape");
  if (fabs(value) > FLT_MAX)
    return fail_infinite(
        sink, array->column_major ? column * array->shape[0] + row : row * array->shape[1] + column,
        error);
  if (!admit(sink, 1, error))
    return FALSE;
  if (!sink->is_matrix) {
    g_array_index(sink->held, double, row + column) += value;
  } else if (value != 0) {
    KsArrayEntry entry = {sink->sample_axis ? column : row, sink->sample_axis ? row : column,
                          (float)value};
    g_array_append_val(sink->held, entry);
  }
  return TRUE;
}

gboolean ks_array_sink_add_string(KsArraySink *sink, const char *text, GError **error) {
  g_assert(sink->array->kind == KS_ARRAY_STRINGS);
  if (!admit(sink, 1, error))
    return FALSE;
  g_autofree char *name = ks_text_escape_bytes(text);
  gint32 code = *g_strstrip(name) ? ks_levels_add(&sink->levels, name) : -1;
  g_array_append_val(sink->held, code);
  return TRUE;
}

static gboolean fill(KsArraySink *sink, GError **error) {
  gboolean is_sparse = sink->array->kind == KS_ARRAY_SPARSE;
  sink->expected = is_sparse ? KS_MAXIMUM_CELLS : ks_array_count(sink->array);
  if (!sink->file->load(sink->array, sink, sink->file->data, error))
    return FALSE;
  return is_sparse || sink->count == sink->expected ||
         FAIL(sink, error, KS_ERROR_DATA, "is cut short: it has %zu of its %zu values", sink->count,
              sink->expected);
}

static gboolean check_limit(const KsArraySink *sink, gsize count, gsize limit, const char *things,
                            GError **error) {
  if (count <= limit)
    return TRUE;
  g_autofree char *shape = ks_array_format_shape(sink->array);
  g_autofree char *most = ks_count_format(limit);
  return FAIL(sink, error, KS_ERROR_TOO_LARGE, "is %s, which passes the limit of %s %s", shape,
              most, things);
}

KsMatrix *ks_array_load_matrix(const KsArrayFile *file, const KsArray *array, KsArrayLayout layout,
                               GPtrArray **doubles, GError **error) {
  gboolean is_sparse = array->kind == KS_ARRAY_SPARSE;
  g_auto(KsArraySink) sink = {
      .file = file,
      .array = array,
      .held = g_array_new(FALSE, FALSE, is_sparse ? sizeof(KsArrayEntry) : sizeof(double)),
      .is_matrix = TRUE,
      .has_columns = doubles != NULL,
      .sample_axis = layout.sample_axis,
  };
  ks_array_grid_lay_out(&sink.grid, array, layout);
  if (!check_limit(&sink, sink.grid.rows, KS_MAXIMUM_ROWS, "samples", error) ||
      !check_limit(&sink, sink.grid.columns,
                   is_sparse ? MAXIMUM_SPARSE_COLUMNS : KS_MAXIMUM_COLUMNS, "features", error) ||
      !check_limit(&sink, is_sparse ? 0 : sink.grid.rows * sink.grid.columns, KS_MAXIMUM_CELLS,
                   "values", error) ||
      !fill(&sink, error))
    return NULL;
  if (is_sparse) {
    KsMatrix *matrix = ks_array_entries_gather(sink.held, sink.grid.rows, sink.grid.columns);
    if (!matrix)
      FAIL(&sink, error, KS_ERROR_DATA, "has repeated entries whose sum is too large");
    return matrix;
  }
  return ks_array_grid_finish(&sink.grid, doubles);
}

gboolean ks_array_load_column(const KsArrayFile *file, const KsArray *array, KsColumn *column,
                              GError **error) {
  gboolean is_text = array->kind == KS_ARRAY_STRINGS;
  g_auto(KsArraySink) sink = {
      .file = file,
      .array = array,
      .held = g_array_new(FALSE, TRUE, is_text ? sizeof(gint32) : sizeof(double)),
  };
  if (!check_limit(&sink, ks_array_count(array), KS_MAXIMUM_ROWS, "samples", error))
    return FALSE;
  if (array->kind == KS_ARRAY_SPARSE)
    g_array_set_size(sink.held, ks_array_count(array));
  if (!fill(&sink, error))
    return FALSE;
  if (is_text) {
    column->codes = g_array_steal(sink.held, NULL);
    column->levels = ks_levels_steal(&sink.levels);
  } else {
    column->numbers = g_array_steal(sink.held, NULL);
  }
  return TRUE;
}
