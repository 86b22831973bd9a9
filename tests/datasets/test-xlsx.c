#include "datasets/readers/reader.h"
#include "tests/datasets/fixtures.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#define N(value) "<c><v>" #value "</v></c>"
#define T(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define STYLED(style, value) "<c s='" #style "'><v>" #value "</v></c>"
#define AT(place) "<c r='" place "' s='1'/>"
#define ROW(cells) "<row>" cells "</row>"
#define SHEET(rows) "<worksheet><sheetData>" rows "</sheetData></worksheet>"
#define HEADER T("a") T("b") T("kind")
#define BELOW(lead)                                                                                \
  ROW(lead N(3) N(-4) T("y")) ROW(lead N(5) N(6) T("x")) ROW(lead N(7) N(8) T("y"))
#define VALUES(lead) ROW(lead N(1.5) N(2) T("x")) BELOW(lead)
#define TABLE SHEET(ROW(HEADER) VALUES(""))
#define ONE_TAB "<sheet name='Data' r:id='1'/>"

/* Writes book.xlsx from pairs of a name and a text. */
static char *write_zip(const char *const *members) {
  char *path = ks_test_write("book.xlsx", "");
  struct archive *zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_set_bytes_in_last_block(zip, 1);
  g_assert_cmpint(archive_write_open_filename(zip, path), ==, ARCHIVE_OK);
  for (; *members; members += 2) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, members[0]);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(zip, entry);
    archive_write_data(zip, members[1], strlen(members[1]));
    archive_entry_free(entry);
  }
  archive_write_free(zip);
  return path;
}

/* `tabs` may refer to the sheets `first` and `second` as 1 and 2, and to a chart as 3. */
static char *write_book(const char *tabs, const char *first, const char *second) {
  g_autofree char *book = g_strdup_printf("<workbook>%s</workbook>", tabs);
  const char *links = "<R><Relationship Id='1' Type='x/worksheet' Target='sheets/one.xml'/>"
                      "<Relationship Id='2' Type='x/worksheet' Target='/xl/sheets/two.xml'/>"
                      "<Relationship Id='3' Type='x/chartsheet' Target='chart.xml'/>"
                      "<Relationship Id='4' Type='x/styles' Target='../xl/styles.xml'/>"
                      "<Relationship Id='5' Type='x/sharedStrings' Target='strings.xml'/></R>";
  const char *strings = "<sst><si><t>_x0061_</t></si><si/><si><r><t>ki</t></r> <r><t>nd</t></r>"
                        "<rPh><t>sound</t></rPh></si></sst>";
  const char *styles =
      "<s><numFmts><numFmt numFmtId='164' formatCode='[$-409]d\\-mmm\\-yy'/>"
      "<numFmt numFmtId='165' formatCode='[Red]0.0 \"days\"\\m'/>"
      "<numFmt numFmtId='166' formatCode='[h]:mm'/></numFmts>"
      "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='14'/>"
      "<xf numFmtId='164'/><xf numFmtId='165'/><xf numFmtId='166'/></cellXfs></s>";
  return write_zip((const char *const[]){
      "xl/sheets/one.xml", first, "xl/sheets/two.xml", second, "xl/workbook.xml", book,
      "xl/_rels/workbook.xml.rels", links, "xl/Strings.xml", strings, "xl/styles.xml", styles,
      "_rels/.rels", "<R><Relationship Type='x/officeDocument' Target='xl/workbook.xml'/></R>",
      NULL});
}

static KsDataset *read_sheet(const char *sheet) {
  return ks_test_read(write_book(ONE_TAB, sheet, ""), (KsImport){0});
}

static void assert_cell(const KsDataset *dataset, guint column, gsize row, const char *expected) {
  g_autofree char *text = ks_dataset_format_cell(dataset, dataset->columns->pdata[column], row);
  g_assert_cmpstr(text, ==, expected);
}

static void assert_note(const KsDataset *dataset, const char *pattern) {
  g_assert_cmpuint(ks_test_count_notes(dataset, pattern), ==, 1);
}

static void assert_refused(char *path, const char *pattern) {
  ks_test_assert_refused(&(KsDataOptions){.source = path}, KS_ERROR_DATA, pattern);
}

static void test_same_as_csv(void) {
  const char *const sheets[] = {
      TABLE,
      SHEET(ROW(HEADER) ROW(T("mm") T("kg")) VALUES("") ROW(T("# Checked"))),
      SHEET(ROW("<c t='s'><v>0</v></c>" T(" b ") "<c t='s'><v>2</v></c><c t='s'><v>1</v></c>")
                VALUES("")),
      SHEET(ROW(HEADER) ROW(
          "<c><f>3/2</f><v>1.5</v></c>" STYLED(3, 2) "<c t='str'><f/><v>x</v></c>") BELOW("")),
      SHEET(ROW(HEADER) ROW(T("1.5") T(" 2") T("x")) BELOW("")),
      SHEET(ROW(HEADER) ROW(T("1,5") N(2.0) T("x")) BELOW("")),
      SHEET(ROW(T("Results")) "<row r='5'>" AT("C5") HEADER "</row><row/>" VALUES(AT("C1"))),
      SHEET(ROW(AT("A1") T("Results")) ROW(T("Second, try")) ROW(HEADER) VALUES("")),
      "<x:worksheet xmlns:x='x'><x:dimension ref='A1:XFD1048576'/><x:sheetData>" ROW(
          HEADER) "<x:row><x:c><x:v>1.5</x:v></x:c>" N(2) T("x")
          AT("XFD2") "</x:row>" BELOW("") "<x:row r='1048576'>" AT(
              "A1048576") "</x:row></x:sheetData></x:worksheet>",
  };
  g_autoptr(KsDataset) csv = ks_test_read(
      ks_test_write("data.csv", "a,b,kind\n1.5,2,x\n3,-4,y\n5,6,x\n7,8,y\n"), (KsImport){0});
  for (gsize i = 0; i < G_N_ELEMENTS(sheets); i++) {
    g_test_message("Sheet %zu", i);
    g_autoptr(KsDataset) dataset = read_sheet(sheets[i]);
    g_assert_cmpuint(dataset->rows, ==, csv->rows);
    for (gsize cell = 0; cell < 2 * csv->rows; cell++)
      g_assert_cmpfloat(ks_dataset_get_number(dataset, dataset->columns->pdata[cell % 2], cell / 2),
                        ==, ks_dataset_get_number(csv, csv->columns->pdata[cell % 2], cell / 2));
    g_assert_cmpuint(dataset->columns->len, ==, 3);
    g_assert_true(ks_dataset_find_column(dataset, "a") == dataset->columns->pdata[0]);
    g_assert_true(ks_dataset_find_column(dataset, "kind") == dataset->columns->pdata[2]);
    assert_cell(dataset, 2, 0, "x");
    g_assert_cmpstr(dataset->name, ==, "book.xlsx");
  }
}

static void test_kinds_of_cell(void) {
  const char *sheet =
      SHEET(ROW(T("a") T("day") T("took") T("ok"))
                ROW(N(1) STYLED(1, 45000) STYLED(4, 1.5) "<c t='b'><v>1</v></c>")
                    ROW("<c t='e'><f>1/0</f><v>#DIV/0!</v></c>" STYLED(
                        2, 59.75) "<c r='D3' t='b'><v>0</v></c>")
                        ROW(N(3) "<c t='d'><v>2024-02-29</v></c><c t='str'><f/><v/></c>"));
  g_autoptr(KsDataset) dataset = read_sheet(sheet);
  g_assert_cmpuint(ks_dataset_count_features(dataset), ==, 1);
  const char *const expected[3][4] = {{"1", "2023-03-15", "36:00:00", "TRUE"},
                                      {NULL, "1900-02-28T18:00:00", NULL, "FALSE"},
                                      {"3", "2024-02-29", NULL, NULL}};
  for (guint i = 0; i < 12; i++)
    assert_cell(dataset, i % 4, i / 4, expected[i / 4][i % 4]);
  g_autoptr(KsDataset) mac =
      ks_test_read(write_book("<workbookPr date1904='1'/>" ONE_TAB, sheet, ""), (KsImport){0});
  assert_cell(mac, 1, 0, "2027-03-16");
}

static void test_late_column(void) {
  g_autoptr(GString) sheet = g_string_new("<w><sheetData>" ROW(T("Title")) ROW(T("a") T("b")));
  for (int i = 0; i < 300; i++)
    g_string_append_printf(sheet, ROW("<c><v>%d.5</v></c>%s"), i,
                           i == 200 ? T("1o") AT("E1") T("check") : N(1));
  g_autoptr(KsDataset) dataset = read_sheet(g_string_append(sheet, "</sheetData></w>")->str);
  g_assert_cmpuint(dataset->rows, ==, 300);
  assert_cell(dataset, 0, 299, "299.5");
  assert_cell(dataset, 2, 200, "check");
  assert_note(dataset, "“1o”*on row 203,*");
  assert_note(dataset, "*starts on row 2;*");
}

static void test_choices(void) {
  char *path = write_book("<sheet name='Old' state='hidden' r:id='2'/><sheet name='Plot' r:id='3'/>"
                          "<sheet name='Cover' r:id='1'/><sheet name='1' r:id='2'/>",
                          SHEET(ROW(T("Read me")) ROW(T("Made in")) ROW(N(2024))), TABLE);
  g_autoptr(KsDataset) dataset = ks_test_read(path, (KsImport){0});
  g_assert_cmpstr(dataset->reading.part, ==, "1");
  assert_note(dataset, "Sheet “1” is read*“Old” (hidden), “Plot” (no cells), “Cover”.*--sheet*");
  char wanted[][2][8] = {{"old", "Old"}, {"1", "1"}, {"3", "Cover"}};
  for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++) {
    g_autoptr(KsDataset) chosen = ks_test_read(path, (KsImport){.sheet = wanted[i][0]});
    g_assert_cmpstr(chosen->reading.part, ==, wanted[i][1]);
  }
  g_autoptr(KsDataset) headless = ks_test_read(path, (KsImport){.header = KS_HEADER_NO});
  g_assert_cmpuint(headless->rows, ==, 5);
  ks_test_assert_refused(&(KsDataOptions){.source = path, .import.sheet = (char[]){"5"}},
                         KS_ERROR_DATA, "*no sheet “5”*--sheet*“Cover”*");
  g_autoptr(KsInput) input = ks_input_open(path, NULL, NULL);
  g_auto(GStrv) parts = ks_reader_xlsx.list_parts(input, NULL);
  g_assert_cmpstrv(parts, ((const char *const[]){"Old", "Cover", "1", NULL}));
}

static void test_merged_cells(void) {
  g_autoptr(KsDataset) dataset = read_sheet(
      "<w><sheetData>" ROW(HEADER) ROW(N(1) N(2) T("x")) ROW(N(3) N(5))
          ROW(N(9) N(1)) "</sheetData><mergeCells><mergeCell ref='C2:C3'/></mergeCells></w>");
  assert_cell(dataset, 2, 1, "x");
  assert_cell(dataset, 2, 2, NULL);
}

static void test_cover_with_formula(void) {
  g_autoptr(KsDataset) dataset =
      ks_test_read(write_book("<sheet name='Cover' r:id='1'/><sheet name='Data' r:id='2'/>",
                              SHEET(ROW(T("Mean") "<c><f>1+1</f><v/></c>") ROW(T("Rows") N(4))
                                        ROW(T("Year") N(2024))),
                              TABLE),
                   (KsImport){0});
  g_assert_cmpstr(dataset->reading.part, ==, "Data");
}

static void test_bad_sheets(void) {
  const char *const cases[][2] = {
      {SHEET(""), "*every visible sheet is empty*“Data”*"},
      {SHEET(ROW(HEADER) ROW("<c r='AB2'><f>1+1</f><v/></c>")), "*“Data”, cell AB2: the formula*"},
      {SHEET(ROW("<c t='s'><v>3</v></c>")), "*cell A1: its text is missing*"},
      {SHEET(ROW(AT("B1") AT("A1"))), "*cell A1: it is out of order*"},
      {SHEET(ROW(AT("ZZZZZZZZZ1"))), "*row 1: a cell lies past*"},
      {"<worksheet><sheetData><row>", "*damaged: xl/sheets/one.xml, line 1*"},
      {"<!DOCTYPE w [<!ENTITY a 'b'>]><w>&a;</w>", "*document type is not allowed"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_refused(write_book(ONE_TAB, cases[i][0], ""), cases[i][1]);
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < 100; i++)
    g_string_append(text, "<a>");
  assert_refused(write_book(ONE_TAB, text->str, ""), "*nested more than 64 deep");
  g_string_printf(text, "<a b='%*s'/>", 6 << 20, "");
  assert_refused(write_book(ONE_TAB, text->str, ""), "*longer than 4 MiB");
}

static void test_other_files(void) {
  char compound[1024] = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";
  char *path = ks_test_write("old.xlsx", compound);
  assert_refused(path, "*damaged*");
  g_autofree char *book = NULL;
  gsize book_size = 0, name_size = 0;
  g_assert_true(g_file_get_contents(
      g_test_get_filename(G_TEST_DIST, "fuzz", "seeds", "xls", "table.xls", NULL), &book,
      &book_size, NULL));
  g_autofree char *name =
      g_convert("EncryptedPackage", 17, "UTF-16LE", "ASCII", NULL, &name_size, NULL);
  /* A directory entry takes 128 bytes, and its name's length follows the first 64. */
  for (char *entry = book; entry < book + book_size; entry += 128)
    if (memcmp(entry, "W\0o\0r\0k", 7) == 0) {
      memcpy(entry, name, name_size);
      entry[64] = (char)name_size;
    }
  g_assert_true(g_file_set_contents(path, book, (gssize)book_size, NULL));
  assert_refused(path, "*encrypted*without the password");
  assert_refused(ks_test_write("book.ods",
                               "PK\3\4.........................."
                               "mimetypeapplication/vnd.oasis.opendocument.spreadsheet"),
                 "*(.ods): save it as .xlsx*");
  assert_refused(
      write_zip((const char *const[]){
          "_rels/.rels", "<Relationship Type='x/officeDocument' Target='b.bin'/>", NULL}),
      "*(.xlsb): save it as .xlsx*");
  g_autofree char *bytes = NULL;
  gsize size = 0;
  g_assert_true(g_file_get_contents(write_book(ONE_TAB, TABLE, ""), &bytes, &size, NULL));
  g_assert_true(g_file_set_contents(path, bytes, (gssize)size / 2, NULL));
  assert_refused(path, "*cut short*");
}

static void test_dry_beans(void) {
  const char *folder = g_getenv("KERNELSCOPE_DATA");
  g_autofree char *path = g_build_filename(folder, "formats", "Dry_Bean_Dataset.xlsx", NULL);
  if (!folder || !g_file_test(path, G_FILE_TEST_EXISTS)) {
    g_test_skip("KERNELSCOPE_DATA has no formats/Dry_Bean_Dataset.xlsx");
    return;
  }
  g_autoptr(KsDataset) dataset = ks_test_read(path, (KsImport){0});
  g_assert_cmpuint(dataset->rows, ==, 13611);
  g_assert_cmpuint(ks_dataset_count_features(dataset), ==, 16);
  g_assert_cmpuint(ks_dataset_find_column(dataset, "Class")->levels->len, ==, 7);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/xlsx/same-as-csv", test_same_as_csv);
  g_test_add_func("/xlsx/kinds-of-cell", test_kinds_of_cell);
  g_test_add_func("/xlsx/late-column", test_late_column);
  g_test_add_func("/xlsx/choices", test_choices);
  g_test_add_func("/xlsx/bad-sheets", test_bad_sheets);
  g_test_add_func("/xlsx/other-files", test_other_files);
  g_test_add_func("/xlsx/dry-beans", test_dry_beans);
  g_test_add_func("/xlsx/merged-cells", test_merged_cells);
  g_test_add_func("/xlsx/cover-with-formula", test_cover_with_formula);
  return g_test_run();
}
