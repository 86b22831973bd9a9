#include "datasets/preparation/pairwise.h"

#include "datasets/table/notes.h"
#include "datasets/table/reporting.h"

#include <math.h>

/* Rounding the distances to three digits leaves smaller negative eigenvalues than this. */
#define NOTED_SHARE 0.005
#define LARGEST_DISTANCE 1e15
#define SMALLEST_DISTANCE 1e-15
/* Of the greatest value. */
#define TOLERATED_ASYMMETRY 1e-3

typedef struct {
  const KsDataset *dataset;
  GPtrArray *columns; /* NULL where the matrix's own columns are the table. */
  guint32 *rows;      /* The rows that are data. */
  gsize size;
} Table;

static void read_column(const Table *table, gsize k, double *scratch, double *out) {
  const KsDataset *dataset = table->dataset;
  if (table->columns)
    ks_dataset_read_numbers(dataset, table->columns->pdata[k], scratch);
  for (gsize i = 0; i < table->size; i++)
    out[i] = table->columns ? scratch[table->rows[i]]
                            : ks_row_get(ks_matrix_row(dataset->matrix, table->rows[i]), k);
}

static gboolean fail_at(const Table *table, gsize row, gsize column, const char *cause,
                        GError **error) {
  g_autofree char *place = ks_dataset_locate(table->dataset, table->rows[row]);
  return ks_data_fail(error, KS_ERROR_DATA, "%s, %s: its value for row %zu %s",
                      table->dataset->name, place, column + 1, cause);
}

/* A kernel's diagonal is taken off in double precision, for it may be far larger than the rest. */
static KsDense *read_diagonal(const Table *table) {
  KsDense *diagonal = ks_dense_new(1, table->size);
  for (gsize k = 0; table->dataset->values == KS_VALUES_SIMILARITIES && k < table->size; k++)
    diagonal->values[k] =
        table->columns
            ? ks_dataset_get_number(table->dataset, table->columns->pdata[k], table->rows[k])
            : ks_row_get(ks_matrix_row(table->dataset->matrix, table->rows[k]), k);
  return diagonal;
}

/* Each cell's squared distance, or NaN. A cell of 0 in the empty half of a triangle is NaN too. */
static KsMatrix *read_squares(const Table *table, KsContext *context, GError **error) {
  gsize size = table->size, filled[2] = {0, 0};
  gboolean are_distances = table->dataset->values == KS_VALUES_DISTANCES;
  g_autoptr(KsMatrix) squares = ks_matrix_new(size, size);
  g_autoptr(KsDense) diagonal = read_diagonal(table);
  g_autofree double *scratch = g_new(double, table->dataset->rows), *values = g_new0(double, size);
  for (gsize k = 0; k < size; k++) {
    if (!ks_progress_check(context, "Reading distances", (double)k / (double)size, error))
      return NULL;
    read_column(table, k, scratch, values);
    for (gsize i = 0; i < size; i++) {
      double square = are_distances ? values[i] * values[i]
                                    : diagonal->values[i] + diagonal->values[k] - 2 * values[i];
      const char *fault = are_distances && values[i] < 0 ? "is negative, so it is no distance"
                          : fabs(square) > LARGEST_DISTANCE * LARGEST_DISTANCE
                              ? "is too large: divide the table by a power of ten"
                              : NULL;
      if (fault) {
        fail_at(table, i, k, fault, error);
        return NULL;
      }
      filled[i < k] += i != k && fabs(values[i]) > 0;
      squares->values[k * size + i] = (float)square;
    }
  }
  for (gsize k = 0; !filled[0] != !filled[1] && k < size; k++)
    for (gsize i = 0; i < size; i++)
      if (i != k && !filled[i < k])
        squares->values[k * size + i] = NAN;
  return g_steal_pointer(&squares);
}

static gboolean make_symmetric(const Table *table, KsMatrix *squares, GPtrArray *notes,
                               GError **error) {
  gsize size = table->size;
  float *values = squares->values, greatest = 0, least = 0, asymmetry = 0, diagonal = 0;
  for (gsize i = 0; i < size; i++) {
    diagonal = fmaxf(diagonal, values[i * size + i]);
    values[i * size + i] = 0;
    for (gsize k = 0; k < i; k++) {
      float a = values[i * size + k], b = values[k * size + i];
      if (isnan(a) && isnan(b))
        return fail_at(table, i, k, "is missing, and every pair of rows needs one", error);
      float square = isnan(a) ? b : isnan(b) ? a : (a + b) / 2;
      asymmetry = fmaxf(asymmetry, fabsf(a - b));
      greatest = fmaxf(greatest, square);
      least = fminf(least, square);
      values[i * size + k] = values[k * size + i] = fmaxf(square, 0);
    }
  }
  if (diagonal > TOLERATED_ASYMMETRY * greatest)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s does not have zeros on its diagonal, so it does not hold distances. If "
                        "larger means more alike, read it as similarities (--values similarities).",
                        table->dataset->name);
  if (greatest == 0 && least < 0)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s makes each row less like itself than like the others, so it does not "
                        "hold similarities. It may hold distances (--values distances).",
                        table->dataset->name);
  if (greatest > 0 && greatest < SMALLEST_DISTANCE * SMALLEST_DISTANCE)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s: the distances are too small. Multiply the table by a power of ten.",
                        table->dataset->name);
  if (asymmetry > TOLERATED_ASYMMETRY * greatest)
    ks_notes_add(
        notes,
        "The table is not symmetric, so each pair takes the mean of its two squared distances.");
  if (-least > TOLERATED_ASYMMETRY * greatest)
    ks_notes_add(notes,
                 "Some rows are more like each other than like themselves. They count as 0 apart.");
  return TRUE;
}

KsScaled *ks_pairwise_prepare(const KsRows *rows, gsize training, const guint8 *used,
                              GPtrArray *notes, GError **error) {
  const KsDataset *dataset = rows->dataset;
  g_autoptr(GPtrArray) columns = g_ptr_array_new();
  for (guint i = 0; i < dataset->columns->len; i++)
    if (used[i] && !((KsColumn *)dataset->columns->pdata[i])->codes)
      g_ptr_array_add(columns, dataset->columns->pdata[i]);
  g_autofree guint32 *data_rows = g_new0(guint32, dataset->rows),
                     *ranks = g_new0(guint32, dataset->rows);
  Table table = {dataset, columns->len ? columns : NULL, data_rows, 0};
  for (guint32 row = 0; row < dataset->rows; row++) {
    ranks[row] = (guint32)table.size;
    if (!ks_dataset_skips(dataset, row))
      data_rows[table.size++] = row;
  }
  gsize width = columns->len ? columns->len : dataset->matrix->columns;
  if (width != table.size || dataset->test_rows) {
    ks_data_fail(
        error, KS_ERROR_DATA,
        "%s has %zu rows%s and %zu columns of numbers, but distances and similarities need a "
        "column for each row. Otherwise read the values as measurements (--values measurements).",
        dataset->name, table.size, dataset->test_rows ? " with its test file" : "", width);
    return NULL;
  }
  if (!ks_data_check_room(dataset->name, width, width * width * sizeof(float), error))
    return NULL;
  g_autoptr(KsMatrix) squares = read_squares(&table, rows->context, error);
  if (!squares || !make_symmetric(&table, squares, notes, error))
    return NULL;
  g_autofree guint32 *places = g_new0(guint32, rows->count);
  for (gsize point = 0; point < rows->count; point++)
    places[point] = ranks[rows->rows[point]];
  KsScaled *scaled = ks_classical_scaling(rows->context, squares, places, training, rows->count);
  if (!scaled)
    ks_context_propagate(rows->context, error);
  else if (scaled->negative_share > NOTED_SHARE)
    ks_notes_add(notes,
                 "No Euclidean space has these distances: the most negative eigenvalue is %.0f%% "
                 "of the greatest in size. PCA leaves that part out, and the other methods use the "
                 "distances as they are.",
                 fmax(1, 100 * scaled->negative_share));
  return scaled;
}
