/* Columns that vary only by rounding, such as shares that add up to 1. Scaling would blow that
 * noise up into a full feature. */
#include "datasets/checks/steps.h"

#include <float.h>
#include <math.h>

/* The rounding of a short sum, in units of the last place. */
#define ROUNDING_STEPS 16
#define FLOAT_ROUNDING_STEPS 4

static const KsNoteKind kind = {"rounding",
                                "These vary only by rounding, so they count as constant", "keep",
                                "use as it is", FALSE};

/* A time or a place may vary as little as a float rounds, but not around a number like 1 or 100. */
static gboolean surrounds_round_number(const KsExtent *extent, double size) {
  double unit = pow(10, floor(log10(size)) - 1), round_number = unit * rint(extent->maximum / unit);
  return size < 1e4 && fmax(extent->maximum - round_number, round_number - extent->minimum) <=
                           FLOAT_ROUNDING_STEPS * FLT_EPSILON * size;
}

/* What is left of a sum that should be 0 is a small multiple of a power of two. */
static gboolean is_residue(const KsDataset *dataset, const KsColumn *column) {
  for (gsize row = 0; row < dataset->rows; row++) {
    double steps = ldexp(ks_dataset_get_number(dataset, column, row), 60);
    if (fabs(steps - rint(steps)) > MIN(1e-6 * fabs(steps), 0.01))
      return FALSE;
  }
  return TRUE;
}

void ks_check_rounding(KsDataset *dataset) {
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = ks_check_column(dataset, i);
    const KsExtent *extent = &column->extent;
    double size = fmax(fabs(extent->minimum), fabs(extent->maximum));
    double range = extent->maximum - extent->minimum;
    if (column->role != KS_ROLE_FEATURE || column->kept || !(range > 0) || extent->whole ||
        !(range <= ROUNDING_STEPS * DBL_EPSILON * size || surrounds_round_number(extent, size) ||
          (size < 1e-14 && is_residue(dataset, column))))
      continue;
    column->constant = TRUE;
    ks_check_keep_numbers(dataset, column);
    KsMatrix *matrix = dataset->matrix;
    for (gsize row = 0; column->matrix_column >= 0 && row < dataset->rows; row++)
      matrix->values[row * matrix->columns + column->matrix_column] = (float)extent->minimum;
    g_autofree char *item = ks_list_item_escape(column->name);
    ks_notes_report(dataset->notes, &kind, column->name, item,
                    "“%s” varies only by rounding, so it counts as constant.", column->name);
  }
}
