/* Two files are joined by their ids. */
#include "datasets/loading/coordinates.h"
#include "datasets/loading/load.h"
#include "tests/datasets/tables.h"
#include "tests/support/named-data.h"

#define NAMED "id,a\ns1,.1\ns2,.7\ns3,.4\ns4,.9\n"
#define NUMBERED "sample,a\n007,.1\n31,.7\n9007199254740993,.4\n9007199254740992,.9\n"
#define INDEXED ",a\n0,.1\n1,.7\n2,.4\n3,.9\n"

static KsDataOptions join(const char *data, const char *sheet) {
  return (KsDataOptions){.source = ks_test_write("data.csv", data),
                         .labels_file = ks_test_write("sheet.csv", sheet)};
}

static void assert_labels(const KsDataOptions *options, const char *expected, const char *note) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare(options);
  g_autoptr(GString) labels = g_string_new(NULL);
  for (gsize point = 0; point < ks_problem_count_points(prepared->problem); point++) {
    g_autofree char *label = ks_split_format_label(prepared->split, point);
    g_string_append(labels, label ? label : "?");
  }
  g_assert_cmpstr(labels->str, ==, expected);
  g_assert_true(ks_test_has_note(prepared, note));
  g_assert_cmpuint(prepared->problem->train->columns, ==, 1);
}

static void test_matches(void) {
  const char *const cases[][4] = {
      {NAMED, "id,kind\ns4,y\ns1,x\ns3,y\ns2,x\n", "xxyy", "*by their ids*"},
      {NAMED, "kind;Name\ny;S4\nx;S1\ny;S3\nx;S2\nx;S9\ny;S8\n", "xxyy", "*column “Name”*"},
      {NAMED, "s4,y\ns1,x\ns3,y\ns2,x\n", "xxyy", "*by their ids*"},
      {NAMED, ",id,kind\n0,s4,y\n1,s1,x\n2,s3,y\n3,s2,x\n", "xxyy", "*column “id”*"},
      {NAMED, "id,class\ns4,y\ns1,x\ns2,x\n", "xx?y", "*no label, for “s3”."},
      {NUMBERED, "sample,kind\n9007199254740992,y\n7,y\n31,x\n9007199254740993,x\n", "?xxy",
       "*for “007”."},
      {INDEXED, ",kind\n3,y\n0,x\n2,y\n1,x\n", "xxyy", "*by their ids*"},
      {INDEXED, ",kind\n1,y\n2,x\n3,y\n4,x\n", "yxyx", "*by position*"},
      {INDEXED, "id,kind\np,y\nq,x\nr,y\ns,x\n", "yxyx", "*by position*"},
      {NAMED, "y\nx\ny\nx\n", "yxyx", "*by position*"},
      {NAMED, "x\nx\n\ny\n\n\n", "xx?y", "*by position*"},
      {NAMED, "label\nx\ny\nx\n\n", "xyx?", "1 row has no label."},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i][1]);
    KsDataOptions options = join(cases[i][0], cases[i][1]);
    assert_labels(&options, cases[i][2], cases[i][3]);
  }
}

static void test_test_rows_and_other_columns(void) {
  KsDataOptions options =
      join(NAMED, "id,age,class\ns5,50,z\ns4,40,y\ns1,10,x\ns3,30,y\ns2,20,x\n");
  options.test_file = ks_test_write("test.csv", "a,id\n.5,s5\n");
  assert_labels(&options, "xxyyz", "*by their ids*");
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, NULL, NULL);
  g_autofree char *ages =
      ks_test_join_cells(dataset, ks_dataset_find_column(dataset, "age"), " ", "?");
  g_assert_cmpstr(ages, ==, "10 20 30 40 50");
}

static void test_refusals(void) {
  const char *const cases[][3] = {
      {NAMED, "id,kind\ns4,y\ns1,x\ns1,y\ns2,x\n", "sheet.csv: ids repeat*“s1”*"},
      {"id,a\ns1,.1\ns2,.7\ns2,.4\ns4,.9\n", "id,kind\ns4,y\ns1,x\ns3,y\ns2,x\n",
       "data.csv: ids repeat*“s2”*"},
      {NAMED, "id,kind\nt4,y\nt1,x\nt3,y\nt2,x\n",
       "*hardly any ids in common*“s1”*“t4”*--skip-checks ids*"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    KsDataOptions options = join(cases[i][0], cases[i][1]);
    ks_test_assert_refused(&options, KS_ERROR_DATA, cases[i][2]);
    options.import.skip_checks = (char *[]){(char *)"ids", NULL};
    assert_labels(&options, "yxyx", "*by position*");
  }
}

static void test_coordinates(void) {
  const char *const files[] = {
      "id,x,y\ns4,4.5,1\ns9,0.5,1\ns1,1.5,2\ns3,3.5,1\ns2,2.5,2\n",
      "cluster,UMAP_1,UMAP_2,depth\n0,1.5,2,.3\n0,2.5,2,.1\n1,3.5,1,.2\n1,4.5,1,.9\n",
      "cluster,across,up\n0,1.5,2.5\n0,2.5,2.5\n1,3.5,1.5\n1,4.5,1.5\n"};
  g_autoptr(KsPrepared) prepared = ks_test_prepare_with(NAMED, "");
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(KsEmbedding) embedding =
        ks_coordinates_read(ks_test_write("map.csv", files[i]), prepared, NULL, NULL);
    g_assert_cmpuint(embedding->coordinates->columns, ==, 2);
    for (gsize row = 0; row < 4; row++)
      g_assert_cmpfloat(ks_dense_row(embedding->coordinates, row)[0], ==, 1.5 + (double)row);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/ids/matches", test_matches);
  g_test_add_func("/ids/test-rows-and-other-columns", test_test_rows_and_other_columns);
  g_test_add_func("/ids/refusals", test_refusals);
  g_test_add_func("/ids/coordinates", test_coordinates);
  return g_test_run();
}
