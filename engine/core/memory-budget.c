#include "engine/core/memory-budget.h"

#include "engine/core/cache.h"
#include "engine/core/fairness.h"
#include "engine/core/memory.h"

#include <math.h>

#define MINIMUM_ROWS 3
/* The fit's coordinates, its warm start, two embeddings, and the tree that scores one. */
#define COORDINATE_COPIES 5
#define SCORING_POINT_BYTES 48
/* The labels of each fold, and the picture that is drawn from their fits. */
#define FAIR_ROW_BYTES 1024
/* A suggested sample leaves the rest for whatever else takes memory meanwhile. */
#define SUGGESTED_SHARE 0.8

gsize ks_spec_count_dims(const KsSpec *spec) {
  return ks_spec_find(spec, "dims") ? (gsize)ks_spec_get(spec, "dims") : 2;
}

static gsize count_fitted_rows(const KsSpec *spec, const KsShape *shape) {
  return shape->rows + (ks_spec_lays_out_held_out(spec) ? shape->held_out : 0);
}

double ks_fit_estimate_bytes(const KsSpec *spec, const KsShape *shape) {
  KsShape fitted = *shape;
  fitted.rows = count_fitted_rows(spec, shape);
  fitted.held_out -= fitted.rows - shape->rows;
  double joined_bytes = fitted.rows > shape->rows ? (double)fitted.rows * shape->row_bytes : 0;
  gsize point_bytes =
      COORDINATE_COPIES * ks_spec_count_dims(spec) * sizeof(double) + SCORING_POINT_BYTES;
  point_bytes += ks_spec_is_fair(spec) ? FAIR_ROW_BYTES : 0;
  return (double)((shape->rows + shape->held_out) * point_bytes) + joined_bytes +
         (spec->method->peak_bytes ? spec->method->peak_bytes(spec, &fitted) : 0);
}

static gsize get_row_limit(const KsSpec *spec) {
  gsize limit = spec->method->row_limit ? spec->method->row_limit(spec) : 0;
  return limit ? limit : G_MAXSIZE;
}

static gboolean check_distances_suffice(const KsSpec *spec, GError **error) {
  const KsMethod *method = spec->method;
  const KsParameter *choice = ks_spec_find_need_of_features(spec);
  if (method->needs_features)
    g_set_error(error, KS_ERROR, KS_ERROR_DATA,
                "%s weighs features, and the data is only distances between rows. KSPCA and KDR "
                "need no more than those.",
                method->title);
  else if (choice)
    g_set_error(error, KS_ERROR, KS_ERROR_DATA,
                "%s with %s=%s needs features, and the data is only distances between rows. Its "
                "default, %s, needs no more than those.",
                method->title, choice->name, choice->choices[(int)ks_spec_get(spec, choice->name)],
                choice->choices[0]);
  else if (method->family == KS_FAMILY_LINEAR && ks_spec_count_dims(spec) > KS_SCALING_AXES)
    g_set_error(
        error, KS_ERROR, KS_ERROR_DATA,
        "From distances, %s gives at most %d axes. Kernel PCA with the linear kernel gives more.",
        method->title, KS_SCALING_AXES);
  else
    return TRUE;
  return FALSE;
}

static gboolean check(const KsSpec *spec, const KsShape *shape, double available, GError **error) {
  const KsMethod *method = spec->method;
  gsize rows = count_fitted_rows(spec, shape);
  const char *noun = rows > shape->rows ? "rows" : "training rows";
  if (shape->only_distances && !check_distances_suffice(spec, error))
    return FALSE;
  if (shape->rows < MINIMUM_ROWS)
    g_set_error(error, KS_ERROR, KS_ERROR_DATA,
                "Too few rows: %s needs at least %d training rows, and has %zu", method->title,
                MINIMUM_ROWS, shape->rows);
  else if (shape->typical_distance == 0)
    g_set_error(error, KS_ERROR, KS_ERROR_DATA,
                "The data has no variance: every training row is the same");
  else if (method->supervised && shape->label_kind == KS_LABELS_NONE)
    g_set_error(error, KS_ERROR, KS_ERROR_DATA,
                "%s is supervised and needs labels: choose a label column", method->title);
  else if (rows > get_row_limit(spec))
    g_set_error(error, KS_ERROR, KS_ERROR_TOO_LARGE,
                "%s is limited to %zu %s with these settings, and there are %zu", method->title,
                get_row_limit(spec), noun, rows);
  else
    return ks_memory_check(ks_fit_estimate_bytes(spec, shape), available, error, "%s on %zu %s",
                           method->title, rows, noun);
  return FALSE;
}

gboolean ks_fit_check(const KsSpec *spec, const KsShape *shape, GError **error) {
  return check(spec, shape, ks_memory_get_available(), error);
}

gboolean ks_fit_reserve_memory(KsContext *context, const KsSpec *spec, const KsShape *shape,
                               gboolean is_preview) {
  double unused = ks_memory_get_available(), cached = (double)ks_cache_get_size(context->cache);
  if (!check(spec, shape, unused + cached, &context->error))
    return FALSE;
  if (!is_preview && ks_fit_estimate_bytes(spec, shape) > unused)
    ks_cache_clear(context->cache);
  return TRUE;
}

/* The next smaller number with two significant digits. */
static gsize step_down(gsize count) {
  gsize unit = 1;
  while ((count - 1) / unit >= 100)
    unit *= 10;
  return (count - 1) / unit * unit;
}

gsize ks_fit_suggest_sample(const KsSpec *spec, const KsShape *shape) {
  double available = SUGGESTED_SHARE * ks_memory_get_available();
  gsize points = shape->rows + shape->held_out;
  for (gsize count = MIN(get_row_limit(spec), points); count >= MINIMUM_ROWS;
       count = step_down(count)) {
    KsShape sample = *shape;
    sample.held_out = count * shape->held_out / points;
    sample.rows = count - sample.held_out;
    /* A sample is a copy. */
    if (count < points && sample.rows >= MINIMUM_ROWS &&
        ks_fit_estimate_bytes(spec, &sample) + (double)count * shape->row_bytes <= available)
      return count;
  }
  return 0;
}
