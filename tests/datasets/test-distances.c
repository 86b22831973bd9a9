#include "engine/core/random.h"
#include "engine/methods/registry.h"
#include "tests/datasets/tables.h"
#include "tests/support/problems.h"

#include <math.h>

#define ROWS 90
#define FEATURES 70 /* More than the axes of classical scaling. */

static void test_shapes(void) {
  static const double rectangle[4][4] = {{0, 3, 4, 5}, {3, 0, 5, 4}, {4, 5, 0, 3}, {5, 4, 3, 0}};
  static const char *const forms[] = {
      ",a,b,c,d\na,0,3,4,5\nb,3,0,5,4\nc,4,5,0,3\nd,5,4,3,0\n",
      "0 3 4 5\n3 0 5 4\n4 5 0 3\n5 4 3 0\n",
      ",a,b,c,d\na,0,,,\nb,3,0,,\nc,4,5,0,\nd,5,4,3,0\n",
      ",a,b,c,d\na,NA,3,4,5\nb,NA,NA,5,4\nc,NA,NA,NA,3\nd,NA,NA,NA,NA\n",
      "3.0\t\n4\t5\n5\t4\t3\n",
      "  a b c\nb 3\nc 4 5\nd 5 4 3\n",
      "  4\nSquir Monk\nb 3\nc 4 5\nd 5 4\n  3\n",
      "4\na 0 3 4 5\nb 3 0 5 4\nc 4 5 0 3\nd 5 4 3 0\n",
      "a;0;3;4;5\nb;0;5;4\nc;0;3\nd;0\n"};
  for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_test_message("%s", forms[i]);
    g_autoptr(KsPrepared) prepared = ks_test_prepare_with(forms[i], "");
    g_assert_true(prepared->problem->shape.only_distances);
    g_assert_cmpuint(prepared->split->points, ==, 4);
    for (gsize pair = 0; pair < 16; pair++)
      g_assert_cmpfloat(sqrt(ks_problem_squared_distance(prepared->problem, pair / 4, pair % 4)),
                        ==, rectangle[pair / 4][pair % 4]);
  }
  ks_test_assert_reads("a,b,c\n0,1.5,2.5\n7.5,0,3.5\n2.5,3.5,0\n", "", "3: a b c: ", NULL);
}

static void test_totals(void) {
  static const char *const forms[] = {
      ",a,b,c,d\na,0,3.25,4.5,5.75\nb,3.25,0,6.5,4.25\nc,4.5,6.5,0,7.25\nd,5.75,4.25,7.25,0\n"
      "Total,13.50,14.00,18.25,17.25\n",
      ",a,b,c,d,Total\na,0,3.25,4.5,5.75,13.5\nb,3.25,0,6.5,4.25,14\nc,4.5,6.5,0,7.25,18.25\n"
      "d,5.75,4.25,7.25,0,17.25\nTotal,13.50,14.00,18.25,17.25,63.00\n"};
  for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_autoptr(KsPrepared) prepared = ks_test_prepare_with(forms[i], "");
    g_assert_true(prepared->problem->shape.only_distances);
    g_assert_cmpuint(prepared->split->points, ==, 4);
    g_assert_cmpfloat(ks_problem_squared_distance(prepared->problem, 2, 3), ==, 7.25 * 7.25);
  }
}

typedef enum { FEATURES_THEMSELVES, EUCLIDEAN, PRODUCTS, CITY_BLOCK } Kind;

static double compare(const double *a, const double *b, Kind kind) {
  double sum = 0;
  for (int k = 0; k < FEATURES; k++)
    sum += kind == PRODUCTS     ? a[k] * b[k]
           : kind == CITY_BLOCK ? fabs(a[k] - b[k])
                                : pow(a[k] - b[k], 2);
  return kind == EUCLIDEAN ? sqrt(sum) : sum;
}

static KsPrepared *prepare(Kind kind) {
  g_autoptr(KsDense) rows = ks_dense_new(ROWS, FEATURES);
  KsRandom random = ks_random_new(0, "rows", 0);
  for (gsize k = 0; k < (gsize)ROWS * FEATURES; k++)
    rows->values[k] = ks_random_uniform(&random) + (k % FEATURES == k / FEATURES % 3 ? 3 : 0);
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < ROWS; i++) {
    for (int k = 0; k < (kind ? ROWS : FEATURES); k++)
      g_string_append_printf(text, "%.12g,",
                             kind ? compare(ks_dense_row(rows, i), ks_dense_row(rows, k), kind)
                                  : ks_dense_row(rows, i)[k]);
    g_string_append_printf(text, "type %d\n", i % 3);
  }
  return ks_test_prepare_with(text->str, kind == PRODUCTS ? "holdout=0.2 values=similarities"
                                                          : "holdout=0.2 scale=none");
}

static KsEmbedding *fit(const KsPrepared *prepared, const char *method, GError **error) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec spec = ks_test_spec(method);
  KsEmbedding *embedding = ks_fit_run(context, prepared->problem, &spec);
  if (!embedding)
    ks_context_propagate(context, error);
  return embedding;
}

static void test_same_as_features(void) {
  static const char *const methods[] = {
      "pca", "kspca", "kspca:variant=paper", "kspca:kernel=linear", "kpca", "lle"};
  g_autoptr(KsPrepared) features = prepare(FEATURES_THEMSELVES);
  for (Kind kind = EUCLIDEAN; kind <= PRODUCTS; kind++) {
    g_autoptr(KsPrepared) pairs = prepare(kind);
    g_assert_false(ks_test_has_note(pairs, "*negative eigenvalue*"));
    for (gsize i = 0; i < G_N_ELEMENTS(methods); i++) {
      g_autoptr(KsEmbedding) expected = fit(features, methods[i], NULL),
                             found = fit(pairs, methods[i], NULL);
      double miss = 0, size = 0;
      for (gsize k = 0; k < (gsize)2 * ROWS; k++) {
        miss += pow(found->coordinates->values[k] - expected->coordinates->values[k], 2);
        size += pow(expected->coordinates->values[k], 2);
      }
      /* The fair KSPCA searches for its plane, which magnifies rounding. */
      g_assert_cmpfloat(sqrt(miss / size), <, g_str_equal(methods[i], "kspca") ? 5e-3 : 1e-4);
      g_assert_null(found->loadings);
    }
  }
}

static void test_other_methods(void) {
  g_autoptr(KsPrepared) prepared = prepare(CITY_BLOCK);
  g_assert_true(ks_test_has_note(prepared, "*negative eigenvalue*"));
  for (const KsMethod *const *method = ks_methods(); *method; method++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(KsEmbedding) embedding = fit(prepared, (*method)->name, &error);
    g_assert_true((*method)->needs_features ? strstr(error->message, "only distances") != NULL
                                            : embedding != NULL);
  }
  g_autoptr(GError) error = NULL;
  g_assert_null(fit(prepared, "ukdr:map=rsf", &error));
  g_assert_nonnull(strstr(error->message, "map=rsf needs features"));
  KsSpec first[KS_FIRST_VIEW_PANELS];
  g_assert_cmpuint(ks_first_view(&prepared->problem->shape, first), ==, 3);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/distances/shapes", test_shapes);
  g_test_add_func("/distances/same-as-features", test_same_as_features);
  g_test_add_func("/distances/other-methods", test_other_methods);
  g_test_add_func("/distances/totals", test_totals);
  return g_test_run();
}
