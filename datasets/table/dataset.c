#include "datasets/table/dataset.h"

#include "datasets/table/reporting.h"
#include "datasets/table/text.h"

#include <math.h>

KsColumn **ks_dataset_list_owners(const KsDataset *dataset) {
  KsColumn **owners = g_new0(KsColumn *, dataset->matrix->columns + 1);
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (column->matrix_column >= 0)
      owners[column->matrix_column] = column;
  }
  return owners;
}

gsize ks_dataset_count_features(const KsDataset *dataset) {
  gsize count = dataset->matrix->columns;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    count += column->role == KS_ROLE_FEATURE;
    count -= column->matrix_column >= 0;
  }
  return count;
}

gboolean ks_dataset_has_nameless_features(const KsDataset *dataset) {
  gsize named = 0;
  for (guint i = 0; i < dataset->columns->len; i++)
    named += ((KsColumn *)dataset->columns->pdata[i])->matrix_column >= 0;
  return named < dataset->matrix->columns;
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

static KsColumn *find_exactly(const KsDataset *dataset, const char *name) {
  for (guint i = 0; i < dataset->columns->len; i++)
    if (g_str_equal(((KsColumn *)dataset->columns->pdata[i])->name, name))
      return dataset->columns->pdata[i];
  return NULL;
}

KsColumn *ks_dataset_find_column(const KsDataset *dataset, const char *name) {
  KsColumn *found = find_exactly(dataset, name);
  for (guint i = 0; !found && i < dataset->columns->len; i++)
    if (ks_text_equal_any_case(((KsColumn *)dataset->columns->pdata[i])->name, name))
      found = dataset->columns->pdata[i];
  return found;
}

KsColumn *ks_dataset_choose_column(const KsDataset *dataset, const char *wanted, GError **error) {
  const GPtrArray *columns = dataset->columns;
  guint64 number = 0;
  if (columns->len > 0 && !find_exactly(dataset, wanted) &&
      g_ascii_string_to_unsigned(wanted, 10, 1, columns->len, &number, NULL))
    return columns->pdata[number - 1];
  KsColumn *found = ks_dataset_find_column(dataset, wanted);
  if (found)
    return found;
  /* The name that the column has without a header. */
  if (columns->len > 0 && g_str_has_prefix(wanted, "column ") &&
      g_ascii_string_to_unsigned(wanted + strlen("column "), 10, 1, columns->len, &number, NULL))
    return columns->pdata[number - 1];
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < columns->len; i++)
    g_ptr_array_add(names, ((KsColumn *)columns->pdata[i])->name);
  g_autofree char *list = ks_text_list(names);
  ks_data_fail(error, KS_ERROR_USAGE, "%s has no column “%s”. It has %u%s%s.", dataset->name,
               wanted, names->len, names->len ? ": " : "", list);
  return NULL;
}

KsColumn *ks_dataset_get_default_label(const KsDataset *dataset) {
  return dataset->lent_label ? dataset->lent_label : ks_dataset_find_role(dataset, KS_ROLE_LABEL);
}

char *ks_dataset_locate(const KsDataset *dataset, gsize row) {
  if (row >= dataset->line_gaps.count)
    return g_strdup_printf("row %zu", row + 1);
  return g_strdup_printf("%s %zu", dataset->reading.part ? "row" : "line",
                         row + (gsize)ks_packed_get(&dataset->line_gaps, row));
}
