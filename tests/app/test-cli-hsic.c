#include "tests/app/cli.h"

static double read_number(const char *arguments, const char *key) {
  g_autoptr(JsonObject) result = ks_cli_json(arguments, 0);
  return json_object_get_double_member(result, key);
}

/* From NumPy: np.trace(K @ H @ L @ H) / 149 ** 2, with SciPy's pdist for the median. */
static void test_statistic(void) {
  g_assert_cmpfloat_with_epsilon(read_number("hsic iris --scale none --json", "hsic"), 0.13059670,
                                 1e-6);
  g_assert_cmpfloat_with_epsilon(
      read_number("hsic iris --scale none --bandwidth 0.3 --json", "hsic"), 0.06947014, 1e-6);
  g_assert_cmpfloat_with_epsilon(
      read_number("hsic iris --scale none --kernel linear --json", "hsic"), 1.33343813, 1e-5);
}

static void test_p_value(void) {
  g_assert_cmpfloat(read_number("hsic parabola --permutations 199 --json", "p_value"), ==, 0.005);
  g_assert_cmpfloat(
      read_number("hsic parabola --kernel linear --label-kernel linear --json", "p_value"), >,
      0.05);
  g_assert_cmpfloat(read_number("hsic parabola --kernel polynomial --json", "p_value"), ==, 0.002);
  g_assert_cmpfloat(read_number("hsic iris --shuffle-labels --json", "p_value"), >, 0.05);
  g_auto(KsOutput) output = ks_cli("hsic iris", 0);
  ks_assert_contains(output.out, "p-value  0.002 (0 of 499");
}

static void test_seed(void) {
  ks_scratch_write("few.csv", "x,class\n1,a\n2,b\n3,a\n4,a\n5,b\n6,b\n7,a\n8,b\n9,b\n10,\n");
  g_autoptr(JsonObject) first = ks_cli_json("hsic few.csv --json", 0);
  double p_value = json_object_get_double_member(first, "p_value");
  g_assert_cmpint(json_object_get_int_member(first, "rows"), ==, 9);
  g_assert_cmpfloat(read_number("hsic few.csv --json", "p_value"), ==, p_value);
  g_assert_cmpfloat(read_number("hsic few.csv --json --seed 1", "p_value"), !=, p_value);
}

static void test_sample(void) {
  g_auto(KsOutput) output = ks_cli("hsic xor --sample 5000 --kernel linear --json", 0);
  ks_assert_contains(output.err, "sample of 3000");
  ks_assert_contains(output.out, "\"sampled\" : true");
}

static void test_figure(void) {
  g_auto(KsOutput) output = ks_cli("hsic parabola --figure null.svg", 0);
  g_autofree char *figure = ks_scratch_read("null.svg", NULL);
  ks_assert_contains(figure, "<svg");
}

static void test_refusals(void) {
  ks_cli_refuses("hsic iris --permutations 198", 2, "from 199");
  ks_cli_refuses("hsic iris --bandwidth 0", 2, "bandwidth must be");
  ks_cli_refuses("hsic iris --kernel round", 2, "gaussian, linear");
  ks_cli_refuses("hsic iris --figure null.txt", 2, ".png");
  ks_cli_refuses("hsic", 2, "needs DATA");
  ks_cli_refuses("hsic iris --label none", 1, "HSIC needs labels");
  ks_cli_refuses("hsic iris --classes setosa", 1, "two different labels");
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/cli/hsic/statistic", test_statistic);
  g_test_add_func("/cli/hsic/p-value", test_p_value);
  g_test_add_func("/cli/hsic/seed", test_seed);
  g_test_add_func("/cli/hsic/sample", test_sample);
  g_test_add_func("/cli/hsic/figure", test_figure);
  g_test_add_func("/cli/hsic/refusals", test_refusals);
  return g_test_run();
}
