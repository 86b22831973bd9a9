/* Version 1 hashed a table's numbers as it stored them: most in single precision, and a column far
 * from zero less its first number. */
#include "datasets/checks/roles.h"
#include "datasets/table/fingerprint.h"
#include "datasets/table/notes.h"
#include "datasets/table/text.h"
#include "ui/study/workspace/version-1-data.h"

#include <math.h>

static void drop_offset(double *offset, float *stored, gsize count) {
  for (gsize i = 0; *offset != 0 && i < count; i++)
    stored[i] = (float)(*offset + stored[i]);
  *offset = 0;
}

static void round_as_stored(double *numbers, gsize count, gboolean are_pixels) {
  g_autofree float *stored = g_new0(float, count);
  double offset = NAN;
  for (gsize i = 0; i < count; i++) {
    offset = isnan(offset) ? numbers[i] : offset;
    if (fabs(numbers[i] - offset) > fabs(offset) / 1024)
      drop_offset(&offset, stored, i);
    stored[i] = (float)(numbers[i] - offset);
  }
  gboolean is_needed = FALSE;
  for (gsize i = 0; i < count; i++)
    is_needed |= !isnan(stored[i]) && (float)(offset + stored[i]) != offset + stored[i];
  if (!is_needed || are_pixels)
    drop_offset(&offset, stored, count);
  for (gsize i = 0; i < count; i++)
    numbers[i] = ks_number_restore(stored[i], offset);
}

/* A file's first and last columns kept every digit, and so did a likely label. */
static gboolean was_exact(const KsDataset *dataset, guint position) {
  KsColumn *const *columns = (KsColumn *const *)dataset->columns->pdata;
  if (position == 0 || position + 1 == dataset->columns->len ||
      ks_name_suggests_label(columns[position]->name))
    return TRUE;
  const KsCells *before = columns[position - 1]->cells, *after = columns[position + 1]->cells;
  return !before || !after || before->forms != after->forms;
}

static void add_values(GChecksum *sum, const KsDataset *dataset, guint position) {
  const KsColumn *column = dataset->columns->pdata[position];
  if (column->matrix_column >= 0 && ks_matrix_is_sparse(dataset->matrix))
    return;
  for (gsize row = 0; column->codes && row < dataset->rows; row++)
    ks_fingerprint_add_text(
        sum, column->codes[row] < 0 ? "" : column->levels->pdata[column->codes[row]]);
  if (column->codes)
    return;
  g_autofree double *numbers = g_new(double, dataset->rows);
  for (gsize row = 0; row < dataset->rows; row++)
    numbers[row] = ks_dataset_get_number(dataset, column, row);
  if (column->cells && !was_exact(dataset, position))
    round_as_stored(numbers, dataset->rows, column->matrix_column >= 0);
  for (gsize row = 0; row < dataset->rows; row++)
    ks_fingerprint_add_number(sum, numbers[row]);
}

/* Numbers among text were respelled, a quoted NA was missing, files' names lost letters, and arrays
 * of doubles were rounded.
 */
static gboolean is_read_as_before(const KsDataset *dataset, const KsColumn *column) {
  for (guint k = 0; !column->cells && column->codes && k < column->levels->len; k++)
    if (!g_str_is_ascii(column->levels->pdata[k]) || strchr(column->levels->pdata[k], '\\'))
      return FALSE;
  if (!column->cells)
    return !column->numbers || (column->role != KS_ROLE_FEATURE && dataset->matrix->columns > 0);
  gsize kinds[KS_CELL_KINDS];
  ks_cells_count_kinds(column->cells, NULL, kinds);
  return !column->codes || kinds[KS_CELL_TEXT] + kinds[KS_CELL_MISSING] == dataset->rows;
}

gboolean ks_version_1_matches(const char *fingerprint, const KsDataset *dataset,
                              const KsDataOptions *options) {
  if (options->test_file || options->import.encoding)
    return TRUE;
  for (guint i = 0; i < dataset->notes->len; i++)
    if (((const KsNote *)dataset->notes->pdata[i])->kind->alters_cells)
      return TRUE;
  for (guint i = 0; i < dataset->columns->len; i++)
    if (!is_read_as_before(dataset, dataset->columns->pdata[i]))
      return TRUE;
  g_autofree char *found = ks_dataset_fingerprint_by(dataset, add_values);
  return g_str_equal(found, fingerprint);
}
