/* Whole fits past the limits at which methods change their form. */
#include "engine/scores/neighbour-error.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"

#include <math.h>

static void assert_parts_classes(KsBlobs blobs, const char *method, double most_error) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  KsSpec spec = ks_test_spec(method);
  g_autoptr(KsEmbedding) embedding = ks_fit_run(context, problem, &spec);
  g_assert_no_error(context->error);
  KsErrors errors;
  g_assert_true(ks_score_errors(context, problem, embedding->coordinates, &errors));
  g_assert_cmpfloat(fmax(errors.training, errors.held_out), <=, most_error);
}

static void test_past_dense_limit(void) {
  assert_parts_classes((KsBlobs){5200, 200, 20, 5, 3, 1}, "ukdr:map=rsf", 0.01);
  assert_parts_classes((KsBlobs){5200, 200, 20, 5, 3, 1}, "kdr:variant=paper", 0.01);
}

/* Guessing would miss 99.9%. */
static void test_thousand_classes(void) {
  assert_parts_classes((KsBlobs){5000, 500, 10, 1000, 30, 1}, "spca", 0.7);
  assert_parts_classes((KsBlobs){5000, 500, 10, 1000, 30, 1}, "kspca", 0.7);
}

/* Large clusters swell late in the fit, and must not run into each other. */
static void test_clusters_stay_apart(void) {
  assert_parts_classes((KsBlobs){100001, 0, 50, 20, 8, 1}, "ukdr", 0.003);
  assert_parts_classes((KsBlobs){100001, 0, 50, 20, 8, 1}, "tsne", 0.003);
  assert_parts_classes((KsBlobs){30000, 0, 50, 20, 8, 1}, "umap", 0.003);
}

/* A neighbour error misses a class that is torn into pieces, but the distance to its mean does not.
 */
static void test_classes_stay_whole(void) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named("fashion-mnist", 0);
  if (!prepared)
    return;
  g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, "tsne");
  const KsDense *places = embedding->coordinates;
  const gint32 *classes = prepared->problem->labels->classes;
  double means[10][2] = {0}, within = 0, total = 0;
  for (gsize k = 0; k < 2 * places->rows; k++)
    means[classes[k / 2]][k % 2] += places->values[k] / 7000;
  for (gsize k = 0; k < 2 * places->rows; k++) {
    within += pow(places->values[k] - means[classes[k / 2]][k % 2], 2);
    total += pow(places->values[k], 2);
  }
  g_test_message("%.3f of the variance is within classes", within / total);
  g_assert_cmpfloat(within / total, <, 0.2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/large-fits/past-dense-limit", test_past_dense_limit);
  g_test_add_func("/large-fits/thousand-classes", test_thousand_classes);
  g_test_add_func("/large-fits/clusters-stay-apart", test_clusters_stay_apart);
  g_test_add_func("/large-fits/classes-stay-whole", test_classes_stay_whole);
  return g_test_run();
}
