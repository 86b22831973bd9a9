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
  gsize held_out;          /* The rows to be placed. */
  double row_bytes;        /* What a row takes, on average. */
  gboolean only_distances; /* The rows are known by their distances, and have no features. */
} KsShape;

/* The axes of classical scaling that stand in for the features of such rows. */
#define KS_SCALING_AXES 50

typedef struct KsProblem {
  KsMatrix *train;
  KsMatrix *test;         /* It may have no rows. */
  KsLabels *labels;       /* Of every point; their kind may be KS_LABELS_NONE. */
  KsLabels *train_labels; /* The training rows' part of them. */
  guint32 *copies;        /* For each point, the first that equals it; NULL if no two are equal. */
  gboolean discrete;      /* Equal rows are separate observations; see discrete.c. */
  gboolean testable;      /* FALSE if no held-out row is of a class that has training rows. */
  guint64 seed;
  KsShape shape;
  /* Where the features are principal axes: the same points before that, for the linear methods. */
  struct KsProblem *unreduced;
} KsProblem;
KS_DEFINE_SHARED(KsProblem)

/* Adds a reference to each part. `test` and `labels` may be NULL. */
KsProblem *ks_problem_new(const KsMatrix *train, const KsMatrix *test, const KsLabels *labels,
                          guint64 seed);

/* The same rows with other labels. It takes no time over the features. */
KsProblem *ks_problem_relabel(const KsProblem *problem, const KsLabels *labels);

/* The listed training rows: the first `training` stay so, and the rest are held out. */
KsProblem *ks_problem_select(const KsProblem *problem, const guint32 *rows, gsize training,
                             gsize count);

/* The problem whose features are the data's own. */
static inline const KsProblem *ks_problem_get_unreduced(const KsProblem *problem) {
  return problem->unreduced ? problem->unreduced : problem;
}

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

double ks_problem_squared_distance(const KsProblem *problem, gsize a, gsize b);

/* Whether the problem has equal rows, and its features take so few values that this is no surprise.
 * It reads no label. */
gboolean ks_problem_looks_discrete(const KsProblem *problem);
