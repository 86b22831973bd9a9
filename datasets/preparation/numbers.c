/* Turns columns of exact numbers into single precision. Each is first centred and scaled in double
 * precision, so that neither its units nor its distance from zero cost digits. */
#include "datasets/preparation/steps.h"
#include "datasets/table/text.h"

#include <float.h>
#include <math.h>

/* Beyond these, the squares and products that methods take would leave single precision. */
#define SMALLEST_SIZE 1e-8
#define LARGEST_SIZE 1e12
/* A column this far from zero, in ranges, would lose ten bits. */
#define FAR_FROM_ZERO 1024

/* A value becomes (value − centre) / unit. Differences are taken of halves, which cannot overflow.
 */
typedef struct {
  double centre, unit;
} Mapping;

typedef struct {
  double first, minimum, maximum;
  gboolean fits_floats;
} Span;

static Span measure(const KsPreparation *preparation, const double *numbers) {
  Span span = {NAN, INFINITY, -INFINITY, TRUE};
  for (gsize i = 0; i < preparation->train_points; i++) {
    double number = numbers[preparation->prepared->source_rows[i]];
    if (isnan(number))
      continue;
    span.first = isnan(span.first) ? number : span.first;
    span.minimum = MIN(span.minimum, number);
    span.maximum = MAX(span.maximum, number);
    span.fits_floats &= fabs(number) <= FLT_MAX && (float)number == number;
  }
  return span;
}

static Mapping standardise(const KsPreparation *preparation, const double *numbers, Span span) {
  double half_range = span.maximum / 2 - span.minimum / 2, sum = 0, count = 0;
  if (!(half_range > 0))
    return (Mapping){isnan(span.first) ? 0 : span.first, 1};
  for (gsize i = 0; i < preparation->train_points; i++) {
    double number = numbers[preparation->prepared->source_rows[i]];
    sum += isnan(number) ? 0 : (number / 2 - span.minimum / 2) / half_range;
    count += !isnan(number);
  }
  return (Mapping){span.minimum + sum / count * half_range + sum / count * half_range, half_range};
}

static double find_shift(Span span) {
  double range = span.maximum - span.minimum;
  return range > 0 && range * FAR_FROM_ZERO <= fabs(span.first) && !span.fits_floats ? span.first
                                                                                     : 0;
}

static float measure_matrix(const KsMatrix *matrix) {
  gsize count =
      ks_matrix_is_sparse(matrix) ? matrix->starts[matrix->rows] : matrix->rows * matrix->columns;
  float size = 0;
  for (gsize k = 0; k < count; k++)
    size = fabsf(matrix->values[k]) > size ? fabsf(matrix->values[k]) : size;
  return size;
}

/* A power of ten that brings unscaled data of extreme size near 1, or else 1. */
static double find_common_unit(const KsPreparation *preparation, const GPtrArray *columns,
                               double *numbers) {
  double size = preparation->dataset->words ? 1 : measure_matrix(preparation->train);
  for (guint k = 0; k < columns->len; k++) {
    const KsColumn *column = columns->pdata[k];
    ks_dataset_read_numbers(preparation->dataset, column, numbers);
    Span span = measure(preparation, numbers);
    double shift = preparation->prepared->scale == KS_SCALE_NONE ? find_shift(span) : 0;
    size = fmax(size, fmax(shift - span.minimum, span.maximum - shift));
  }
  return size == 0 || (size >= SMALLEST_SIZE && size <= LARGEST_SIZE) ? 1
                                                                      : pow(10, floor(log10(size)));
}

static void divide_matrix(const KsPreparation *preparation, KsMatrix **matrix, double unit) {
  if (*matrix == preparation->dataset->matrix) {
    g_autoptr(KsMatrix) shared = *matrix;
    *matrix = ks_matrix_select_rows(shared, preparation->prepared->source_rows, shared->rows);
  }
  KsMatrix *own = *matrix;
  gsize count = ks_matrix_is_sparse(own) ? own->starts[own->rows] : own->rows * own->columns;
  for (gsize k = 0; k < count; k++)
    own->values[k] = (float)(own->values[k] / unit);
}

static void fill_column(const KsPreparation *preparation, const double *numbers, Mapping mapping,
                        gsize place) {
  const guint32 *rows = preparation->prepared->source_rows;
  for (int part = 0; part < 2; part++) {
    KsMatrix *block = preparation->numbers[part];
    for (gsize i = 0; i < block->rows; i++)
      block->values[i * block->columns + place] =
          (float)((numbers[*rows++] / 2 - mapping.centre / 2) / mapping.unit * 2);
  }
}

static gboolean fill(KsPreparation *preparation, const GPtrArray *columns, double unit,
                     double *numbers, GError **error) {
  KsScale scale = preparation->prepared->scale;
  g_autoptr(GPtrArray) shifted = g_ptr_array_new();
  for (guint k = 0; k < columns->len; k++) {
    const KsColumn *column = columns->pdata[k];
    if (!ks_monitor_check(preparation->monitor, "Scaling", (double)k / columns->len, error))
      return FALSE;
    ks_dataset_read_numbers(preparation->dataset, column, numbers);
    for (gsize row = 0; column->constant && row < preparation->dataset->rows; row++)
      numbers[row] = column->extent.minimum;
    Span span = measure(preparation, numbers);
    Mapping mapping = scale == KS_SCALE_STANDARD || scale == KS_SCALE_MINMAX
                          ? standardise(preparation, numbers, span)
                          : (Mapping){scale == KS_SCALE_NONE ? find_shift(span) : 0, unit};
    if (scale == KS_SCALE_NONE && mapping.centre != 0)
      g_ptr_array_add(shifted, column->name);
    fill_column(preparation, numbers, mapping, k);
  }
  g_autofree char *list = ks_text_list(shifted);
  if (shifted->len > 0)
    ks_notes_add(
        preparation->notes,
        "To keep their digits, columns far from zero are measured from their first value: %s.",
        list);
  return TRUE;
}

gboolean ks_prepare_numbers(KsPreparation *preparation, GError **error) {
  const KsDataset *dataset = preparation->dataset;
  GPtrArray *columns = preparation->number_columns;
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (preparation->prepared->used_columns[i] && column->role != KS_ROLE_ONE_HOT &&
        column->matrix_column < 0)
      g_ptr_array_add(columns, column);
  }
  if (!ks_data_check_room(dataset->name, preparation->points,
                          preparation->points * columns->len * sizeof(float), error))
    return FALSE;
  preparation->numbers[0] = ks_matrix_new(preparation->train_points, columns->len);
  preparation->numbers[1] =
      ks_matrix_new(preparation->points - preparation->train_points, columns->len);
  g_autofree double *numbers = g_new(double, columns->len ? dataset->rows : 0);
  KsScale scale = preparation->prepared->scale;
  double unit = scale == KS_SCALE_NONE || scale == KS_SCALE_UNIT
                    ? find_common_unit(preparation, columns, numbers)
                    : 1;
  if (unit != 1) {
    divide_matrix(preparation, &preparation->train, unit);
    divide_matrix(preparation, &preparation->test, unit);
  }
  if (unit != 1 && scale == KS_SCALE_NONE)
    ks_notes_add(preparation->notes,
                 "The numbers are very %s, so they are measured in units of 1e%.0f.",
                 unit < 1 ? "small" : "large", log10(unit));
  return fill(preparation, columns, unit, numbers, error);
}
