#include "datasets/filter/condition.h"

#include "datasets/table/text.h"

#include <math.h>

/* Doubles hold whole numbers exactly below this. */
#define EXACT_LIMIT 9e15

static gboolean holds(KsTest test, int order) {
  return order < 0 ? test == KS_TEST_LESS || test == KS_TEST_AT_MOST || test == KS_TEST_UNEQUAL
         : order > 0
             ? test == KS_TEST_GREATER || test == KS_TEST_AT_LEAST || test == KS_TEST_UNEQUAL
             : test == KS_TEST_EQUAL || test == KS_TEST_AT_MOST || test == KS_TEST_AT_LEAST;
}

/* `wanted` is already folded. */
static gboolean text_passes(const char *text, KsTest test, const char *wanted) {
  if (!text || test == KS_TEST_MISSING)
    return !text && test == KS_TEST_MISSING;
  g_autofree char *folded = g_utf8_casefold(text, -1);
  if (test == KS_TEST_CONTAINS)
    return strstr(folded, wanted) != NULL;
  return holds(test, g_str_equal(folded, wanted) ? 0 : ks_text_compare_naturally(folded, wanted));
}

static void mark_levels(const KsDataset *dataset, const KsColumn *column, KsTest test,
                        const char *value, guint8 *flags) {
  g_autofree char *wanted = g_utf8_casefold(value, -1);
  /* Letter case counts only where it tells two values apart, as in Aa and AA. */
  guint exact;
  gboolean is_exact = test <= KS_TEST_UNEQUAL &&
                      g_ptr_array_find_with_equal_func(column->levels, value, g_str_equal, &exact);
  g_autofree guint8 *passes = g_new(guint8, column->levels->len + 1);
  passes[0] = test == KS_TEST_MISSING;
  for (guint k = 0; k < column->levels->len; k++)
    passes[k + 1] =
        is_exact ? holds(test, k != exact) : text_passes(column->levels->pdata[k], test, wanted);
  for (gsize row = 0; row < dataset->rows; row++)
    flags[row] |= passes[column->codes[row] + 1];
}

static void mark_texts(const KsDataset *dataset, KsSubject subject, KsTest test, const char *value,
                       guint8 *flags) {
  g_autofree char *wanted = g_utf8_casefold(value, -1);
  for (gsize row = 0; row < dataset->rows; row++) {
    g_autofree char *cell =
        subject.column ? ks_dataset_format_cell(dataset, subject.column, row) : NULL;
    flags[row] |= text_passes(subject.column ? cell : dataset->documents[row], test, wanted);
  }
}

static void mark_numbers(const KsDataset *dataset, const KsColumn *column, KsTest test,
                         double wanted, guint8 *flags) {
  g_autofree double *numbers = g_new0(double, dataset->rows);
  if (column)
    ks_dataset_read_numbers(dataset, column, numbers);
  /* The matrix holds 0.1 only to single precision. */
  if (column && !column->cells && !column->numbers)
    wanted = (float)CLAMP(wanted, -FLT_MAX, FLT_MAX);
  for (gsize row = 0; row < dataset->rows; row++) {
    double number = column ? numbers[row] : (double)row + 1;
    flags[row] |= isnan(number) ? test == KS_TEST_MISSING
                                : holds(test, (number > wanted) - (number < wanted));
  }
}

gboolean ks_condition_mark(const KsDataset *dataset, KsSubject subject, KsTest test,
                           const char *value, guint8 *flags) {
  double number = 0;
  gboolean is_number =
      test == KS_TEST_MISSING || (ks_number_parse(value, &number) && !isnan(number));
  gboolean is_long_id =
      test <= KS_TEST_UNEQUAL && fabs(number) > EXACT_LIMIT && !strpbrk(value, ".eEiI");
  if (subject.column && subject.column->codes)
    mark_levels(dataset, subject.column, test, value, flags);
  else if (subject.documents || (subject.column && (test == KS_TEST_CONTAINS || is_long_id)))
    mark_texts(dataset, subject, test, value, flags);
  else if (is_number && test != KS_TEST_CONTAINS)
    mark_numbers(dataset, subject.column, test, number, flags);
  else
    return FALSE;
  return TRUE;
}
