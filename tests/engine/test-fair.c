/* The fair variant: no row is drawn by a fit that saw its label. */
#include "engine/core/random.h"
#include "engine/methods/registry.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/fair/label-walk.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>

#define NEAR_CHANCE 0.12

static void test_noise(gconstpointer method) {
  const char *name = ((const KsMethod *)method)->name;
  g_autoptr(KsProblem) wide = ks_test_blobs((KsBlobs){.rows = 300, .features = 2000, .classes = 3});
  g_autoptr(KsProblem) thin = ks_test_blobs((KsBlobs){.rows = 300, .features = 1, .classes = 3});
  g_autoptr(KsPrepared) digits = ks_test_prepare(
      &(KsDataOptions){.source = (char *)"digits", .sample = 600, .shuffle_labels = TRUE});
  g_assert_cmpfloat_with_epsilon(ks_test_fit_errors(wide, name).training, 2 / 3.0, NEAR_CHANCE);
  g_assert_cmpfloat_with_epsilon(ks_test_fit_errors(thin, name).training, 2 / 3.0, NEAR_CHANCE);
  g_assert_cmpfloat_with_epsilon(ks_test_fit_errors(digits->problem, name).training, 0.9,
                                 NEAR_CHANCE);
}

static void test_numeric_noise(gconstpointer name) {
  g_autoptr(KsProblem) rows = ks_test_blobs((KsBlobs){.rows = 200, .features = 1000, .classes = 1});
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_NUMBER, 200, 0);
  KsRandom random = ks_random_new(0, "targets", 0);
  for (gsize i = 0; i < labels->count; i++)
    labels->numbers[i] = ks_random_normal(&random);
  g_autoptr(KsProblem) problem = ks_problem_new(rows->train, NULL, labels, 0);
  g_assert_cmpfloat(ks_test_fit_errors(problem, name).training, >, 0.85);
}

static void test_noise_fills_the_plane(void) {
  for (guint64 seed = 0; seed < 4; seed++) {
    char *classes[] = {(char *)"1", (char *)"2", (char *)"3", NULL};
    g_autoptr(KsPrepared) digits = ks_test_prepare(&(KsDataOptions){
        .source = (char *)"digits", .classes = classes, .shuffle_labels = TRUE, .seed = seed});
    g_autoptr(KsEmbedding) embedding = ks_test_fit(digits->problem, "kspca");
    g_autoptr(KsDense) scatter = ks_narrow_inner(embedding->coordinates, embedding->coordinates);
    const double *s = scatter->values;
    /* 1 for a round cloud, and 0 for a line. */
    g_assert_cmpfloat(2 * sqrt(s[0] * s[3] - s[1] * s[2]) / (s[0] + s[3]), >, 0.5);
  }
}

static void test_the_paper_memorises(void) {
  g_autoptr(KsProblem) wide = ks_test_blobs((KsBlobs){.rows = 300, .features = 2000, .classes = 3});
  g_assert_cmpfloat(ks_test_published_errors(wide, "spca").training, <, 0.01);
  g_assert_cmpfloat(ks_test_published_errors(wide, "kspca").training, <, 0.01);
}

static void test_held_out_labels_play_no_part(gconstpointer method) {
  const char *name = ((const KsMethod *)method)->name;
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){90, 30, 6, 3, 1, 1});
  g_autoptr(KsLabels) others = ks_labels_select(problem->labels, NULL, 120);
  for (gsize point = 90; point < 120; point++)
    others->classes[point] = (gint32)(point / 2 % 3);
  g_autoptr(KsProblem) relabelled = ks_problem_new(problem->train, problem->test, others, 1);
  g_autoptr(KsEmbedding) first = ks_test_fit(problem, name);
  g_autoptr(KsEmbedding) second = ks_test_fit(relabelled, name);
  g_assert_cmpfloat(ks_test_difference(first->coordinates, second->coordinates), ==, 0);
}

/* P is exp(−rate × length) over the rows of other folds, with each row of it scaled to sum to 1. */
static void test_walk_matches_its_dense_form(void) {
  enum { ROWS = 400, CLASSES = 4 };
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){ROWS, 0, 6, CLASSES, 1, 1});
  g_autoptr(KsContext) context = ks_context_new(NULL);
  gsize bytes;
  g_autoptr(KsWalkSteps) steps = ks_walk_steps_new(context, problem, 2, &bytes);
  g_autoptr(KsDense) basis = ks_dense_new(ROWS, CLASSES);
  for (gsize row = 0; row < ROWS; row++)
    ks_dense_row(basis, row)[row % CLASSES] = 1;
  g_autoptr(KsLabelWalk) walk = ks_label_walk_new(steps->targets, basis);
  g_autoptr(KsDense) reached = ks_label_walk_take(context, walk, steps, 0.4, (KsChosen){0});
  for (gsize row = 0; row < ROWS; row++) {
    double sums[CLASSES] = {0}, total = 0;
    double rate = ks_label_walk_get_rate(steps, row, 0.4) / pow(steps->targets->median, 2);
    for (gsize other = 0; other < ROWS; other++) {
      double weight = exp(-rate * ks_row_squared_distance(ks_problem_row(problem, row),
                                                          ks_problem_row(problem, other)));
      weight *= steps->folds[row] != steps->folds[other];
      sums[other % CLASSES] += weight;
      total += weight;
    }
    for (gsize k = 0; k < CLASSES; k++)
      g_assert_cmpfloat_with_epsilon(ks_dense_row(reached, row)[k], sums[k] / total, 1e-3);
  }
}

static KsDense *find_class_means(const KsEmbedding *embedding) {
  const KsLabels *labels = embedding->problem->labels;
  KsDense *means = ks_dense_new(labels->class_count, 2);
  for (gsize i = 0; i < 2 * labels->count; i++)
    ks_dense_row(means, (gsize)labels->classes[i / 2])[i % 2] += embedding->coordinates->values[i];
  return means;
}

static void test_classes_keep_their_places(void) {
  g_autoptr(KsPrepared) digits = ks_test_prepare_named("digits", 0);
  g_autoptr(KsDense) last = NULL;
  for (int step = 0; step < 20; step++) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *spec = g_strconcat(
        "kspca:bandwidth=", g_ascii_dtostr(number, sizeof number, 0.1 * pow(1.1, step)), NULL);
    g_autoptr(KsEmbedding) embedding = ks_test_fit(digits->problem, spec);
    g_autoptr(KsDense) means = find_class_means(embedding);
    if (last)
      g_assert_cmpfloat(ks_test_difference(means, last), <, 0.2);
    KS_SHARED_SET(last, means);
  }
}

typedef struct {
  const char *data;
  double error;
} Target;

static void test_target(gconstpointer data) {
  const Target *target = data;
  double mean = 0;
  for (guint64 seed = 0; seed < 3; seed++) {
    g_autoptr(KsPrepared) prepared = ks_test_prepare(
        &(KsDataOptions){.source = (char *)target->data, .holdout = 0.2, .seed = seed});
    if (!prepared)
      return;
    mean += ks_test_fit_errors(prepared->problem, "kspca").held_out / 3;
  }
  g_assert_cmpfloat(mean, <=, target->error);
}

static void add_test(const char *group, const char *name, gconstpointer data, GTestDataFunc test) {
  g_autofree char *path = g_strconcat("/fair/", group, "/", name, NULL);
  g_test_add_data_func(path, data, test);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  static const Target targets[] = {
      {"digits", 0.04}, {"usps-2007", 0.15}, {"usps-9298", 0.07}, {"newsgroups-5", 0.11}};
  for (const KsMethod *const *method = ks_methods(); *method; method++) {
    const char *name = (*method)->name;
    add_test("held-out-labels", name, *method, test_held_out_labels_play_no_part);
    if ((*method)->supervised)
      add_test("noise", name, *method, test_noise);
    if ((*method)->supervised && !g_str_equal(name, "lda"))
      add_test("numeric-noise", name, name, test_numeric_noise);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(targets); i++)
    add_test("kspca", targets[i].data, &targets[i], test_target);
  g_test_add_func("/fair/the-paper-memorises", test_the_paper_memorises);
  g_test_add_func("/fair/noise-fills-the-plane", test_noise_fills_the_plane);
  g_test_add_func("/fair/walk", test_walk_matches_its_dense_form);
  g_test_add_func("/fair/steady", test_classes_keep_their_places);
  return g_test_run();
}
