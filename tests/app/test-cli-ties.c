/* Scores of tables with equal rows, and of test files that test nothing. */
#include "engine/core/random.h"
#include "tests/app/cli.h"

static double read_error(JsonObject *report, guint index, const char *key) {
  JsonArray *results = json_object_get_array_member(report, "results");
  return json_object_get_double_member(json_array_get_object_element(results, index), key);
}

/* Four answers to two questions, each given by nine of one class for every one of the other. */
static void write_survey(gboolean rare_first) {
  g_autoptr(GString) text = g_string_new("a,b,label\n");
  for (int row = 0; row < 400; row++)
    g_string_append_printf(text, "%d,%d,%s\n", row % 2, row / 2 % 2,
                           (rare_first ? row < 40 : row >= 360) ? "rare" : "usual");
  ks_scratch_write("survey.csv", text->str);
}

static void test_ties_share_the_vote(void) {
  for (int rare_first = 0; rare_first <= 1; rare_first++) {
    write_survey(rare_first);
    g_autoptr(JsonObject) report = ks_cli_json("compare survey.csv --json", 0);
    double expected = 0.1 * 90 / 99 + 0.9 * 10 / 99;
    for (guint i = 0; i < 4; i++)
      g_assert_cmpfloat_with_epsilon(read_error(report, i, "knn_error"), expected, 1e-9);
    g_assert_cmpfloat_with_epsilon(
        json_object_get_double_member(json_object_get_object_member(report, "original_space"),
                                      "knn_error"),
        expected, 1e-9);
  }
}

/* Rows `first` to `end` of a table of noise, each `copies` times. */
static void write_noise(const char *name, guint first, guint end, int copies, const char *prefix) {
  g_autoptr(GString) text = g_string_new("a,b,c,label\n");
  for (int copy = 0; copy < copies; copy++)
    for (guint row = first; row < end; row++) {
      KsRandom random = ks_random_new(0, "row", row);
      for (int column = 0; column < 3; column++)
        g_string_append_printf(text, "%u,", ks_random_below(&random, 100000));
      g_string_append_printf(text, "%s%u\n", prefix, row % 3);
    }
  ks_scratch_write(name, text->str);
}

static void test_copies_do_not_vouch_for_each_other(void) {
  write_noise("copies.csv", 0, 300, 3, "k");
  g_auto(KsOutput) output = ks_cli("compare copies.csv --holdout 0.2 --json", 0);
  g_assert_null(strstr(output.err, "not scored"));
  g_autoptr(JsonNode) root = json_from_string(output.out, NULL);
  for (guint i = 0; i < 4; i++) {
    g_assert_cmpfloat(read_error(json_node_get_object(root), i, "knn_error"), >, 0.55);
    g_assert_cmpfloat(read_error(json_node_get_object(root), i, "holdout_error"), >, 0.5);
  }
}

static void test_overlapping_test_file(void) {
  write_noise("train.csv", 0, 200, 1, "k");
  write_noise("overlap.csv", 100, 300, 1, "k");
  write_noise("fresh.csv", 200, 300, 1, "k");
  g_auto(KsOutput) output = ks_cli("compare train.csv --test overlap.csv --method pca --json", 0);
  ks_assert_contains(output.err, "100 test rows are also training rows");
  g_autoptr(JsonNode) root = json_from_string(output.out, NULL);
  g_autoptr(JsonObject) fresh =
      ks_cli_json("compare train.csv --test fresh.csv --method pca --json", 0);
  g_assert_cmpfloat(read_error(json_node_get_object(root), 0, "holdout_error"), ==,
                    read_error(fresh, 0, "holdout_error"));
}

static void test_other_classes(void) {
  write_noise("train.csv", 0, 200, 1, "k");
  write_noise("other.csv", 200, 300, 1, "q");
  g_auto(KsOutput) output =
      ks_cli("compare train.csv --test other.csv --method lda:variant=paper", 0);
  ks_assert_contains(output.err, "No test class is among the training classes");
  g_assert_null(strstr(output.err, "Overfitting"));
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/ties/share-the-vote", test_ties_share_the_vote);
  g_test_add_func("/ties/copies", test_copies_do_not_vouch_for_each_other);
  g_test_add_func("/ties/overlap", test_overlapping_test_file);
  g_test_add_func("/ties/other-classes", test_other_classes);
  return g_test_run();
}
