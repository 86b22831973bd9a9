/* What every method owes to any problem, checked on seeded random ones. */
#include "engine/core/random.h"
#include "engine/methods/registry.h"
#include "tests/support/problems.h"

#include <math.h>

#define PROBLEMS 6
#define TOLERANCE 1e-3

typedef enum {
  ORDER = 1,       /* Reordering the rows reorders the picture. */
  TRANSLATION = 2, /* Moving every row alike leaves the picture. */
  ORTHONORMAL = 4, /* Of its loadings. */
  PLACEMENT = 8,   /* A training row, placed as a new one, lands on itself. */
  USUAL = ORDER | TRANSLATION | PLACEMENT,
} Property;

typedef struct {
  const char *spec;
  Property properties;
} Case;

static const Case cases[] = {
    {"pca:dims=3", USUAL | ORTHONORMAL},
    {"spca:form=primal,variant=paper", USUAL | ORTHONORMAL},
    {"spca:form=dual,variant=paper", USUAL | ORTHONORMAL},
    {"spca:supervision=0.3,dims=3,variant=paper", USUAL | ORTHONORMAL},
    {"sparse-spca:variant=paper", USUAL},
    {"lda:variant=paper", USUAL},
    {"kpca", USUAL},
    {"kpca:kernel=laplacian", USUAL},
    {"kpca:kernel=linear", USUAL},
    {"kpca:kernel=cosine", ORDER | PLACEMENT},
    {"kpca:kernel=polynomial", ORDER | PLACEMENT},
    {"kspca:variant=paper", USUAL},
    {"kspca:supervision=0.3,variant=paper", USUAL},
    /* Fair fits deal the rows into folds at random, so their order counts. */
    {"spca", TRANSLATION | PLACEMENT | ORTHONORMAL},
    {"sparse-spca", TRANSLATION | PLACEMENT},
    {"lda", TRANSLATION | PLACEMENT},
    {"kspca:bandwidth=0.5,dims=3", TRANSLATION | PLACEMENT},
    {"isomap", USUAL},
    {"laplacian", USUAL},
    {"lle", USUAL},
    {"kdr:variant=paper", USUAL},
    {"kdr:map=linear,variant=paper", USUAL},
    {"ukdr", USUAL},
    {"mvu", USUAL},
    {"muhsic:variant=paper", USUAL},
    {"tsne", USUAL},
    {"sne", USUAL},
    {"umap", USUAL},
};

static KsProblem *draw_problem(KsRandom *random) {
  KsBlobs blobs = {.held_out = 8, .seed = ks_random_bits(random)};
  blobs.rows = 40 + ks_random_below(random, 40);
  blobs.features = 4 + ks_random_below(random, ks_random_below(random, 3) ? 8 : 90);
  blobs.classes = 2 + ks_random_below(random, 4);
  blobs.separation = 2 / sqrt((double)blobs.features);
  return ks_test_blobs(blobs);
}

/* Descents with many optima magnify rounding, so only their first layouts can be compared. */
static KsEmbedding *fit_stably(const KsProblem *problem, const char *text) {
  KsSpec spec = ks_test_spec(text);
  if (spec.method->family == KS_FAMILY_NEIGHBOUR || spec.method->family == KS_FAMILY_DEPENDENCE) {
    g_autoptr(KsContext) context = ks_context_new(NULL);
    g_autoptr(KsFit) fit = ks_fit_start(context, problem, &spec, NULL);
    g_assert_no_error(context->error);
    return ks_fit_take_embedding(fit);
  }
  return ks_test_fit(problem, text);
}

static double measure(const KsDense *points, gsize i, gsize j) {
  double distance = 0;
  for (gsize k = 0; k < points->columns; k++)
    distance = hypot(distance, ks_dense_row(points, i)[k] - ks_dense_row(points, j)[k]);
  return distance;
}

/* Point i of `changed` is point order[i] of `original`. Distances ignore turns and mirrors. */
static void assert_congruent(const KsDense *changed, const KsDense *original,
                             const guint32 *order) {
  double difference = 0, size = 0;
  for (gsize i = 0; i < changed->rows; i++)
    for (gsize j = 0; j < i; j++) {
      double expected = measure(original, order ? order[i] : i, order ? order[j] : j);
      difference = hypot(difference, measure(changed, i, j) - expected);
      size = hypot(size, expected);
    }
  g_assert_cmpfloat(difference / size, <, TOLERANCE);
}

static void check_order(const KsProblem *problem, const char *spec, KsRandom *random) {
  gsize rows = problem->train->rows, points = ks_problem_count_points(problem);
  g_autofree guint32 *order = g_renew(guint32, ks_random_permutation(random, rows), points);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, points, problem->labels->class_count);
  for (guint32 i = 0; i < points; i++) {
    order[i] = i < rows ? order[i] : i;
    labels->classes[i] = problem->labels->classes[order[i]];
  }
  g_autoptr(KsMatrix) train = ks_matrix_select_rows(problem->train, order, rows);
  g_autoptr(KsProblem) shuffled = ks_problem_new(train, problem->test, labels, problem->seed);
  g_autoptr(KsEmbedding) before = fit_stably(problem, spec);
  g_autoptr(KsEmbedding) after = fit_stably(shuffled, spec);
  assert_congruent(after->coordinates, before->coordinates, order);
}

static KsMatrix *translate(const KsMatrix *matrix, const float *shift) {
  KsMatrix *moved = ks_matrix_new(matrix->rows, matrix->columns);
  for (gsize i = 0; i < matrix->rows * matrix->columns; i++)
    moved->values[i] = matrix->values[i] + shift[i % matrix->columns];
  return moved;
}

static void check_translation(const KsProblem *problem, const char *spec, KsRandom *random) {
  g_autofree float *shift = g_new0(float, problem->train->columns);
  for (gsize k = 0; k < problem->train->columns; k++)
    shift[k] = (float)(300 * ks_random_normal(random));
  g_autoptr(KsMatrix) train = translate(problem->train, shift);
  g_autoptr(KsMatrix) test = translate(problem->test, shift);
  g_autoptr(KsProblem) moved = ks_problem_new(train, test, problem->labels, problem->seed);
  g_autoptr(KsEmbedding) before = fit_stably(problem, spec);
  g_autoptr(KsEmbedding) after = fit_stably(moved, spec);
  assert_congruent(after->coordinates, before->coordinates, NULL);
}

static void check_orthonormal(const KsProblem *problem, const char *spec, KsRandom *random) {
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, spec);
  const KsDense *weights = embedding->loadings;
  g_assert_nonnull(weights);
  for (gsize a = 0; a < weights->columns; a++)
    for (gsize b = 0; b <= a; b++) {
      double product = 0;
      for (gsize k = 0; k < weights->rows; k++)
        product += ks_dense_row(weights, k)[a] * ks_dense_row(weights, k)[b];
      g_assert_cmpfloat_with_epsilon(product, a == b, 1e-6);
    }
}

static void check_placement(const KsProblem *problem, const char *spec, KsRandom *random) {
  gsize rows = problem->train->rows, count = problem->test->rows;
  g_autofree guint32 *chosen = ks_random_sample(random, rows, count);
  g_autoptr(KsMatrix) again = ks_matrix_select_rows(problem->train, chosen, count);
  g_autoptr(KsProblem) twice =
      ks_problem_new(problem->train, again, problem->labels, problem->seed);
  g_autoptr(KsEmbedding) embedding = ks_test_fit(twice, spec);
  double difference = 0, size = 0;
  for (gsize i = 0; i < count; i++) {
    difference = hypot(difference, measure(embedding->coordinates, rows + i, chosen[i]));
    size = hypot(size, measure(embedding->coordinates, chosen[i], chosen[(i + 1) % count]));
  }
  g_assert_cmpfloat(difference / size, <, TOLERANCE);
}

static void test_case(gconstpointer data) {
  static const struct {
    Property property;
    const char *name;
    void (*check)(const KsProblem *problem, const char *spec, KsRandom *random);
  } checks[] = {{ORDER, "order", check_order},
                {TRANSLATION, "translation", check_translation},
                {ORTHONORMAL, "orthonormal", check_orthonormal},
                {PLACEMENT, "placement", check_placement}};
  const Case *given = data;
  for (gsize i = 0; i < G_N_ELEMENTS(checks); i++) {
    for (guint seed = 0; given->properties & checks[i].property && seed < PROBLEMS; seed++) {
      KsRandom random = ks_random_new(seed, checks[i].name, 0);
      g_autoptr(KsProblem) problem = draw_problem(&random);
      g_test_message("%s, seed %u", checks[i].name, seed);
      checks[i].check(problem, given->spec, &random);
    }
  }
}

static void test_every_method_has_a_case(void) {
  for (const KsMethod *const *method = ks_methods(); *method; method++) {
    gsize count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
      count += ks_test_spec(cases[i].spec).method == *method;
    if (count == 0)
      g_test_fail_printf("List the properties of %s", (*method)->name);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/invariance/every-method-has-a-case", test_every_method_has_a_case);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/invariance/", cases[i].spec, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  return g_test_run();
}
