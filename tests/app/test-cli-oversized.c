/* Small files that claim or unpack to far too much, each opened under a memory cap. */
#include "tests/app/cli.h"
#include "tests/app/packing.h"

#include <gio/gio.h>
#include <string.h>

#define MIB ((gsize)1 << 20)
/* 768 MiB of addresses, of which the libraries may take 300. OpenBLAS's own threads would take more
 * with each processor. The cap on processor time only stops a run that would never end. */
#define CAPPED "ulimit -v 786432 && ulimit -t 60 && OPENBLAS_NUM_THREADS=1 exec \"$CLI\" "

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED TRUE
#else
#define IS_SANITIZED FALSE
#endif

/* The run must end with status 1, and a message that has the name and the cause. */
static void assert_run_refused(const char *arguments, const char *name, const char *cause) {
  g_autofree char *command = g_strconcat(CAPPED, arguments, NULL);
  g_auto(KsOutput) output = ks_shell(command, 1);
  ks_assert_contains(output.err, name);
  ks_assert_contains(output.err, cause);
  g_assert_null(strstr(output.err, "--sample N"));
}

static void assert_refused(const char *name, const char *cause) {
  g_autofree char *arguments = g_strconcat("compare --method pca ", name, NULL);
  assert_run_refused(arguments, name, cause);
}

static void assert_file_refused(const char *name, const KsRun *runs, const char *cause) {
  ks_scratch_write_runs(name, runs);
  assert_refused(name, cause);
}

static void assert_archive_refused(const char *name, const KsTestMember *members,
                                   const char *cause) {
  ks_scratch_write_archive(name, members);
  assert_refused(name, cause);
}

#define MEMBER(name, ...)                                                                          \
  { .path = name, .runs = KS_RUNS(__VA_ARGS__) }

static void test_text(void) {
  assert_file_refused("line.csv.gz", KS_RUNS(KS_ONCE("a,b\n1,"), KS_TIMES("7", 70 * MIB)),
                      "64 MiB");
  assert_file_refused("quote.csv.gz", KS_RUNS(KS_ONCE("a,b\n1,2\n1,\""), KS_TIMES("a\n", 35 * MIB)),
                      "64 MiB");
  assert_file_refused("wide.csv.gz", KS_RUNS(KS_TIMES("1,", 30 * MIB), KS_ONCE("1\n")), "columns");
  assert_file_refused("ragged.csv.gz", KS_RUNS(KS_TIMES("1,2\n", MIB), KS_TIMES("1,", 30 * MIB)),
                      "line");
  assert_file_refused("long.csv.gz", KS_RUNS(KS_TIMES("1\n", 11 * MIB)), "rows");
  ks_scratch_write_runs("part.bz2", KS_RUNS(KS_TIMES("7", MIB)));
  g_auto(KsOutput) joined = ks_shell("yes part.bz2 | head -n 2000 | xargs cat > line.bz2", 0);
  assert_refused("line.bz2", "64 MiB");
}

static void test_sparse_text(void) {
#define ARFF KS_ONCE("@relation r\n@attribute a numeric\n")
  assert_file_refused("index.arff", KS_RUNS(ARFF, KS_ONCE("@data\n{4000000000 1}\n")), "line 4");
  assert_file_refused("wide.arff.gz", KS_RUNS(ARFF, KS_TIMES("@attribute a real\n", MIB)),
                      "attributes");
  assert_file_refused("row.arff.gz", KS_RUNS(ARFF, KS_ONCE("@data\n"), KS_TIMES("1,", 30 * MIB)),
                      "line 4");
  assert_file_refused("line.arff.gz", KS_RUNS(ARFF, KS_TIMES("x", 70 * MIB)), "64 MiB");
  assert_file_refused("long.arff.gz", KS_RUNS(ARFF, KS_ONCE("@data\n"), KS_TIMES("{}\n", 11 * MIB)),
                      "rows");
  assert_file_refused("index.svm", KS_RUNS(KS_ONCE("1 1:1 2:1\n2 1:2 4000000000:1\n")), "100");
  assert_file_refused("row.svm.gz",
                      KS_RUNS(KS_TIMES("1 1:1 2:1\n", 99), KS_TIMES("1:1 ", 15 * MIB)), "line 100");
  assert_file_refused("labels.svm.gz",
                      KS_RUNS(KS_TIMES("1 1:1 2:1\n", 99), KS_TIMES("1,", 30 * MIB), KS_ONCE("1")),
                      "100000 labels");
}

#define NPY(type, shape)                                                                           \
  KS_ONCE("\x93NUMPY\1\0\x80\0{'descr': '" type "', 'fortran_order': False, 'shape': (" shape      \
          ")}"),                                                                                   \
      KS_TIMES(" ", 128)

static void test_numpy(void) {
  assert_file_refused("cells.npy", KS_RUNS(NPY("<f8", "9000000, 90000")), "limit");
  assert_file_refused("wraps.npy", KS_RUNS(NPY("<f8", "4294967296, 4294967296")), "limit");
  assert_file_refused("short.npy.gz", KS_RUNS(NPY("|u1", "900000, 1000")), "cut short");
  assert_file_refused("room.npy.gz", KS_RUNS(NPY("|u1", "900000, 1000"), KS_TIMES("\1", 150 * MIB)),
                      "memory");
  assert_file_refused("string.npy", KS_RUNS(NPY("<U2000000000", "3,")), "4 million characters");
  assert_file_refused("header.npy", KS_RUNS(KS_ONCE("\x93NUMPY\2\0\xff\xff\xff\xff{")), "header");
  assert_file_refused("deep.npy",
                      KS_RUNS(KS_ONCE("\x93NUMPY\1\0\0\x20{'descr': "), KS_TIMES("[(", 9000)),
                      "header");
  assert_archive_refused("cells.npz", KS_MEMBERS(MEMBER("X.npy", NPY("<f8", "9000000, 90000"))),
                         "limit");
  assert_archive_refused(
      "room.npz",
      KS_MEMBERS(MEMBER("X.npy", NPY("|u1", "900000, 1000"), KS_TIMES("\1", 150 * MIB))), "memory");
}

static void test_idx(void) {
  assert_file_refused("cells.idx", KS_RUNS(KS_ONCE("\0\0\x08\4"), KS_TIMES("\xff", 99)), "limit");
  assert_file_refused("rank.idx", KS_RUNS(KS_ONCE("\0\0\x08\xff"), KS_TIMES("\xff", 2000)),
                      "limit");
  assert_file_refused("room.idx.gz",
                      KS_RUNS(KS_ONCE("\0\0\x08\2\0\x0e\0\0\0\0\4\0"), KS_TIMES("\1", 150 * MIB)),
                      "memory");
  assert_file_refused("labels.idx.gz", KS_RUNS(KS_ONCE("\0\0\x08\1\x30\0\0\0"), KS_TIMES("\1", 99)),
                      "limit");
}

enum { MAT_CELL = 1, MAT_STRUCT = 2, MAT_TEXT = 4, MAT_SPARSE = 5, MAT_DOUBLE = 6 };

/* The 12 words that start an array called X, which `size` more bytes complete. */
#define ARRAY(class, rows, columns, size)                                                          \
  14, 40 + (size), 6, 8, class, 0, 5, 8, rows, columns, 0x10001, 'X'
#define ONE_FIELD 0x40005, 4, 0x40001, 'a'
#define WORDS(...) (const guint32[]){__VA_ARGS__}, sizeof((const guint32[]){__VA_ARGS__})

/* Tries the variable both as it is and deflated. */
static void assert_mat_refused(const guint32 *words, gsize size, const char *cause) {
  const guint16 marks[] = {0x100, 'M' << 8 | 'I'};
  const KsRun title = KS_TIMES(" ", 124), version = {(const char *)marks, sizeof marks, 1};
  assert_file_refused("plain.mat", KS_RUNS(title, version, {(const char *)words, size, 1}), cause);
  g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 1);
  g_autofree char *packed = g_malloc(size + 64);
  gsize taken = 0, written = 0;
  g_assert_cmpint(g_converter_convert(G_CONVERTER(zlib), words, size, packed, size + 64,
                                      G_CONVERTER_INPUT_AT_END, &taken, &written, NULL),
                  ==, G_CONVERTER_FINISHED);
  const guint32 tag[] = {15, (guint32)written};
  assert_file_refused(
      "deflated.mat",
      KS_RUNS(title, version, {(const char *)tag, sizeof tag, 1}, {packed, written, 1}), cause);
}

static void test_mat(void) {
  const char *unfit = "do not fit its shape";
  assert_mat_refused(WORDS(ARRAY(MAT_DOUBLE, 30000, 30000, 8), 9, 0), unfit);
  assert_mat_refused(WORDS(ARRAY(MAT_TEXT, 30000, 30000, 8), 0x10010, 'a'), unfit);
  assert_mat_refused(WORDS(ARRAY(MAT_SPARSE, 9, 9, 8), 5, 4000000000), unfit);
  assert_mat_refused(WORDS(ARRAY(MAT_CELL, 1, 1, 48), ARRAY(MAT_CELL, 20000, 20000, 0)), unfit);
  assert_mat_refused(WORDS(ARRAY(MAT_STRUCT, 1, 1, 16), 0x40005, 1, 1, 2000000000), unfit);
  assert_mat_refused(
      WORDS(ARRAY(MAT_STRUCT, 1, 1, 80), ONE_FIELD, ARRAY(MAT_STRUCT, 4000, 4000, 16), ONE_FIELD),
      unfit);
  assert_mat_refused(
      WORDS(ARRAY(MAT_STRUCT, 1, 1, 72), ONE_FIELD, ARRAY(MAT_DOUBLE, 30000, 30000, 8), 9, 0),
      unfit);

  g_autoptr(GArray) nest = g_array_new(FALSE, TRUE, 1);
  for (guint32 below = 100000; below-- > 0;)
    g_array_append_vals(nest, (const guint32[]){ARRAY(MAT_CELL, below > 0, 1, 48 * below)}, 48);
  assert_mat_refused((const guint32 *)nest->data, nest->len, "32 deep");
  /* Two million empty cells. */
  memcpy(nest->data, (const guint32[]){ARRAY(MAT_CELL, 2000000, 1, 16000000)}, 48);
  g_array_set_size(g_array_set_size(nest, 48), 16000048);
  assert_mat_refused((const guint32 *)nest->data, nest->len, "memory");
}

static void assert_sheet_refused(const char *name, const KsRun *sheet, const char *cause) {
  assert_archive_refused(
      name,
      KS_MEMBERS(
          MEMBER(
              "_rels/.rels",
              KS_ONCE("<R><Relationship Type='x/officeDocument' Target='xl/workbook.xml'/></R>")),
          MEMBER("xl/workbook.xml", KS_ONCE("<workbook><sheet name='Data' r:id='1'/></workbook>")),
          MEMBER("xl/_rels/workbook.xml.rels",
                 KS_ONCE("<R><Relationship Id='1' Type='x/worksheet' Target='one.xml'/></R>")),
          {.path = "xl/one.xml", .runs = sheet}),
      cause);
}

static void test_xlsx(void) {
#define SHEET KS_ONCE("<worksheet><sheetData>")
#define END KS_ONCE("</sheetData></worksheet>")
  assert_sheet_refused(
      "far.xlsx",
      KS_RUNS(SHEET, KS_ONCE("<row r='4000000000'><c r='ZZZZZZ4000000000'><v>1</v></c></row>"),
              END),
      "past the last column");
  assert_sheet_refused("corners.xlsx",
                       KS_RUNS(SHEET,
                               KS_ONCE("<row><c r='A1'><v>1</v></c></row><row r='1048576'><c "
                                       "r='XFD1048576'><v>1</v></c></row>"),
                               END),
                       "Too few rows");
  assert_sheet_refused(
      "wide.xlsx", KS_RUNS(SHEET, KS_ONCE("<row>"), KS_TIMES("<c><v>1</v></c>", MIB)), "column");
  assert_sheet_refused("gaps.xlsx",
                       KS_RUNS(SHEET, KS_ONCE("<row>"), KS_TIMES("<c><v>1</v></c>", 16000),
                               KS_ONCE("</row>"), KS_TIMES("<row><c><v>1</v></c></row>", 9000),
                               END),
                       "memory");
  assert_sheet_refused("deep.xlsx", KS_RUNS(SHEET, KS_TIMES("<a>", MIB)), "64 deep");
  assert_sheet_refused("entity.xlsx",
                       KS_RUNS(KS_ONCE("<!DOCTYPE a [<!ENTITY b '&b;&b;'>]><a>&b;</a>")),
                       "document type");
  assert_sheet_refused("cell.xlsx", KS_RUNS(SHEET, KS_ONCE("<row><c><v>"), KS_TIMES("1", 9 * MIB)),
                       "4 MiB");
}

static void test_archives(void) {
  assert_archive_refused("page.zip",
                         KS_MEMBERS(MEMBER("a/1.txt", KS_ONCE("some words")),
                                    MEMBER("b/2.txt", KS_TIMES("word ", 14 * MIB))),
                         "64 MiB");
  const KsRun *page = KS_RUNS(KS_TIMES("word ", MIB));
  g_autofree KsTestMember *pages = g_new0(KsTestMember, 121);
  char names[120][16];
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_snprintf(names[i], sizeof *names, "%zu.txt", i);
    pages[i] = (KsTestMember){.path = names[i], .runs = page};
  }
  assert_archive_refused("pages.zip", pages, "memory");
  assert_archive_refused("table.zip", KS_MEMBERS(MEMBER("a.csv", KS_TIMES("1,2,3,4\n", 40 * MIB))),
                         "memory");
  gsize size = 0;
  g_autofree char *inner = ks_scratch_read("page.zip", &size);
  assert_archive_refused("nested.zip", KS_MEMBERS(MEMBER("page.zip", {inner, size, 1})),
                         "archive within an archive");
  ks_scratch_write("layers", "1,2\n");
  g_auto(KsOutput) layers =
      ks_shell("for i in $(seq 40); do gzip layers && mv layers.gz layers; done", 0);
  assert_refused("layers", "packed twice");
#define TEN_DEEP "a/a/a/a/a/a/a/a/a/a/"
  assert_archive_refused(
      "deep.tar", KS_MEMBERS(MEMBER(TEN_DEEP TEN_DEEP TEN_DEEP TEN_DEEP "a.txt", KS_ONCE("words"))),
      "32 deep");
}

static void test_folders(void) {
  g_auto(KsOutput) made = ks_shell("mkdir -p deep/" TEN_DEEP TEN_DEEP TEN_DEEP TEN_DEEP
                                   " loop/a && ln -s .. loop/a/up && ln -s self loop/self && "
                                   /* Two links from each level to the next make 2^30 paths. */
                                   "for i in $(seq 30); do mkdir fan$i && ln -s ../fan$((i + 1)) "
                                   "fan$i/a && ln -s a fan$i/b; done",
                                   0);
  assert_refused("deep", "32 deep");
  assert_refused("loop", "holds no documents");
  assert_refused("fan1", "100 ways");
  /* GLib would follow the links when it clears the scratch folder. */
  g_auto(KsOutput) removed = ks_shell("rm -r loop fan*", 0);
}

static void test_images(void) {
  ks_scratch_write_runs("pnm/a.pgm", KS_RUNS(KS_ONCE("P5 60000 60000 255\n"), KS_TIMES("x", 999)));
  assert_refused("pnm", "megapixels");
  ks_scratch_write_runs(
      "gif/a.gif", KS_RUNS(KS_ONCE("GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;")));
  assert_refused("gif", "megapixels");
  ks_scratch_write_runs(
      "bmp/a.bmp",
      KS_RUNS(KS_ONCE("BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\0\x40\0\0\0\x40\0\0\1\0\x18\0"),
              KS_TIMES("\0", 99)));
  assert_refused("bmp", "megapixels");
  ks_scratch_write_runs("png/a.png",
                        KS_RUNS(KS_ONCE("\211PNG\15\12\32\12\0\0\0\15IHDR\0\0\352\140\0\0\352\140"
                                        "\10\0\0\0\0\245\271\52\236\0\0\0\20IDAT")));
  assert_refused("png", "megapixels");
}

static void test_json(void) {
  assert_file_refused("deep.kscope", KS_RUNS(KS_TIMES("[", 9 * MIB)), "nested more than 16");
  assert_file_refused("many.kscope",
                      KS_RUNS(KS_ONCE("{\"view\": ["), KS_TIMES("1,", 9 * MIB), KS_ONCE("1]}")),
                      "values");
  assert_file_refused("large.kscope", KS_RUNS(KS_TIMES(" ", 33 * MIB)), "32 MB");
  assert_file_refused("list.kscope",
                      KS_RUNS(KS_ONCE("{\"version\": 1, \"view\": {\"options\": {\"classes\": \""),
                              KS_TIMES("x,", 15 * MIB), KS_ONCE("\"}}}")),
                      "1 MB");
  assert_file_refused("spec.kscope",
                      KS_RUNS(KS_ONCE("{\"version\": 1, \"view\": {\"panels\": [\"pca:"),
                              KS_TIMES("x,", 15 * MIB), KS_ONCE("\"]}}")),
                      "1 MB");
  assert_file_refused("image.kscope",
                      KS_RUNS(KS_ONCE("{\"version\": 1, \"view\": {\"options\": {\"image\": \""),
                              KS_TIMES("1x", 15 * MIB), KS_ONCE("\"}}}")),
                      "1 MB");
}

static void test_generators(void) {
  assert_run_refused("compare rings --sample 4000000000", "ings", "at most 10000000 rows");
  assert_run_refused("compare rings --sample 10000000", "ings", "memory");
}

#define EMBED_DIGITS "embed digits --method kspca"

static void test_many_threads(void) {
  g_auto(KsOutput) capped = ks_shell(CAPPED EMBED_DIGITS " --threads 64", 0);
  g_auto(KsOutput) unlimited = ks_cli(EMBED_DIGITS, 0);
  g_assert_true(g_str_equal(capped.out, unlimited.out));
}

static void run_capped(gconstpointer test) {
  if (IS_SANITIZED)
    g_test_skip("A sanitizer needs more addresses than the cap allows");
  else
    (*(const GTestFunc *)test)();
}

int main(int argc, char **argv) {
  static const struct {
    const char *path;
    GTestFunc test;
  } tests[] = {{"/oversized/text", test_text},
               {"/oversized/arff-libsvm", test_sparse_text},
               {"/oversized/numpy", test_numpy},
               {"/oversized/idx", test_idx},
               {"/oversized/mat", test_mat},
               {"/oversized/xlsx", test_xlsx},
               {"/oversized/archives", test_archives},
               {"/oversized/folders", test_folders},
               {"/oversized/images", test_images},
               {"/oversized/workspaces", test_json},
               {"/oversized/generators", test_generators},
               {"/oversized/many-threads", test_many_threads}};
  ks_cli_test_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
    g_test_add_data_func(tests[i].path, &tests[i].test, run_capped);
  return g_test_run();
}
