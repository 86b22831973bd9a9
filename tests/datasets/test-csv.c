#include "tests/datasets/fixtures.h"

static const KsDataOptions unscaled = {.scale = KS_SCALE_NONE};

static void test_as_really_saved(void) {
  const char *const files[] = {
      "a,b,kind\n1.5,2,x\n3,-4,y\n5,6,x\n7,8,y\n",
      "\xef\xbb\xbf"
      "a,b,kind\r\n1.5,2,x\r\n3,-4,y\r\n5,6,x\r\n7,8,y",
      "a,b,kind\r1.5,2,x\r3,-4,y\r5,6,x\r7,8,y\r",
      "a;b;kind\n1,5;2;x\n3;-4;y\n5;6;x\n7;8;y\n",
      "a\tb\tkind\n1.5\t2\tx\n3\t-4\ty\n5\t6\tx\n7\t8\ty\n",
      "a|b|kind\n1.5|2|x\n3|-4|y\n5|6|x\n7|8|y\n",
      "Results\n\na,b,kind\n1.5,2,x\n\n,,\n3,-4,y\n5,6,x\n7,8,y\n\n",
      "Results,,\na,b,kind\n1.5,2,x\n3,-4,y\n5,6,x\n7,8,y\n",
      "a,b,kind,\n1.5,2,x,\n3,-4,y,\n5,6,x,\n7,8,y,\n",
      "\"a\", \"b\" ,kind\n \"1.5\" , 2 ,\" x\"\n3,-4,y\n5,6,x\n7,8e0,y\n",
      ",a,b,kind\n0,1.5,2,x\n1,3,-4,y\n2,5,6,x\n3,7,8,y\n",
      "id,a,b,kind\n71,1.5,2,x\n18,3,-4,y\n2,5,6,x\n3,7,8,y\n",
      "1.5,2,x\n3,-4,y\n5,6,x\n7,8,y\n",
  };
  const float values[] = {1.5F, 2, 3, -4, 5, 6, 7, 8};
  const gint32 classes[] = {0, 1, 0, 1};
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_test_message("File %zu", i);
    g_autoptr(KsPrepared) prepared = ks_test_prepare_text(files[i], unscaled);
    const KsProblem *problem = prepared->problem;
    g_assert_cmpmem(problem->train->values, ks_matrix_size(problem->train), values, sizeof values);
    g_assert_cmpmem(problem->labels->classes, sizeof classes, classes, sizeof classes);
    if (prepared->split->dataset->has_header)
      g_assert_cmpstr(prepared->recipe->feature_names[0], ==, "a");
  }
}

static void test_bad_files(void) {
  const char *const cases[][2] = {
      {"", "*data.csv is empty"},
      {"a,b\n", "*a header but no rows"},
      {"a,b,c\n1,2,3\n\n4,5\n6,7,8\n", "*data.csv, line 4:*2 cells*3"},
      {"a,b\n1,\"two\nlines\"\n4,5,6\n7,x\n", "*line 4:*3 cells*"},
      {"a,b,c\n1,2,3\n4,5,6\n7,8", "*line 4:*2 cells*"},
      {"id,b,c\nLand A,2,3\nLand B,5,6\nLand C,8", "*line 4:*2 cells*"},
      {"a,b\n1,2\nSecond part\n3,4\n", "*line 3:*1 cell*"},
      {"a,b\n1,2\n3,\"open\n5,6\n", "*line 3: a quote is never closed"},
      {"a,b\n1,2\n3,\"4\n5\"6\n", "*line 3: a quote is out of place*"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    ks_test_assert_refused(&(KsDataOptions){.source = ks_test_write("data.csv", cases[i][0])},
                           KS_ERROR_DATA, cases[i][1]);
}

static void test_too_many_columns(void) {
  g_autoptr(GString) text = g_string_new("1");
  for (int k = 0; k < 100000; k++)
    g_string_append(text, ",1");
  ks_test_assert_refused(&(KsDataOptions){.source = ks_test_write("data.csv", text->str)},
                         KS_ERROR_TOO_LARGE, "*at most 100000 columns");
}

static void test_picks_label(void) {
  const char *const cases[][2] = {
      {"Target,a,site\n0.5,1,p\n1.5,2,p\n2.5,3,q\n3.5,4,q\n", "Target"},
      {"name,site,a\nk,p,1\nl,p,2\nm,q,3\nn,q,4\n", "site"},
      {"a,b,grade\n1,2,0\n3,4,1\n5,6,0\n7,8,1\n", "grade"},
      {"x,y,z\n1,2,3\n4,5,6\n7,8,9\n", NULL},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(KsPrepared) prepared = ks_test_prepare_text(cases[i][0], unscaled);
    g_assert_cmpstr(prepared->split->label_name, ==, cases[i][1]);
    g_assert_true(ks_test_has_note(prepared, cases[i][1] ? "The label is*" : "No column looks*"));
  }
}

static void test_mistyped_cell(void) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_text("a,b\n1,2\n3,4o\n5,7\n", unscaled);
  g_assert_cmpfloat(ks_problem_row(prepared->problem, 1).values[1], ==, 4.5);
  g_assert_true(ks_test_has_note(prepared, "“4o” in column “b”, on line 3, is not a number*"));
}

static void test_many_blocks(void) {
  g_autoptr(GString) text = g_string_new("a,note,b\r\n");
  for (int row = 0; row < 100000; row++)
    g_string_append_printf(text, "%d.5,\"one,\r\ntwo\",-%d.5\r\n", row, row);
  g_autoptr(KsPrepared) prepared = ks_test_prepare_text(text->str, unscaled);
  g_assert_cmpuint(prepared->split->dataset->rows, ==, 100000);
  for (gsize row = 0; row < 100000; row++)
    g_assert_cmpfloat(ks_problem_row(prepared->problem, row).values[1], ==, -0.5 - (double)row);
  g_string_append(text, "1,2\r\n");
  ks_test_assert_refused(&(KsDataOptions){.source = ks_test_write("data.csv", text->str)},
                         KS_ERROR_DATA, "*line 200002:*");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/csv/as-really-saved", test_as_really_saved);
  g_test_add_func("/csv/bad-files", test_bad_files);
  g_test_add_func("/csv/too-many-columns", test_too_many_columns);
  g_test_add_func("/csv/picks-label", test_picks_label);
  g_test_add_func("/csv/mistyped-cell", test_mistyped_cell);
  g_test_add_func("/csv/many-blocks", test_many_blocks);
  return g_test_run();
}
