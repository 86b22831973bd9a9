/* Workspaces through `compare`. */
#include "tests/app/cli.h"

#define VIEW(members) "{\"version\": 2, \"view\": {" members "}}"

static void assert_same_figure(const char *first, const char *second, gboolean same) {
  g_autofree char *command = g_strdup_printf(
      "$CLI compare %s --figure a.png && $CLI compare %s --figure b.png && %s cmp a.png b.png",
      first, second, same ? "" : "!");
  g_auto(KsOutput) output = ks_shell(command, 0);
}

static void test_overrides(void) {
  ks_scratch_write("a.kscope", "\ufeff" VIEW("\"data\": \"iris\", \"panels\": [\"pca\", \"lda\"],"
                                             "\"options\": {\"holdout\": 0.3, \"seed\": 4}"));
  assert_same_figure("a.kscope", "iris --holdout 0.3 --seed 4 --method pca --method lda", TRUE);
  assert_same_figure("a.kscope --seed 0 --method spca", "iris --holdout 0.3 --method spca", TRUE);
}

static void test_figure_shows_the_view(void) {
  static const char *const views[] = {
      VIEW("\"data\": \"iris\", \"panels\": [{\"method\": \"pca\", \"zoom\": 2}]"),
      VIEW("\"data\": \"iris\", \"panels\": [{\"method\": \"pca\", \"mirror\": true}]"),
      VIEW("\"data\": \"iris\", \"panels\": [\"pca\"], \"selection\": \"1-9\""),
      VIEW("\"data\": \"iris\", \"panels\": [\"pca\"], \"hidden\": [\"setosa\"]"),
      VIEW("\"data\": \"iris\", \"panels\": [\"pca\"], \"appearance\": {\"colour-by\": \"error\"}"),
  };
  for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
    ks_scratch_write("a.kscope", views[i]);
    assert_same_figure("a.kscope", "iris --method pca", FALSE);
  }
  ks_scratch_write("a.kscope",
                   VIEW("\"data\": \"iris\", \"panels\": [\"lda\", \"pca\"], \"maximised\": 2"));
  assert_same_figure("a.kscope", "iris --method pca", TRUE);
}

static void test_changed_data(void) {
  g_autofree char *folder = g_shell_quote(g_test_get_filename(G_TEST_DIST, "workspaces", NULL));
  g_autofree char *command = g_strdup_printf(
      "cp -r %s w && sed -i 's/$/\\r/' w/data/table.csv && $CLI compare w/version-1.kscope",
      folder);
  g_auto(KsOutput) same = ks_shell(command, 0);
  g_assert_null(strstr(same.err, "has changed"));
  g_auto(KsOutput) changed =
      ks_shell("sed -i 's/^r1;0/r1;1/' w/data/table.csv && $CLI compare w/version-1.kscope", 0);
  ks_assert_contains(changed.err, "data has changed");
  ks_assert_contains(changed.out, "pca:dims=3");
}

/* The file was saved by commit dd7b245, and the figures are those that it gave. */
static void test_old_pictures_do_not_move(gconstpointer name) {
  static const double shepards[] = {0.819623, 0.511553, 0.602750, 0.570510, 0.799591, 0.764616};
  g_autofree char *path = g_shell_quote(g_test_get_filename(G_TEST_DIST, "workspaces", name, NULL));
  g_autofree char *arguments = g_strconcat("compare --json ", path, NULL);
  g_autoptr(JsonObject) report = ks_cli_json(arguments, 0);
  JsonArray *results = json_object_get_array_member(report, "results");
  for (guint i = 0; i < G_N_ELEMENTS(shepards); i++) {
    JsonObject *result = json_array_get_object_element(results, i);
    /* Descents magnify the rounding of another processor. */
    gboolean descends = i >= 2 && i <= 4;
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(result, "shepard"), shepards[i],
                                   descends ? 0.03 : 1e-4);
    const char *method = json_object_get_string_member(result, "method");
    g_assert_true(strstr(method, "variant=paper") || strstr(method, "held-out=placed"));
  }
}

static void test_version_1_first_view(void) {
  ks_scratch_write("a.kscope", "{\"version\": 1, \"view\": {\"data\": \"iris\"}}");
  assert_same_figure("a.kscope",
                     "iris --method pca --method spca:variant=paper --method kspca:variant=paper "
                     "--method ukdr:map=rsf,objective=hsic,held-out=placed",
                     TRUE);
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"", "no JSON object"},
      {"\xff", "not UTF-8"},
      {"{}", "needs a “version”"},
      {"{}\n{}", "line 2 goes on after the last bracket"},
      {"var x = {}", "line 1 is not valid JSON"},
      {"{\"version\" 1}", "not valid JSON at line 1"},
      {"{\"version\": \"1\", \"view\": {}}", "“version” must be a whole number"},
      {"{\"version\": 3}", "newer Kernelscope"},
      {"[[[[[[[[[[[[[[[[[[[[", "nested more than 16"},
      {VIEW("\"data\": \"\\ud800\\u0041\""), "line 1 is not valid JSON"},
      {VIEW("\"data\": null"), "“data” must be text"},
      {VIEW("\"data\": \"gone.csv\""), "no such file"},
      {VIEW("\"data\": \"scheme://place\""), "file on this computer"},
      {VIEW("\"pannels\": []"), "“pannels” is not one of the keys"},
      {VIEW("\"options\": {\"figure\": \"x.png\"}"), "no option “figure”"},
      {VIEW("\"options\": {\"holdout\": 2}"), "holdout"},
      {VIEW("\"panels\": \"pca\""), "“panels” must be a list"},
      {VIEW("\"panels\": [\"pca\", \"nothing\"]"), "panel 2: "},
      {VIEW("\"panels\": [{\"method\": \"pca\", \"axes\": [0, 1]}]"), "“axes” must be two whole"},
      {VIEW("\"panels\": [1, 1, 1, 1, 1, 1, 1]"), "room for 6"},
      {VIEW("\"panels\": [\"pca\"], \"active\": 2"), "“active” must be"},
      {VIEW("\"selection\": \"5-1\""), "“selection” must list rows"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    ks_scratch_write("bad.kscope", cases[i][0]);
    ks_cli_refuses("compare bad.kscope", 1, cases[i][1]);
  }
  g_autofree char *commas = g_strnfill(300000, ',');
  commas[0] = '[';
  ks_scratch_write("bad.kscope", commas);
  ks_cli_refuses("compare bad.kscope", 1, "more than 200000 values");
  g_auto(KsOutput) large = ks_shell("truncate -s 33M bad.kscope && $CLI compare bad.kscope", 1);
  ks_assert_contains(large.err, "32 MB");
  ks_cli_refuses("embed bad.kscope --method pca", 1, "32 MB");
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/cli/workspace/overrides", test_overrides);
  g_test_add_func("/cli/workspace/figure-shows-the-view", test_figure_shows_the_view);
  g_test_add_func("/cli/workspace/changed-data", test_changed_data);
  g_test_add_func("/cli/workspace/refusals", test_refusals);
  g_test_add_data_func("/cli/workspace/version-1", "version-1-defaults.kscope",
                       test_old_pictures_do_not_move);
  g_test_add_data_func("/cli/workspace/version-2", "version-2.kscope",
                       test_old_pictures_do_not_move);
  g_test_add_func("/cli/workspace/version-1-first-view", test_version_1_first_view);
  return g_test_run();
}
