#include "engine/routines/algebra/narrow.h"
#include "engine/scores/neighbour-error.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>

static const char *const maps[] = {"ukdr", "ukdr:map=rsf", "ukdr:map=linear"};

/* The share of same-class pairs more than a tenth of the spread apart: 0 if each class is a dot. */
static double measure_cluster_size(const KsEmbedding *embedding) {
  const KsDense *layout = embedding->coordinates;
  const gint32 *classes = embedding->problem->labels->classes;
  gsize pairs = 0, apart = 0;
  for (gsize i = 0; i < layout->rows; i++)
    for (gsize j = 0; j < i; j++) {
      const double *a = ks_dense_row(layout, i), *b = ks_dense_row(layout, j);
      pairs += classes[i] == classes[j];
      apart += classes[i] == classes[j] && hypot(a[0] - b[0], a[1] - b[1]) > 0.2;
    }
  return (double)apart / (double)pairs;
}

typedef struct {
  const char *data;
  double holdout, error;
} Target;

static void test_target(gconstpointer data) {
  const Target *target = data;
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named(target->data, target->holdout);
  for (gsize map = 0; prepared && map < 2; map++) {
    g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, maps[map]);
    KsErrors errors = ks_test_errors(embedding);
    double error = target->holdout > 0 ? errors.held_out : errors.training;
    g_test_message("%s: error %.4f, shape %.2f", maps[map], error, measure_cluster_size(embedding));
    g_assert_cmpfloat(error, <=, target->error);
    g_assert_cmpfloat(measure_cluster_size(embedding), >, 0.6);
  }
}

static KsFit *start(KsContext *context, const KsProblem *problem, const char *text,
                    const KsEmbedding *previous) {
  KsSpec spec = ks_test_spec(text);
  KsFit *fit = ks_fit_start(context, problem, &spec, previous);
  g_assert_no_error(context->error);
  return fit;
}

static void test_papers_sparsities(void) {
  static const struct {
    const char *spec;
    double sparsity;
  } cases[] = {{"ukdr:map=rsf,bias=0", 0.5},
               {"ukdr:map=rsf,bias=5", 0.75},
               {"ukdr:map=rsf,bias=7", 0.82},
               {"ukdr:map=rsf,bias=10", 0.9},
               {"ukdr:map=rsf,sparsity=0.82", 0.82}};
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named("usps-500", 0);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  for (gsize i = 0; prepared && i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(KsFit) fit = start(context, prepared->problem, cases[i].spec, NULL);
    /* Only a fit that is given the bias reports the share of zeros that it counted. */
    g_autofree char *by_bias =
        g_strdup_printf("ukdr:map=rsf,bias=%.17g", ks_spec_get(&fit->used, "bias"));
    g_autoptr(KsFit) counted = start(context, prepared->problem, by_bias, NULL);
    double sparsity = ks_spec_get(&counted->used, "sparsity");
    g_test_message("%s: %.3f", cases[i].spec, sparsity);
    g_assert_cmpfloat_with_epsilon(sparsity, cases[i].sparsity,
                                   ks_spec_is_given(&fit->spec, "bias") ? 0.03 : 0.005);
  }
}

static void test_every_combination_separates_blobs(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){90, 30, 10, 3, 3, 1});
  for (guint trial = 0; trial < 3 * 16; trial++) {
    g_autofree char *spec = g_strdup_printf(
        "%s%cinput-kernel=%s,output-kernel=%s,whiten=%s,metric=%s", maps[trial / 16],
        trial < 16 ? ':' : ',', trial & 1 ? "walk" : "gaussian", trial & 2 ? "cauchy" : "gaussian",
        trial & 4 ? "yes" : "no", trial & 8 ? "euclidean" : "cosine");
    g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, spec);
    KsErrors errors = ks_test_errors(embedding);
    if (errors.training > 0.05 || errors.held_out > 0.1)
      g_test_fail_printf("%s: errors of %g and %g", spec, errors.training, errors.held_out);
  }
}

static void test_conditional_objective(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){90, 30, 10, 3, 3, 1});
  g_autoptr(KsEmbedding) hsic = ks_test_fit(problem, "ukdr");
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "ukdr:objective=conditional");
  g_assert_cmpfloat(ks_test_errors(embedding).training, <, 0.05);
  g_assert_cmpfloat(ks_test_errors(embedding).held_out, <, 0.1);
  g_assert_cmpfloat(ks_test_difference(embedding->coordinates, hsic->coordinates), >, 0.01);
  KsShape large = {.rows = 1001, .features = 10, .typical_distance = 1};
  g_assert_false(ks_fit_check(&embedding->spec, &large, NULL));
}

static void test_repeatable_and_places_training_rows(void) {
  g_autoptr(KsProblem) blobs = ks_test_blobs((KsBlobs){300, 0, 10, 4, 1, 2});
  g_autoptr(KsMatrix) copies = ks_matrix_select_rows(blobs->train, (guint32[]){0, 1, 2}, 3);
  g_autoptr(KsProblem) problem = ks_problem_new(blobs->train, copies, NULL, 7);
  for (gsize map = 0; map < G_N_ELEMENTS(maps); map++) {
    g_autoptr(KsEmbedding) first = ks_test_fit(problem, maps[map]);
    /* Snapshots on the way must change nothing. */
    g_autoptr(KsContext) context = ks_context_new(NULL);
    g_autoptr(KsFit) fit = start(context, problem, maps[map], NULL);
    while (!fit->finished) {
      ks_shared_unref(ks_fit_take_embedding(fit));
      g_assert_true(ks_fit_step(fit));
    }
    const double *values = first->coordinates->values;
    g_autoptr(KsEmbedding) last = ks_fit_take_embedding(fit);
    gsize size = ks_dense_size(last->coordinates);
    g_assert_cmpmem(values, size, last->coordinates->values, size);
    for (gsize k = 0; k < 6; k++)
      g_assert_cmpfloat_with_epsilon(values[600 + k], values[k], 1e-9);
  }
}

static double preview_change(const KsEmbedding *previous, const char *spec) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsFit) fit = start(context, previous->problem, spec, previous);
  while (!fit->finished)
    g_assert_true(ks_fit_step(fit));
  g_assert_cmpuint(fit->steps, <, previous->steps / 2);
  return ks_test_difference(fit->coordinates, previous->coordinates);
}

static void test_preview_follows_sparsity(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){300, 0, 20, 4, 1, 3});
  g_autoptr(KsEmbedding) previous = ks_test_fit(problem, "ukdr:map=rsf");
  double same = preview_change(previous, "ukdr:map=rsf");
  double sparser = preview_change(previous, "ukdr:map=rsf,sparsity=0.9999");
  g_assert_cmpfloat(same, <, 0.1);
  g_assert_cmpfloat(sparser, >, 3 * same);
}

static void assert_embeds(const KsProblem *problem, const KsSpec *spec) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsEmbedding) embedding = ks_fit_run(context, problem, spec);
  g_autofree char *text = ks_spec_to_string(spec);
  if (!embedding)
    g_test_fail_printf("%s: %s", text, context->error->message);
  else if (ks_narrow_column_square(embedding->coordinates, 0) < 1e-6)
    g_test_fail_printf("%s gave a dot for %zu rows", text, problem->train->rows);
}

static void assert_slider_ends_embed(const KsProblem *problem, const char *text) {
  const KsSpec base = ks_test_spec(text);
  assert_embeds(problem, &base);
  for (const KsParameter *const *parameter = base.method->parameters; *parameter; parameter++) {
    if (!ks_spec_applies(&base, *parameter) || (*parameter)->choices)
      continue;
    KsRange slider = ks_parameter_get_slider(*parameter, &problem->shape);
    for (int end = 0; end < 2; end++) {
      KsSpec spec = base;
      ks_spec_set(&spec, (*parameter)->name, end ? slider.maximum : slider.minimum);
      assert_embeds(problem, &spec);
    }
  }
}

typedef enum { TINY, NARROW, WIDE, APART, DUPLICATES, OFFSET, SMALL, SPARSE, KINDS } Awkward;

static KsProblem *make_awkward(Awkward kind) {
  gsize rows = kind == TINY ? 3 : 30 + (gsize)kind;
  gsize features = kind == WIDE ? 100 : kind == NARROW ? 1 : 6;
  g_autoptr(KsProblem) blobs =
      ks_test_blobs((KsBlobs){rows, 0, features, 3, kind == APART ? 1e5 : 2, 5});
  float *values = blobs->train->values;
  for (gsize k = 0; k < rows * features; k++)
    values[k] = kind == DUPLICATES ? values[k % (2 * features)]
                : kind == OFFSET   ? values[k] + 1e6F
                : kind == SMALL    ? values[k] * 1e-12F
                : kind == SPARSE   ? values[k] * (float)(values[k] > 2)
                                   : values[k];
  g_autoptr(KsMatrix) train =
      kind == SPARSE ? ks_test_sparse_copy(blobs->train) : ks_shared_ref(blobs->train);
  g_autoptr(KsMatrix) test = ks_matrix_select_rows(train, (guint32[]){1}, 1);
  return ks_problem_new(train, test, NULL, 0);
}

static void test_awkward_data(void) {
  for (Awkward kind = TINY; kind < KINDS; kind++) {
    g_autoptr(KsProblem) problem = make_awkward(kind);
    for (gsize map = 0; map < G_N_ELEMENTS(maps); map++)
      assert_slider_ends_embed(problem, maps[map]);
    assert_slider_ends_embed(problem, "ukdr:input-kernel=gaussian,output-kernel=gaussian");
    assert_slider_ends_embed(problem, "ukdr:map=rsf,whiten=no,metric=cosine");
    assert_slider_ends_embed(problem, "ukdr:objective=conditional");
  }
}

static void test_notes_and_limits(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){10, 0, 4, 2, 2, 1});
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "ukdr:map=rsf,bias=1000,perplexity=5");
  g_assert_cmpfloat(ks_spec_get(&embedding->used, "perplexity"), ==, 3);
  g_assert_cmpuint(g_strv_length(embedding->notes), ==, 2);
  KsShape large = {.rows = 20001, .features = 10, .typical_distance = 1};
  for (gsize map = 0; map < G_N_ELEMENTS(maps); map++) {
    KsSpec spec = ks_test_spec(maps[map]);
    g_assert_cmpint(ks_fit_check(&spec, &large, NULL), ==, !ks_spec_is(&spec, "map", "rsf"));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  static const Target targets[] = {{"digits", 0, 0.03},
                                   {"usps-500", 0, 0.11},
                                   {"usps-2007", 0, 0.115},
                                   {"usps-2007", 0.25, 0.13},
                                   {"newsgroups-5", 0, 0.08}};
  for (gsize i = 0; i < G_N_ELEMENTS(targets); i++) {
    g_autofree char *path = g_strconcat(
        targets[i].holdout > 0 ? "/ukdr/held-out-error/" : "/ukdr/error/", targets[i].data, NULL);
    g_test_add_data_func(path, &targets[i], test_target);
  }
  g_test_add_func("/ukdr/papers-sparsities", test_papers_sparsities);
  g_test_add_func("/ukdr/combinations", test_every_combination_separates_blobs);
  g_test_add_func("/ukdr/conditional", test_conditional_objective);
  g_test_add_func("/ukdr/repeatable", test_repeatable_and_places_training_rows);
  g_test_add_func("/ukdr/preview", test_preview_follows_sparsity);
  g_test_add_func("/ukdr/awkward-data", test_awkward_data);
  g_test_add_func("/ukdr/notes-and-limits", test_notes_and_limits);
  return g_test_run();
}
