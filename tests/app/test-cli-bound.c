#include "tests/app/cli.h"

static double get(JsonObject *output, guint index, const char *key) {
  JsonArray *results = json_object_get_array_member(output, "results");
  return json_object_get_double_member(json_array_get_object_element(results, index), key);
}

static guint count_results(JsonObject *output) {
  return json_array_get_length(json_object_get_array_member(output, "results"));
}

static void test_defaults(void) {
  g_autoptr(JsonObject) output = ks_cli_json("bound --json", 0);
  g_assert_cmpuint(count_results(output), ==, 18);
  g_assert_cmpfloat(get(output, 16, "dimension"), ==, 2000);
  g_assert_cmpfloat(get(output, 16, "samples"), ==, 1000);
  g_assert_cmpfloat_with_epsilon(get(output, 16, "gap_95"), 0.00051, 0.00003);
  g_assert_cmpfloat(get(output, 16, "gap"), ==, get(output, 16, "gap_95"));
}

static void test_options(void) {
  g_autoptr(JsonObject) usual = ks_cli_json("bound --dimensions 20 --samples 100 --json", 0);
  g_autoptr(JsonObject) median =
      ks_cli_json("bound --dimensions 20 --samples 100,10,100 --delta 0.5 --json", 0);
  g_assert_cmpuint(count_results(median), ==, 2);
  g_assert_cmpfloat(get(median, 1, "gap_95"), ==, get(usual, 0, "gap_95"));
  g_assert_cmpfloat(get(median, 1, "gap"), <, get(usual, 0, "gap"));
  g_autoptr(JsonObject) seeded =
      ks_cli_json("bound --dimensions 20 --samples 100 --seed 1 --json", 0);
  g_assert_cmpfloat(get(seeded, 0, "gap"), !=, get(usual, 0, "gap"));
  g_autoptr(JsonObject) normal =
      ks_cli_json("bound --dimensions 2000 --samples 1000 --noise normal --json", 0);
  g_assert_cmpfloat_with_epsilon(get(normal, 0, "gap_95"), 0.084, 0.002);
}

static void test_figure(void) {
  g_auto(KsOutput) output = ks_cli("bound --dimensions 1,7 --samples 50 --figure gap.svg", 0);
  ks_assert_contains(output.out, "gap (95% quantile)");
  g_autofree char *figure = ks_scratch_read("gap.svg", NULL);
  ks_assert_contains(figure, "</svg>");
}

static void test_refusals(void) {
  ks_cli_refuses("bound iris", 2, "Unexpected argument");
  ks_cli_refuses("bound --dimensions 0", 2, "--dimensions");
  ks_cli_refuses("bound --dimensions 2.5", 2, "--dimensions");
  ks_cli_refuses("bound --dimensions ''", 2, "from 1 to 20 numbers");
  ks_cli_refuses("bound --samples 10,,20", 2, "--samples");
  ks_cli_refuses("bound --samples 1", 2, "--samples");
  ks_cli_refuses("bound --samples 100001", 2, "--samples");
  ks_cli_refuses("bound --samples 2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2", 2, "20 numbers");
  ks_cli_refuses("bound --samples 100000,90000,80000,70000", 2, "the limit is 1000000");
  ks_cli_refuses("bound --delta 0", 2, "--delta");
  ks_cli_refuses("bound --delta 1", 2, "--delta");
  ks_cli_refuses("bound --delta nan", 2, "--delta");
  ks_cli_refuses("bound --noise pink", 2, "sphere or normal");
  ks_cli_refuses("bound --seed x", 2, "--seed");
  ks_cli_refuses("bound --figure gap.gif", 2, ".png");
  ks_cli_refuses("bound --figure missing/gap.png", 1, "Cannot write");
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/cli/bound/defaults", test_defaults);
  g_test_add_func("/cli/bound/options", test_options);
  g_test_add_func("/cli/bound/figure", test_figure);
  g_test_add_func("/cli/bound/refusals", test_refusals);
  return g_test_run();
}
