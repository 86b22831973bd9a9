#include "datasets/filter/filter.h"
#include "tests/datasets/fixtures.h"

#define TABLE                                                                                      \
  "confidence,source,mass (g),type,big\n"                                                          \
  "0.2,crawl,10,AA,9007199254740993\n"                                                             \
  "0.5,crawl,,Aa,9007199254740992\n"                                                               \
  "0.7,old forum,30,aa,1\n"                                                                        \
  "0.1,,40,AA,2\n"

static void test_rows(void) {
  static const char *const cases[][2] = {
      {"confidence < 0.5 and source = crawl", "1000"},
      {"Confidence<=0.5 AND SOURCE==CRAWL", "1100"},
      {"source = old forum or row = 1 and confidence > 1", "0010"},
      {"(source = 'old forum' || row = 1) && confidence > 0.1", "1010"},
      {"source != crawl", "0010"},
      {"not source = crawl", "0011"},
      {"source is missing", "0001"},
      {"mass (g) is not missing", "1011"},
      {"`mass (g)` != 10", "0011"},
      {"source contains FOR", "0010"},
      {"type = Aa", "0100"},
      {"type in (AA, aa)", "1011"},
      {"source not in (crawl)", "0010"},
      {"big = 9007199254740993", "1000"},
  };
  g_autoptr(KsDataset) dataset = ks_test_load(ks_test_write("data.csv", TABLE));
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_autofree guint8 *flags = ks_filter_run(dataset, cases[i][0], NULL, &error);
    g_assert_no_error(error);
    g_autofree char *got = g_strdup_printf("%d%d%d%d", flags[0], flags[1], flags[2], flags[3]);
    g_test_message("%s", cases[i][0]);
    g_assert_cmpstr(got, ==, cases[i][1]);
  }
}

static void test_mistakes(void) {
  static const struct {
    const char *text, *message;
    KsFilterPlace place;
  } cases[] = {
      {"row > 1 and sorce = é", "*character 13*“sorce”*no such column*“source”*", {12, 17}},
      {"source = é and confidence < low", "*“low”*holds numbers*", {28, 31}},
      {"confidence <", "At the end*a value is needed*", {12, 12}},
      {"source = \"crawl", "*quote is never closed*", {9, 15}},
      {"(row = 1", "*bracket is never closed*", {0, 8}},
      {"row = 1) or", "*“and” or “or” is needed*", {7, 8}},
  };
  g_autoptr(KsDataset) dataset = ks_test_load(ks_test_write("data.csv", TABLE));
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    KsFilterPlace place = {0};
    g_assert_null(ks_filter_run(dataset, cases[i].text, &place, &error));
    g_test_message("%s", error->message);
    g_assert_true(g_pattern_match_simple(cases[i].message, error->message));
    g_assert_cmpmem(&place, sizeof place, &cases[i].place, sizeof place);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/filter/rows", test_rows);
  g_test_add_func("/filter/mistakes", test_mistakes);
  return g_test_run();
}
