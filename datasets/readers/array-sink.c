#include "datasets/readers/array-sink.h"

#include "datasets/build.h"

#include "datasets/readers/array-entries.h"
#include "datasets/readers/table.h"
#include "datasets/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define CHUNK 2048
#define CHECK_EVERY 65536
/* The matrix is allocated once one element in this many has come, since a header may be untrue. */
#define PROOF_SHARE 64
#define MAXIMUM_SPARSE_COLUMNS 10000000

typedef struct {
  gsize size, at;
  gsize row_step, column_step;
} Axis;

struct KsArraySink {
  const KsArrayFile *file;
  const KsArray *array;
  gsize count, expected; /* Elements, strings or entries. */
  GArray *held;          /* A vector's doubles or codes, a matrix's first doubles, or entries. */
  KsLevels levels;

  gboolean is_matrix, wants_offsets;
  guint sample_axis;
  gsize rows, columns, row, column;
  Axis axes[KS_ARRAY_MAXIMUM_RANK]; /* The fastest first. */
  const Axis *colour;
  float *values;
  double *offsets; /* NaN until a column's first number. */
};

static void clear_sink(KsArraySink *sink) {
  g_clear_pointer(&sink->held, g_array_unref);
  ks_levels_clear(&sink->levels);
  g_free(sink->values);
  g_free(sink->offsets);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsArraySink, clear_sink)

#define FAIL(sink, error, ...) ks_array_fail((sink)->file, (sink)->array, error, __VA_ARGS__)

static void drop_offset(KsArraySink *sink, gsize column, gsize rows) {
  for (gsize row = 0; row < rows; row++) {
    float *value = &sink->values[row * sink->columns + column];
    *value = (float)(sink->offsets[column] + *value);
  }
  sink->offsets[column] = 0;
}

/* In either order of the file, a column's rows come in turn. */
static double subtract_offset(KsArraySink *sink, double number) {
  double *offset = &sink->offsets[sink->column];
  if (*offset == 0 || isnan(number))
    return number;
  if (isnan(*offset))
    *offset = number;
  else if (fabs(number - *offset) > fabs(*offset) * KS_OFFSET_REACH)
    drop_offset(sink, sink->column, sink->row);
  return number - *offset;
}

static void settle_offset(KsArraySink *sink, gsize column) {
  if (isnan(sink->offsets[column]))
    sink->offsets[column] = 0;
  if (sink->offsets[column] == 0)
    return;
  for (gsize row = 0; row < sink->rows; row++) {
    double number = sink->offsets[column] + sink->values[row * sink->columns + column];
    if (!isnan(number) && (float)number != number)
      return;
  }
  drop_offset(sink, column, sink->rows);
}

static void step(KsArraySink *sink) {
  for (Axis *axis = sink->axes; axis < sink->axes + sink->array->rank; axis++) {
    sink->row += axis->row_step;
    sink->column += axis->column_step;
    if (++axis->at < axis->size)
      return;
    axis->at = 0;
    sink->row -= axis->size * axis->row_step;
    sink->column -= axis->size * axis->column_step;
  }
}

static void place(KsArraySink *sink, const double *numbers, gsize count) {
  static const double luma[] = {0.299, 0.587, 0.114}; /* ITU-R BT.601 */
  for (gsize i = 0; i < count; i++) {
    float *value = &sink->values[sink->row * sink->columns + sink->column];
    if (sink->colour)
      *value = (float)CLAMP(*value + luma[sink->colour->at] * numbers[i], -FLT_MAX, FLT_MAX);
    else
      *value = (float)(sink->offsets ? subtract_offset(sink, numbers[i]) : numbers[i]);
    step(sink);
  }
}

static gboolean allocate(KsArraySink *sink, KsElementType type, GError **error) {
  if (!ks_data_check_room(sink->file->input->name, sink->rows,
                          sink->rows * sink->columns * sizeof(float), error))
    return FALSE;
  sink->values = g_try_new0(float, sink->rows * sink->columns);
  if (!sink->values)
    return FAIL(sink, error, KS_ERROR_TOO_LARGE, "does not fit in memory");
  if (sink->wants_offsets && ks_element_size(type) >= 4 && type != KS_ELEMENT_FLOAT32) {
    sink->offsets = g_new(double, sink->columns);
    for (gsize k = 0; k < sink->columns; k++)
      sink->offsets[k] = NAN;
  }
  place(sink, (const double *)(gpointer)sink->held->data, sink->held->len);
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
         ks_monitor_check(sink->file->input->monitor, "Reading", fraction, error);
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
    for (gsize i = 0; i < size; i++)
      if (fabs(numbers[i]) > FLT_MAX)
        return fail_infinite(sink, sink->count - size + i, error);
    if (sink->is_matrix && !sink->values && sink->count >= sink->expected / PROOF_SHARE &&
        !allocate(sink, type, error))
      return FALSE;
    if (sink->values)
      place(sink, numbers, size);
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
    if (!ks_array_take_bytes(input, &offset, straddler, size, &taken, error))
      return FALSE;
    if (taken < size)
      return TRUE;
    if (!ks_array_sink_add(sink, straddler, type, byte_order, 1, error))
      return FALSE;
  }
  /* An archive compares its checksum at the end. */
  return input->size == 0 || ks_input_advance(input, error);
}

gboolean ks_array_take_bytes(KsInput *input, gsize *offset, void *out, gsize size, gsize *taken,
                             GError **error) {
  for (*taken = 0; *taken < size && input->size > 0;) {
    if (*offset == input->size) {
      *offset = 0;
      if (!ks_input_advance(input, error))
        return FALSE;
    }
    gsize part = MIN(size - *taken, input->size - *offset);
    memcpy((char *)out + *taken, input->block + *offset, part);
    *offset += part;
    *taken += part;
  }
  return TRUE;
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
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  gint32 code = *g_strstrip(valid) ? ks_levels_add(&sink->levels, valid) : -1;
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

static void lay_out(KsArraySink *sink, KsArrayLayout layout) {
  const KsArray *array = sink->array;
  sink->sample_axis = layout.sample_axis;
  sink->rows = array->shape[layout.sample_axis];
  sink->columns = 1;
  for (guint k = array->rank; k-- > 0;) {
    Axis *axis = &sink->axes[array->column_major ? k : array->rank - 1 - k];
    axis->size = array->shape[k];
    if (k == layout.sample_axis) {
      axis->row_step = 1;
    } else if ((int)k == layout.colour_axis) {
      sink->colour = axis;
    } else {
      axis->column_step = sink->columns;
      if (!g_size_checked_mul(&sink->columns, sink->columns, axis->size))
        sink->columns = G_MAXSIZE;
    }
  }
}

KsMatrix *ks_array_load_matrix(const KsArrayFile *file, const KsArray *array, KsArrayLayout layout,
                               double **offsets, GError **error) {
  gboolean is_sparse = array->kind == KS_ARRAY_SPARSE;
  g_auto(KsArraySink) sink = {
      .file = file,
      .array = array,
      .held = g_array_new(FALSE, FALSE, is_sparse ? sizeof(KsArrayEntry) : sizeof(double)),
      .is_matrix = TRUE,
      .wants_offsets = offsets != NULL,
  };
  lay_out(&sink, layout);
  if (!check_limit(&sink, sink.rows, KS_MAXIMUM_ROWS, "samples", error) ||
      !check_limit(&sink, sink.columns, is_sparse ? MAXIMUM_SPARSE_COLUMNS : KS_MAXIMUM_COLUMNS,
                   "features", error) ||
      !check_limit(&sink, is_sparse ? 0 : sink.rows * sink.columns, KS_MAXIMUM_CELLS, "values",
                   error) ||
      !fill(&sink, error))
    return NULL;
  if (is_sparse) {
    KsMatrix *matrix = ks_array_entries_gather(sink.held, sink.rows, sink.columns);
    if (!matrix)
      FAIL(&sink, error, KS_ERROR_DATA, "has repeated entries whose sum is too large");
    return matrix;
  }
  for (gsize k = 0; sink.offsets && k < sink.columns; k++)
    settle_offset(&sink, k);
  if (offsets)
    *offsets = g_steal_pointer(&sink.offsets);
  return ks_matrix_new_take(sink.rows, sink.columns, g_steal_pointer(&sink.values), NULL, NULL);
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
    column->levels = sink.levels.names ? ks_levels_steal(&sink.levels) : g_ptr_array_new();
  } else {
    column->numbers = g_array_steal(sink.held, NULL);
  }
  return TRUE;
}
