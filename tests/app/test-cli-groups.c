/* cluster, markers, suspects, export and --where. */
#include "tests/app/cli.h"

#define TABLE                                                                                      \
  "id,a,b,kind\n007,1.50,20,x\nr2,2.5,,x\nr3,3.1,50,y\nr4,4.7,30,y\nr5,3.1,90,x\nr6,6.9,15,y\n"

static void assert_prints(const char *arguments, const char *pattern) {
  g_auto(KsOutput) output = ks_cli(arguments, 0);
  if (!g_pattern_match_simple(pattern, output.out))
    g_error("%s printed %.600s", arguments, output.out);
}

static void test_cluster(void) {
  assert_prints("cluster iris --resolution 0.01",
                "row,name,cluster\n1,,2\n*\n50,,2\n51,,1\n*150,,1\n");
  ks_cli_refuses("cluster iris --resolution 0", 2, "resolution");
}

/* By hand; the p-value is SciPy's mannwhitneyu(method="asymptotic"). */
static void test_markers(void) {
  ks_scratch_write("t.csv", TABLE);
  assert_prints(
      "markers t.csv",
      "group,feature,auc,mean,mean_others,nonzero,nonzero_others,p_value\n"
      "x,b,0.6666666667,55,31.66667,1,1,0.7728\nx,a,0.05555555556,2.366667,4.9,1,1,0.1212\n"
      "y,a,0.9444444444,*\ny,b,0.3333333333,*\n");
  assert_prints("markers iris --top 1",
                "*\nsetosa,sepal width,0.8796,*\nversicolor,*\nvirginica,petal length,0.9911,*");
  ks_cli_refuses("markers diabetes", 1, "the label is a number");
}

static void test_suspects(void) {
  g_auto(KsOutput) planted = ks_shell(
      "$CLI export iris --method pca | cut -d, -f1-5 | sed 9s/setosa/virginica/ > t.csv", 0);
  assert_prints("suspects t.csv", "row,name,label,suggested,score\n8,,virginica,setosa,0.98*");
  ks_cli_refuses("suspects iris --label none", 1, "classes");
}

static void test_export(void) {
  ks_scratch_write("t.csv", TABLE);
  ks_scratch_write(
      "w.kscope",
      "{\"version\": 2, \"view\": {\"data\": \"t.csv\", \"panels\": [\"pca\", \"pca:dims=1\"], "
      "\"options\": {\"label\": \"mine\"}, \"columns\": ["
      "{\"name\": \"mine\", \"ids\": \"id\", \"groups\": [{\"name\": \"=one\", \"rows\": "
      "\"007\\nr3\\ngone\"}]}, "
      "{\"name\": \"mended\", \"origin\": \"corrected\", \"basis\": \"kind\", \"ids\": \"id\", "
      "\"groups\": [{\"name\": \"y\", \"rows\": \"r2\"}]}]}}");
  assert_prints("export w.kscope", "id,a,b,kind,mine,mended,pca_1,pca_2,pca2_1\n007,1.50,20,x,'="
                                   "one,x,*\nr2,2.5,,x,,y,*\nr3,3.1,50,y,'=one,y,*");
  assert_prints("export w.kscope --where 'mended = y'", "id,*pca2_1\nr2,*\nr3,*\nr4,*\nr6,*");
  assert_prints("markers w.kscope", "group,feature,auc,mean,mean_others,nonzero,nonzero_others\n*");
  g_auto(KsOutput) info = ks_cli("info w.kscope", 0);
  ks_assert_contains(info.err, "“gone”. The edits are kept");
  ks_cli_refuses("export t.csv -o t.csv", 2, "t.csv");
}

/* Its rows have no ids, so this holds the hash of their values to what was stored. */
static void test_stored_columns(void) {
  g_autofree char *path = g_shell_quote(
      g_test_get_filename(G_TEST_DIST, "workspaces", "version-2-columns.kscope", NULL));
  g_autofree char *arguments =
      g_strconcat("cluster --holdout 0 --where 'group = early' ", path, NULL);
  assert_prints(arguments, "row,name,cluster\n2,,1\n3,,1\n4,,1\n");
}

static void test_where(void) {
  assert_prints("embed iris --method pca --where 'petal width < 0.2'",
                "row,*\n10,*\n13,*\n14,*\n33,*\n38,setosa,*");
  ks_cli_refuses("info iris --where 'specis = setosa'", 2, "At character 1 of the filter");
  ks_cli_refuses("info iris --where 'species = rosa'", 1, "No row");
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/cli-groups/cluster", test_cluster);
  g_test_add_func("/cli-groups/markers", test_markers);
  g_test_add_func("/cli-groups/suspects", test_suspects);
  g_test_add_func("/cli-groups/export", test_export);
  g_test_add_func("/cli-groups/stored-columns", test_stored_columns);
  g_test_add_func("/cli-groups/where", test_where);
  return g_test_run();
}
