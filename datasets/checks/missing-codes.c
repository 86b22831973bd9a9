/* Numbers that stand for a missing value: −999 far from the rest, infinities, or the user's own. */
#include "datasets/checks/image.h"
#include "datasets/checks/steps.h"
#include "datasets/table/text.h"

#include <float.h>
#include <math.h>

#define LEAST_OTHERS 5

static const KsNoteKind outlying = {"missing-code",
                                    "Codes such as −999, far from the rest, count as missing in",
                                    "missing", "keep such numbers", TRUE};
static const KsNoteKind infinite = {"infinity", "Infinities count as missing in", NULL, NULL, TRUE};

/* As in 99, −999 and −9999.9. */
static gboolean is_nines(double number) {
  double size = fabs(number), power = pow(10, round(log10(size)));
  double gap = power - size;
  return power >= 100 && power <= 1e9 &&
         (gap == 1 || fabs(gap - 0.1) < 1e-3 || fabs(gap - 0.01) < 1e-3 || number == -999.25);
}

static gboolean lies_far_out(const KsDataset *dataset, const KsColumn *column, double code) {
  g_autofree double *numbers = g_new(double, dataset->rows);
  ks_dataset_read_numbers(dataset, column, numbers);
  double low = INFINITY, high = -INFINITY;
  gsize others = 0, codes = 0;
  for (gsize row = 0; row < dataset->rows; row++) {
    codes += numbers[row] == code;
    if (numbers[row] == code || isnan(numbers[row]))
      continue;
    others++;
    low = MIN(low, numbers[row]);
    high = MAX(high, numbers[row]);
  }
  if (codes == 0 || others < LEAST_OTHERS || low == high)
    return FALSE;
  if (code < 0)
    return low >= 0 || low - code > 3 * (high - low);
  /* A price or a count may well be 99, so it must lie further out, or come again. */
  double gap = (code - high) / (high - low);
  return code > 100 ? gap > (codes > 1 ? 4 : 10) : codes > 1 && gap > 8;
}

static void add_code(KsColumn *column, double code) {
  if (!column->missing_codes)
    column->missing_codes = g_array_new(FALSE, FALSE, sizeof(double));
  g_array_append_val(column->missing_codes, code);
}

static void guess_code(KsDataset *dataset, KsColumn *column, double code) {
  if (!is_nines(code) || !lies_far_out(dataset, column, code))
    return;
  add_code(column, code);
  g_autofree char *text = ks_number_format(ks_number_restore((float)code, 0));
  ks_notes_report(dataset->notes, &outlying, column->name, "",
                  "%s in column “%s” lies far from the rest, so it counts as missing.", text,
                  column->name);
}

static void add_named_codes(KsColumn *column, GStrv words) {
  for (; *words; words++) {
    double code = ks_cell_get_number(ks_cell_parse(*words, FALSE));
    code = column->matrix_column >= 0 ? (float)code : code;
    if (code >= column->extent.minimum && code <= column->extent.maximum)
      add_code(column, code);
  }
}

/* The extent and the matrix must not show what is now missing. */
static void blank_out(KsDataset *dataset, KsColumn *column) {
  ks_check_keep_numbers(dataset, column);
  g_autofree double *numbers = g_new(double, dataset->rows);
  ks_dataset_read_numbers(dataset, column, numbers);
  column->extent = ks_extent_measure(numbers, dataset->rows);
  KsMatrix *matrix = dataset->matrix;
  for (gsize row = 0; column->matrix_column >= 0 && row < dataset->rows; row++)
    matrix->values[row * matrix->columns + column->matrix_column] =
        (float)CLAMP(numbers[row], -FLT_MAX, FLT_MAX);
}

void ks_check_missing_codes(KsDataset *dataset, const KsImport *import) {
  gboolean are_pixels = ks_dataset_guess_image_side(dataset) > 0;
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = ks_check_column(dataset, i);
    if (column->extent.count == 0 || column->role == KS_ROLE_NAME)
      continue;
    if (isinf(column->extent.minimum) || isinf(column->extent.maximum)) {
      ks_notes_report(dataset->notes, &infinite, column->name, NULL,
                      "Infinities in column “%s” count as missing.", column->name);
      blank_out(dataset, column);
    }
    if (import->missing) {
      add_named_codes(column, import->missing);
    } else if (!are_pixels && !(dataset->is_assay && column->role == KS_ROLE_FEATURE)) {
      guess_code(dataset, column, column->extent.minimum);
      guess_code(dataset, column, column->extent.maximum);
    }
    if (column->missing_codes)
      blank_out(dataset, column);
  }
}
