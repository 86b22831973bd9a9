#include "datasets/build.h"
#include "datasets/text.h"

#include <math.h>

static void free_column(gpointer data) {
  KsColumn *column = data;
  g_free(column->name);
  g_free(column->numbers);
  g_free(column->codes);
  g_clear_pointer(&column->levels, g_ptr_array_unref);
  g_free(column);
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
}

KsDataset *ks_dataset_new(const char *name, gsize rows, KsScale default_scale) {
  KsDataset *dataset = ks_shared_new(sizeof *dataset, clear_dataset);
  dataset->name = g_strdup(name);
  dataset->rows = rows;
  dataset->default_scale = default_scale;
  dataset->columns = g_ptr_array_new_with_free_func(free_column);
  dataset->notes = g_ptr_array_new_with_free_func(g_free);
  return dataset;
}

KsColumn *ks_dataset_add_column(KsDataset *dataset, const char *name, KsRole role) {
  KsColumn *column = g_new(KsColumn, 1);
  *column = (KsColumn){.name = g_utf8_make_valid(name, -1), .role = role, .matrix_column = -1};
  g_ptr_array_add(dataset->columns, column);
  return column;
}

static void take_out_of_matrix(const KsDataset *dataset, KsColumn *column) {
  if (!column->codes && !column->numbers) {
    double *numbers = g_new(double, dataset->rows);
    for (gsize row = 0; row < dataset->rows; row++)
      numbers[row] = ks_dataset_get_number(dataset, column, row);
    column->numbers = numbers;
  }
  column->matrix_column = -1;
  column->offset = 0;
}

void ks_sparse_keep_columns(KsMatrix *matrix, const gsize *kept, gsize width) {
  g_autofree guint32 *places = g_new0(guint32, matrix->columns); /* From 1; 0 drops a column. */
  for (gsize k = 0; k < width; k++)
    places[kept[k]] = k + 1;
  gsize from = 0, to = 0;
  for (gsize row = 0; row < matrix->rows; row++) {
    for (; from < matrix->starts[row + 1]; from++)
      if (places[matrix->indices[from]]) {
        matrix->values[to] = matrix->values[from];
        matrix->indices[to++] = places[matrix->indices[from]] - 1;
      }
    matrix->starts[row + 1] = to;
  }
  matrix->columns = width;
}

void ks_dataset_compact(KsDataset *dataset) {
  KsMatrix *matrix = dataset->matrix;
  g_autofree gsize *kept = g_new(gsize, matrix->columns);
  gsize width = 0;
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (column->matrix_column >= 0 && column->role == KS_ROLE_FEATURE) {
      kept[width] = column->matrix_column;
      column->matrix_column = (gssize)width++;
    } else if (column->matrix_column >= 0) {
      take_out_of_matrix(dataset, column);
    }
  }
  if (width == matrix->columns)
    return;
  if (ks_matrix_is_sparse(matrix)) {
    ks_sparse_keep_columns(matrix, kept, width);
    return;
  }
  for (gsize row = 0; row < matrix->rows; row++)
    for (gsize k = 0; k < width; k++)
      matrix->values[row * width + k] = matrix->values[row * matrix->columns + kept[k]];
  matrix->columns = width;
  matrix->values = g_renew(float, matrix->values, MAX(matrix->rows * width, 1));
}

void ks_dataset_set_image(KsDataset *dataset, KsImageShape shape) {
  g_assert(shape.width * shape.height == dataset->matrix->columns);
  for (guint i = dataset->columns->len; i-- > 0;)
    if (((KsColumn *)dataset->columns->pdata[i])->role == KS_ROLE_FEATURE)
      g_ptr_array_remove_index(dataset->columns, i);
  dataset->image = shape;
  dataset->default_scale = KS_SCALE_NONE;
}

void ks_notes_add(GPtrArray *notes, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(notes, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

double ks_dataset_get_number(const KsDataset *dataset, const KsColumn *column, gsize row) {
  if (column->numbers)
    return column->numbers[row];
  KsRow stored = ks_matrix_row(dataset->matrix, row);
  if (!stored.indices)
    return ks_number_restore(stored.values[column->matrix_column], column->offset);
  for (gsize k = 0; k < stored.count && stored.indices[k] <= column->matrix_column; k++)
    if (stored.indices[k] == column->matrix_column)
      return ks_number_restore(stored.values[k], column->offset);
  return column->offset;
}

char *ks_dataset_format_cell(const KsDataset *dataset, const KsColumn *column, gsize row) {
  if (column->codes)
    return column->codes[row] < 0 ? NULL : g_strdup(column->levels->pdata[column->codes[row]]);
  double number = ks_dataset_get_number(dataset, column, row);
  return isnan(number) ? NULL : ks_number_format(number);
}

void ks_dataset_read_image(const KsDataset *dataset, gsize row, guint8 *pixels) {
  const KsImageShape *image = &dataset->image;
  g_autofree float *values = g_new(float, dataset->matrix->columns);
  ks_matrix_read_row(dataset->matrix, row, values);
  for (gsize y = 0; y < image->height; y++)
    for (gsize x = 0; x < image->width; x++) {
      float value = values[image->column_major ? x * image->height + y : y * image->width + x];
      float level = fminf(fmaxf((value - image->low) / (image->high - image->low), 0), 1);
      pixels[y * image->width + x] = lroundf(255 * (image->ink_is_high ? 1 - level : level));
    }
}

KsColumn *ks_dataset_find_role(const KsDataset *dataset, KsRole role) {
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (column->role == role)
      return column;
  }
  return NULL;
}

KsColumn *ks_dataset_find_column(const KsDataset *dataset, const char *name) {
  KsColumn *found = NULL;
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (g_str_equal(column->name, name))
      return column;
    if (!found && ks_text_equal_any_case(column->name, name))
      found = column;
  }
  return found;
}
