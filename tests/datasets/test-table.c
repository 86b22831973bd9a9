#include "datasets/options/row-ranges.h"
#include "datasets/table/text.h"
#include "tests/datasets/fixtures.h"

#include <math.h>

static const KsDataOptions unscaled = {.scale = KS_SCALE_NONE};

static void assert_parses_as_strtod(const char *text) {
  char *end = NULL;
  double expected = g_ascii_strtod(text, &end), number = 0;
  gboolean is_number = end != text && !*end;
  g_assert_cmpint(ks_number_parse(text, &number), ==, is_number);
  if (is_number)
    g_assert_cmpmem(&number, sizeof number, &expected, sizeof expected);
}

static void test_numbers_match_strtod(void) {
  g_auto(GStrv) edges = g_strsplit(
      ",-,.,-.,1.,.5,-0,-0.0,+1,--1,1e,1e+,e5,.e5,1.e2,1e22,1e23,1e-22,1e-23,1e0005,1e999,1.2.3,"
      "9007199254740992,9007199254740993,18446744073709551617,1e18446744073709551617,1 ,inf",
      ",", -1);
  for (char **edge = edges; *edge; edge++)
    assert_parses_as_strtod(*edge);
  const char *const formats[] = {"%.0f", "%.6f", "%.12f", "%.5e", "%.14E", "%.16g", "%.17g"};
  for (gsize i = 0; i < 70000; i++) {
    char text[64];
    double number = g_test_rand_double_range(-1, 1) * pow(10, g_test_rand_int_range(-25, 25));
    assert_parses_as_strtod(
        g_ascii_formatd(text, sizeof text, formats[i % G_N_ELEMENTS(formats)], number));
  }
}

/* Wherever the mistake is, every row and column stays, and a note gives its line. */
static void check_mistyped_cell(gboolean has_header, gsize rows, gsize wrong) {
  g_autoptr(GString) text = g_string_new(has_header ? "a,b,c\n" : "");
  for (gsize cell = 0; cell < 3 * rows; cell++)
    g_string_append_printf(text, "%zu.%c%c", cell, cell == wrong ? 'o' : '5',
                           cell % 3 < 2 ? ',' : '\n');
  g_test_message("%s", text->str);
  g_autoptr(KsPrepared) prepared = ks_test_prepare_text(text->str, unscaled);
  g_assert_cmpuint(prepared->split->dataset->rows, ==, rows);
  g_assert_cmpuint(prepared->problem->train->columns, ==, 3);
  g_autofree char *note =
      g_strdup_printf("“%zu.o”*on line %zu, is not a number*", wrong, wrong / 3 + 1 + has_header);
  g_assert_true(ks_test_has_note(prepared, note));
}

static void test_mistyped_cell_in_short_table(void) {
  for (gboolean has_header = FALSE; has_header <= TRUE; has_header++)
    for (gsize rows = 2; rows <= 5; rows++)
      for (gsize wrong = 0; wrong < 3 * rows; wrong++)
        check_mistyped_cell(has_header, rows, wrong);
}

static void test_mistyped_class(void) {
  g_autoptr(KsPrepared) prepared =
      ks_test_prepare_text("a,b,class\n1,2,1\n3,4,2\n5,6,l\n7,9,2\n", unscaled);
  g_assert_true(ks_test_has_note(prepared, "“l” is a class of its own*"));
}

/* Text that is rare at first, and then common, makes a text column that has all its cells. */
static void test_text_comes_late(void) {
  g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GString) text = g_string_new("a,b,c\n");
  for (gsize row = 0; row < 200; row++) {
    gboolean is_text = row == 50 || row >= 170;
    g_ptr_array_add(cells, g_strdup_printf("%s%zu.25", is_text ? "v" : "", row));
    g_string_append_printf(text, "%zu.5,%s,0.%zu\n", row, (char *)cells->pdata[row], row);
  }
  g_autoptr(KsPrepared) prepared = ks_test_prepare_text(text->str, unscaled);
  g_assert_true(ks_test_has_note(prepared, "“v50.25”*line 52*read as text*"));
  const KsDataset *dataset = prepared->split->dataset;
  for (gsize row = 0; row < cells->len; row++) {
    g_autofree char *cell = ks_dataset_format_cell(dataset, dataset->columns->pdata[1], row);
    g_assert_cmpstr(cell, ==, cells->pdata[row]);
  }
}

static void test_overlapping_row_ranges(void) {
  guint8 few[9] = {0};
  g_assert_cmpuint(ks_row_ranges_parse("8-20, 2-5,3,2-3", few, sizeof few), ==, 20);
  g_assert_cmpmem(few, sizeof few, "\0\1\1\1\1\0\0\1\1", 9);
  /* Marking each range in turn would write a terabyte. */
  const gsize rows = 2000000;
  g_autoptr(GString) text = g_string_new("3");
  for (gsize i = 0; i < 500000; i++)
    g_string_append(text, ",2-1999999");
  g_autofree guint8 *flags = g_new0(guint8, rows);
  g_assert_cmpuint(ks_row_ranges_parse(text->str, flags, rows), ==, rows - 1);
  g_assert_cmpint(flags[0], ==, 0);
  g_assert_true(memchr(flags + 1, 0, rows - 1) == flags + rows - 1);
}

static void test_hexadecimal_is_text(void) {
  double number;
  g_assert_false(ks_number_parse("0x10", &number));
  g_assert_false(ks_number_parse("-0x10", &number));
  g_assert_false(ks_number_parse("+0X1p3", &number));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/table/numbers-match-strtod", test_numbers_match_strtod);
  g_test_add_func("/table/mistyped-class", test_mistyped_class);
  g_test_add_func("/table/text-comes-late", test_text_comes_late);
  g_test_add_func("/table/mistyped-cell-in-short-table", test_mistyped_cell_in_short_table);
  g_test_add_func("/table/overlapping-row-ranges", test_overlapping_row_ranges);
  g_test_add_func("/table/hexadecimal-is-text", test_hexadecimal_is_text);
  return g_test_run();
}
