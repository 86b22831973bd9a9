/* KSPCA and kernel PCA through landmarks, against the exact kernel. */
#include "engine/core/simd.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/spectral/projection.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>
#include <string.h>

#define DRAWN 600

static const KsBlobs blobs = {
    .rows = 1300, .held_out = 270, .features = 5, .classes = 4, .separation = 1.5, .seed = 3};

static const char *const specs[] = {"kpca",
                                    "kpca:bandwidth=1,dims=3",
                                    "kpca:kernel=polynomial,degree=3",
                                    "kspca",
                                    "kspca:bandwidth=1,dims=4",
                                    "kspca:bandwidth=3",
                                    "kspca:bandwidth=1000",
                                    "kspca:supervision=0.002",
                                    "kspca:kernel=laplacian,bandwidth=1",
                                    "kspca:kernel=laplacian,bandwidth=20",
                                    "kspca:kernel=polynomial"};

static gboolean start_landmarks(KsFit *fit) {
  gsize drawn = MIN(DRAWN, fit->data->rows);
  return ks_projection_start_landmarks(fit, (KsLandmarkCount){drawn, fit->warm ? KS_BLOCK : drawn});
}

/* A fit through landmarks, however few the rows; with `previewed`, the preview that follows it. */
static KsEmbedding *approximate(const KsProblem *problem, const char *text, gboolean previewed) {
  KsSpec spec = ks_test_published_spec(text);
  const KsMethod *real = spec.method;
  KsMethod method = *real;
  method.start = start_landmarks;
  spec.method = &method;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsEmbedding *embedding = ks_fit_run(context, problem, &spec);
  g_assert_no_error(context->error);
  if (previewed) {
    g_autoptr(KsFit) fit = ks_fit_start(context, problem, &spec, embedding);
    g_assert_no_error(context->error);
    ks_shared_unref(embedding);
    embedding = ks_fit_take_embedding(fit);
  }
  embedding->spec.method = embedding->used.method = real;
  return embedding;
}

/* The worse of the training and the held-out rows, whichever way each axis points. */
static double compare(const KsEmbedding *actual, const KsEmbedding *expected) {
  g_autoptr(KsDense) turned = ks_dense_copy(actual->coordinates);
  g_autoptr(KsDense) inner = ks_narrow_inner(turned, expected->coordinates);
  for (gsize k = 0; k < inner->rows; k++)
    ks_narrow_scale_column(turned, k, copysign(1, ks_dense_row(inner, k)[k]));
  gsize bounds[] = {0, actual->problem->train->rows, turned->rows};
  double worst = 0;
  for (int part = 0; part < 2; part++) {
    gsize first = bounds[part], count = bounds[part + 1] - first;
    g_autoptr(KsDense) ours = ks_dense_copy_rows(turned, first, count);
    g_autoptr(KsDense) theirs = ks_dense_copy_rows(expected->coordinates, first, count);
    double difference = ks_test_difference(ours, theirs);
    g_assert_false(isnan(difference));
    worst = MAX(worst, difference);
  }
  return worst;
}

static gboolean has_note(const KsEmbedding *embedding, const char *words) {
  for (char **note = embedding->notes; note && *note; note++)
    if (strstr(*note, words))
      return TRUE;
  return FALSE;
}

static void check_close(const KsProblem *problem, const char *spec, double tolerance) {
  g_autoptr(KsEmbedding) exact = ks_test_fit_published(problem, spec);
  g_autoptr(KsEmbedding) rough = approximate(problem, spec, FALSE);
  double difference = compare(rough, exact);
  g_test_message("%s: %.5f", spec, difference);
  g_assert_cmpfloat(difference, <, tolerance);
  g_assert_cmpstrv(rough->axis_names, exact->axis_names);
  g_assert_null(rough->loadings);
  g_assert_true(has_note(rough, "landmark rows"));
  g_assert_false(has_note(rough, "cannot represent"));
  g_assert_false(has_note(exact, "landmark"));
}

static void test_kernels(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  for (gsize i = 0; i < G_N_ELEMENTS(specs); i++)
    check_close(problem, specs[i], 0.01);
}

static void test_every_row(void) {
  KsBlobs few = blobs;
  few.rows = 300;
  g_autoptr(KsProblem) problem = ks_test_blobs(few);
  for (gsize i = 0; i < G_N_ELEMENTS(specs); i++)
    check_close(problem, specs[i], 1e-3);
}

static void test_numbers(void) {
  g_autoptr(KsProblem) classes = ks_test_blobs(blobs);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_NUMBER, classes->labels->count, 0);
  for (gsize i = 0; i < labels->count; i++) {
    const float *row = ks_problem_row(classes, i).values;
    labels->numbers[i] = i % 9 ? row[0] + sin(row[1]) : NAN;
  }
  g_autoptr(KsProblem) problem = ks_problem_new(classes->train, classes->test, labels, 0);
  check_close(problem, "kspca:bandwidth=1", 0.01);
  check_close(problem, "kspca:bandwidth=1,label-kernel=linear", 0.01);
  check_close(problem, "kspca:bandwidth=1,supervision=0.01", 0.01);
}

static void test_sparse(void) {
  g_autoptr(KsProblem) dense = ks_test_blobs(blobs);
  for (gsize i = 0; i < blobs.rows * blobs.features; i++)
    dense->train->values[i] = fmaxf(dense->train->values[i], 0);
  g_autoptr(KsMatrix) train = ks_test_sparse_copy(dense->train);
  g_autoptr(KsMatrix) test = ks_test_sparse_copy(dense->test);
  g_autoptr(KsProblem) sparse = ks_problem_new(train, test, dense->labels, blobs.seed);
  check_close(sparse, "kpca:bandwidth=1", 0.01);
  check_close(sparse, "kspca:kernel=polynomial", 0.01);
}

static void test_preview(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  static const char *const previewed[] = {"kpca:bandwidth=1", "kspca:bandwidth=1",
                                          "kspca:bandwidth=1,supervision=0.002"};
  for (gsize i = 0; i < G_N_ELEMENTS(previewed); i++) {
    g_autoptr(KsEmbedding) exact = ks_test_fit_published(problem, previewed[i]);
    g_autoptr(KsEmbedding) preview = approximate(problem, previewed[i], TRUE);
    g_assert_true(has_note(preview, "256 landmark rows"));
    g_assert_cmpfloat(compare(preview, exact), <, 0.02);
  }
}

static void test_narrow(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  static const char *const narrow[] = {"kspca:bandwidth=0.1", "kpca:bandwidth=0.1",
                                       "kspca:bandwidth=0.001"};
  for (gsize i = 0; i < G_N_ELEMENTS(narrow); i++) {
    g_autoptr(KsEmbedding) embedding = approximate(problem, narrow[i], FALSE);
    g_assert_true(has_note(embedding, "cannot represent so narrow a kernel"));
  }
}

static void test_few_directions(void) {
  KsBlobs line = blobs;
  line.features = 1;
  g_autoptr(KsProblem) problem = ks_test_blobs(line);
  check_close(problem, "kpca:bandwidth=0.2", 0.01);
  g_autoptr(KsEmbedding) straight = approximate(problem, "kpca:kernel=polynomial,degree=1", FALSE);
  g_assert_cmpstr(straight->axis_names[1], ==, "Empty");
  g_assert_cmpstr(straight->axis_names[0], !=, "Empty");
}

static void test_seed_and_labels(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  g_autoptr(KsProblem) unlabelled =
      ks_problem_new(problem->train, problem->test, NULL, problem->seed);
  g_autoptr(KsProblem) reseeded =
      ks_problem_new(problem->train, problem->test, NULL, problem->seed + 1);
  g_autoptr(KsEmbedding) first = approximate(problem, "kpca", FALSE);
  g_autoptr(KsEmbedding) blind = approximate(unlabelled, "kpca", FALSE);
  g_autoptr(KsEmbedding) other = approximate(reseeded, "kpca", FALSE);
  g_assert_cmpfloat(compare(blind, first), ==, 0);
  g_assert_cmpfloat(compare(other, first), >, 0);
}

static void test_switch(void) {
  KsBlobs many = blobs;
  many.rows = 21000;
  g_autoptr(KsProblem) problem = ks_test_blobs(many);
  g_autoptr(KsEmbedding) rough = ks_test_fit_published(problem, "kspca:kernel=polynomial,degree=1");
  g_autoptr(KsEmbedding) linear = ks_test_fit_published(problem, "spca");
  g_assert_true(has_note(rough, "1024 landmark rows"));
  /* This kernel is the linear one, in other units. */
  ks_narrow_scale(rough->coordinates,
                  sqrt(linear->eigenvalues->values[0] / rough->eigenvalues->values[0]));
  g_assert_cmpfloat(compare(rough, linear), <, 1e-3);
}

/* The linear methods' products too, in a width that leaves remainders. */
static void test_simd_level(gconstpointer data) {
  KsSimdLevel best = ks_simd_get_level();
  KsBlobs wide = blobs;
  wide.rows = 703;
  wide.features = 157;
  g_autoptr(KsProblem) problem = ks_test_blobs(wide);
  if (!ks_simd_set_level((KsSimdLevel)GPOINTER_TO_INT(data))) {
    g_test_skip("This processor lacks the instructions");
    return;
  }
  g_autoptr(KsEmbedding) primal = ks_test_fit_published(problem, "spca:supervision=0.01,dims=3");
  g_autoptr(KsEmbedding) rough = approximate(problem, "kpca:bandwidth=1", FALSE);
  g_assert_true(ks_simd_set_level(KS_SIMD_PORTABLE));
  g_autoptr(KsEmbedding) dual =
      ks_test_fit_published(problem, "spca:supervision=0.01,dims=3,form=dual");
  g_autoptr(KsEmbedding) exact = ks_test_fit_published(problem, "kpca:bandwidth=1");
  ks_simd_set_level(best);
  g_assert_cmpfloat(compare(primal, dual), <, 1e-4);
  g_assert_cmpfloat(compare(rough, exact), <, 0.01);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/landmarks/kernels", test_kernels);
  g_test_add_func("/landmarks/every-row", test_every_row);
  g_test_add_func("/landmarks/numbers", test_numbers);
  g_test_add_func("/landmarks/sparse", test_sparse);
  g_test_add_func("/landmarks/preview", test_preview);
  g_test_add_func("/landmarks/narrow", test_narrow);
  g_test_add_func("/landmarks/few-directions", test_few_directions);
  g_test_add_func("/landmarks/seed-and-labels", test_seed_and_labels);
  g_test_add_func("/landmarks/switch", test_switch);
  for (int level = KS_SIMD_PORTABLE; level <= KS_SIMD_AVX512; level++) {
    g_autofree char *path =
        g_strdup_printf("/landmarks/simd/%s", ks_simd_level_name((KsSimdLevel)level));
    g_test_add_data_func(path, GINT_TO_POINTER(level), test_simd_level);
  }
  return g_test_run();
}
