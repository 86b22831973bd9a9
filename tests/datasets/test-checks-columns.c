/* Columns that are not measurements, and cells that are not what they seem. */
#include "datasets/options/remedy.h"
#include "tests/datasets/tables.h"
#include "tests/support/named-data.h"

#include <math.h>

#define WITHOUT "60: a b c: ash elm oak"
#define WITH "60: n a b c: ash elm oak"
#define CELL(name, ...)                                                                            \
  static char *name(int row) {                                                                     \
    return g_strdup_printf(__VA_ARGS__);                                                           \
  }

CELL(counter, "%d", 1001 + row)
CELL(countdown, "%d.0", 60 - row)
CELL(shuffled_index, "%d", row * 7 % 60)
CELL(filtered_index, "%d", row + row / 5)
CELL(class_code, "%d", 10 * (row / 20))
CELL(postcode, "%05d", row * 997 % 20000)
CELL(sorted_ages, "%d", 20 + row * 2 / 3)
CELL(sorted_weights, "%d", 500 + 7 * row + row % 4)
CELL(hours, "%02d", row % 24)
CELL(strong_predictor, "%.1f", row / 20 * 100 + ks_test_table_number(row, 3))
CELL(trait_of_one_class, "%d", row < 20)
CELL(twice_a, "%.2f", 2 * ks_test_table_number(row, 0) + 1)
CELL(sum_of_shares, "%s", row % 3 ? "1" : "0.9999999999999999")
CELL(residue, "%.17g", (row % 3 - 1) * 0x1p-54)
CELL(split, "%s", row % 6 == 0 ? "Test" : row % 6 == 1 ? "val" : "train")

static void assert_column(KsCellFunc cell, const char *options, const char *expected,
                          const char *note) {
  g_autoptr(GString) text = ks_test_table("n", cell);
  ks_test_assert_reads(text->str, options, expected, note);
}

static void test_counters(void) {
  const KsCellFunc cells[] = {counter, countdown, shuffled_index, filtered_index};
  for (gsize i = 0; i < G_N_ELEMENTS(cells); i++) {
    assert_column(cells[i], "", WITHOUT, "“n” numbers the rows*--keep n");
    assert_column(cells[i], "keep=n", WITH, NULL);
  }
  assert_column(postcode, "", WITHOUT, "“n” holds codes*");
}

static void test_honest_columns_stay(void) {
  const KsCellFunc cells[] = {sorted_ages, sorted_weights, hours, strong_predictor,
                              trait_of_one_class};
  for (gsize i = 0; i < G_N_ELEMENTS(cells); i++)
    assert_column(cells[i], "", WITH, NULL);
}

static void test_recodings(void) {
  assert_column(class_code, "", WITHOUT, "“n” is “kind” in another form*--keep n");
  assert_column(class_code, "label=none", "60: a b c: ", NULL);
  assert_column(class_code, "keep=n", WITH, NULL);
  assert_column(twice_a, "label=a", "60: b c: ", "“n” is “a” in another form*");
  g_autoptr(GString) text = g_string_new("is_p,is_q,a,kind\n");
  for (int row = 0; row < 30; row++)
    g_string_append_printf(text, "%d,%d,%.2f,%c\n", row % 3 == 0, row % 3 == 1,
                           ks_test_table_number(row, 0), 'p' + row % 3);
  ks_test_assert_reads(text->str, "", "30: a: p q r",
                       "These are the label*“is_p”, “is_q”.*--keep is_p,is_q");
}

static void test_remedy_applies(void) {
  g_autoptr(GString) text = ks_test_table("\"n, from 1\"", counter);
  g_autoptr(KsPrepared) first = ks_test_prepare_with(text->str, "keep=a");
  const KsNote *note = first->findings->pdata[0];
  g_assert_cmpstr(note->kind->name, ==, "counter");
  g_assert_null(strstr(note->text, "--"));
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, &first->split->options);
  ks_note_apply_remedy(note, &options);
  g_assert_cmpstrv(options.import.keep, ((const char *[]){"a", "n, from 1", NULL}));
  g_autoptr(KsPrepared) second = ks_test_prepare(&options);
  g_assert_cmpuint(second->problem->train->columns, ==, 4);
  g_assert_false(ks_test_has_note(second, "*numbers the rows*"));
  g_autofree char *plain =
      ks_message_drop_flags("Choose the mark (--decimal point or --decimal comma).");
  g_assert_cmpstr(plain, ==, "Choose the mark.");
}

static void test_rounding(void) {
  const KsCellFunc cells[] = {sum_of_shares, residue};
  for (gsize i = 0; i < G_N_ELEMENTS(cells); i++) {
    g_autoptr(GString) text = ks_test_table("n", cells[i]);
    g_autoptr(KsPrepared) prepared = ks_test_prepare_with(text->str, "");
    for (gsize row = 0; row < 60; row++)
      g_assert_cmpfloat(ks_problem_row(prepared->problem, row).values[0], ==, 0);
  }
}

/* What a cell among the numbers 1 to 6 comes to; missing ones take their mean. */
static void test_odd_cells(void) {
  const struct {
    const char *cell, *options;
    float value;
  } cases[] = {{".", "", 3.5F},
               {"-", "", 3.5F},
               {"None", "", 3.5F},
               {"#DIV/0!", "", 3.5F},
               {"-Inf", "", 3.5F},
               {"\"NA\"", "", 3.5F},
               {"-999", "", 3.5F},
               {"9999.0", "", 3.5F},
               {"-999", " missing=", -999},
               {"7", " missing=7", 3.5F},
               {"x", " missing=x", 3.5F},
               {"-998", "", -998},
               {"99", "", 99},
               {"12%", "", 12},
               {"$1.50", "", 1.5F},
               {"<0.25", "", 0.25F}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strdup_printf("a,b\n1,.5\n%s,.1\n3,.7\n%s,.2\n6,.9\n2,.3\n5,.4\n4,.8\n", cases[i].cell,
                        cases[i].value == 99 ? "NA" : cases[i].cell);
    g_autofree char *options = g_strconcat("scale=none", cases[i].options, NULL);
    g_autoptr(KsPrepared) prepared = ks_test_prepare_with(text, options);
    g_test_message("%s", cases[i].cell);
    g_assert_cmpfloat(ks_problem_row(prepared->problem, 1).values[0], ==, cases[i].value);
  }
}

static void assert_classes(const char *cells, const char *options, const char *expected,
                           const char *note) {
  g_auto(GStrv) names = g_strsplit(cells, "|", -1);
  g_autoptr(GString) text = g_string_new("a,label\n");
  for (int row = 0; row < 24; row++)
    g_string_append_printf(text, "%.2f,%s\n", ks_test_table_number(row, 0),
                           names[row % g_strv_length(names)]);
  g_autofree char *whole = g_strconcat("24: a: ", expected, NULL);
  ks_test_assert_reads(text->str, options, whole, note);
}

static void test_classes_are_text(void) {
  assert_classes("007|07|7", "", "007 07 7", "*compared as text*");
  assert_classes("1.1|1.10|1.2", "", "1.1 1.10 1.2", "*compared as text*");
  assert_classes("1.0|1|2.0", "", "1 2", NULL);
  assert_classes("9007199254740992|9007199254740993", "", "9007199254740992 9007199254740993",
                 NULL);
  assert_classes("1|2|3|1|2|3|4+", "", "1 2 3 4+", NULL);
  assert_classes("<30|>30", "", "<30 >30", NULL);
  assert_classes("EU|\"NA\"|None", "", "EU NA None", NULL);
  assert_classes("EU|NA|AS", "", "AS EU", "“NA”*--missing ''");
  assert_classes("EU|NA|AS", "missing=", "AS EU NA", NULL);
}

static void test_spellings(void) {
  assert_classes("Élan|E\u0301lan|élan|élan|big  oak|big oak\u00a0|big oak|big oak", "",
                 "big oak élan", "*count as one*");
  assert_classes("oak|Oak", "skip-checks=spellings", "Oak oak", NULL);
  assert_classes("Aa|AA|aa", "", "AA Aa aa", NULL);
  assert_classes("AaBb|AABB", "", "AABB AaBb", NULL);
}

static void test_label_choice(void) {
  ks_test_assert_reads("a,tree,wet\n1,ash,True\n2,elm,False\n4,ash,False\n3,elm,True\n", "",
                       "4: a: ash elm", NULL);
  ks_test_assert_reads("a,tree,set\n1,ash,train\n2,elm,test\n4,ash,test\n3,elm,train\n", "",
                       "4: a: ash elm", NULL);
  const char *ages = "group,a,b,age\n1,.1,.5,30\n1,.7,.2,40\n2,.4,.9,40\n2,.3,.6,30\n";
  ks_test_assert_reads(ages, "label=group", "4: a b age: 1 2", NULL);
  ks_test_assert_reads(ages, "label=none", "4: group a b: ", NULL);
  ks_test_assert_reads(ages, "label=group ignore=age", "4: a b: 1 2", NULL);
}

static void test_given_split(void) {
  g_autoptr(GString) text = ks_test_table("n", split);
  ks_test_assert_reads(text->str, "", WITHOUT, "“n” marks 10 rows for testing*--holdout given");
  g_autoptr(KsPrepared) prepared = ks_test_prepare_with(text->str, "holdout=given");
  g_assert_cmpuint(prepared->problem->test->rows, ==, 10);
  for (gsize i = 0; i < 10; i++)
    g_assert_cmpuint(prepared->split->source_rows[50 + i], ==, 6 * i);
  ks_test_assert_refused(&(KsDataOptions){.holdout = KS_HOLDOUT_GIVEN}, KS_ERROR_USAGE,
                         "*comes with no split*");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/checks/counters", test_counters);
  g_test_add_func("/checks/honest-columns-stay", test_honest_columns_stay);
  g_test_add_func("/checks/recodings", test_recodings);
  g_test_add_func("/checks/remedy-applies", test_remedy_applies);
  g_test_add_func("/checks/rounding", test_rounding);
  g_test_add_func("/checks/odd-cells", test_odd_cells);
  g_test_add_func("/checks/classes-are-text", test_classes_are_text);
  g_test_add_func("/checks/spellings", test_spellings);
  g_test_add_func("/checks/label-choice", test_label_choice);
  g_test_add_func("/checks/given-split", test_given_split);
  return g_test_run();
}
