#include "datasets/readers/arrays.h"

#include "datasets/build.h"
#include "datasets/readers/array-choice.h"
#include "datasets/readers/table.h"
#include "datasets/text.h"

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

typedef struct {
  const KsArrayFile *file;
  const KsArray *features;
  KsDataset *dataset;
  GArray *companions;
} Reading;

static void clear_companion(gpointer data) {
  Companion *companion = data;
  g_free(companion->column.numbers);
  g_free(companion->column.codes);
  g_clear_pointer(&companion->column.levels, g_ptr_array_unref);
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

static gboolean fits(const Reading *reading, gsize length) {
  const KsArray *features = reading->features;
  if (ks_array_is_vector(features))
    return length == ks_array_count(features);
  return length <= KS_MAXIMUM_ROWS &&
         (length == features->shape[0] || length == features->shape[features->rank - 1]);
}

static gboolean load_one_hot(Reading *reading, Companion *companion, GError **error) {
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

static gboolean load_companions(Reading *reading, GError **error) {
  const KsArrayFile *file = reading->file;
  for (guint i = 0; i < file->arrays->len; i++) {
    const KsArray *array = file->arrays->pdata[i];
    if (array == reading->features)
      continue;
    if (!ks_monitor_check(file->input->monitor, "Reading", -1, error))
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

/* How sure it is that a companion of that length holds labels. */
static int rate_length(const Reading *reading, gsize length) {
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

static guint choose_sample_axis(const Reading *reading, KsOrder order) {
  const KsArray *features = reading->features;
  guint last = features->rank - 1;
  if (order != KS_ORDER_AUTO)
    return order == KS_ORDER_ROWS ? 0 : last;
  guint axis = ks_array_guess_sample_axis(reading->file, features);
  gboolean by_labels = rate_length(reading, features->shape[last - axis]) >
                       rate_length(reading, features->shape[axis]);
  if (by_labels)
    axis = last - axis;
  if (axis == last)
    ks_notes_add(reading->dataset->notes, "The samples %s%s; --samples-in rows overrides that.",
                 last == 1 ? "are in columns" : "run along the last axis",
                 by_labels ? ", to match the labels" : "");
  return axis;
}

static const KsColumn *find_headings(const Reading *reading) {
  for (guint i = 0; i < reading->companions->len; i++) {
    const Companion *companion = &g_array_index(reading->companions, Companion, i);
    if (companion->column.codes && companion->length == reading->dataset->matrix->columns &&
        ks_array_is_called(companion->array, heading_names))
      return &companion->column;
  }
  return NULL;
}

static void add_feature_columns(const Reading *reading, const double *offsets) {
  KsDataset *dataset = reading->dataset;
  const KsColumn *headings = find_headings(reading);
  dataset->has_header = headings != NULL;
  for (gsize k = 0; k < dataset->matrix->columns; k++) {
    g_autofree char *name = headings ? ks_dataset_format_cell(dataset, headings, k) : NULL;
    if (!name)
      name = g_strdup_printf("column %zu", k + 1);
    KsColumn *column = ks_dataset_add_column(dataset, name, KS_ROLE_FEATURE);
    column->matrix_column = (gssize)k;
    column->offset = offsets ? offsets[k] : 0;
  }
}

static void set_image(KsDataset *dataset, KsArrayLayout layout) {
  /* ks_dataset_settle_image() measures the range. */
  KsImageShape shape = {.width = layout.width, .height = layout.height};
  ks_dataset_set_image(dataset, shape);
  ks_notes_add(dataset->notes, "Each sample is an image, %zu wide and %zu high%s.", shape.width,
               shape.height, layout.colour_axis < 0 ? "" : ", with its colours mixed to grey");
}

static gboolean read_matrix(Reading *reading, KsOrder order, GError **error) {
  KsDataset *dataset = reading->dataset;
  guint axis = choose_sample_axis(reading, order);
  KsArrayLayout layout = ks_array_find_layout(reading->features, axis);
  g_autofree double *offsets = NULL;
  dataset->matrix = ks_array_load_matrix(reading->file, reading->features, layout,
                                         layout.width ? NULL : &offsets, error);
  if (!dataset->matrix)
    return FALSE;
  dataset->rows = dataset->matrix->rows;
  dataset->reading.samples_in = axis == 0 ? KS_ORDER_ROWS : KS_ORDER_COLUMNS;
  if (layout.width)
    set_image(dataset, layout);
  else if (!ks_matrix_is_sparse(dataset->matrix))
    add_feature_columns(reading, offsets);
  return TRUE;
}

static gboolean is_categorical(const KsArray *array, const KsColumn *column, gsize length) {
  return column->numbers && repeats(column, length, !ks_array_is_called(array, class_names));
}

static gboolean read_vector(Reading *reading, GError **error) {
  KsDataset *dataset = reading->dataset;
  const KsArray *array = reading->features;
  gboolean is_text = array->kind == KS_ARRAY_STRINGS;
  KsColumn *column = ks_dataset_add_column(dataset, *array->name ? array->name : "value",
                                           is_text ? KS_ROLE_EXTRA : KS_ROLE_FEATURE);
  if (!ks_array_load_column(reading->file, array, column, error))
    return FALSE;
  dataset->has_header = *array->name != '\0';
  dataset->rows = ks_array_count(array);
  dataset->matrix = ks_matrix_new(dataset->rows, is_text ? 0 : 1);
  column->matrix_column = is_text ? -1 : 0;
  column->categorical = is_categorical(array, column, dataset->rows);
  for (gsize row = 0; !is_text && row < dataset->rows; row++)
    dataset->matrix->values[row] = (float)column->numbers[row];
  return TRUE;
}

static KsColumn *add_companion(KsDataset *dataset, Companion *companion) {
  KsColumn *column = ks_dataset_add_column(dataset, companion->array->name, KS_ROLE_EXTRA);
  column->numbers = g_steal_pointer(&companion->column.numbers);
  column->codes = g_steal_pointer(&companion->column.codes);
  column->levels = g_steal_pointer(&companion->column.levels);
  column->categorical =
      companion->is_one_hot || is_categorical(companion->array, column, dataset->rows);
  if (companion->is_one_hot)
    ks_notes_add(dataset->notes, "“%s” is one-hot: its classes are numbered from 0.", column->name);
  return column;
}

static void add_companions(const Reading *reading) {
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

KsDataset *ks_arrays_read(const KsArrayFile *file, const KsImport *import, GError **error) {
  g_autofree char *name = g_path_get_basename(file->input->name);
  g_autoptr(KsDataset) dataset = ks_dataset_new(name, 0, KS_SCALE_NONE);
  g_autoptr(GArray) companions = g_array_new(FALSE, FALSE, sizeof(Companion));
  g_array_set_clear_func(companions, clear_companion);
  const KsArray *features = ks_arrays_choose_features(file, import->array, dataset->notes, error);
  Reading reading = {file, features, dataset, companions};
  if (!features || !load_companions(&reading, error))
    return NULL;
  if (ks_array_is_vector(features) ? !read_vector(&reading, error)
                                   : !read_matrix(&reading, import->samples_in, error))
    return NULL;
  add_companions(&reading);
  dataset->reading.part = *features->name ? g_strdup(features->name) : NULL;
  return g_steal_pointer(&dataset);
}
