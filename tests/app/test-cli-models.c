/* fit and apply, and what else carries a fit beyond one command. */
#include "datasets/models/array-archive.h"
#include "tests/app/cli.h"

#include <math.h>

#define TABLE                                                                                      \
  "id,a,b,c,kind\nr1,1.5,20,9.1,x\nr2,2.5,10,4.2,x\nr3,3.1,50,1.3,y\nr4,4.7,30,7.4,y\n"            \
  "r5,5.2,90,2.5,x\nr6,6.9,15,1.6,y\nr7,0.3,40,8.7,x\nr8,8.8,80,3.8,y\n"

static char *run(const char *command) {
  g_auto(KsOutput) output = ks_shell(command, 0);
  return g_steal_pointer(&output.out);
}

static double read_number(const char *csv, guint line, guint column) {
  g_auto(GStrv) lines = g_strsplit(csv, "\n", -1), cells = g_strsplit(lines[line], ",", -1);
  return g_ascii_strtod(cells[column], NULL);
}

static void fit_table(void) {
  ks_scratch_write("old.csv", TABLE);
  g_free(run("$CLI fit old.csv --method pca -o m.ksmodel && rm old.csv"));
}

static void test_columns_match_by_name(void) {
  fit_table();
  ks_scratch_write("plain.csv", "id,a,b,c\nn1,1.5,20,9.1\nn2,8,70,3\n");
  ks_scratch_write("other.csv", "C;extra;id;B;a\n9,1;7;n1;20;1,5\n\n3;8;n2;70;8\n");
  g_autofree char *plain = run("$CLI apply m.ksmodel plain.csv");
  g_autofree char *other = run("$CLI apply m.ksmodel other.csv");
  g_assert_true(
      g_str_has_prefix(plain, "row,name,predicted,dim1,dim2,confidence,unusual\n1,n1,x,"));
  g_assert_cmpstr(plain, ==, other);

  ks_scratch_write("one.csv", "id,a,b,c\nn1,1.5,20,9.1\n");
  g_autofree char *one = run("$CLI apply m.ksmodel one.csv");
  g_assert_cmpfloat_with_epsilon(read_number(one, 1, 3), read_number(plain, 1, 3), 1e-6);
  ks_scratch_write("short.csv", "id,a,c\nn1,1,2\n");
  ks_cli_refuses("apply m.ksmodel short.csv", 1, "“b”");
  ks_scratch_write("typo.csv", "id,a,b,c\nn1,1,2,3\nn2,1,2o,3\n");
  g_auto(KsOutput) typo = ks_cli("apply m.ksmodel typo.csv", 0);
  ks_assert_contains(typo.err, "“2o” in column “b”, on line 3");
}

static void test_says_what_it_holds(void) {
  g_auto(KsOutput) linear = ks_cli("fit iris --method spca -o m.ksmodel", 0);
  g_auto(KsOutput) kernel = ks_cli("fit iris --method kspca -o m.ksmodel", 0);
  g_assert_null(strstr(linear.err, "contains the training rows"));
  ks_assert_contains(kernel.err, "contains the training rows");
}

static void test_bad_models(void) {
  fit_table();
  g_free(run("head -c 2000 m.ksmodel > cut.ksmodel; echo text > text.ksmodel; "
             "LC_ALL=C sed s/standard/stundard/ m.ksmodel > changed.ksmodel"));
  ks_cli_refuses("apply cut.ksmodel iris", 1, "“cut.ksmodel” is damaged");
  ks_cli_refuses("apply changed.ksmodel iris", 1, "“changed.ksmodel” is damaged");
  ks_cli_refuses("apply text.ksmodel iris", 1, "is not a Kernelscope model");

  g_autoptr(KsModel) none = ks_model_new(NULL, 0, 0);
  g_autoptr(GString) newer = ks_array_archive_format(
      "model.json", "{\"format\": \"kernelscope-model\", \"version\": 2}", none);
  g_autofree char *folder = run("printf %s \"$PWD\"");
  g_autofree char *path = g_build_filename(folder, "newer.ksmodel", NULL);
  g_assert_true(g_file_set_contents(path, newer->str, (gssize)newer->len, NULL));
  ks_cli_refuses("apply newer.ksmodel iris", 1, "newer Kernelscope");
}

static void test_loadings_place_rows(void) {
  static const double first[] = {1.5, 20, 9.1};
  ks_scratch_write("old.csv", TABLE);
  g_autofree char *csv = run("$CLI embed old.csv --method pca --with name,b --loadings l.csv");
  g_autofree char *loadings = ks_scratch_read("l.csv", NULL);
  g_assert_true(
      g_pattern_match_simple("row,label,split,dim1,dim2,name,b\n1,x,train,*,r1,20\n*", csv));
  double sum = 0;
  for (guint k = 1; k <= 3; k++)
    sum += (first[k - 1] - read_number(loadings, k, 3)) / read_number(loadings, k, 4) *
           read_number(loadings, k, 1);
  g_assert_cmpfloat_with_epsilon(sum, read_number(csv, 1, 3), 1e-5);
}

static void test_own_features(void) {
  ks_scratch_write("old.csv", TABLE);
  g_free(run("cut -d, -f1-3 old.csv | (read -r header; echo $header; tac) > two.csv"));
  g_autofree char *wanted = run("$CLI embed old.csv --ignore c --method pca");
  g_autofree char *columns = run("$CLI embed old.csv --method pca --panel-columns a,b");
  g_autofree char *file = run("$CLI embed old.csv --method pca --panel-features two.csv");
  g_assert_cmpstr(columns, ==, wanted);
  g_assert_cmpstr(file, ==, wanted);

  ks_scratch_write(
      "w.kscope",
      "{\"version\": 2, \"view\": {\"data\": \"old.csv\", \"options\": {\"holdout\": 0}, "
      "\"panels\": [{\"method\": \"pca\", \"features\": \"two.csv\"}]}}");
  g_autofree char *workspace = run("$CLI embed w.kscope");
  g_assert_cmpstr(workspace, ==, wanted);
}

/* The masses have a deviation of 819 g. */
static void test_penguins(void) {
  const char *data = g_getenv("KERNELSCOPE_DATA");
  g_autofree char *path = data ? g_build_filename(data, "formats", "penguins.csv", NULL) : NULL;
  g_autofree char *text = NULL;
  if (!path || !g_file_get_contents(path, &text, NULL, NULL)) {
    g_test_skip("penguins.csv is not on this computer");
    return;
  }
  ks_scratch_write("all.csv", text);
  g_autofree char *truth = run("grep -v 2007 all.csv | grep -v 2008 | tee truth.csv");
  g_autofree char *csv = run(
      "grep -v 2009 all.csv > old.csv && cut -d, -f1-5,7- truth.csv > new.csv && "
      "$CLI fit old.csv --label body_mass_g --method spca -o m.ksmodel && rm old.csv all.csv && "
      "$CLI apply m.ksmodel new.csv");
  double count = 0, squares = 0, covered = 0;
  for (guint line = 1; line <= 120; line++) {
    double mass = read_number(truth, line, 5);
    count += mass > 0;
    squares += mass > 0 ? pow(read_number(csv, line, 2) - mass, 2) : 0;
    covered += read_number(csv, line, 6) <= mass && mass <= read_number(csv, line, 7);
  }
  g_assert_cmpfloat(sqrt(squares / count), <, 400);
  g_assert_cmpfloat_with_epsilon(covered / count, 0.9, 0.06);
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/cli-models/columns-match-by-name", test_columns_match_by_name);
  g_test_add_func("/cli-models/says-what-it-holds", test_says_what_it_holds);
  g_test_add_func("/cli-models/bad-models", test_bad_models);
  g_test_add_func("/cli-models/loadings-place-rows", test_loadings_place_rows);
  g_test_add_func("/cli-models/own-features", test_own_features);
  g_test_add_func("/cli-models/penguins", test_penguins);
  return g_test_run();
}
