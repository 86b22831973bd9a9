#include "datasets/readers/reader.h"
#include "datasets/table/cell.h"
#include "tests/datasets/fixtures.h"

#include <math.h>

static KsDataset *read_text(const char *name, const char *text, KsImport import) {
  return ks_test_read(ks_test_write(name, text), import);
}

static void assert_cell(const KsDataset *dataset, gsize row, gsize column, const char *expected) {
  g_autofree char *cell = ks_dataset_format_cell(dataset, dataset->columns->pdata[column], row);
  g_assert_cmpstr(cell, ==, expected);
}

static void test_cells(void) {
  const struct {
    const char *cell;
    double by_point, by_comma; /* NaN for text. */
  } cases[] = {
      {"1,234.5", 1234.5, NAN},
      {"1.234,5", NAN, 1234.5},
      {"1,234", 1234, 1.234},
      {"1 234", 1234, 1234},
      {"1'234.5", 1234.5, NAN},
      {"1\u202f234,5", NAN, 1234.5},
      {"12,34,567", 1234567, NAN},
      {"0,123", NAN, 0.123},
      {"1234,567", NAN, 1234.567},
      {"1 23", NAN, NAN},
      {"1 234'567", NAN, NAN},
      {"1.2.2020", NAN, NAN},
      {"\u22121,5e\u22121", NAN, -0.15},
      {"\u00a07\u00a0", 7, 7},
      {"12%", 12, 12},
      {"-$1,250.50", -1250.5, NAN},
      {"1,5 €", NAN, 1.5},
      {"<0.15", 0.15, NAN},
      {"4+", 4, 4},
      {"５．１", 5.1, NAN},
      {"5 kg", NAN, NAN},
      {"(1,234.5)", -1234.5, NAN},
      {"0.25-", -0.25, NAN},
      {"(1)", NAN, NAN},
      {"1-", NAN, NAN},
      {"(1.5", NAN, NAN},
      {"(1,5)", NAN, -1.5},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    for (int comma = 0; comma < 2; comma++) {
      g_test_message("%s", cases[i].cell);
      double expected = comma ? cases[i].by_comma : cases[i].by_point;
      KsCell cell = ks_cell_parse(cases[i].cell, comma);
      g_assert_true(isnan(expected) ? cell.kind == KS_CELL_TEXT
                                    : ks_cell_get_number(cell) == expected);
    }
  const char *const missing[] = {"", "na", "N/a", "#n/a", "NAN", "Null", "?", "<NA>"};
  for (gsize i = 0; i < G_N_ELEMENTS(missing); i++)
    g_assert_cmpint(ks_cell_parse(missing[i], i % 2).kind, ==, KS_CELL_MISSING);
}

static void test_same_as_clean(void) {
  const char *const cases[][2] = {
      {"  a   b kind\n1234.5 \t2  x \n 3 -4 y\r\n5 6 x\n7 8 y"},
      {"1234,5 2 x\n3 -4 y\n5,0 6 x\n7 8 y\n", "*decimal marks*"},
      {"a,b,kind\n\"1,234.5\",2,x\n3,\u22124,y\n5,6,x\n7,8,y\n"},
      {"a;b;kind\n1.234,5;2;x\n3;-4;y\n5;6;x\n7;8;y\n", "*decimal marks*"},
      {"a\tb\tkind\n1 234,5\t2\tx\n3\t-4\ty\n5\t6\tx\n7\t8\ty\n"},
      {"a|b|kind\n1'234.5|2|x\n3|-4|y\n5|6|x\n7|8|y\n"},
      {"sep=;\r\na;b;kind\r\n1234,5;2;x\r\n3;-4;y\r\n5;6;x\r\n7;8;y\r\n"},
      {"1234.5,2,x,\n3,-4,y,\n5,6,x,\n7,8,y,\n"},
      {"# one,\"two\na,b,kind\n1234.5,2,x\n#9,9,x\n3,-4,y\n% a, b, c\n5,6,x\n7,8,y\n// end",
       "*4 comment lines*line 1."},
      {"# a b kind\n1234.5 2 x\n3 -4 y\n5 6 x\n7 8 y\n"},
      {"The 5\" disks\nYear,2024\na,b,kind\n1234.5,2,x\n3,-4,y\n5,6,x\n7,8,y\n", "*on line 3*"},
      {"What we found in May\na b kind\n1234.5 2 x\n3 -4 y\n5 6 x\n7 8 y\n", "*on line 2*"},
      {"a,b,kind\nmm,kg,\n1234.5,2,x\n3,-4,y\n5,6,x\n7,8,y\n", "*line 2 is taken for units*"},
      {"\"a\" \"b\" \"kind\"\n\"1\" 1234.5 2 \"x x\"\n\"2\" 3 -4 \"y\"\n\"3\" 5 6 \"x x\"\n"
       "\"4\" 7 8 \"y\"\n",
       "*one cell short*"},
      {"5 2\n\" 1234.5 2 \n# 3 -4 \n\"We 5 6 \n, 7 8 \n", "*promises 5 rows, but there are 4."},
      {"\"We\t1234.5\t2\nsaid\"\t3\t-4\n5\"\t5\t6\n#tag\t7\t8\n"},
      {"a\tb\tkind\n1234.5\t2\t\"x\nx\"\n3\t-4\ty\n5\t6\t\"x\nx\"\n7\t8\ty\n"},
  };
  const float values[] = {1234.5F, 2, 3, -4, 5, 6, 7, 8};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("File %zu", i);
    g_autoptr(KsPrepared) prepared =
        ks_test_prepare_text(cases[i][0], (KsDataOptions){.scale = KS_SCALE_NONE});
    const KsMatrix *train = prepared->problem->train;
    g_assert_cmpmem(train->values, ks_matrix_size(train), values, sizeof values);
    if (prepared->split->dataset->has_header)
      g_assert_cmpstr(prepared->recipe->feature_names[0], ==, "a");
    g_assert_true(!cases[i][1] || ks_test_has_note(prepared, cases[i][1]));
    g_assert_false(ks_test_has_note(prepared, "*--decimal*"));
  }
}

static void test_choices(void) {
  const char *text = "400\t410\n1,234\t5,678\n2,345\t6,789\n";
  g_autoptr(KsDataset) point = read_text("a", text, (KsImport){.decimal = KS_DECIMAL_POINT});
  g_assert_cmpfloat(ks_dataset_get_number(point, point->columns->pdata[0], 1), ==, 1234);
  g_assert_cmpint(point->reading.header, ==, KS_HEADER_NO);
  g_assert_cmpint(point->reading.separator, ==, KS_SEPARATOR_TAB);
  g_autoptr(KsDataset) comma =
      read_text("a", text, (KsImport){.header = KS_HEADER_YES, .decimal = KS_DECIMAL_COMMA});
  g_assert_cmpfloat(ks_dataset_get_number(comma, comma->columns->pdata[0], 0), ==, 1.234);
  g_assert_cmpint(comma->reading.decimal, ==, KS_DECIMAL_COMMA);
  g_autoptr(KsDataset) words = read_text(
      "a", "p q\nr s\n", (KsImport){.header = KS_HEADER_NO, .separator = KS_SEPARATOR_SPACE});
  assert_cell(words, 0, 1, "q");
}

static void test_keeps_rows(void) {
  const char *const files[] = {
      "1,2o,3\n4,5,6\n7,8,9\n",
      "a,b\n#N/A,1\n#DIV/0!,2\n3,4\n",
      "colour,b\n#ff0000,1\n#00ff00,2\n#0000ff,4\n",
      "yes,no\nno,no\nyes,yes\n",
      "word\n\"We\n1,000\nsaid\"\n",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_test_message("File %zu", i);
    g_autoptr(KsDataset) dataset = read_text("data", files[i], (KsImport){0});
    g_assert_cmpuint(dataset->rows, ==, 3);
  }
}

static void test_refusals(void) {
  g_autoptr(GString) late = g_string_new("a;b\n");
  while (late->len < KS_INPUT_BLOCK_SIZE)
    g_string_append(late, "100000;200000\n");
  g_string_append(late, "1,234;2\n");
  const char *const cases[][2] = {
      {"a\tb\n1,234\t5\n2,345\t6\n", "*line 2: the comma in “1,234”*--decimal point or*"},
      {late->str, "*“1,234” has a comma*--decimal*"},
      {"# nothing here\n", "*only comments"},
      {"1 2 3\n# note\n4 5\n6 7 8\n", "*line 3:*2 cells*"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    ks_test_assert_refused(&(KsDataOptions){.source = ks_test_write("data.csv", cases[i][0])},
                           KS_ERROR_DATA, cases[i][1]);
}

static void test_spaces_across_blocks(void) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (int row = 0; row < 60000; row++)
    g_string_append_printf(text, "\"w%d   %d  -%d.5 \r\n", row, row, row);
  g_autoptr(KsDataset) dataset = read_text("data", text->str, (KsImport){0});
  g_assert_cmpuint(dataset->rows, ==, 60000);
  for (gsize row = 0; row < dataset->rows; row++)
    g_assert_cmpfloat(ks_dataset_get_number(dataset, dataset->columns->pdata[2], row), ==,
                      -0.5 - (double)row);
  assert_cell(dataset, 59999, 0, "\"w59999");
}

static void test_real_files(void) {
  const struct {
    const char *name;
    gsize rows, columns;
  } files[] = {
      {"penguins.csv", 344, 8},       {"winequality-red.csv", 1599, 12},
      {"sonar.all-data", 208, 61},    {"wine.data", 178, 14},
      {"ecoli.data", 336, 9},         {"breast-cancer-wisconsin.data", 699, 11},
      {"bbc_vecs.tsv", 999, 16},      {"test_glove.txt", 76, 51},
      {"lee_fasttext.vec", 1762, 11},
  };
  const char *folder = g_getenv("KERNELSCOPE_DATA");
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path = g_build_filename(folder ? folder : "", "formats", files[i].name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
      g_test_skip("KERNELSCOPE_DATA has no formats/");
      return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(KsDataset) dataset = ks_test_read_file(path, NULL, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(dataset->rows, ==, files[i].rows);
    g_assert_cmpuint(dataset->columns->len, ==, files[i].columns);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/delimited/cells", test_cells);
  g_test_add_func("/delimited/same-as-clean", test_same_as_clean);
  g_test_add_func("/delimited/choices", test_choices);
  g_test_add_func("/delimited/keeps-rows", test_keeps_rows);
  g_test_add_func("/delimited/refusals", test_refusals);
  g_test_add_func("/delimited/spaces-across-blocks", test_spaces_across_blocks);
  g_test_add_func("/delimited/real-files", test_real_files);
  return g_test_run();
}
