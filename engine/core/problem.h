/* What methods are run on: prepared rows, split in two.
 *
 * A "point" numbers the training rows first and the held-out rows after them. */
#pragma once

#include "engine/core/labels.h"
#include "engine/core/matrix.h"

/* Enough about the training rows to size a slider or refuse a method. */
typedef struct {
  gsize rows, features;
  gboolean sparse;
  KsLabelKind label_kind;
  double typical_distance; /* Between two rows; 0 only when all rows are the same. */
  double typical_norm;
  gsize held_out;   /* The rows to be placed. */
  double row_bytes; /* What a row takes, on average. */
} KsShape;

typedef struct {
  KsMatrix *train;
  KsMatrix *test;         /* It may have no rows. */
  KsLabels *labels;       /* Of every point; their kind may be KS_LABELS_NONE. */
  KsLabels *train_labels; /* The training rows' part of them. */
  guint32 *copies;        /* For each point, the first that equals it; NULL if no two are equal. */
  gboolean discrete;      /* Equal rows are separate observations; see discrete.c. */
  gboolean testable;      /* FALSE if no held-out row is of a class that has training rows. */
  guint64 seed;
  KsShape shape;
} KsProblem;
KS_DEFINE_SHARED(KsProblem)

/* Adds a reference to each part. `test` and `labels` may be NULL. */
KsProblem *ks_problem_new(const KsMatrix *train, const KsMatrix *test, const KsLabels *labels,
                          guint64 seed);

/* The same rows with other labels. It takes no time over the features. */
KsProblem *ks_problem_relabel(const KsProblem *problem, const KsLabels *labels);

static inline gsize ks_problem_count_points(const KsProblem *problem) {
  return problem->train->rows + problem->test->rows;
}

/* Whether a point is held out, but is a copy of a training row and so tests nothing. */
static inline gboolean ks_problem_is_leaked(const KsProblem *problem, gsize point) {
  return problem->copies && !problem->discrete && point >= problem->train->rows &&
         problem->copies[point] < problem->train->rows;
}

/* A point's prepared features. */
static inline KsRow ks_problem_row(const KsProblem *problem, gsize point) {
  gsize train_rows = problem->train->rows;
  return point < train_rows ? ks_matrix_row(problem->train, point)
                            : ks_matrix_row(problem->test, point - train_rows);
}

/* Whether the problem has equal rows, and its features take so few values that this is no surprise.
 * It reads no label. */
gboolean ks_problem_looks_discrete(const KsProblem *problem);
