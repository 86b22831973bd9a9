#include "datasets/catalogue/catalogue.h"
#include "engine/methods/registry.h"
#include "tests/app/cli.h"

static void test_help(void) {
  static const char *const cases[][2] = {
      {"--help", "compare"},
      {"--version", "kernelscope-cli " KS_VERSION},
      {"embed --help", "--output"},
      {"embed -h", "--method"},
      {"compare --help", "--figure"},
      {"info --help", "--shuffle-labels"},
      {"methods --help", "--json"},
      {"datasets --help", "KERNELSCOPE_DATA"},
      {"methods", "default 0.5"},
      {"datasets", "usps-2007"},
      {"info iris", "versicolor"},
      {"help embed", "--output"},
      {"help", "compare"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(KsOutput) output = ks_cli(cases[i][0], 0);
    ks_assert_contains(output.out, cases[i][1]);
  }
}

static void test_unused_settings(void) {
  static const char *const cases[][2] = {
      {"embed iris --method ukdr:sparsity=0.8", "sparsity has no effect unless map is rsf."},
      {"compare iris --method kpca:kernel=linear,bandwidth=1",
       "bandwidth has no effect unless kernel is gaussian or laplacian."},
      {"hsic iris --degree 3", "hsic: degree has no effect unless kernel is polynomial."},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(KsOutput) output = ks_cli(cases[i][0], 0);
    ks_assert_contains(output.err, cases[i][1]);
  }
  g_auto(KsOutput) quiet = ks_cli("embed iris --method kpca:bandwidth=1", 0);
  g_assert_cmpstr(quiet.err, ==, "");
}

static void test_bad_usage(void) {
  static const char *const cases[][2] = {
      {"", "A command is needed"},
      {"plot", "no command “plot”"},
      {"info", "needs DATA"},
      {"info iris wine", "Unexpected argument “wine”"},
      {"methods pca", "Unexpected argument “pca”"},
      {"info iris --colour", "--colour"},
      {"info iris --seed", "--seed"},
      {"info iris --seed -1", "--seed must be"},
      {"info iris --holdout 1", "--holdout must be"},
      {"info iris --holdout 0,2", "--holdout must be"},
      {"info iris --holdout nan", "--holdout must be"},
      {"info iris --holdout 0.2 --test more.csv", "not both"},
      {"info iris --sample 0", "--sample must be"},
      {"info iris --scale log", "none, standard, minmax or unit"},
      {"info iris --label-type text", "class or number"},
      {"info iris --label ''", "--label is empty"},
      {"info iris --classes ,", "--classes needs"},
      {"embed iris", "exactly one --method"},
      {"embed iris --method pca --method pca", "exactly one --method"},
      {"embed iris --method pcb", "no method “pcb”"},
      {"embed iris --method kspca:bandwidth=1,sigma=1", "not both"},
      {"embed iris --method ukdr:map=rsf,sparsity=0.5,bias=1", "not both"},
      {"embed iris --method pca --output out.txt", ".csv or .npy"},
      {"compare iris --figure out.gif", ".png"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    ks_cli_refuses(cases[i][0], 2, cases[i][1]);
}

static void test_failures(void) {
  ks_cli_refuses("info données.csv", 1, "données.csv");
  ks_cli_refuses("embed iris --method spca --label none", 1, "needs labels");
  ks_cli_refuses("embed iris --method pca --output absent/out.csv", 1, "absent/out.csv");
  ks_cli_refuses("info iris >/dev/full", 1, "Cannot write");
}

static void test_info(void) {
  g_autoptr(JsonObject) info = ks_cli_json("info iris --json", 0);
  g_assert_cmpint(json_object_get_int_member(info, "rows"), ==, 150);
  g_assert_cmpint(json_object_get_int_member(info, "features"), ==, 4);
  g_assert_nonnull(json_object_get_string_member(info, "label"));
  JsonObject *classes = json_object_get_object_member(info, "classes");
  g_assert_cmpuint(json_object_get_size(classes), ==, 3);
  g_assert_cmpint(json_object_get_int_member(classes, "setosa"), ==, 50);

  g_autoptr(JsonObject) bare = ks_cli_json("info iris --label none --json", 0);
  g_assert_true(json_object_get_null_member(bare, "label"));
}

static void test_data_options(void) {
  g_autoptr(JsonObject) info = ks_cli_json(
      "info digits --classes '3, 8' --sample 100 --holdout 20% --scale Unit --seed 7 --json", 0);
  g_assert_cmpint(json_object_get_int_member(info, "rows"), ==, 100);
  g_assert_cmpint(json_object_get_int_member(info, "held_out"), ==, 20);
  g_assert_cmpstr(json_object_get_string_member(info, "scale"), ==, "unit");
  g_assert_cmpuint(json_object_get_size(json_object_get_object_member(info, "classes")), ==, 2);
}

static void test_lists(void) {
  g_autoptr(JsonObject) methods = ks_cli_json("methods --json", 0);
  JsonArray *array = json_object_get_array_member(methods, "methods");
  for (guint i = 0; ks_methods()[i]; i++)
    g_assert_cmpstr(json_object_get_string_member(json_array_get_object_element(array, i), "name"),
                    ==, ks_methods()[i]->name);
  g_autoptr(JsonObject) datasets = ks_cli_json("datasets --json", 0);
  array = json_object_get_array_member(datasets, "datasets");
  for (guint i = 0; ks_catalogue()[i].name; i++)
    if (!ks_catalogue()[i].package)
      g_assert_cmpint(
          json_object_get_boolean_member(json_array_get_object_element(array, i), "available"), ==,
          ks_catalogue()[i].origin != KS_ORIGIN_DOWNLOADED);
}

static void test_utf8_in_c_locale(void) {
  ks_scratch_write("größe.csv", "a,b,espèce\n1,2,é\n2,1,é\n3,5,猫\n4,4,猫\n5,9,x\n");
  g_auto(KsOutput) output = ks_cli("info größe.csv --label espèce --classes é,猫", 0);
  ks_assert_contains(output.out, "espèce");
  ks_assert_contains(output.out, "é         2\n猫        2\n");
}

static void test_thousands_separators(void) {
  ks_scratch_write("mass.csv", "a,mass\n1,\"1,200\"\n2,\"3,450\"\n3,\"2,000\"\n");
  g_auto(KsOutput) output = ks_cli("embed mass.csv --label none --method pca", 0);
  ks_assert_contains(output.err, "“1,200” is taken to group thousands");
  ks_scratch_write("plain.csv", "a,mass\n1,1200\n2,3450\n3,2000\n");
  g_auto(KsOutput) plain = ks_cli("embed plain.csv --label none --method pca", 0);
  g_assert_cmpstr(output.out, ==, plain.out);
}

static void test_comma_locale(void) {
  g_auto(KsOutput) locale = ks_shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 && "
                                     "LOCPATH=. LC_ALL=de_DE.UTF-8 locale decimal_point",
                                     0);
  g_assert_cmpstr(locale.out, ==, ",\n");
#define EMBED "\"$CLI\" embed iris --holdout 0.25 --method kspca:bandwidth=0.75"
  g_auto(KsOutput) german = ks_shell("LOCPATH=. LC_ALL=de_DE.UTF-8 " EMBED, 0);
  g_auto(KsOutput) plain = ks_shell(EMBED, 0);
  g_assert_cmpstr(german.out, ==, plain.out);
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/cli/help", test_help);
  g_test_add_func("/cli/unused-settings", test_unused_settings);
  g_test_add_func("/cli/bad-usage", test_bad_usage);
  g_test_add_func("/cli/failures", test_failures);
  g_test_add_func("/cli/info", test_info);
  g_test_add_func("/cli/data-options", test_data_options);
  g_test_add_func("/cli/lists", test_lists);
  g_test_add_func("/cli/utf8-in-c-locale", test_utf8_in_c_locale);
  g_test_add_func("/cli/thousands-separators", test_thousands_separators);
  g_test_add_func("/cli/comma-locale", test_comma_locale);
  return g_test_run();
}
