/* A table loses nothing: not its cells, its letters or its digits. */
#include "datasets/readers/input.h"
#include "datasets/writers/rows.h"
#include "tests/datasets/tables.h"

#include <math.h>

static void test_cells_come_back(void) {
  g_auto(GStrv) texts = g_strsplit("0|-0|-0.0|1.50|02139|+7|.5|5.|1e5|1.0E-05|-1."
                                   "234567890123456789e+02|264954114|18446744073709551617|"
                                   "0.000000000000000000000000000012|"
                                   "123456789012345678901234567890.5|1,234.50|1.234,5|1 234|(1.50)|"
                                   "−3|５．１|$1.50|12%|<0.15|4+|NA||-Inf|1e999|oak 7|2024-01-05|é",
                                   "|", -1);
  for (int comma = 0; comma < 2; comma++) {
    g_autoptr(KsForms) forms = ks_forms_new(comma), other = ks_forms_new(!comma);
    KsCells *cells = ks_cells_new(forms), *copies = ks_cells_new(other);
    for (gsize i = 0; texts[i]; i++)
      g_assert_true(ks_cells_add(cells, texts[i], FALSE) && ks_cells_add_copy(copies, cells, i));
    for (gsize i = 0; texts[i]; i++) {
      g_autofree char *own = ks_cells_spell(cells, i), *copied = ks_cells_spell(copies, i);
      g_assert_cmpstr(own, ==, texts[i]);
      g_assert_cmpstr(copied, ==, texts[i]);
      double wanted = ks_cell_get_number(ks_cell_parse(texts[i], comma));
      double found = ks_cell_get_number(ks_cells_get(copies, i));
      g_assert_true(found == wanted || (isnan(found) && isnan(wanted)));
    }
    ks_cells_free(cells);
    ks_cells_free(copies);
  }
}

static void test_exported_rows(void) {
#define FIRST "5.10,264954114,51.55619266,02139,-12%,Oak"
#define SECOND "3.0,9007199254740993,NA,00501,\"1,250.5\",oak"
  g_autoptr(KsPrepared) prepared =
      ks_test_prepare_with("a,id,lat,zip,d,kind\n" FIRST "\n" SECOND "\n", "");
  char *path = ks_test_write("rows.csv", "");
  g_autofree char *text = NULL;
  g_assert_true(ks_rows_write(prepared, (guint8[]){1, 1}, path, NULL) &&
                g_file_get_contents(path, &text, NULL, NULL));
  g_assert_cmpstr(text, ==, "row,a,id,lat,zip,d,kind\n1," FIRST "\n2," SECOND "\n");
}

static KsPrepared *prepare_in_units(const char *format, const char *options) {
  g_autoptr(GString) text = g_string_new("a,b\n");
  for (int cell = 0; cell < 60; cell++) {
    g_autofree char *digits = g_strdup_printf("%.2f", ks_test_table_number(cell, 0));
    g_autoptr(GString) number = g_string_new(format);
    g_string_replace(number, "#", digits, 1);
    g_string_append_printf(text, "%s%c", number->str, cell % 2 ? '\n' : ',');
  }
  return ks_test_prepare_with(text->str, options);
}

static void test_units_do_not_matter(void) {
  const char *const cases[][2] = {{"#e-50", ""},
                                  {"#e200", ""},
                                  {"100000000#", ""},
                                  {"#e-30", "scale=none"},
                                  {"#e100", "scale=none"},
                                  {"#e-60", "scale=unit"},
                                  {"#e-45", "scale=minmax"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(KsPrepared) plain = prepare_in_units("#", cases[i][1]);
    g_autoptr(KsPrepared) other = prepare_in_units(cases[i][0], cases[i][1]);
    for (gsize cell = 0; cell < 60; cell++)
      g_assert_cmpfloat_with_epsilon(other->problem->train->values[cell],
                                     plain->problem->train->values[cell], 1e-6);
  }
}

static char *write_encoded(const char *text, const char *encoding) {
  gsize size = 0;
  g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
  char *path = ks_test_write("data.txt", "");
  g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
  return path;
}

/* Long enough for letters to straddle the blocks. */
static void test_encodings(void) {
  const char *const cases[][3] = {{"windows-1252", "Müller", "Möller"},
                                  {"windows-1251", "кошка", "мышка"},
                                  {"UTF-16", "猫", "𝄞"},
                                  {"CP932", "ねこ", "いぬ"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) text = g_string_new("a\tkind\n");
    gsize rows = 0;
    for (; text->len < 3 * KS_INPUT_BLOCK_SIZE; rows++)
      g_string_append_printf(text, "%zu.5\t%s\n", rows % 1000, cases[i][1 + rows % 2]);
    KsDataOptions options = {.source = write_encoded(text->str, cases[i][0])};
    ks_test_assert_refused(&options, KS_ERROR_ENCODING,
                           i == 2 ? "*line 1:*--encoding*" : "*line 2:*UTF-8*--encoding*");
    g_autoptr(KsDataset) dataset =
        ks_test_read(options.source, (KsImport){.encoding = (char *)cases[i][0]});
    const GPtrArray *names = ks_dataset_find_column(dataset, "kind")->levels;
    g_assert_cmpuint(dataset->rows, ==, rows);
    g_assert_cmpuint(names->len, ==, 2);
    g_assert_cmpstr(names->pdata[1], ==, cases[i][2]);
  }
  ks_test_assert_refused(&(KsDataOptions){.source = ks_test_write("a.csv", "a,b\n1,x\n2,\x81\n"),
                                          .import.encoding = (char *)"windows-1252"},
                         KS_ERROR_ENCODING, "*line 3:*not in the encoding windows-1252*");
}

static void test_unread_formats(void) {
  const char *const cases[][2] = {
      {"PAR1\x15\x04", "*Parquet*"},
      {"{\"version\": 2, \"title\": \"A\", \"steps\": []}", "*This is a lesson*"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    ks_test_assert_refused(&(KsDataOptions){.source = ks_test_write("data", cases[i][0])},
                           KS_ERROR_DATA, cases[i][1]);
  ks_test_assert_reads("[mm],[kg]\n1,2\n3,5\n", "", "2: [mm] [kg]: ", NULL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/cells/come-back", test_cells_come_back);
  g_test_add_func("/cells/exported-rows", test_exported_rows);
  g_test_add_func("/cells/units-do-not-matter", test_units_do_not_matter);
  g_test_add_func("/cells/encodings", test_encodings);
  g_test_add_func("/cells/unread-formats", test_unread_formats);
  return g_test_run();
}
