#include "tests/datasets/tables.h"

#define GENES "gene,length,s1,s2,s3,s4\nA,900,1.5,2,7,8\nB,700,9,8.5,1,2\nC,800,3,3,4.5,1\n"

static void test_flag(void) {
  ks_test_assert_reads(GENES, "samples-in=columns", "4: A B C: ", "*not samples*“length”*");
  ks_test_assert_reads(GENES, "", "3: length s1 s2 s3 s4: ", "*--samples-in columns");
  g_autoptr(KsPrepared) prepared = ks_test_prepare_with(GENES, "samples-in=columns scale=none");
  g_assert_cmpfloat(ks_problem_row(prepared->problem, 1).values[1], ==, 8.5);
}

static void test_sheet(void) {
  const char *sheet = ks_test_write(
      "sheet.csv", "sample,condition,batch\nS4,drug,x\ns3,drug,y\ns2,none,x\ns1,none,y\n");
  g_autofree char *options = g_strconcat("labels=", sheet, NULL);
  ks_test_assert_reads(GENES, options, "4: A B C: drug none", "*samples are in columns*");
  g_autoptr(KsPrepared) prepared = ks_test_prepare_with(GENES, options);
  g_autofree char *labels = ks_test_join_cells(prepared->table, prepared->split->label, " ", "?");
  g_assert_cmpstr(labels, ==, "none none drug drug");
}

static void test_annotations(void) {
  g_autoptr(GString) text =
      g_string_new(",s1,s2,s3,s4\nBatch,x,y,x,y\nGrade,1,2,3,3\nSite,p,p,q,q\n");
  for (int gene = 0; gene < 20; gene++)
    g_string_append_printf(text, "g%d,%d.5,%d.25,%d,0.5\n", gene, gene * 7 % 11, gene * 5 % 13,
                           gene % 3);
  g_autoptr(KsPrepared) prepared =
      ks_test_prepare_with(text->str, "samples-in=columns label=Batch");
  g_assert_cmpuint(prepared->recipe->width, ==, 20);
  g_autofree char *grades = ks_test_join_cells(
      prepared->table, ks_dataset_find_column(prepared->table, "Grade"), " ", "?");
  g_assert_cmpstr(grades, ==, "1 2 3 3");
}

static void test_offer(void) {
  for (int unit = 1; unit <= 1000; unit *= 1000) {
    g_autoptr(GString) text = g_string_new(",a,b,c\n");
    for (int row = 0; row < 2000; row++)
      g_string_append_printf(text, "n%d,%d.5,%d.5,%d.5\n", row, row * 7 % 101, row * 11 % 103,
                             unit * (row * 13 % 107));
    g_autoptr(KsPrepared) prepared = ks_test_prepare_with(text->str, "");
    g_assert_cmpuint(prepared->split->points, ==, 2000);
    g_assert_cmpint(ks_test_has_note(prepared, "*--samples-in columns"), ==, unit == 1);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/orientation/flag", test_flag);
  g_test_add_func("/orientation/sheet", test_sheet);
  g_test_add_func("/orientation/annotations", test_annotations);
  g_test_add_func("/orientation/offer", test_offer);
  return g_test_run();
}
