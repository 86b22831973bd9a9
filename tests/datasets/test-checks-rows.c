/* Rows that are not data, and rows that only look so. */
#include "engine/core/random.h"
#include "tests/datasets/tables.h"

#include <math.h>

#define CLEAN "60: a b c: ash elm oak"

static void append_figures(GString *text, int first, int count, double divisor, const char *name) {
  for (int k = 0; k < 3; k++) {
    double sum = 0;
    for (int row = first; row < first + count; row++)
      sum += ks_test_table_number(row, k);
    g_string_append_printf(text, "%.2f,", sum / divisor);
  }
  g_string_append_printf(text, "%s\n", name);
}

static void test_totals(void) {
  const char *const names[] = {"Total", "Σ", "", "oak"};
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(names); i++) {
    g_autoptr(GString) text = ks_test_table(NULL, NULL);
    append_figures(text, 0, 60, i % 2 ? 60 : 1, names[i / 2]);
    ks_test_assert_reads(text->str, "", CLEAN, "*line 62 is a total*--skip-checks totals");
  }
  g_autoptr(GString) text = ks_test_table(NULL, NULL);
  append_figures(text, 0, 60, 1, "Summe");
  append_figures(text, 0, 60, 60, "Mittel");
  g_string_append(text, "5.01,4.87,5.20,Median\n\nQuelle: Amt\n");
  ks_test_assert_reads(text->str, "", CLEAN, "3 rows are totals*");
  ks_test_assert_reads(text->str, "skip-checks=totals",
                       "63: a b c: ash elm Median Mittel oak Summe", NULL);
  ks_test_assert_reads("site,a,b\nw,1.5,20\nx,2,\ny,-1,35\nz,4,11\nAll,6.5,66\n", "",
                       "4: a b: ", "*line 6*");
}

static void test_subtotals_keep_row_numbers(void) {
  g_autoptr(GString) table = ks_test_table(NULL, NULL), text = g_string_new(NULL);
  g_auto(GStrv) lines = g_strsplit(table->str, "\n", -1);
  for (int line = 0; line <= 60; line++) {
    g_string_append_printf(text, "%s\n", lines[line]);
    if (line > 0 && line % 4 == 0)
      append_figures(text, line - 4, 4, 1, "Subtotal");
  }
  append_figures(text, 0, 60, 1, "Total");
  ks_test_assert_reads(text->str, "", CLEAN, "16 rows are totals*");
  g_autoptr(KsPrepared) prepared = ks_test_prepare_with(text->str, "");
  g_assert_cmpuint(prepared->split->source_rows[4], ==, 5);
}

static void test_total_on_top(void) {
  g_autoptr(GString) text = ks_test_table(NULL, NULL), total = g_string_new(NULL);
  append_figures(total, 0, 60, 1, "All");
  g_string_insert(text, strlen("a,b,c,kind\n"), total->str);
  ks_test_assert_reads(text->str, "", CLEAN, "*line 2 is a total*");
}

static void test_real_last_rows_stay(void) {
  const char *const rows[] = {"310.25,288.10,297.75,oak\n", "5.00,5.00,5.00,oak\n", ",,,oak\n",
                              "NA,NA,NA,oak\n"};
  for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autoptr(GString) text = g_string_append(ks_test_table(NULL, NULL), rows[i]);
    ks_test_assert_reads(text->str, "", "61: a b c: ash elm oak", NULL);
  }
}

/* Ratings and sparse counts agree with their means and sums far more often than measurements do. */
static void test_no_false_totals(void) {
  for (guint seed = 0; seed < 600; seed++) {
    KsRandom random = ks_random_new(seed, "ratings", 0);
    guint width = 2 + seed % 14, rows = 8 + seed % 50;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint cell = 0; cell < width * (rows + 1); cell++) {
      guint value = seed % 3 == 0   ? 1 + ks_random_below(&random, 5)
                    : seed % 3 == 1 ? (ks_random_below(&random, 8) == 0) * 255
                                    : (guint)exp(2 * ks_random_normal(&random));
      g_string_append_printf(text, "%s%u%c", cell < width ? "q" : "", cell < width ? cell : value,
                             (cell + 1) % width ? ',' : '\n');
    }
    g_autoptr(KsDataset) dataset = ks_test_load(ks_test_write("data.csv", text->str));
    if (dataset->skipped_rows > 0)
      g_test_fail_printf("Seed %u loses a row", seed);
  }
}

static void test_footnotes(void) {
  const char *const endings[] = {
      "\nSource: a survey\n", "Source: a survey,,,\n", "* estimated,,,\n",
      "\nNotes\nSee Anderson, 1935, page 2, table 4, and below\n", ",,,\nSource:,Anderson,,\n"};
  for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
    g_autoptr(GString) text = g_string_append(ks_test_table(NULL, NULL), endings[i]);
    ks_test_assert_reads(text->str, "", CLEAN, "*footnote*");
  }
  ks_test_assert_reads("land,a,b\nChad,1,2\nPeru,3,5\nFiji,4,1\nSan Marino,,\n", "",
                       "4: a b: ", NULL);
  ks_test_assert_reads("a,b\n1,2\nSecond series,\n3,5\n4,1\n", "",
                       "3: a b: ", "*line 3 is a footnote or a heading*");
}

static void test_repeated_headers(void) {
  g_autoptr(GString) text = ks_test_table(NULL, NULL);
  g_string_append(text, "\ufeffA,b,c,kind\n1.25,2.5,3.75,oak\n");
  ks_test_assert_reads(text->str, "", "61: a b c: ash elm oak", "*line 62 is the header again*");
  g_string_append(text, "b,a,c,kind\n1.5,2.5,3.5,oak\n");
  ks_test_assert_refused(&(KsDataOptions){.source = ks_test_write("data.csv", text->str)},
                         KS_ERROR_DATA, "*line 64: the header comes again*another order*");
}

static void test_numeric_headers(void) {
#define BELOW(name) name "1.5,9.25,3\n" name "4.5,2.25,6\n" name "7.5,8.25,1\n" name "2.5,1.25,9\n"
  ks_test_assert_reads("tree,2001,2005,2020\n" BELOW("oak,"), "label=none",
                       "4: 2001 2005 2020: ", "*--header no");
  ks_test_assert_reads("what,then,then,now\ntree,2001,2005,2020\n,-,-,-\n" BELOW("oak,"),
                       "label=none", "4: 2001 2005 2020: ", "*units*");
  ks_test_assert_reads("a,b,c\n-,-,-\n" BELOW(""), "", "4: a b c: ", "*units*");
  ks_test_assert_reads("400.5,402.5,404.5\n" BELOW(""), "", "4: 400.5 402.5 404.5: ", NULL);
  ks_test_assert_reads("400,410,420\n" BELOW(""), "header=no",
                       "5: column 1 column 2 column 3: ", NULL);
  ks_test_assert_reads("1,2,3\n" BELOW(""), "", "5: column 1 column 2 column 3: ", NULL);
  ks_test_assert_reads("900,20,450\n" BELOW(""), "", "5: column 1 column 2 column 3: ", NULL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/checks/totals", test_totals);
  g_test_add_func("/checks/subtotals-keep-row-numbers", test_subtotals_keep_row_numbers);
  g_test_add_func("/checks/total-on-top", test_total_on_top);
  g_test_add_func("/checks/real-last-rows-stay", test_real_last_rows_stay);
  g_test_add_func("/checks/no-false-totals", test_no_false_totals);
  g_test_add_func("/checks/footnotes", test_footnotes);
  g_test_add_func("/checks/repeated-headers", test_repeated_headers);
  g_test_add_func("/checks/numeric-headers", test_numeric_headers);
  return g_test_run();
}
