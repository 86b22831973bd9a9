#include "datasets/readers/arrays/array-companions.h"

#include "datasets/readers/arrays/array-names.h"
#include "datasets/readers/arrays/array-sink.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#include <math.h>

/* Each costs a pass through the file. */
#define MAXIMUM_COMPANIONS 100

static const char *const class_names[] = {"gnd", "label", "labels", "class", "classes", NULL};
static const char *const id_names[] = {"id", "ids", "index", "indices", "idx", NULL};
static const char *const heading_names[] = {"featurenames", "columns",  "columnnames",
                                            "colnames",     "varnames", NULL};

/* An array that has a value for each sample, were they to run along the first or the last axis. */
typedef struct {
  const KsArray *array;
  gsize length;
  int name_rating;
  gboolean is_one_hot;
  KsColumn column;
} Companion;

static void clear_companion(gpointer data) {
  Companion *companion = data;
  g_free(companion->column.numbers);
  g_free(companion->column.codes);
  g_clear_pointer(&companion->column.levels, g_ptr_array_unref);
}

void ks_array_reading_clear(KsArrayReading *reading) {
  g_clear_pointer(&reading->companions, g_array_unref);
}

/* Whether it is text or whole numbers that repeat, and if `densely`, with no gaps between them. */
static gboolean repeats(const KsColumn *column, gsize length, gboolean densely) {
  if (column->codes)
    return column->levels->len <= MAX(2, length / 2);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_double_hash, g_double_equal);
  double low = INFINITY, high = -INFINITY;
  for (double *number = column->numbers; number < column->numbers + length; number++) {
    if (isnan(*number))
      continue;
    g_hash_table_add(seen, number);
    if (*number != rint(*number) || g_hash_table_size(seen) > KS_MAXIMUM_CLASSES)
      return FALSE;
    low = fmin(low, *number);
    high = fmax(high, *number);
  }
  guint count = g_hash_table_size(seen);
  return count >= 2 && count <= MAX(2, length / 2) && (!densely || high - low + 1 == count);
}

static gboolean fits(const KsArrayReading *reading, gsize length) {
  const KsArray *features = reading->features;
  if (ks_array_is_vector(features))
    return length == ks_array_count(features);
  return length <= KS_MAXIMUM_ROWS &&
         (length == features->shape[0] || length == features->shape[features->rank - 1]);
}

static gboolean load_one_hot(KsArrayReading *reading, Companion *companion, GError **error) {
  const KsArray *array = companion->array;
  guint axis = array->shape[1] > array->shape[0] && fits(reading, array->shape[1]);
  companion->length = array->shape[axis];
  companion->is_one_hot = TRUE;
  if (array->rank == 2 && fits(reading, companion->length) &&
      array->shape[1 - axis] <= KS_MAXIMUM_CLASSES) {
    g_autoptr(KsMatrix) matrix = ks_array_load_matrix(
        reading->file, array, (KsArrayLayout){axis, .colour_axis = -1}, NULL, error);
    if (!matrix)
      return FALSE;
    companion->column.numbers = ks_matrix_decode_one_hot(matrix);
  }
  g_autofree char *shape = ks_array_format_shape(array);
  if (!companion->column.numbers)
    ks_notes_add(reading->dataset->notes,
                 "“%s” (%s) is not the label: it does not mark one class for each sample.",
                 array->name, shape);
  return TRUE;
}

gboolean ks_companions_load(KsArrayReading *reading, GError **error) {
  reading->companions = g_array_new(FALSE, FALSE, sizeof(Companion));
  g_array_set_clear_func(reading->companions, clear_companion);
  const KsArrayFile *file = reading->file;
  for (guint i = 0; i < file->arrays->len; i++) {
    const KsArray *array = file->arrays->pdata[i];
    if (array == reading->features)
      continue;
    if (!ks_progress_check(file->input->context, "Reading", -1, error))
      return FALSE;
    Companion companion = {array, ks_array_count(array),
                           .name_rating = ks_array_rate_label_name(file, array, reading->features)};
    gboolean is_named = companion.name_rating > 0;
    if (is_named && ks_array_is_matrix(array)) {
      if (!load_one_hot(reading, &companion, error))
        return FALSE;
    } else if (!ks_array_is_vector(array) || companion.name_rating < 0) {
      continue;
    } else if (!fits(reading, companion.length)) {
      if (is_named)
        ks_notes_add(reading->dataset->notes,
                     "“%s” is not the label: its %zu values do not match the shape of “%s”.",
                     array->name, companion.length, reading->features->name);
    } else if (!is_named && reading->companions->len >= MAXIMUM_COMPANIONS) {
      ks_notes_add(reading->dataset->notes, "Passed over “%s”: at most %d vectors are kept.",
                   array->name, MAXIMUM_COMPANIONS);
    } else if (!ks_array_load_column(file, array, &companion.column, error)) {
      return FALSE;
    }
    if (companion.column.numbers || companion.column.codes)
      g_array_append_val(reading->companions, companion);
  }
  return TRUE;
}

int ks_companions_rate_length(const KsArrayReading *reading, gsize length) {
  int best = 0;
  for (guint i = 0; i < reading->companions->len; i++) {
    const Companion *companion = &g_array_index(reading->companions, Companion, i);
    if (companion->length != length)
      continue;
    int rating = companion->name_rating > 0 ? 1 + companion->name_rating
                                            : repeats(&companion->column, length, FALSE);
    best = MAX(best, rating);
  }
  return best;
}

const KsColumn *ks_companions_find_headings(const KsArrayReading *reading, gsize width) {
  for (guint i = 0; i < reading->companions->len; i++) {
    const Companion *companion = &g_array_index(reading->companions, Companion, i);
    if (companion->column.codes && companion->length == width &&
        ks_array_is_called(companion->array, heading_names))
      return &companion->column;
  }
  return NULL;
}

gboolean ks_array_is_categorical(const KsArray *array, const KsColumn *column, gsize length) {
  return column->numbers && repeats(column, length, !ks_array_is_called(array, class_names));
}

static KsColumn *add_companion(KsDataset *dataset, Companion *companion) {
  KsColumn *column = ks_dataset_add_column(dataset, companion->array->name, KS_ROLE_EXTRA);
  column->numbers = g_steal_pointer(&companion->column.numbers);
  column->codes = g_steal_pointer(&companion->column.codes);
  column->levels = g_steal_pointer(&companion->column.levels);
  column->categorical =
      companion->is_one_hot || ks_array_is_categorical(companion->array, column, dataset->rows);
  if (companion->is_one_hot)
    ks_notes_add(dataset->notes, "“%s” is one-hot: its classes are numbered from 0.", column->name);
  return column;
}

void ks_companions_add_columns(const KsArrayReading *reading) {
  KsDataset *dataset = reading->dataset;
  g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
  KsColumn *label = NULL, *last = NULL;
  int best = 0;
  for (guint i = 0; i < reading->companions->len; i++) {
    Companion *companion = &g_array_index(reading->companions, Companion, i);
    if (companion->length != dataset->rows || ks_array_is_called(companion->array, heading_names))
      continue;
    KsColumn *column = add_companion(dataset, companion);
    if (companion->name_rating > best) {
      best = companion->name_rating;
      label = column;
    } else if (ks_array_is_called(companion->array, id_names) ||
               (column->codes && column->levels->len == dataset->rows && dataset->rows > 2)) {
      column->role = ks_dataset_find_role(dataset, KS_ROLE_NAME) ? KS_ROLE_EXTRA : KS_ROLE_NAME;
    } else {
      g_ptr_array_add(unnamed, column->name);
      last = column;
    }
  }
  g_autofree char *list = ks_text_list(unnamed);
  KsColumn *picked = !label && unnamed->len == 1 ? last : label;
  if (picked) {
    picked->role = KS_ROLE_LABEL;
    dataset->label_reason = label ? "because of its name" : "the only vector of matching length";
  } else if (unnamed->len > 1) {
    ks_notes_add(dataset->notes, "Any of %s could be the label.", list);
  }
}
