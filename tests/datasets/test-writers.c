/* Every CSV writer, on text that a spreadsheet would run; and which paths are refused. */
#include "datasets/loading/load.h"
#include "datasets/writers/axes.h"
#include "datasets/writers/coordinates.h"
#include "datasets/writers/csv.h"
#include "datasets/writers/rows.h"
#include "datasets/writers/target.h"
#include "engine/core/context.h"
#include "tests/support/problems.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define TABLE                                                                                      \
  "=a,+b,@c,-d,-1,<b>&\n1,2,3,4,-1,=1+1\n2,1,5,4.5,-2,-1\n3,7,1,2,0.1,<b>&\n4,3,2,,8,-x\n"

static char *place(const char *name, const char *contents) {
  char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, contents, -1, NULL));
  return path;
}

static KsPrepared *prepare(const KsDataOptions *options) {
  g_autoptr(GError) error = NULL;
  g_autoptr(KsDataset) dataset = ks_dataset_load(options, NULL, &error);
  g_assert_no_error(error);
  KsPrepared *prepared = ks_prepare(dataset, options, NULL, &error);
  g_assert_no_error(error);
  return prepared;
}

static KsPrepared *prepare_table(void) {
  g_autofree char *path = place("table.csv", TABLE);
  return prepare(&(KsDataOptions){.source = path, .label = (char[]){"<b>&"}});
}

static void assert_holds(const char *path, const char *expected) {
  g_autofree char *contents = NULL;
  g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
  g_assert_cmpstr(contents, ==, expected);
}

static KsDense *count_down(gsize rows, gsize columns) {
  KsDense *values = ks_dense_new(rows, columns);
  for (gsize i = 0; i < rows * columns; i++)
    ks_dense_row(values, i / columns)[i % columns] = 0.5 - (double)i;
  return values;
}

static void test_cells(void) {
  static const char *const cases[][2] = {{"=1+1", "'=1+1"},
                                         {"+a", "'+a"},
                                         {"@SUM(A1)", "'@SUM(A1)"},
                                         {"\t1", "\"'\t1\""},
                                         {"-x", "'-x"},
                                         {"-1+1", "'-1+1"},
                                         {"-inf", "'-inf"},
                                         {"-1", "-1"},
                                         {"-2.5e-3", "-2.5e-3"},
                                         {"+1", "+1"},
                                         {"-", "-"},
                                         {"<b>&", "<b>&"},
                                         {"a;=1", "\"a;=1\""},
                                         {"\"a\"\n", "\"\"\"a\"\"\n\""},
                                         {NULL, ""}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) csv = g_string_new(NULL);
    ks_csv_add_text(csv, cases[i][0]);
    g_assert_cmpstr(g_string_truncate(csv, csv->len - 1)->str, ==, cases[i][1]);
  }
}

static void test_coordinates_and_axes(void) {
  g_autoptr(KsPrepared) prepared = prepare_table();
  g_autofree char *path = place("out.csv", "");
  g_autoptr(KsDense) coordinates = count_down(4, 1);
  g_assert_true(ks_coordinates_write(prepared->split, coordinates, NULL, path, NULL));
  assert_holds(path, "row,label,split,dim1\n1,'=1+1,train,0.5\n2,-1,train,-0.5\n"
                     "3,<b>&,train,-1.5\n4,'-x,train,-2.5\n");
  g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, "pca");
  g_assert_true(ks_loadings_write(prepared->recipe, embedding, path, NULL));
  g_autofree char *loadings = NULL;
  g_assert_true(g_file_get_contents(path, &loadings, NULL, NULL));
  g_assert_true(g_pattern_match_simple(
      "feature,dim1,dim2,mean,scale\n'=a,*,2.5,*\n'+b,*\n'@c,*\n'-d,*\n-1,*\n", loadings));
  g_autoptr(KsDense) eigenvalues = count_down(1, 2);
  g_assert_true(ks_eigenvalues_write(eigenvalues, path, NULL));
  assert_holds(path, "dim,eigenvalue\n1,0.5\n2,-0.5\n");
}

static void test_rows(void) {
  g_autoptr(KsPrepared) prepared = prepare_table();
  g_autofree char *path = place("out.csv", "");
  g_assert_true(ks_rows_write(prepared, (const guint8[]){1, 0, 1, 1}, path, NULL));
  assert_holds(
      path,
      "row,'=a,'+b,'@c,'-d,-1,<b>&\n1,1,2,3,4,-1,'=1+1\n3,3,7,1,2,0.1,<b>&\n4,4,3,2,,8,'-x\n");
}

static void test_documents(void) {
  g_free(place("texts/a/1.txt", "=apple pear plum"));
  g_free(place("texts/a/2.txt", "apple pear fig"));
  g_free(place("texts/b/3.txt", "plum fig lime"));
  g_autofree char *document = place("texts/b/4.txt", "lime, kiwi kiwi");
  g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "texts", NULL);
  g_autoptr(KsPrepared) prepared = prepare(&(KsDataOptions){.source = folder});
  g_autofree char *path = place("out.csv", ""), *contents = NULL;
  g_assert_true(ks_rows_write(prepared, (const guint8[]){1, 0, 0, 1}, path, NULL));
  g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
  g_assert_true(g_pattern_match_simple(
      "row,*,text\n1,*,'=apple pear plum\n4,*,\"lime, kiwi kiwi\"\n", contents));
  g_assert_false(ks_target_check(&prepared->split->options, document, NULL));
  g_autofree char *fresh = g_build_filename(folder, "figure.png", NULL);
  g_assert_true(ks_target_check(&prepared->split->options, fresh, NULL));
}

static void test_inputs_are_refused(void) {
  g_autofree char *input = place("input.csv", ""), *other = place("other.csv", "");
  g_autofree char *alias = g_strconcat(input, ".link", NULL);
  g_assert_cmpint(symlink(input, alias), ==, 0);
  const KsDataOptions uses[] = {
      {.source = input}, {.source = alias}, {.labels_file = input}, {.test_file = input}};
  for (gsize i = 0; i < G_N_ELEMENTS(uses); i++) {
    g_assert_false(ks_target_check(&uses[i], input, NULL));
    g_assert_false(ks_target_check(&uses[i], alias, NULL));
    g_assert_true(ks_target_check(&uses[i], other, NULL));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/writers/cells", test_cells);
  g_test_add_func("/writers/coordinates-and-axes", test_coordinates_and_axes);
  g_test_add_func("/writers/rows", test_rows);
  g_test_add_func("/writers/documents", test_documents);
  g_test_add_func("/writers/inputs-are-refused", test_inputs_are_refused);
  return g_test_run();
}
