#include "tests/support/problems.h"

#include "engine/core/fairness.h"
#include "engine/core/random.h"
#include "engine/methods/registry.h"

KsProblem *ks_test_blobs(KsBlobs blobs) {
  g_autoptr(KsMatrix) train = ks_matrix_new(blobs.rows, blobs.features);
  g_autoptr(KsMatrix) test = ks_matrix_new(blobs.held_out, blobs.features);
  g_autoptr(KsLabels) labels =
      ks_labels_new(KS_LABELS_CLASS, blobs.rows + blobs.held_out, blobs.classes);
  KsRandom noise = ks_random_new(blobs.seed, "noise", 0);
  for (gsize i = 0; i < labels->count; i++) {
    labels->classes[i] = (gint32)(i % blobs.classes);
    KsRandom centre = ks_random_new(blobs.seed, "centre", i % blobs.classes);
    float *row = i < blobs.rows ? train->values + i * blobs.features
                                : test->values + (i - blobs.rows) * blobs.features;
    for (gsize k = 0; k < blobs.features; k++)
      row[k] = (float)(blobs.separation * ks_random_normal(&centre) + ks_random_normal(&noise));
  }
  return ks_problem_new(train, test, labels, blobs.seed);
}

KsSpec ks_test_spec(const char *text) {
  g_autoptr(GError) error = NULL;
  KsSpec spec;
  ks_spec_parse(text, &spec, &error);
  g_assert_no_error(error);
  return spec;
}

KsEmbedding *ks_test_fit(const KsProblem *problem, const char *spec) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec parsed = ks_test_spec(spec);
  KsEmbedding *embedding = ks_fit_run(context, problem, &parsed);
  g_assert_no_error(context->error);
  return embedding;
}

KsErrors ks_test_errors(const KsEmbedding *embedding) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsErrors errors;
  g_assert_true(ks_score_errors(context, embedding->problem, embedding->coordinates, &errors));
  return errors;
}

KsErrors ks_test_fit_errors(const KsProblem *problem, const char *spec) {
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, spec);
  KsErrors errors = ks_test_errors(embedding);
  g_test_message("%s: error %.4f, held out %.4f", spec, errors.training, errors.held_out);
  return errors;
}

KsSpec ks_test_published_spec(const char *text) {
  KsSpec spec = ks_test_spec(text);
  ks_spec_set_published(&spec, TRUE);
  return spec;
}

KsEmbedding *ks_test_fit_published(const KsProblem *problem, const char *spec) {
  KsSpec parsed = ks_test_published_spec(spec);
  g_autofree char *text = ks_spec_to_string(&parsed);
  return ks_test_fit(problem, text);
}

KsErrors ks_test_published_errors(const KsProblem *problem, const char *spec) {
  g_autoptr(KsEmbedding) embedding = ks_test_fit_published(problem, spec);
  return ks_test_errors(embedding);
}
