#include "datasets/models/model-table.h"

#include "datasets/models/model-file.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"
#include "datasets/writers/file.h"
#include "engine/core/imported-coordinates.h"

#define FORMAT "model"

static gboolean recognises(const KsInput *input) {
  return ks_path_has_ending(input->name, KS_MODEL_SUFFIX);
}

static void add_numbers(KsDataset *table, const char *name, KsRole role, const KsDense *values,
                        gsize column) {
  double *numbers = ks_dataset_add_column(table, name, role)->numbers = g_new(double, table->rows);
  for (gsize row = 0; row < table->rows; row++)
    numbers[row] = ks_dense_row(values, row)[column];
}

static void add_classes(KsDataset *table, const KsSavedModel *saved, const KsDense *labels) {
  KsColumn *column = ks_dataset_add_column(table, saved->label_name, KS_ROLE_LABEL);
  column->levels = g_ptr_array_new_with_free_func(g_free);
  for (GStrv name = saved->class_names; *name; name++)
    g_ptr_array_add(column->levels, g_strdup(*name));
  column->codes = g_new(gint32, table->rows);
  for (gsize row = 0; row < table->rows; row++)
    column->codes[row] = (gint32)labels->values[row];
}

static KsDataset *read_table(KsInput *input, const KsImport *import, GError **error) {
  g_autoptr(KsSavedModel) saved = ks_model_file_read(input, error);
  if (!saved)
    return NULL;
  const KsDense *places = ks_model_get_dense(saved->model, "train_coordinates");
  const KsDense *labels = ks_model_get_dense(saved->model, "train_labels");
  KsDataset *table = ks_dataset_new(input->name, places->rows, KS_SCALE_NONE);
  table->matrix = ks_matrix_new(table->rows, 0);
  table->has_header = TRUE;
  for (gsize axis = 0; axis < places->columns; axis++) {
    g_autofree char *name = g_strdup_printf("dim%zu", axis + 1);
    add_numbers(table, name, KS_ROLE_FEATURE, places, axis);
    ((KsColumn *)table->columns->pdata[axis])->kept = TRUE;
  }
  if (saved->class_names)
    add_classes(table, saved, labels);
  else if (saved->label_name)
    add_numbers(table, saved->label_name, KS_ROLE_LABEL, labels, 0);
  ks_notes_add(table->notes, "These are the training rows as the model drew them, with %s.",
               saved->method);
  return table;
}

const KsReader ks_reader_model = {.name = FORMAT,
                                  .title = "Kernelscope model",
                                  .knows_roles = TRUE,
                                  .recognises = recognises,
                                  .read = read_table};

gboolean ks_dataset_is_model(const KsDataset *dataset) {
  return g_strcmp0(dataset->reading.format, FORMAT) == 0;
}

gboolean ks_prepared_shows_model(const KsPrepared *prepared, const char *file) {
  return ks_path_has_ending(file, KS_MODEL_SUFFIX) && ks_dataset_is_model(prepared->split->dataset);
}

KsEmbedding *ks_model_table_get_picture(const KsPrepared *prepared) {
  const KsSplit *split = prepared->split;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  gsize dims = 0;
  for (; dims < split->dataset->columns->len; dims++) {
    g_autofree char *name = g_strdup_printf("dim%zu", dims + 1);
    if (!g_str_equal(((const KsColumn *)split->dataset->columns->pdata[dims])->name, name))
      break;
    g_strv_builder_add(builder, name);
  }
  g_autoptr(KsDense) places = ks_dense_new(split->points, dims);
  for (gsize point = 0; point < split->points; point++)
    for (gsize axis = 0; axis < dims; axis++)
      ks_dense_row(places, point)[axis] = ks_dataset_get_number(
          split->dataset, split->dataset->columns->pdata[axis], split->source_rows[point]);
  g_auto(GStrv) names = g_strv_builder_end(builder);
  return ks_embedding_new_imported(prepared->problem, places, split->dataset->name, names, NULL);
}
