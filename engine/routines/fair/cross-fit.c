#include "engine/routines/fair/cross-fit.h"

#include "engine/core/cache.h"
#include "engine/core/fairness.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/procrustes.h"
#include "engine/routines/fair/folds.h"

#include <string.h>

/* Ordered axes of nearly equal strength change places from one fold to the next. */
#define SPARE_AXES 2
/* With this many labelled rows, and this many a feature, half of them give nearly the whole fit. */
#define PLENTY_OF_ROWS 20000
#define PLENTY_A_FEATURE 50

typedef struct {
  const KsProblem *problem;
  const KsFairFolds *folds;
  gsize index, count;
  gboolean leaves_rows_out;
} Request;

/* One fold, and what a fit without it is given. */
typedef struct {
  guint32 *inside, *outside; /* The labelled rows of the fold, and the others. */
  gsize inside_count, outside_count;
  KsLabels *labels;  /* Those of every row, with the fold's hidden. */
  KsProblem *others; /* Or else the other rows alone, with the fold's held out. */
} Part;
KS_DEFINE_SHARED(Part)

static void clear_part(gpointer data) {
  Part *part = data;
  g_free(part->inside);
  g_free(part->outside);
  ks_shared_unref(part->labels);
  ks_shared_unref(part->others);
}

static KsProblem *hold_out(const KsProblem *problem, const Part *part) {
  g_autoptr(KsMatrix) train =
      ks_matrix_select_rows(problem->train, part->outside, part->outside_count);
  g_autoptr(KsMatrix) test =
      ks_matrix_select_rows(problem->train, part->inside, part->inside_count);
  g_autofree guint32 *points = g_new(guint32, train->rows + test->rows);
  memcpy(points, part->outside, train->rows * sizeof *points);
  memcpy(points + train->rows, part->inside, test->rows * sizeof *points);
  g_autoptr(KsLabels) labels = ks_labels_select(problem->labels, points, train->rows + test->rows);
  return ks_problem_new(train, test, labels, problem->seed);
}

static gpointer build_part(KsContext *context, gconstpointer data, gsize *bytes) {
  const Request *request = data;
  const KsProblem *problem = request->problem;
  gsize labelled = request->folds->labelled;
  Part *part = ks_shared_new(sizeof *part, clear_part);
  part->inside = g_new(guint32, labelled);
  part->outside = g_new(guint32, labelled);
  part->labels = ks_labels_select(problem->train_labels, NULL, problem->train->rows);
  for (gsize k = 0; k < labelled; k++) {
    guint32 row = request->folds->order[k];
    if (request->folds->folds[row] % request->count == request->index) {
      part->inside[part->inside_count++] = row;
      ks_labels_hide(part->labels, row);
    } else {
      part->outside[part->outside_count++] = row;
    }
  }
  if (request->leaves_rows_out)
    part->others = hold_out(problem, part);
  *bytes = problem->train->rows * 2 * sizeof(double) +
           (part->others ? ks_matrix_size(problem->train) : 0);
  return part;
}

static Part *get_part(KsContext *context, Request request) {
  static const KsStage stage = {"Setting a fold aside", build_part};
  const KsProblem *problem = request.problem;
  return ks_stage_get(context, &stage, &request, "%u %u %" G_GUINT64_FORMAT " %zu %d",
                      problem->train->id, problem->train_labels->id, problem->seed, request.index,
                      request.leaves_rows_out);
}

/* A start that has the whole fit's arrangement of the labels, and nothing of single rows: each
 * goes to the mean place of its class, or of its tenth of the numbers. */
static KsDense *start_from_labels(const KsFit *fit, const Part *part) {
  KsDense *start = ks_dense_new(part->outside_count, fit->dims);
  const gint32 *classes = fit->labels->classes;
  for (gsize begin = 0, end; begin < start->rows; begin = end) {
    end = classes ? begin + 1 : MIN(begin + start->rows / KS_FAIR_FOLDS + 1, start->rows);
    while (classes && end < start->rows &&
           classes[part->outside[end]] == classes[part->outside[begin]])
      end++;
    g_autoptr(KsDense) places =
        ks_dense_select_rows(fit->coordinates, part->outside + begin, end - begin);
    g_autoptr(KsDense) mean = ks_narrow_means(places);
    for (gsize k = begin; k < end; k++)
      memcpy(ks_dense_row(start, k), mean->values, ks_dense_size(mean));
  }
  return start;
}

static KsSpec describe_part(const KsFit *fit) {
  KsSpec spec = fit->spec;
  ks_spec_set(&spec, "variant", KS_VARIANT_PAPER);
  if (spec.method->ordered_axes && fit->supervised_axes == fit->dims)
    ks_spec_set(&spec, "dims", (double)(fit->dims + SPARE_AXES));
  else
    ks_spec_set(&spec, "dims", (double)fit->supervised_axes);
  return spec;
}

static KsFit *fit_part(const KsFit *fit, const Part *part) {
  KsSpec spec = part->others ? fit->spec : describe_part(fit);
  g_autoptr(KsDense) warm = part->others ? start_from_labels(fit, part) : NULL;
  if (!warm && fit->warm) {
    warm = ks_dense_new(fit->data->rows, (gsize)ks_spec_get(&spec, "dims"));
    g_autoptr(KsDense) known = ks_narrow_columns(fit->coordinates, 0, fit->supervised_axes);
    ks_narrow_set_columns(warm, 0, known);
  }
  ks_spec_set(&spec, "variant", KS_VARIANT_PAPER);
  return ks_fit_run_part(fit, &spec, part->others ? part->others : fit->fitted,
                         part->others ? part->others->train_labels : part->labels, warm);
}

/* The places of the fold's rows, and of the others, on the axes that the labels shaped. */
static gboolean read_places(KsFit *fit, const Part *part, KsDense **inside, KsDense **outside) {
  if (part->others) {
    *outside = ks_dense_copy(fit->coordinates);
    *inside = ks_dense_new(part->inside_count, fit->dims);
    g_autoptr(KsModel) model = fit->spec.method->make_model(fit);
    return model && ks_model_place(fit->context, model, part->others->test, *inside);
  }
  g_autoptr(KsDense) shaped = ks_narrow_columns(fit->coordinates, 0, MAX(fit->supervised_axes, 1));
  *outside = ks_dense_select_rows(shaped, part->outside, part->outside_count);
  *inside = ks_dense_select_rows(shaped, part->inside, part->inside_count);
  return TRUE;
}

static gboolean draw_part(KsFit *fit, const Part *part) {
  g_autoptr(KsFit) without = fit_part(fit, part);
  g_autoptr(KsDense) inside = NULL;
  g_autoptr(KsDense) outside = NULL;
  if (!without || !read_places(without, part, &inside, &outside))
    return FALSE;
  g_autoptr(KsDense) shaped = ks_narrow_columns(fit->coordinates, 0, fit->supervised_axes);
  g_autoptr(KsDense) target = ks_dense_select_rows(shaped, part->outside, part->outside_count);
  g_autoptr(KsDense) places = ks_procrustes_carry(outside, target, inside);
  for (gsize k = 0; k < places->rows; k++)
    memcpy(ks_dense_row(fit->drawn, part->inside[k]), ks_dense_row(places, k),
           places->columns * sizeof(double));
  return TRUE;
}

/* A fit that would learn nothing has nothing to say of the fold, whose rows go to the middle. */
static void centre_part(KsFit *fit, const Part *part) {
  for (gsize k = 0; k < part->inside_count; k++)
    memset(ks_dense_row(fit->drawn, part->inside[k]), 0, fit->supervised_axes * sizeof(double));
  ks_fit_note(fit, "Some rows are drawn in the middle, since the others are too few or too alike "
                   "to say where they belong.");
}

static gboolean can_be_fitted(const Part *part) {
  return ks_labels_vary(part->labels) &&
         (!part->others || (part->outside_count > 2 && part->others->shape.typical_distance > 0));
}

static gboolean cross_fit(KsFit *fit, gboolean leaves_rows_out) {
  if (fit->supervised_axes == 0)
    return TRUE;
  g_autoptr(KsFairFolds) folds = ks_fair_folds_get(fit->context, fit->fitted);
  if (!folds)
    return FALSE;
  gboolean plenty = folds->labelled >= MAX(PLENTY_OF_ROWS, PLENTY_A_FEATURE * fit->data->columns);
  Request request = {fit->fitted, folds, 0, plenty ? 2 : KS_FAIR_FOLDS, leaves_rows_out};
  fit->drawn = ks_dense_copy(fit->coordinates);
  for (; request.index < request.count; request.index++) {
    ks_context_report(fit->context, "Fitting without each fold",
                      (double)request.index / (double)request.count);
    g_autoptr(Part) part = get_part(fit->context, request);
    if (!part)
      return FALSE;
    if (part->inside_count == 0)
      continue;
    if (!can_be_fitted(part))
      centre_part(fit, part);
    else if (!draw_part(fit, part))
      return FALSE;
  }
  return TRUE;
}

gboolean ks_cross_fit_hiding_labels(KsFit *fit) {
  return cross_fit(fit, FALSE);
}

gboolean ks_cross_fit_leaving_rows_out(KsFit *fit) {
  return cross_fit(fit, TRUE);
}
