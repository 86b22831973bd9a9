#include "datasets/loading/load.h"
#include "datasets/readers/input.h"
#include "tests/datasets/fixtures.h"
#include "tests/support/named-data.h"

#define HEADER "@relation r\n@attribute a real\n@attribute b real\n@attribute c {u,v}\n@data\n"

static KsDataset *load(const char *text) {
  return ks_test_load(ks_test_write("data", text));
}

/* `expected` is the column's cells, joined by bars. */
static void assert_column(const KsDataset *dataset, const char *name, const char *expected) {
  const KsColumn *column = ks_dataset_find_column(dataset, name);
  g_assert_nonnull(column);
  g_autofree char *cells = ks_test_join_cells(dataset, column, "|", "-");
  g_assert_cmpstr(cells, ==, expected);
}

static void test_arff_dense(void) {
  const char *text =
      "\xef\xbb\xbf% about\r\n\r\n @RELATION 'a b'\r\n"
      "@Attribute 'leaf\\'s size' NUMERIC % cm\r\n@attribute\ttime integer [0,9]\r\n"
      "@attribute wet{0,1}\r\n@attribute note STRING\r\n"
      "@attribute day date \"yyyy-MM-dd\"\r\n@attribute kind { 'x, y' , \"?\", z}\r\n@DATA\r\n"
      " 1.5 , 1700000001,1,'5% \\u00e9\\t',2020-01-02,'x, y' % remark\r\n\r\n,,,\r\n"
      "?\t1700000002\t0\t?\t?\t'?'\t{2}\r-3,1700000003,?,\"ÿ\",,?,";
  g_autoptr(KsDataset) dataset = load(text);
  assert_column(dataset, "leaf's size", "1.5|-|-3");
  assert_column(dataset, "time", "1700000001|1700000002|1700000003");
  assert_column(dataset, "wet", "1|0|-");
  assert_column(dataset, "note", "5% é\t|-|ÿ");
  assert_column(dataset, "day", "2020-01-02|-|-");
  assert_column(dataset, "kind", "x, y|?|-");
  g_assert_false(ks_matrix_is_sparse(dataset->matrix));
  g_autoptr(KsPrepared) prepared = ks_test_prepare_text(text, (KsDataOptions){0});
  g_assert_cmpstr(prepared->split->label_name, ==, "kind");
  g_assert_cmpuint(prepared->problem->train->columns, ==, 3);
  g_assert_true(ks_test_has_note(prepared, "*weights*not used*"));
}

static void test_arff_sparse(void) {
  const char *text = "@relation r\n@attribute a real\n@attribute b {0,1}\n@attribute c {1,0}\n"
                     "@attribute d {u,v}\n@data\n{2 0, 0 2.5}\n{}\n{1 1,3 'v'}, {3}\n7,1,1,v\n";
  g_autoptr(KsDataset) dataset = load(text);
  assert_column(dataset, "a", "2.5|0|0|7");
  assert_column(dataset, "c", "0|1|1|1");
  assert_column(dataset, "d", "u|u|v|v");

  g_autoptr(KsPrepared) prepared =
      ks_test_prepare_text(text, (KsDataOptions){.label = (char *)"b"});
  const KsMatrix *train = prepared->problem->train;
  g_assert_true(ks_matrix_is_sparse(train));
  g_assert_cmpstrv(prepared->recipe->feature_names, ((const char *[]){"a", "c", NULL}));
  g_assert_cmpuint(prepared->split->class_sizes[1], ==, 2);
  float row[2];
  g_assert_cmpuint(train->columns, ==, 2);
  ks_matrix_read_row(train, 3, row);
  g_assert_cmpfloat(row[0], ==, 7);
  g_assert_cmpfloat(row[1], ==, 1);
}

static void test_arff_label(void) {
  const char *cases[][2] = {
      {"@attribute Class {0,1}\n@attribute b real\n@attribute c {0,2}", "Class"},
      {"@attribute x real\n@attribute y real\n@attribute group {0,1}", "group"},
      {"@attribute a real\n@attribute b {0,1}\n@attribute c {0,1}", NULL},
      {"@attribute a real\n@attribute b real\n@attribute c real", NULL},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(cases[i][0], "\n@data\n0,1,0\n1,0,0\n", NULL);
    g_autoptr(KsDataset) dataset = load(text);
    const KsColumn *label = ks_dataset_find_role(dataset, KS_ROLE_LABEL);
    g_assert_cmpstr(label ? label->name : NULL, ==, cases[i][1]);
  }
}

static void test_libsvm(void) {
  g_autoptr(KsDataset) dataset =
      load("\xef\xbb\xbf# about\r\n-1\r\n\r\n +1 qid:7 9:2\t1:.5 # 3:4\r\n1.0 2:0#\n");
  assert_column(dataset, "label", "-1|1|1");
  assert_column(dataset, "qid", "-|7|-");
  assert_column(dataset, "feature 1", "0|0.5|0");
  assert_column(dataset, "feature 9", "0|2|0");
  g_assert_true(ks_matrix_is_sparse(dataset->matrix));
  g_assert_cmpuint(dataset->matrix->columns, ==, 9);

  g_autoptr(KsDataset) sets = load("3,1 0:1 1:2\n1,3 0:3 1:4\n2 1:5\n 0:6 1:7\n");
  assert_column(sets, "label", "1,3|1,3|2|-");
  assert_column(sets, "feature 0", "1|3|0|6");
  g_assert_false(ks_matrix_is_sparse(sets->matrix));

  g_autoptr(KsPrepared) target = ks_test_prepare_text("0.25 1:1\n-7.5 2:1\n", (KsDataOptions){0});
  g_assert_cmpfloat(target->problem->labels->numbers[1], ==, -7.5);

  g_autoptr(KsDataset) table = load("1\t12:30\t5.5\t2.5\n2\t13:45\t6.5\t1.5\n");
  g_assert_cmpstr(table->reading.format, ==, "text");
}

static void test_line_break_between_blocks(void) {
  for (gsize shift = 0; shift < 10; shift++) {
    g_autofree char *padding = g_strnfill(KS_INPUT_BLOCK_SIZE - 6 - shift, ' ');
    g_autofree char *text = g_strconcat("1 1:2", padding, "\r\n2 1:3\r\n3 1:x\r\n", NULL);
    ks_test_assert_refused(&(KsDataOptions){.source = ks_test_write("long", text)}, KS_ERROR_DATA,
                           "*line 3: “x”*");
  }
}

static void test_bad_input(void) {
  const char *cases[][2] = {
      {HEADER "1,2\n", "*bad, line 6:*2 of the 3*"},
      {HEADER "1,2,u,4\n", "*line 6: “4” is left over*"},
      {HEADER "1,2x,u\n", "*line 6: “2x” in attribute “b” is not a number"},
      {HEADER "1,1e39,u\n", "*line 6:*infinite*"},
      {HEADER "1,2,w\n", "*line 6: “w”*“u”, “v”"},
      {HEADER "1,2,'u\\", "*line 6:*never closed"},
      {HEADER "1,2,u,{x}", "*line 6:*weight*"},
      {HEADER "{3 1}", "*line 6: “3”*from 0 to 2"},
      {HEADER "{0 1,0 2}", "*line 6:*twice"},
      {HEADER "{0}", "*line 6: index 0 has no value"},
      {HEADER "{0 1", "*line 6:*does not end*"},
      {HEADER, "*no rows"},
      {"Title\n" HEADER, "*line 1: expected*“Title”"},
      {"@relation r\n@attribute a real\n", "*ends before its @data*"},
      {"@relation r\n@data\n1\n", "*line 2: no @attribute*"},
      {"@relation r\n1,2\n", "*line 2: expected*"},
      {"@attribute bag relational\n", "*line 1:*“bag” is relational*"},
      {"@attribute leaf size real\n", "*line 1:*needs quotes*"},
      {"@attribute a {u,v\n", "*line 1:*do not end*"},
      {"@attribute a {}\n", "*line 1:*no values"},
      {"1 1:2\n1 2:3 2:4\n", "*line 2: index 2 is given twice"},
      {"1 1:2\n1 -2:3\n", "*line 2: “-2:3”*index:value"},
      {"1 1:2\n1 2:inf\n", "*line 2:*infinite*"},
      {"1 1:2\n1 2:\n", "*line 2:*not a number"},
      {"1 1:2\ncat 2:1\n", "*line 2: “cat”*not a number"},
      {"1 1:2\n1,x 2:1\n", "*line 2: “x”*labels*"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    ks_test_assert_refused(&(KsDataOptions){.source = ks_test_write("bad", cases[i][0])},
                           KS_ERROR_DATA, cases[i][1]);
  ks_test_assert_refused(
      &(KsDataOptions){.source = ks_test_write("wide", "1 99999999999999999999999:1")},
      KS_ERROR_TOO_LARGE, "*line 1:*limit*");
}

static void test_real_files(void) {
  const struct {
    const char *name, *label, *description;
  } files[] = {
      {"iris.arff", NULL, "150 × 4 · 3 classes"},
      {"glass.arff", NULL, "214 × 9 · 6 classes"},
      {"Corel5k-test-sparse.arff", NULL, "500 × 873 · no labels"},
      {"Corel5k-test-sparse.arff", "sky", "500 × 872 · 2 classes"},
      {"heart_scale", NULL, "270 × 13 · 2 classes"},
  };
  const char *folder = g_getenv("KERNELSCOPE_DATA");
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path =
        folder ? g_build_filename(folder, "formats", files[i].name, NULL) : NULL;
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS)) {
      g_test_skip_printf("KERNELSCOPE_DATA has no formats/%s", files[i].name);
      return;
    }
    g_autoptr(KsPrepared) prepared =
        ks_test_prepare(&(KsDataOptions){.source = path, .label = (char *)files[i].label});
    g_autofree char *description = ks_prepared_describe(prepared);
    g_assert_true(g_pattern_match_simple(files[i].description, description));
  }
}

static void test_zeros_outgrow_memory(void) {
  g_autoptr(GString) text = g_string_new(HEADER);
  for (int row = 0; row < 20000; row++)
    g_string_append(text, "0,0,u\n");
  KsDataOptions options = {.source = ks_test_write("zeros.arff", text->str)};
  g_setenv("KERNELSCOPE_MEMORY", "100000", TRUE);
  g_autoptr(GError) error = NULL;
  g_assert_null(ks_dataset_load(&options, NULL, &error));
  g_unsetenv("KERNELSCOPE_MEMORY");
  g_assert_error(error, KS_ERROR, KS_ERROR_TOO_LARGE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/arff/dense", test_arff_dense);
  g_test_add_func("/arff/sparse", test_arff_sparse);
  g_test_add_func("/arff/label", test_arff_label);
  g_test_add_func("/libsvm/rows", test_libsvm);
  g_test_add_func("/lines/break-between-blocks", test_line_break_between_blocks);
  g_test_add_func("/arff-libsvm/bad-input", test_bad_input);
  g_test_add_func("/arff-libsvm/real-files", test_real_files);
  g_test_add_func("/arff/zeros-outgrow-memory", test_zeros_outgrow_memory);
  return g_test_run();
}
