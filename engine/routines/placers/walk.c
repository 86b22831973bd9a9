#include "engine/routines/placers/walk.h"

#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"

#include <math.h>

static void add_indices(KsModel *model, const char *name, const guint32 *indices, gsize count) {
  g_autoptr(KsDense) dense = ks_dense_new(count, 1);
  for (gsize i = 0; i < count; i++)
    dense->values[i] = indices[i];
  ks_model_add_dense(model, name, dense);
}

KsModel *ks_walk_model_new(const KsWalker *walker, const KsWalkAxes *axes, gsize dims) {
  const KsWalkTargets *targets = walker->steps->targets;
  KsModel *model = ks_model_new(&ks_placer_walk, targets->problem->train->columns, dims);
  model->unpacked = ks_shared_ref(walker);
  ks_model_add_matrix(model, KS_MODEL_ROWS, targets->problem->train);
  ks_model_add_dense(model, "basis", walker->basis);
  ks_model_add_number(model, "has_classes", walker->has_classes);
  add_indices(model, "labelled", targets->folds->order, targets->folds->labelled);
  add_indices(model, "near", targets->near, targets->near_rows->rows);
  add_indices(model, "far", targets->far, targets->far_rows->rows);
  ks_model_add_number(model, "count", (double)targets->near_count);
  ks_model_add_number(model, "perplexity", targets->perplexity);
  ks_model_add_number(model, "median", targets->median);
  ks_model_add_number(model, "power", targets->power);
  ks_model_add_number(model, "typical_width", walker->steps->typical_width);
  ks_model_add_number(model, "bandwidth", axes->bandwidth);
  ks_model_add_dense(model, "centre", axes->centre);
  ks_model_add_dense(model, "weights", axes->map);
  return model;
}

void ks_walk_model_add_filling(KsModel *model, const KsDense *centre, const KsDense *weights) {
  ks_model_add_dense(model, "filling_centre", centre);
  ks_model_add_dense(model, "filling_weights", weights);
}

/* A list of training rows. It is freed with g_free(). */
static KsChosen read_indices(const KsModel *model, const char *name, gsize rows, GError **error) {
  const KsDense *dense = ks_model_expect_dense(model, name, KS_ANY_SIZE, 1, error);
  g_autofree guint32 *indices = dense ? g_new(guint32, dense->rows) : NULL;
  for (gsize i = 0; dense && i < dense->rows; i++) {
    if (dense->rows > rows || !(dense->values[i] >= 0 && dense->values[i] < (double)rows)) {
      ks_model_refuse_array(name, error);
      return (KsChosen){0};
    }
    indices[i] = (guint32)dense->values[i];
  }
  return (KsChosen){g_steal_pointer(&indices), dense ? dense->rows : 0};
}

/* The labelled rows must come class by class, in the order of the basis's columns. */
static KsLabels *read_classes(const KsDense *basis, KsChosen labelled) {
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, basis->rows, basis->columns);
  for (gsize row = 0; row < basis->rows; row++)
    ks_labels_hide(labels, row);
  for (gsize k = 0, column = 0; k < labelled.count; k++) {
    const double *marks = ks_dense_row(basis, labelled.rows[k]);
    column += k > 0 && marks[column] == 0;
    if (column == basis->columns || marks[column] == 0 || ks_labels_has(labels, labelled.rows[k]))
      return NULL;
    labels->classes[labelled.rows[k]] = (gint32)column;
  }
  return g_steal_pointer(&labels);
}

static KsWalker *new_walker(const KsModel *model, const KsChosen lists[3], GError **error) {
  const KsDense *basis = ks_model_get_dense(model, "basis");
  g_autoptr(KsLabels) labels = ks_model_get_number(model, "has_classes") != 0
                                   ? read_classes(basis, lists[0])
                                   : ks_labels_new(KS_LABELS_NUMBER, basis->rows, 0);
  if (!labels || ks_model_get_number(model, "count") > (double)lists[1].count) {
    ks_model_refuse_array(labels ? "count" : "basis", error);
    return NULL;
  }
  g_autoptr(KsProblem) problem =
      ks_problem_new(ks_model_get_matrix(model, KS_MODEL_ROWS), NULL, labels, 0);
  KsWalkTargets numbers = {.near_count = (gsize)ks_model_get_number(model, "count"),
                           .perplexity = ks_model_get_number(model, "perplexity"),
                           .median = ks_model_get_number(model, "median"),
                           .power = (int)ks_model_get_number(model, "power")};
  g_autoptr(KsWalkSteps) steps =
      ks_walk_steps_restore(problem, &numbers, lists[0], lists[1], lists[2]);
  steps->typical_width = ks_model_get_number(model, "typical_width");
  return ks_walker_new(steps, basis);
}

static gboolean unpack(KsModel *model, gsize rows, GError **error) {
  static const char *const names[] = {"labelled", "near", "far"};
  KsChosen lists[G_N_ELEMENTS(names)] = {0};
  gboolean valid = TRUE;
  for (gsize i = 0; valid && i < G_N_ELEMENTS(names); i++)
    valid = (lists[i] = read_indices(model, names[i], rows, error)).rows != NULL;
  model->unpacked = valid ? new_walker(model, lists, error) : NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    g_free((gpointer)lists[i].rows);
  return model->unpacked != NULL;
}

static gboolean check_axes(const KsModel *model, gsize width, GError **error) {
  const KsDense *weights = ks_model_expect_dense(model, "weights", width, KS_ANY_SIZE, error);
  const KsDense *filling = ks_model_get_dense(model, "filling_weights");
  if (!weights || !ks_model_expect_dense(model, "centre", 1, width, error))
    return FALSE;
  if (weights->columns + (filling ? filling->columns : 0) > model->dims)
    return ks_model_refuse_array("weights", error);
  return !filling ||
         (ks_model_expect_dense(model, "filling_weights", model->features, KS_ANY_SIZE, error) &&
          ks_model_expect_dense(model, "filling_centre", 1, model->features, error));
}

static gboolean check(KsModel *model, GError **error) {
  const KsMatrix *rows = ks_model_expect_rows(model, KS_MODEL_ROWS, error);
  const KsDense *basis =
      rows ? ks_model_expect_dense(model, "basis", rows->rows, KS_ANY_SIZE, error) : NULL;
  return basis && check_axes(model, basis->columns, error) &&
         ks_model_expect_number(model, "has_classes", 0, 1, error) &&
         ks_model_expect_number(model, "count", 1, KS_MOST_NEAR_STEPS, error) &&
         ks_model_expect_number(model, "perplexity", 1, KS_MOST_NEAR_STEPS, error) &&
         ks_model_expect_number(model, "median", G_MINDOUBLE, G_MAXDOUBLE, error) &&
         ks_model_expect_number(model, "power", 1, 2, error) &&
         ks_model_expect_number(model, "typical_width", G_MINDOUBLE, G_MAXDOUBLE, error) &&
         ks_model_expect_number(model, "bandwidth", G_MINDOUBLE, G_MAXDOUBLE, error) &&
         unpack(model, rows->rows, error);
}

static gboolean place(KsContext *context, const KsModel *model, const KsMatrix *rows,
                      KsDense *out) {
  const KsWalker *walker = model->unpacked;
  KsWalkAxes axes = {ks_model_get_number(model, "bandwidth"),
                     (KsDense *)ks_model_get_dense(model, "centre"),
                     (KsDense *)ks_model_get_dense(model, "weights")};
  g_autoptr(KsWalkSteps) steps = ks_walk_steps_extend(context, walker->steps, rows);
  g_autoptr(KsDense) places = steps ? ks_walk_axes_project(context, walker, &axes, steps) : NULL;
  if (!places)
    return FALSE;
  ks_narrow_set_columns(out, 0, places);
  const KsDense *filling = ks_model_get_dense(model, "filling_weights");
  g_autoptr(KsDense) filled =
      filling ? ks_multiply(context, rows, ks_model_get_dense(model, "filling_centre"), filling)
              : NULL;
  if (filled)
    ks_narrow_set_columns(out, places->columns, filled);
  return filled || !filling;
}

const KsPlacer ks_placer_walk = {"walk", check, place};
