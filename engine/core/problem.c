#include "engine/core/problem.h"

#include "engine/core/copies.h"
#include "engine/core/random.h"

#include <math.h>

#define SAMPLED_PAIRS 256

static void clear_problem(gpointer data) {
  KsProblem *problem = data;
  ks_shared_unref(problem->train);
  ks_shared_unref(problem->test);
  ks_shared_unref(problem->labels);
  ks_shared_unref(problem->train_labels);
  g_free(problem->copies);
  ks_shared_unref(problem->unreduced);
}

static KsShape measure_shape(const KsMatrix *train, KsLabelKind label_kind) {
  KsShape shape = {.rows = train->rows,
                   .features = train->columns,
                   .sparse = ks_matrix_is_sparse(train),
                   .label_kind = label_kind,
                   .only_distances = train->distances != NULL};
  if (train->rows == 0)
    return shape;
  shape.row_bytes = (double)ks_matrix_size(train) / (double)train->rows;
  KsRandom random = ks_random_new(0, "shape", 0);
  for (int pair = 0; pair < SAMPLED_PAIRS; pair++) {
    gsize a = ks_random_below(&random, train->rows);
    gsize b = ks_random_below(&random, train->rows);
    shape.typical_distance += sqrt(ks_matrix_squared_distance(train, a, train, b)) / SAMPLED_PAIRS;
    shape.typical_norm += sqrt(ks_row_squared_norm(ks_matrix_row(train, a))) / SAMPLED_PAIRS;
  }
  /* The sample can miss the few rows that differ. */
  for (gsize i = 1; i < train->rows && shape.typical_distance == 0; i++)
    shape.typical_distance = sqrt(ks_matrix_squared_distance(train, 0, train, i));
  return shape;
}

static gboolean shares_a_class(const KsLabels *labels, gsize train_rows) {
  g_autofree guint8 *trained = g_new0(guint8, labels->class_count + 1);
  for (gsize point = 0; point < labels->count; point++) {
    if (!ks_labels_has(labels, point))
      continue;
    if (point < train_rows)
      trained[labels->classes[point]] = TRUE;
    else if (trained[labels->classes[point]])
      return TRUE;
  }
  return FALSE;
}

static void set_labels(KsProblem *problem, const KsLabels *labels) {
  g_assert(labels->count == ks_problem_count_points(problem));
  problem->labels = ks_shared_ref(labels);
  problem->train_labels = ks_labels_select(labels, NULL, problem->train->rows);
  problem->testable = !labels->classes || shares_a_class(labels, problem->train->rows);
}

KsProblem *ks_problem_new(const KsMatrix *train, const KsMatrix *test, const KsLabels *labels,
                          guint64 seed) {
  KsProblem *problem = ks_shared_new(sizeof *problem, clear_problem);
  problem->train = ks_shared_ref(train);
  problem->test = test ? ks_shared_ref(test) : ks_matrix_select_rows(train, NULL, 0);
  g_assert(problem->test->columns == train->columns);
  g_autoptr(KsLabels) none =
      labels ? NULL : ks_labels_new(KS_LABELS_NONE, ks_problem_count_points(problem), 0);
  set_labels(problem, labels ? labels : none);
  problem->copies = ks_copies_find(train, problem->test);
  problem->discrete = ks_problem_looks_discrete(problem);

  problem->seed = seed;
  problem->shape = measure_shape(train, problem->labels->kind);
  problem->shape.held_out = problem->test->rows;
  return problem;
}

static KsProblem *relabel(const KsProblem *problem, const KsLabels *labels) {
  KsProblem *copy = ks_shared_new(sizeof *copy, clear_problem);
  *copy = *problem;
  copy->train = ks_shared_ref(problem->train);
  copy->test = ks_shared_ref(problem->test);
  copy->copies = g_memdup2(problem->copies, labels->count * sizeof *copy->copies);
  set_labels(copy, labels);
  copy->shape.label_kind = labels->kind;
  return copy;
}

KsProblem *ks_problem_relabel(const KsProblem *problem, const KsLabels *labels) {
  KsProblem *copy = relabel(problem, labels);
  copy->unreduced = problem->unreduced ? relabel(problem->unreduced, labels) : NULL;
  return copy;
}

static KsProblem *select_rows(const KsProblem *problem, const guint32 *rows, gsize training,
                              const KsLabels *labels) {
  g_autoptr(KsMatrix) train = ks_matrix_select_rows(problem->train, rows, training);
  g_autoptr(KsMatrix) test =
      ks_matrix_select_rows(problem->train, rows + training, labels->count - training);
  return ks_problem_new(train, test, labels, problem->seed);
}

KsProblem *ks_problem_select(const KsProblem *problem, const guint32 *rows, gsize training,
                             gsize count) {
  g_autoptr(KsLabels) labels = ks_labels_select(problem->train_labels, rows, count);
  KsProblem *part = select_rows(problem, rows, training, labels);
  part->unreduced =
      problem->unreduced ? select_rows(problem->unreduced, rows, training, labels) : NULL;
  return part;
}

double ks_problem_squared_distance(const KsProblem *problem, gsize a, gsize b) {
  gsize rows = problem->train->rows;
  return ks_matrix_squared_distance(
      a < rows ? problem->train : problem->test, a < rows ? a : a - rows,
      b < rows ? problem->train : problem->test, b < rows ? b : b - rows);
}
