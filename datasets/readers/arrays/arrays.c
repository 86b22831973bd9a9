#include "datasets/readers/arrays/arrays.h"

#include "datasets/readers/arrays/array-companions.h"
#include "datasets/table/build.h"

static const KsNoteKind turned = {"samples-in", NULL, "samples-in", "take rows for samples", FALSE};

static guint choose_sample_axis(const KsArrayReading *reading, KsOrder order) {
  const KsArray *features = reading->features;
  guint last = features->rank - 1;
  if (order != KS_ORDER_AUTO)
    return order == KS_ORDER_ROWS ? 0 : last;
  guint axis = ks_array_guess_sample_axis(reading->file, features);
  gboolean by_labels = ks_companions_rate_length(reading, features->shape[last - axis]) >
                       ks_companions_rate_length(reading, features->shape[axis]);
  if (by_labels)
    axis = last - axis;
  if (axis == last)
    ks_notes_report(reading->dataset->notes, &turned, NULL, "rows", "The samples %s%s.",
                    last == 1 ? "are in columns" : "run along the last axis",
                    by_labels ? ", to match the labels" : "");
  return axis;
}

static void add_feature_columns(const KsArrayReading *reading, GPtrArray *doubles) {
  KsDataset *dataset = reading->dataset;
  gsize width = doubles ? doubles->len : dataset->matrix->columns;
  const KsColumn *headings = ks_companions_find_headings(reading, width);
  dataset->has_header = headings != NULL;
  for (gsize k = 0; k < width; k++) {
    g_autofree char *name = headings ? ks_dataset_format_cell(dataset, headings, k) : NULL;
    if (!name)
      name = g_strdup_printf("column %zu", k + 1);
    KsColumn *column = ks_dataset_add_column(dataset, name, KS_ROLE_FEATURE);
    if (doubles)
      column->numbers = g_steal_pointer(&doubles->pdata[k]);
    else
      column->matrix_column = (gssize)k;
  }
}

static void set_image(KsDataset *dataset, KsArrayLayout layout) {
  /* ks_dataset_settle_image() measures the range. */
  KsImageShape shape = {.width = layout.width, .height = layout.height};
  ks_dataset_set_image(dataset, shape);
  ks_notes_add(dataset->notes, "Each sample is an image, %zu wide and %zu high%s.", shape.width,
               shape.height, layout.colour_axis < 0 ? "" : ", with its colours mixed to grey");
}

static gboolean read_matrix(KsArrayReading *reading, KsOrder order, GError **error) {
  KsDataset *dataset = reading->dataset;
  guint axis = choose_sample_axis(reading, order);
  KsArrayLayout layout = ks_array_find_layout(reading->features, axis);
  g_autoptr(GPtrArray) doubles = NULL;
  dataset->matrix = ks_array_load_matrix(reading->file, reading->features, layout,
                                         layout.width ? NULL : &doubles, error);
  if (!dataset->matrix)
    return FALSE;
  dataset->rows = dataset->matrix->rows;
  dataset->reading.samples_in = axis == 0 ? KS_ORDER_ROWS : KS_ORDER_COLUMNS;
  if (layout.width)
    set_image(dataset, layout);
  else if (!ks_matrix_is_sparse(dataset->matrix))
    add_feature_columns(reading, doubles);
  return TRUE;
}

static gboolean read_vector(KsArrayReading *reading, GError **error) {
  KsDataset *dataset = reading->dataset;
  const KsArray *array = reading->features;
  gboolean is_text = array->kind == KS_ARRAY_STRINGS;
  KsColumn *column = ks_dataset_add_column(dataset, *array->name ? array->name : "value",
                                           is_text ? KS_ROLE_EXTRA : KS_ROLE_FEATURE);
  if (!ks_array_load_column(reading->file, array, column, error))
    return FALSE;
  dataset->has_header = *array->name != '\0';
  dataset->rows = ks_array_count(array);
  dataset->matrix = ks_matrix_new(dataset->rows, 0);
  column->categorical = ks_array_is_categorical(array, column, dataset->rows);
  return TRUE;
}

KsDataset *ks_arrays_read(const KsArrayFile *file, const KsImport *import, GError **error) {
  g_autofree char *name = g_path_get_basename(file->input->name);
  g_autoptr(KsDataset) dataset = ks_dataset_new(name, 0, KS_SCALE_NONE);
  const KsArray *features = ks_arrays_choose_features(file, import->array, dataset->notes, error);
  if (!features)
    return NULL;
  g_auto(KsArrayReading) reading = {file, features, dataset, NULL};
  if (!ks_companions_load(&reading, error))
    return NULL;
  if (ks_array_is_vector(features) ? !read_vector(&reading, error)
                                   : !read_matrix(&reading, import->samples_in, error))
    return NULL;
  ks_companions_add_columns(&reading);
  dataset->reading.part = *features->name ? g_strdup(features->name) : NULL;
  return g_steal_pointer(&dataset);
}
