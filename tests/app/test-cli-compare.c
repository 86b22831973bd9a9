#include "tests/app/cli.h"

static JsonObject *get_result(JsonObject *report, guint index) {
  return json_array_get_object_element(json_object_get_array_member(report, "results"), index);
}

static void assert_score(JsonObject *result, const char *key, double expected) {
  g_assert_cmpfloat_with_epsilon(json_object_get_double_member(result, key), expected, 1e-4);
}

/* The references are scikit-learn's and SciPy's, for PCA(2) of scale(load_wine().data). */
static void test_scores(void) {
  g_autoptr(JsonObject) report = ks_cli_json("compare wine --method PCA:dims=2 --json", 0);
  JsonObject *result = get_result(report, 0);
  g_assert_cmpstr(json_object_get_string_member(result, "method"), ==, "PCA:dims=2");
  assert_score(result, "knn_error", 0.05056);
  assert_score(result, "trustworthiness", 0.88772);
  assert_score(result, "continuity", 0.94090);
  assert_score(result, "shepard", 0.82352);
  g_assert_true(json_object_get_null_member(result, "holdout_error"));
  g_assert_true(json_object_get_null_member(result, "sampled"));
  g_assert_false(json_object_get_null_member(result, "seconds"));
}

static void test_first_view(void) {
  g_autoptr(JsonObject) report = ks_cli_json("compare iris --holdout 0.2 --json", 0);
  static const char *const methods[] = {"pca", "spca", "kspca", "ukdr"};
  for (guint i = 0; i < G_N_ELEMENTS(methods); i++) {
    JsonObject *result = get_result(report, i);
    g_assert_cmpstr(json_object_get_string_member(result, "method"), ==, methods[i]);
    g_assert_false(json_object_get_null_member(result, "holdout_error"));
    g_assert_cmpfloat(json_object_get_double_member(result, "holdout_error"), <, 0.34);
  }
}

static void test_numeric_target(void) {
  g_autoptr(JsonObject) report =
      ks_cli_json("compare diabetes --method spca --holdout 0.2 --json", 0);
  g_assert_cmpfloat(json_object_get_double_member(get_result(report, 0), "holdout_r2"), >, 0.3);
  g_assert_true(json_object_get_null_member(get_result(report, 0), "knn_error"));
  g_assert_cmpfloat(json_object_get_double_member(get_result(report, 0), "knn_rmse"), >, 1);
}

/* The references are scikit-learn's, for scale(load_wine().data). */
static void test_baselines(void) {
  g_autoptr(JsonObject) report = ks_cli_json("compare wine --method pca --json", 0);
  g_assert_cmpuint(json_array_get_length(json_object_get_array_member(report, "results")), ==, 1);
  assert_score(json_object_get_object_member(report, "original_space"), "knn_error", 0.04494);
  assert_score(json_object_get_object_member(report, "guessing"), "knn_error", 0.60112);
  assert_score(get_result(report, 0), "hsic", 0.11243);
  g_auto(KsOutput) output = ks_cli("compare wine --method pca", 0);
  ks_assert_contains(output.out, "\noriginal space ");
  ks_assert_contains(output.out, "\nguessing ");
}

static void test_warnings(void) {
#define SHUFFLED                                                                                   \
  "compare digits --method kspca:bandwidth=0.1,variant=paper --method pca --shuffle-labels"
  static const char *const cases[][3] = {{SHUFFLED " --holdout 0.2 --json", "overfit",
                                          "kspca:bandwidth=0.1,variant=paper: Overfitting"},
                                         {SHUFFLED " --json", "untested", "cannot be trusted"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(KsOutput) output = ks_cli(cases[i][0], 0);
    g_autoptr(JsonNode) root = json_from_string(output.out, NULL);
    JsonObject *report = json_node_get_object(root);
    g_assert_cmpstr(json_object_get_string_member(get_result(report, 0), "warning"), ==,
                    cases[i][1]);
    g_assert_true(json_object_get_null_member(get_result(report, 1), "warning"));
    ks_assert_contains(output.err, cases[i][2]);
  }
}

static void test_plane_beside_all_axes(void) {
  g_autoptr(JsonObject) report = ks_cli_json("compare wine --method pca:dims=13 --json", 0);
  assert_score(get_result(report, 0), "knn_error", 0.04494);
  assert_score(json_object_get_object_member(get_result(report, 0), "plane"), "knn_error", 0.05056);
}

static void test_one_failure(void) {
#define COMPARE "compare wine --label none --method spca --method pca"
  g_autoptr(JsonObject) report = ks_cli_json(COMPARE " --json", 1);
  ks_assert_contains(json_object_get_string_member(get_result(report, 0), "failure"), "labels");
  g_assert_true(json_object_get_null_member(get_result(report, 0), "shepard"));
  g_assert_cmpfloat(json_object_get_double_member(get_result(report, 1), "shepard"), >, 0.5);
  g_auto(KsOutput) output = ks_cli(COMPARE, 1);
  ks_assert_contains(output.out, "spca (failed)");
  ks_assert_contains(output.out, "\npca ");
  ks_assert_contains(output.err, "needs labels");
}

static void test_figures(void) {
  static const char *const cases[][2] = {
      {"plots.png", "\x89PNG"}, {"plots.svg", "<?xml"}, {"plots.pdf", "%PDF"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *arguments =
        g_strconcat("compare iris --method pca --figure ", cases[i][0], NULL);
    g_auto(KsOutput) output = ks_cli(arguments, 0);
    g_autofree char *figure = ks_scratch_read(cases[i][0], NULL);
    g_assert_true(g_str_has_prefix(figure, cases[i][1]));
  }
}

static void write_large_table(guint rows) {
  g_autoptr(GString) table = g_string_new("x,y,z\n");
  for (guint i = 0; i < rows; i++)
    g_string_append_printf(table, "%u,%u,%u\n", i % 101, i % 103, i % 107);
  ks_scratch_write("large.csv", table->str);
}

static void test_large_data(void) {
  write_large_table(50000);
  ks_cli_refuses("embed large.csv --label none --method ukdr:map=rsf", 1, "--sample");
  g_auto(KsOutput) output = ks_cli("compare large.csv --label none --method pca --sample 4000", 0);
  ks_assert_contains(output.err, "a sample of 2000 of the 4000");
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/compare/scores", test_scores);
  g_test_add_func("/compare/first-view", test_first_view);
  g_test_add_func("/compare/numeric-target", test_numeric_target);
  g_test_add_func("/compare/baselines", test_baselines);
  g_test_add_func("/compare/warnings", test_warnings);
  g_test_add_func("/compare/one-failure", test_one_failure);
  g_test_add_func("/compare/figures", test_figures);
  g_test_add_func("/compare/large-data", test_large_data);
  g_test_add_func("/compare/plane", test_plane_beside_all_axes);
  return g_test_run();
}
