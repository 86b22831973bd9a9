#include "datasets/table/build.h"

#include <float.h>
#include <math.h>

void ks_column_free(KsColumn *column) {
  g_free(column->name);
  g_clear_pointer(&column->cells, ks_cells_free);
  g_clear_pointer(&column->missing_codes, g_array_unref);
  g_clear_pointer(&column->lists, ks_lists_free);
  g_free(column->numbers);
  g_free(column->looks);
  g_free(column->codes);
  g_clear_pointer(&column->levels, g_ptr_array_unref);
  g_free(column);
}

KsColumn *ks_column_new(const char *name, KsRole role) {
  KsColumn *column = g_new(KsColumn, 1);
  *column = (KsColumn){.name = g_strdup(name), .role = role, .matrix_column = -1};
  return column;
}

static void clear_dataset(gpointer data) {
  KsDataset *dataset = data;
  g_free(dataset->name);
  g_free(dataset->credit);
  g_free(dataset->reading.part);
  ks_shared_unref(dataset->matrix);
  g_ptr_array_unref(dataset->columns);
  g_strfreev(dataset->words);
  g_strfreev(dataset->documents);
  g_ptr_array_unref(dataset->notes);
  ks_packed_clear(&dataset->line_gaps);
  g_clear_pointer(&dataset->stored_embeddings, g_array_unref);
  g_free(dataset->skipped);
  g_free(dataset->given_split);
  ks_shared_unref(dataset->picture_files);
}

KsDataset *ks_dataset_new(const char *name, gsize rows, KsScale default_scale) {
  KsDataset *dataset = ks_shared_new(sizeof *dataset, clear_dataset);
  dataset->name = g_strdup(name);
  dataset->rows = rows;
  dataset->default_scale = default_scale;
  dataset->columns = g_ptr_array_new_with_free_func((GDestroyNotify)ks_column_free);
  dataset->notes = ks_notes_new();
  return dataset;
}

static void clear_extension(gpointer data) {
  KsDataset *dataset = data;
  for (guint i = dataset->loaded->columns->len; i < dataset->columns->len; i++)
    ks_column_free(dataset->columns->pdata[i]);
  g_ptr_array_unref(dataset->columns);
  g_ptr_array_unref(dataset->notes);
  ks_shared_unref(dataset->edits);
  ks_shared_unref(dataset->loaded);
}

KsDataset *ks_dataset_extend(const KsDataset *loaded) {
  KsDataset *dataset = ks_shared_new(sizeof *dataset, clear_extension);
  *dataset = *loaded;
  dataset->loaded = ks_shared_ref(loaded);
  dataset->columns = g_ptr_array_new();
  g_ptr_array_extend(dataset->columns, loaded->columns, NULL, NULL);
  dataset->notes = ks_notes_new();
  for (guint i = 0; i < loaded->notes->len; i++)
    ks_notes_add_copy(dataset->notes, loaded->notes->pdata[i], NULL);
  return dataset;
}

KsColumn *ks_dataset_add_column(KsDataset *dataset, const char *name, KsRole role) {
  KsColumn *column = ks_column_new(name, role);
  g_ptr_array_add(dataset->columns, column);
  return column;
}

void ks_dataset_add_numbered_features(KsDataset *dataset, const char *stem, gsize first,
                                      gsize count) {
  for (gsize k = 0; k < count; k++) {
    g_autofree char *name = g_strdup_printf("%s %zu", stem, first + k);
    ks_dataset_add_column(dataset, name, KS_ROLE_FEATURE)->matrix_column = (gssize)k;
  }
}

static void take_out_of_matrix(const KsDataset *dataset, KsColumn *column) {
  if (!column->codes && !column->numbers && !column->cells && column->role != KS_ROLE_LISTS) {
    double *numbers = g_new(double, dataset->rows);
    for (gsize row = 0; row < dataset->rows; row++)
      numbers[row] = ks_dataset_get_number(dataset, column, row);
    column->numbers = numbers;
  }
  column->matrix_column = -1;
}

void ks_matrix_keep_columns(KsMatrix *matrix, const gssize *places, gsize width) {
  gsize filled = 0;
  for (gsize row = 0; row < matrix->rows; row++) {
    KsRow values = ks_matrix_row(matrix, row);
    if (matrix->starts)
      matrix->starts[row] = filled;
    for (gsize k = 0; k < values.count; k++) {
      gssize place = places[ks_row_column(values, k)];
      if (place < 0)
        continue;
      if (matrix->starts)
        matrix->indices[filled] = (guint32)place;
      matrix->values[filled++] = values.values[k];
    }
  }
  if (matrix->starts)
    matrix->starts[matrix->rows] = filled;
  matrix->columns = width;
  matrix->values = g_renew(float, matrix->values, MAX(filled, 1));
}

void ks_dataset_compact(KsDataset *dataset) {
  KsMatrix *matrix = dataset->matrix;
  g_autofree KsColumn **owners = ks_dataset_list_owners(dataset);
  g_autofree gssize *places = g_new0(gssize, matrix->columns);
  gsize width = 0;
  for (gsize k = 0; k < matrix->columns; k++) {
    gboolean stays = !owners[k] || owners[k]->role == KS_ROLE_FEATURE;
    places[k] = stays ? (gssize)width++ : -1;
    if (!stays)
      take_out_of_matrix(dataset, owners[k]);
    else if (owners[k])
      owners[k]->matrix_column = places[k];
  }
  if (width < matrix->columns)
    ks_matrix_keep_columns(matrix, places, width);
}

void ks_dataset_clear_matrix(KsDataset *dataset) {
  for (guint i = 0; i < dataset->columns->len; i++)
    take_out_of_matrix(dataset, dataset->columns->pdata[i]);
  g_clear_pointer(&dataset->matrix, ks_shared_unref);
  g_clear_pointer(&dataset->words, g_strfreev);
}

void ks_dataset_set_image(KsDataset *dataset, KsImageShape shape) {
  g_assert(shape.width * shape.height == dataset->matrix->columns);
  for (guint i = dataset->columns->len; i-- > 0;)
    if (((KsColumn *)dataset->columns->pdata[i])->role == KS_ROLE_FEATURE)
      g_ptr_array_remove_index(dataset->columns, i);
  dataset->image = shape;
  dataset->default_scale = KS_SCALE_NONE;
}

double *ks_matrix_decode_one_hot(const KsMatrix *matrix) {
  g_autofree double *classes = g_new(double, matrix->rows);
  for (gsize i = 0; i < matrix->rows; i++) {
    KsRow row = ks_matrix_row(matrix, i);
    classes[i] = NAN;
    for (gsize k = 0; k < row.count; k++)
      if (row.values[k] == 1 && isnan(classes[i]))
        classes[i] = (double)ks_row_column(row, k);
      else if (row.values[k] != 0 && row.values[k] != -1)
        return NULL;
  }
  return g_steal_pointer(&classes);
}

void ks_dataset_pack_features(KsDataset *dataset) {
  ks_dataset_compact(dataset);
  gsize width = ks_dataset_count_features(dataset), place = 0;
  if (width == dataset->matrix->columns)
    return;
  KsMatrix *matrix = ks_matrix_new(dataset->rows, width);
  g_autofree double *numbers = g_new(double, dataset->rows);
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (column->role != KS_ROLE_FEATURE)
      continue;
    ks_dataset_read_numbers(dataset, column, numbers);
    for (gsize row = 0; row < dataset->rows; row++)
      matrix->values[row * width + place] = (float)CLAMP(numbers[row], -FLT_MAX, FLT_MAX);
    column->matrix_column = (gssize)place++;
  }
  ks_shared_unref(dataset->matrix);
  dataset->matrix = matrix;
}

void ks_dataset_skip_row(KsDataset *dataset, gsize row) {
  if (!dataset->skipped)
    dataset->skipped = g_new0(guint8, dataset->rows);
  dataset->skipped_rows += !dataset->skipped[row];
  dataset->skipped[row] = TRUE;
}

void ks_dataset_split_at(KsDataset *dataset, gsize training_rows) {
  dataset->given_split = g_new0(guint8, dataset->rows);
  memset(dataset->given_split + training_rows, TRUE, dataset->rows - training_rows);
}

void ks_dataset_name_matrix(KsDataset *dataset, const KsColumn *names) {
  for (gsize k = 0; k < dataset->matrix->columns; k++) {
    const char *name =
        names && names->codes && names->codes[k] >= 0 ? names->levels->pdata[names->codes[k]] : "";
    g_autofree char *numbered = *name ? NULL : g_strdup_printf("feature %zu", k + 1);
    ks_dataset_add_column(dataset, *name ? name : numbered, KS_ROLE_FEATURE)->matrix_column =
        (gssize)k;
  }
  dataset->has_header = dataset->is_assay = TRUE;
}

static void clear_stored(gpointer data) {
  g_free(((KsStoredEmbedding *)data)->name);
  ks_shared_unref(((KsStoredEmbedding *)data)->coordinates);
}

void ks_dataset_add_embedding(KsDataset *dataset, const char *name, const KsDense *coordinates) {
  if (!dataset->stored_embeddings) {
    dataset->stored_embeddings = g_array_new(FALSE, FALSE, sizeof(KsStoredEmbedding));
    g_array_set_clear_func(dataset->stored_embeddings, clear_stored);
  }
  KsStoredEmbedding stored = {g_strdup(name), ks_shared_ref(coordinates)};
  g_array_append_val(dataset->stored_embeddings, stored);
}

void ks_column_set_integers(KsColumn *column, const gint64 *integers, gboolean are_unsigned,
                            const guint8 *missing, gsize rows) {
  gboolean are_exact = TRUE;
  column->numbers = g_new(double, rows + 1);
  for (gsize row = 0; row < rows; row++) {
    double number = are_unsigned ? (double)(guint64)integers[row] : (double)integers[row];
    column->numbers[row] = missing && missing[row] ? NAN : number;
    are_exact &= !(fabs(column->numbers[row]) >= 0x1p53);
  }
  if (are_exact)
    return;
  g_clear_pointer(&column->numbers, g_free);
  g_autoptr(KsForms) forms = ks_forms_new(FALSE);
  column->cells = ks_cells_new(forms);
  for (gsize row = 0; row < rows; row++) {
    g_autofree char *text = are_unsigned
                                ? g_strdup_printf("%" G_GUINT64_FORMAT, (guint64)integers[row])
                                : g_strdup_printf("%" G_GINT64_FORMAT, integers[row]);
    ks_cells_add(column->cells, missing && missing[row] ? "" : text, FALSE);
  }
}
