/* A header of years, wavelengths or times, which a reader takes for the first row. */
#include "datasets/checks/steps.h"

#include <math.h>

#define COMPARED_ROWS 30
#define SAMPLED_COLUMNS 200
/* So many numbers in even steps are no accident. */
#define LONG_RUN 8

static const KsNoteKind kind = {"numeric-header", NULL, "header", "read it as a row", TRUE};

typedef struct {
  gsize count;
  gboolean ordered, even, whole, years;
} Run;

static double get(const KsDataset *dataset, guint position, gsize row) {
  return ks_cell_get_number(ks_cells_get(ks_check_column(dataset, position)->cells, row));
}

static Run describe_row(const KsDataset *dataset, guint width, gsize row) {
  Run run = {0, TRUE, TRUE, TRUE, TRUE};
  double last = NAN, first_step = NAN;
  for (guint k = 0; k < width; k++) {
    double number = get(dataset, k, row), step = number - last;
    if (isnan(number))
      continue;
    first_step = ++run.count == 2 ? step : first_step;
    run.ordered &= run.count < 2 || step * first_step > 0;
    run.even &= run.count < 2 || fabs(step - first_step) <= 0.25 * fabs(first_step);
    run.whole &= number == rint(number);
    run.years &= run.whole && number >= 1800 && number <= 2100;
    last = number;
  }
  return run;
}

/* The share of the first row's numbers that lie well outside those below them. */
static double measure_outlying(const KsDataset *dataset, guint width, gsize rows) {
  double outlying = 0, count = 0;
  for (guint k = 0; k < width; k++) {
    double number = get(dataset, k, 0), low = INFINITY, high = -INFINITY;
    for (gsize row = 1; row < rows; row++) {
      low = fmin(low, get(dataset, k, row));
      high = fmax(high, get(dataset, k, row));
    }
    count += !isnan(number);
    outlying += low <= high && fmax(low - number, number - high) > high - low;
  }
  return outlying / count;
}

/* Counts the first row's cells that have no number. −1 if one comes again below. */
static int count_titles(const KsDataset *dataset, guint width, gsize rows) {
  int titles = 0;
  for (guint k = 0; k < width; k++) {
    const KsCells *cells = ks_check_column(dataset, k)->cells;
    if (!isnan(get(dataset, k, 0)))
      continue;
    for (gsize row = 1; row < rows && !ks_cells_is_empty(cells, 0); row++)
      if (ks_cells_equal(cells, 0, row))
        return -1;
    titles++;
  }
  return titles;
}

static gboolean starts_with_header(const KsDataset *dataset) {
  guint width = MIN(dataset->columns->len, SAMPLED_COLUMNS);
  gsize rows = MIN(dataset->rows - dataset->ragged_rows, COMPARED_ROWS);
  Run first = describe_row(dataset, width, 0);
  int titles = count_titles(dataset, width, rows);
  if (rows < 4 || !first.ordered || titles < 0 || first.count < (first.years ? 2 : 3))
    return FALSE;
  gsize alike = 0, whole = 0;
  for (gsize row = 1; row < rows; row++) {
    Run run = describe_row(dataset, width, row);
    alike += run.count > 1 && run.ordered && (first.years ? run.years : run.even || !first.even);
    whole += run.whole;
  }
  double outlying = measure_outlying(dataset, width, rows);
  /* Below a row of names, such as the groups of the columns, only the plainest case counts. */
  if (dataset->has_header)
    return outlying == 1 && titles > 0 && first.count >= 3 && (first.years || first.even) &&
           alike == 0;
  if (alike * 4 >= rows)
    return outlying == 1 && first.years;
  if (!first.even && !first.years)
    return outlying == 1 && first.count >= LONG_RUN - 3 * (gsize)MIN(titles, 1);
  return first.count >= LONG_RUN || outlying > 0.5 || (first.years && titles > 0) ||
         (first.whole && whole == 0 && first.count >= 4);
}

void ks_check_numeric_header(KsDataset *dataset, const KsImport *import) {
  if (import->header || ks_dataset_find_role(dataset, KS_ROLE_NAME) || !starts_with_header(dataset))
    return;
  gboolean had_header = dataset->has_header;
  g_autofree char *place = ks_dataset_locate(dataset, 0);
  for (guint k = 0; k < dataset->columns->len; k++) {
    KsColumn *column = ks_check_column(dataset, k);
    if (!ks_cells_is_empty(column->cells, 0)) {
      g_free(column->name);
      column->name = ks_cells_spell(column->cells, 0);
    }
    ks_cells_remove_first(column->cells);
  }
  KsPacked gaps = {0};
  for (gsize row = 1; row < dataset->rows; row++)
    ks_packed_add(&gaps, ks_packed_get(&dataset->line_gaps, row) + 1);
  ks_packed_clear(&dataset->line_gaps);
  dataset->line_gaps = gaps;
  dataset->matrix->rows = --dataset->rows;
  dataset->has_header = dataset->reading.header_is_numbers = TRUE;
  dataset->reading.header = KS_HEADER_YES;
  ks_notes_report(dataset->notes, &kind, NULL, had_header ? "yes" : "no",
                  "The numbers on %s run in order, unlike those below, so they are the header.",
                  place);
  if (describe_row(dataset, MIN(dataset->columns->len, SAMPLED_COLUMNS), 0).count == 0 &&
      ks_cells_get(ks_check_column(dataset, dataset->columns->len - 1)->cells, 0).kind !=
          KS_CELL_MISSING) {
    ks_dataset_skip_row(dataset, 0);
    ks_notes_add(dataset->notes, "The row below the header is taken for units and skipped.");
  }
}
