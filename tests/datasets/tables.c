#include "tests/datasets/tables.h"

#include "datasets/options/option-list.h"
#include "engine/core/random.h"
#include "tests/support/named-data.h"

double ks_test_table_number(int row, int column) {
  KsRandom random = ks_random_new(row, "table", column);
  return (100 + ks_random_below(&random, 800)) / 100.0;
}

GString *ks_test_table(const char *name, KsCellFunc cell) {
  static const char *const classes[] = {"ash", "elm", "oak"};
  GString *text = g_string_new(name);
  g_string_append_printf(text, "%sa,b,c,kind\n", name ? "," : "");
  for (int row = 0; row < 60; row++) {
    g_autofree char *first = name ? cell(row) : NULL;
    g_string_append_printf(text, "%s%s%.2f,%.2f,%.2f,%s\n", name ? first : "", name ? "," : "",
                           ks_test_table_number(row, 0), ks_test_table_number(row, 1),
                           ks_test_table_number(row, 2), classes[row / 20]);
  }
  return text;
}

void ks_test_set_options(KsDataOptions *options, const char *words) {
  g_auto(GStrv) settings = g_strsplit(words, " ", -1);
  for (GStrv setting = settings; *setting; setting++) {
    g_auto(GStrv) sides = g_strsplit(*setting, "=", 2);
    g_assert_true(ks_option_set(ks_option_find(sides[0]), options, sides[1], NULL));
  }
}

KsPrepared *ks_test_prepare_with(const char *text, const char *words) {
  g_auto(KsDataOptions) options = {.source = g_strdup(ks_test_write("data.csv", text))};
  ks_test_set_options(&options, words);
  return ks_test_prepare(&options);
}

void ks_test_assert_reads(const char *text, const char *options, const char *expected,
                          const char *note) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_with(text, options);
  g_autofree char *features = g_strjoinv(" ", prepared->recipe->feature_names);
  g_autofree char *classes = g_strjoinv(" ", prepared->split->class_names);
  g_autofree char *notes = g_strjoinv(" | ", prepared->notes);
  g_autofree char *found =
      g_strdup_printf("%zu: %s: %s", ks_problem_count_points(prepared->problem), features, classes);
  if (!g_str_equal(found, expected) || (note && !ks_test_has_note(prepared, note)))
    g_test_fail_printf("Wanted “%s” with the note “%s”, but got “%s” with: %s", expected,
                       note ? note : "", found, notes);
}
