/* Rows that sum up the others: totals, subtotals, means and the like. They are known by their
 * numbers, which must agree to so many digits that chance is ruled out. */
#include "datasets/checks/steps.h"

#include <math.h>

#define MOST_COLUMNS 12
#define MOST_CLOSING_ROWS 8
/* The digits of agreement that are needed, if the row's words set it apart and if they do not. */
#define DIGITS_WITH_WORDS 2.5
#define DIGITS_ALONE 5
#define LEAST_ROWS_ALONE 5
#define COMPARED_ROWS 50

static const KsNoteKind kind = {"totals", NULL, "skip-checks", "keep such rows", TRUE};

/* Of one column over some rows. Sums are measured from the first number, to keep their digits. */
typedef struct {
  double count, origin, sum, squares, minimum, maximum;
} Moments;

typedef struct {
  Moments columns[MOST_COLUMNS];
  gsize rows;
} Block;

typedef struct {
  KsDataset *dataset;
  const KsColumn *columns[MOST_COLUMNS];
  guint count;
  gsize last;       /* The last row that is not skipped already. */
  GPtrArray *texts; /* The KsCells of the columns of words. */
} Table;

static double get(const Table *table, guint k, gsize row) {
  const KsColumn *column = table->columns[k];
  return column->matrix_column < 0
             ? ks_dataset_get_number(table->dataset, column, row)
             : ks_matrix_row(table->dataset->matrix, row).values[column->matrix_column];
}

static void read_row(const Table *table, gsize row, double *numbers) {
  for (guint k = 0; k < table->count; k++)
    numbers[k] = get(table, k, row);
}

static void add_row(const Table *table, Block *block, const double *numbers) {
  block->rows++;
  for (guint k = 0; k < table->count; k++) {
    Moments *moments = &block->columns[k];
    double number = numbers[k];
    if (!isfinite(number))
      continue;
    if (moments->count++ == 0)
      moments->origin = moments->minimum = moments->maximum = number;
    moments->sum += number - moments->origin;
    moments->squares += (number - moments->origin) * (number - moments->origin);
    moments->minimum = MIN(moments->minimum, number);
    moments->maximum = MAX(moments->maximum, number);
  }
}

/* Half the last place that was typed, and no finer than single precision. */
static double find_tolerance(const KsColumn *column, gsize row, double number) {
  double typed =
      column->cells ? ks_digits_to_number(5, ks_cells_get(column->cells, row).exponent - 1) : 0;
  return MAX(typed * 1.001, 1e-6 * fabs(number));
}

/* Whether it has a word among numbers, or among words that repeat, a gap or a word of its own. */
static gboolean stands_out(const Table *table, gsize row) {
  for (guint k = 0; k < table->count; k++)
    if (table->columns[k]->cells &&
        ks_cells_get(table->columns[k]->cells, row).kind == KS_CELL_TEXT)
      return TRUE;
  gsize first = row > COMPARED_ROWS ? row - COMPARED_ROWS : 0;
  gsize last = MIN(table->dataset->rows, first + (gsize)2 * COMPARED_ROWS);
  for (guint k = 0; k < table->texts->len; k++) {
    const KsCells *cells = table->texts->pdata[k];
    gsize same = 0, repeats = 0;
    for (gsize other = first; other < last; other++) {
      same += ks_cells_equal(cells, row, other);
      repeats += other > first && ks_cells_equal(cells, other, other - 1);
    }
    gboolean breaks_runs = repeats * 3 >= last - first && row > 0 &&
                           !ks_cells_equal(cells, row, row - 1) &&
                           (row + 1 == last || !ks_cells_equal(cells, row, row + 1));
    if ((same == 1 && repeats * 20 >= last - first) || breaks_runs ||
        (ks_cells_is_empty(cells, row) && same * 4 < last - first))
      return TRUE;
  }
  return FALSE;
}

typedef enum { SUM, MEAN, DEVIATION, WHOLE_DEVIATION, MINIMUM, MAXIMUM, COUNT, FIGURES } Figure;

static double compute(const Moments *moments, Figure figure) {
  double count = moments->count;
  double scatter =
      figure < DEVIATION ? 0 : fmax(0, moments->squares - moments->sum * moments->sum / count);
  switch (figure) {
  case SUM:
    return moments->sum + count * moments->origin;
  case MEAN:
    return moments->origin + moments->sum / count;
  case DEVIATION:
  case WHOLE_DEVIATION:
    return sqrt(scatter / (count - (figure == DEVIATION)));
  default:
    return figure == MINIMUM ? moments->minimum : figure == MAXIMUM ? moments->maximum : count;
  }
}

/* The digits that a number is worth, given how many other rows have it too. */
static double measure_rarity(const Table *table, guint k, gsize row, double number,
                             double tolerance) {
  gsize rows = table->dataset->rows, count = MIN(rows, (gsize)4 * COMPARED_ROWS), alike = 0;
  for (gsize i = 0; i < count; i++)
    alike += i * rows / count != row && fabs(get(table, k, i * rows / count) - number) <= tolerance;
  return alike ? log10((double)count / (double)alike) : INFINITY;
}

/* To how many digits the row agrees with that figure of the block, over all columns. A column may
 * hold a mean among sums, as a price does among amounts, and one in four may hold anything. */
static double count_digits(const Table *table, const Block *block, gsize row, const double *numbers,
                           Figure figure) {
  double worth[MOST_COLUMNS] = {0}, tolerances[MOST_COLUMNS] = {0};
  guint agreeing = 0, differing = 0;
  for (guint k = 0; k < table->count && differing * 4 <= table->count; k++) {
    const Moments *moments = &block->columns[k];
    if (!isfinite(numbers[k]) || moments->count < 2)
      continue;
    double tolerance = find_tolerance(table->columns[k], row, numbers[k]);
    double range = moments->maximum - moments->minimum, wanted = compute(moments, figure);
    /* The parts may have been rounded after they were added. */
    if (figure == SUM)
      tolerance = MAX(tolerance, MIN(1e-3 * fabs(wanted), tolerance * sqrt(moments->count)));
    if (fabs(numbers[k] - wanted) <= tolerance) {
      double room = figure == SUM ? MAX(range, fabs(wanted - compute(moments, MEAN))) : range / 2;
      worth[k] = room > 2 * tolerance ? log10(room / (2 * tolerance)) : 0;
      tolerances[k] = tolerance;
      agreeing++;
    } else if (figure != SUM || fabs(numbers[k] - compute(moments, MEAN)) > tolerance) {
      differing++;
    }
  }
  if (differing * 3 > agreeing)
    return 0;
  double digits = -1.0 * differing, most = digits;
  for (guint k = 0; k < table->count; k++)
    most += worth[k];
  for (guint k = 0; k < table->count && most >= DIGITS_WITH_WORDS; k++)
    digits +=
        worth[k] > 0 ? fmin(worth[k], measure_rarity(table, k, row, numbers[k], tolerances[k])) : 0;
  return digits;
}

/* Inside a table, so many rows are tried that only a sum counts without a word to go by. */
static gboolean sums_up(const Table *table, const Block *block, gsize row, const double *numbers,
                        gboolean at_edge) {
  if (block->rows < 2)
    return FALSE;
  double trials = at_edge ? 0 : log10((double)table->dataset->rows);
  for (Figure figure = SUM; figure < (at_edge ? FIGURES : DEVIATION); figure++) {
    double digits = count_digits(table, block, row, numbers, figure);
    gboolean may_stand_alone =
        block->rows >= LEAST_ROWS_ALONE && (figure == SUM || (at_edge && figure < MINIMUM));
    gboolean closes = figure == SUM && row == table->last && block->rows > 2;
    if ((digits >= DIGITS_ALONE + trials && may_stand_alone) ||
        (digits >= DIGITS_WITH_WORDS && closes) ||
        (digits >= DIGITS_WITH_WORDS + (figure == SUM ? 0 : trials) && stands_out(table, row)))
      return TRUE;
  }
  return FALSE;
}

/* Below a total or a mean, a row that stands out and lies among the data is a median or the like.
 */
static gboolean follows_summary(const Table *table, const GArray *found, gsize row) {
  return found->len > 0 && g_array_index(found, gsize, found->len - 1) + 1 == row &&
         stands_out(table, row);
}

static void find_closing_rows(const Table *table, GArray *found) {
  const KsDataset *dataset = table->dataset;
  gsize end = table->last + 1;
  Block all = {0}, part = {0}; /* `part` starts again after a subtotal. */
  double numbers[MOST_COLUMNS];
  for (gsize row = 0; row < end; row++) {
    if (ks_dataset_skips(dataset, row))
      continue;
    read_row(table, row, numbers);
    gboolean at_edge = row + MOST_CLOSING_ROWS >= end;
    if (sums_up(table, &part, row, numbers, at_edge) ||
        (found->len > 0 && sums_up(table, &all, row, numbers, at_edge)) ||
        (at_edge && (gsize)found->len * 4 < all.rows && follows_summary(table, found, row))) {
      g_array_append_val(found, row);
      part = (Block){0};
    } else {
      add_row(table, &all, numbers);
      add_row(table, &part, numbers);
    }
  }
}

static gboolean opens_with_total(const Table *table) {
  Block rest = {0};
  double first[MOST_COLUMNS], numbers[MOST_COLUMNS];
  read_row(table, 0, first);
  for (gsize row = 1; row < table->dataset->rows; row++) {
    read_row(table, row, numbers);
    if (!ks_dataset_skips(table->dataset, row))
      add_row(table, &rest, numbers);
  }
  return rest.rows >= LEAST_ROWS_ALONE &&
         count_digits(table, &rest, 0, first, SUM) >=
             (stands_out(table, 0) ? DIGITS_WITH_WORDS : DIGITS_ALONE);
}

void ks_check_totals(KsDataset *dataset, const KsImport *import) {
  if (!ks_check_is_on(import, kind.name) || ks_matrix_is_sparse(dataset->matrix) ||
      dataset->rows < 3 || dataset->is_assay)
    return;
  g_autoptr(GPtrArray) texts = g_ptr_array_new(), numeric = g_ptr_array_new();
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = ks_check_column(dataset, i);
    if (column->role == KS_ROLE_FEATURE && ks_column_leans_to_numbers(dataset, column))
      g_ptr_array_add(numeric, column);
    else if (column->cells && texts->len < MOST_COLUMNS)
      g_ptr_array_add(texts, column->cells);
  }
  Table table = {dataset, .count = MIN(numeric->len, MOST_COLUMNS), .last = dataset->rows - 1,
                 .texts = texts};
  while (table.last > 0 && ks_dataset_skips(dataset, table.last))
    table.last--;
  for (guint k = 0; k < table.count; k++)
    table.columns[k] = numeric->pdata[(gsize)k * numeric->len / table.count];
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(gsize));
  if (table.count > 0)
    find_closing_rows(&table, found);
  if (table.count > 0 && found->len == 0 && opens_with_total(&table))
    g_array_append_vals(found, &(gsize){0}, 1);
  ks_check_skip_rows(dataset, found, &kind, "a total or a mean of the others",
                     "totals or means of others");
}
