#include "datasets/checks/image.h"

#include "datasets/checks/steps.h"
#include "datasets/table/build.h"
#include "datasets/table/reporting.h"

#include <math.h>

#define SMALLEST_SIDE 8
#define LARGEST_SIDE 512
#define FEWEST_ROWS 8
#define SAMPLED_CELLS 4000000
/* Neighbours differ by at most this share of what pixels half a line apart do. */
#define NEIGHBOUR_DIFFERENCE 0.8
/* A pixel this near the low end of the range is blank. */
#define BLANK 0.05F

static const KsNoteKind guessed = {"image", NULL, "image", "treat them as measurements", FALSE};
static const KsNoteKind unsized = {"image", NULL, "image", "give them a size", FALSE};

gsize ks_import_count_pixels(const KsImport *import) {
  gsize width = 0, height = 0;
  return import->image && ks_image_size_parse(import->image, &width, &height) ? width * height : 0;
}

/* Whether a third of the columns span a quarter of the whole range. Margins may be blank. */
static gboolean shares_one_range(const KsMatrix *sample) {
  g_autofree float *spans = g_new(float, sample->columns);
  float lowest = INFINITY, highest = -INFINITY;
  for (gsize k = 0; k < sample->columns; k++) {
    float low = INFINITY, high = -INFINITY;
    for (gsize i = 0; i < sample->rows; i++) {
      low = fminf(low, sample->values[i * sample->columns + k]);
      high = fmaxf(high, sample->values[i * sample->columns + k]);
    }
    spans[k] = high - low;
    lowest = fminf(lowest, low);
    highest = fmaxf(highest, high);
  }
  gsize wide = 0;
  for (gsize k = 0; k < sample->columns; k++)
    wide += spans[k] * 4 > highest - lowest;
  return wide * 3 >= sample->columns;
}

/* The mean variance of the difference between features `lag` apart. */
static double measure_difference(const KsMatrix *sample, gsize lag) {
  double total = 0;
  for (gsize k = 0; k + lag < sample->columns; k++) {
    double sum = 0, squares = 0, count = 0;
    for (gsize i = 0; i < sample->rows; i++) {
      const float *row = ks_matrix_row(sample, i).values;
      double difference = (double)row[k] - row[k + lag];
      if (isnan(difference))
        continue;
      sum += difference;
      squares += difference * difference;
      count++;
    }
    total += count > 0 ? (squares - sum * sum / count) / count : 0;
  }
  return total / (double)(sample->columns - lag);
}

gsize ks_dataset_guess_image_side(const KsDataset *dataset) {
  gsize features = ks_dataset_count_features(dataset), side = lround(sqrt((double)features));
  if (side * side != features || side < SMALLEST_SIDE || side > LARGEST_SIDE ||
      dataset->rows < FEWEST_ROWS || dataset->is_assay)
    return 0;
  g_autoptr(KsMatrix) sample = ks_check_sample_features(dataset, SAMPLED_CELLS);
  /* A spectrum is smooth too, but only an image grows alike again a whole line further on. */
  double limit = NEIGHBOUR_DIFFERENCE * measure_difference(sample, side / 2);
  gboolean is_image = shares_one_range(sample) && measure_difference(sample, 1) < limit &&
                      measure_difference(sample, side) < limit;
  return is_image ? side : 0;
}

static void measure_range(const KsMatrix *matrix, KsImageShape *image) {
  float low = ks_matrix_is_sparse(matrix) ? 0 : INFINITY, high = -low;
  for (gsize i = 0; i < matrix->rows; i++) {
    KsRow row = ks_matrix_row(matrix, i);
    for (gsize k = 0; k < row.count; k++) {
      low = row.values[k] < low ? row.values[k] : low;
      high = row.values[k] > high ? row.values[k] : high;
    }
  }
  image->low = low <= high ? low : 0;
  image->high = low < high ? high : image->low + 1;
}

/* A drawing leaves most of its border blank, and a photograph does not. */
static gboolean has_blank_border(const KsDataset *dataset) {
  const KsImageShape *image = &dataset->image;
  g_autoptr(KsMatrix) sample = ks_check_sample_features(dataset, SAMPLED_CELLS);
  gsize line = image->column_major ? image->height : image->width, border = 0, blank = 0;
  g_assert(line > 0);
  for (gsize k = 0; k < sample->columns; k++) {
    if (k >= line && k + line < sample->columns && k % line != 0 && k % line != line - 1)
      continue;
    for (gsize i = 0; i < sample->rows; i++, border++)
      blank +=
          ks_matrix_row(sample, i).values[k] - image->low <= BLANK * (image->high - image->low);
  }
  return blank * 2 >= border;
}

static gboolean settle_size(KsDataset *dataset, const char *size, GError **error) {
  KsImageShape *image = &dataset->image;
  if (!size) {
    if (image->width > 0 || dataset->words)
      return TRUE;
    image->width = image->height = ks_dataset_guess_image_side(dataset);
    if (image->width > 0)
      ks_notes_report(dataset->notes, &guessed, NULL, "none",
                      "Each row looks like an image of %zu × %zu.", image->width, image->height);
    return TRUE;
  }
  if (!ks_image_size_parse(size, &image->width, &image->height))
    return ks_data_fail(error, KS_ERROR_USAGE, "“%s” is not an image size", size);
  gsize pixels = image->width * image->height, features = ks_dataset_count_features(dataset);
  if (pixels > 0 && dataset->words)
    return ks_data_fail(error, KS_ERROR_USAGE,
                        "%s holds documents, so an image size (--image) does not apply",
                        dataset->name);
  return pixels == 0 || pixels == features ||
         ks_data_fail(error, KS_ERROR_USAGE,
                      "An image of %zu × %zu has %zu pixels, but %s has %zu numeric features",
                      image->width, image->height, pixels, dataset->name, features);
}

gboolean ks_dataset_settle_image(KsDataset *dataset, const KsImport *import, GError **error) {
  KsImageShape *image = &dataset->image;
  if (dataset->words || image->width * image->height != ks_dataset_count_features(dataset))
    image->width = image->height = 0; /* The choice of features has undone the reader's shape. */
  if (!settle_size(dataset, import->image, error))
    return FALSE;
  if (image->width == 0) {
    if (!import->image && (import->image_order || import->image_invert))
      ks_notes_report(dataset->notes, &unsized, NULL, NULL, "The rows are not shown as images.");
    return TRUE;
  }
  ks_dataset_pack_features(dataset);
  dataset->default_scale = KS_SCALE_NONE;
  if (import->image_order)
    image->column_major = import->image_order == KS_ORDER_COLUMNS;
  if (image->low >= image->high) {
    measure_range(dataset->matrix, image);
    image->ink_is_high = has_blank_border(dataset);
  }
  if (import->image_invert)
    image->ink_is_high = !image->ink_is_high;
  return TRUE;
}
