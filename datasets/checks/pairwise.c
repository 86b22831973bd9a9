/* A square table that compares each row with every other. */
#include "datasets/checks/steps.h"

#include <math.h>

#define FEWEST_ROWS 3
/* Numeric columns beside the square, such as an index or a label. */
#define MOST_OTHER_COLUMNS 8
#define TOLERANCE 1e-4

static const KsNoteKind distances = {"distances", NULL, "values", "read them as measurements",
                                     FALSE};
static const KsNoteKind similarities = {"similarities", NULL, "values", "read it as a kernel",
                                        FALSE};

typedef struct {
  const KsDataset *dataset;
  KsColumn **columns;
  const gsize *rows;
  gsize size;
} Square;

static double get(Square square, gsize i, gsize k) {
  const KsColumn *column = square.columns[k];
  return column->matrix_column < 0
             ? ks_dataset_get_number(square.dataset, column, square.rows[i])
             : ks_row_get(ks_matrix_row(square.dataset->matrix, square.rows[i]),
                          column->matrix_column);
}

/* Half of it may be blank. Zeros count as blank only if the other half has none. */
static gboolean is_symmetric(Square square, gboolean may_be_negative) {
  gboolean mirrors = TRUE, blank[2] = {TRUE, TRUE}, varies = FALSE;
  for (gsize k = 0; k < square.size; k++)
    for (gsize i = 0; i < k; i++) {
      double halves[] = {get(square, i, k), get(square, k, i)};
      mirrors &= fabs(halves[0] - halves[1]) <= TOLERANCE * fabs(halves[0]);
      for (int side = 0; side < 2; side++)
        blank[side] &=
            isnan(halves[side]) ? !isnan(halves[!side]) : halves[side] == 0 && halves[!side] > 0;
      varies |= halves[0] > 0 || halves[1] > 0;
      if ((!mirrors && !blank[0] && !blank[1]) ||
          (!may_be_negative && (halves[0] < 0 || halves[1] < 0)))
        return FALSE;
    }
  return varies;
}

static gboolean has_diagonal(Square square, double value) {
  double unit = fmax(fabs(get(square, 0, 1)), fabs(get(square, 1, 0)));
  for (gsize i = 0; i < square.size; i++)
    if (fabs(get(square, i, i) - value) > TOLERANCE * unit)
      return FALSE;
  return TRUE;
}

static gboolean fits(Square square, KsValueKind values) {
  return values == KS_VALUES_SIMILARITIES ? is_symmetric(square, TRUE)
                                          : has_diagonal(square, 0) && is_symmetric(square, FALSE);
}

/* A column of a triangle may have hardly any numbers. */
static gboolean may_hold_numbers(const KsColumn *column) {
  gsize kinds[KS_CELL_KINDS] = {0};
  if (column->cells)
    ks_cells_count_kinds(column->cells, NULL, kinds);
  return column->role == KS_ROLE_FEATURE && !column->codes &&
         kinds[KS_CELL_TEXT] <= kinds[KS_CELL_NUMBER];
}

void ks_check_pairwise(KsDataset *dataset, const KsImport *import) {
  gsize size = ks_dataset_count_rows(dataset);
  gboolean is_asked = ks_values_are_pairwise(import->values);
  if ((!is_asked && (import->values || import->features || dataset->is_assay ||
                     ks_matrix_is_sparse(dataset->matrix))) ||
      size < FEWEST_ROWS || size > dataset->columns->len ||
      dataset->columns->len > 2 * size + MOST_OTHER_COLUMNS)
    return;
  g_autoptr(GPtrArray) numeric = g_ptr_array_new();
  for (guint i = 0; i < dataset->columns->len; i++)
    if (may_hold_numbers(ks_check_column(dataset, i)))
      g_ptr_array_add(numeric, ks_check_column(dataset, i));
  if (numeric->len < size || numeric->len > size + MOST_OTHER_COLUMNS)
    return;
  g_autofree gsize *rows = g_new0(gsize, size);
  for (gsize row = 0, count = 0; row < dataset->rows; row++)
    if (!ks_dataset_skips(dataset, row))
      rows[count++] = row;
  Square square = {dataset, (KsColumn **)numeric->pdata, rows, size};
  gsize first = 0, last = numeric->len - size;
  for (; first < last && !fits(square, import->values); first++)
    square.columns++;
  if (!is_asked && first == last && !fits(square, import->values)) {
    if (has_diagonal(square, 1) && is_symmetric(square, TRUE))
      ks_notes_report(
          dataset->notes, &similarities, NULL, "similarities",
          "The table is square and symmetric with ones on its diagonal, as similarities are.");
    return;
  }
  for (guint k = 0; k < numeric->len; k++)
    if (k < first || k >= first + size)
      ((KsColumn *)numeric->pdata[k])->role = KS_ROLE_EXTRA;
  dataset->values = is_asked ? import->values : KS_VALUES_DISTANCES;
  dataset->is_assay = TRUE;
  if (!is_asked)
    ks_notes_report(dataset->notes, &distances, NULL, "measurements",
                    "The table is square and symmetric with zeros on its diagonal, so its numbers "
                    "are distances between the rows.");
}
