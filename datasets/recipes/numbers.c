#include "datasets/recipes/numbers.h"

#include "datasets/table/reporting.h"
#include "datasets/table/text.h"

#include <float.h>
#include <math.h>

/* Beyond these, the squares and products that methods take would leave single precision. */
#define SMALLEST_SIZE 1e-8
#define LARGEST_SIZE 1e12
/* A column this far from zero, in ranges, would lose ten bits. */
#define FAR_FROM_ZERO 1024

typedef struct {
  double first, minimum, maximum;
  gboolean fits_floats;
} Span;

static void read_column(const KsRecipe *recipe, const KsInputs *inputs, const KsDataset *dataset,
                        guint index, double *numbers) {
  const KsRecipeColumn *column = ks_recipe_get_column(recipe, index);
  ks_inputs_read_numbers(dataset, inputs->columns->pdata[index], column, numbers);
  for (gsize row = 0; !isnan(column->constant) && row < dataset->rows; row++)
    numbers[row] = column->constant;
}

static Span measure(const KsRows *train, const double *numbers) {
  Span span = {NAN, INFINITY, -INFINITY, TRUE};
  for (gsize i = 0; i < train->count; i++) {
    double number = numbers[train->rows[i]];
    if (isnan(number))
      continue;
    span.first = isnan(span.first) ? number : span.first;
    span.minimum = MIN(span.minimum, number);
    span.maximum = MAX(span.maximum, number);
    span.fits_floats &= fabs(number) <= FLT_MAX && (float)number == number;
  }
  return span;
}

/* Here and in encoding, differences are taken of halves, which cannot overflow. */
static void standardise(const KsRows *train, const double *numbers, Span span,
                        KsRecipeColumn *column) {
  double half_range = span.maximum / 2 - span.minimum / 2, sum = 0, count = 0;
  column->centre = isnan(span.first) ? 0 : span.first;
  if (!(half_range > 0))
    return;
  for (gsize i = 0; i < train->count; i++) {
    double number = numbers[train->rows[i]];
    sum += isnan(number) ? 0 : (number / 2 - span.minimum / 2) / half_range;
    count += !isnan(number);
  }
  column->centre = span.minimum + sum / count * half_range + sum / count * half_range;
  column->unit = half_range;
}

static double find_shift(Span span) {
  double range = span.maximum - span.minimum;
  return range > 0 && range * FAR_FROM_ZERO <= fabs(span.first) && !span.fits_floats ? span.first
                                                                                     : 0;
}

static float measure_matrix(const KsMatrix *matrix) {
  float size = 0;
  for (gsize k = 0, count = ks_matrix_count_entries(matrix); k < count; k++)
    size = fabsf(matrix->values[k]) > size ? fabsf(matrix->values[k]) : size;
  return size;
}

/* Unscaled data of extreme size is brought near 1 by a power of ten. */
static void set_common_unit(KsRecipe *recipe, double size, GPtrArray *notes) {
  if (size == 0 || (size >= SMALLEST_SIZE && size <= LARGEST_SIZE))
    return;
  recipe->unit = pow(10, floor(log10(size)));
  for (guint i = 0; i < recipe->columns->len; i++)
    if (ks_recipe_get_column(recipe, i)->use == KS_USE_EXACT)
      ks_recipe_get_column(recipe, i)->unit = recipe->unit;
  if (recipe->scale == KS_SCALE_NONE)
    ks_notes_add(notes, "The numbers are very %s, so they are measured in units of 1e%.0f.",
                 recipe->unit < 1 ? "small" : "large", log10(recipe->unit));
}

gboolean ks_numbers_fit(KsRecipe *recipe, const KsInputs *inputs, const KsRows *train,
                        const KsMatrix *stored, GPtrArray *notes, GError **error) {
  gboolean shares_unit = recipe->scale == KS_SCALE_NONE || recipe->scale == KS_SCALE_UNIT;
  double size = !shares_unit || recipe->words ? 1 : measure_matrix(stored);
  g_autofree double *numbers = g_new(double, recipe->columns->len ? train->dataset->rows : 0);
  g_autoptr(GPtrArray) shifted = g_ptr_array_new();
  for (guint i = 0; i < recipe->columns->len; i++) {
    KsRecipeColumn *column = ks_recipe_get_column(recipe, i);
    if (column->use != KS_USE_EXACT)
      continue;
    if (!ks_progress_check(train->context, "Measuring columns", (double)i / recipe->columns->len,
                           error))
      return FALSE;
    read_column(recipe, inputs, train->dataset, i, numbers);
    Span span = measure(train, numbers);
    if (!shares_unit)
      standardise(train, numbers, span, column);
    if (recipe->scale == KS_SCALE_NONE && (column->centre = find_shift(span)) != 0)
      g_ptr_array_add(shifted, column->name);
    size = fmax(size, fmax(column->centre - span.minimum, span.maximum - column->centre));
  }
  if (shares_unit)
    set_common_unit(recipe, size, notes);
  g_autofree char *list = ks_text_list(shifted);
  if (shifted->len > 0)
    ks_notes_add(
        notes,
        "To keep their digits, columns far from zero are measured from their first value: %s.",
        list);
  return TRUE;
}

KsMatrix *ks_numbers_encode(const KsRecipe *recipe, const KsInputs *inputs, const KsRows *rows,
                            GError **error) {
  gsize first = ks_recipe_count_columns(recipe, KS_USE_STORED);
  gsize width = ks_recipe_count_columns(recipe, KS_USE_EXACT);
  if (!ks_data_check_room(rows->dataset->name, rows->count, rows->count * width * sizeof(float),
                          error))
    return NULL;
  g_autoptr(KsMatrix) matrix = ks_matrix_new(rows->count, width);
  g_autofree double *numbers = g_new(double, width ? rows->dataset->rows : 0);
  for (gsize k = 0; rows->count > 0 && k < width; k++) {
    if (!ks_progress_check(rows->context, "Scaling", (double)k / (double)width, error))
      return NULL;
    const KsRecipeColumn *column = ks_recipe_get_column(recipe, first + k);
    read_column(recipe, inputs, rows->dataset, first + k, numbers);
    for (gsize i = 0; i < rows->count; i++)
      matrix->values[i * width + k] =
          (float)((numbers[rows->rows[i]] / 2 - column->centre / 2) / column->unit * 2);
  }
  return g_steal_pointer(&matrix);
}
