#include "datasets/readers/reader.h"
#include "tests/datasets/fixtures.h"
#include "tests/support/named-data.h"

#include <matio.h>
#include <string.h>

typedef struct {
  const char *name;
  enum mat_ft version;
  enum matio_compression compression;
} Kind;

static const Kind kinds[] = {{"plain", MAT_FT_MAT5, MAT_COMPRESSION_NONE},
                             {"deflated", MAT_FT_MAT5, MAT_COMPRESSION_ZLIB},
                             {"hdf5", MAT_FT_MAT73, MAT_COMPRESSION_ZLIB}};

static const float by_row[] = {1, 0, 2, 0, 0, 7, 4, 8};

static matvar_t *new_array(const char *name, enum matio_classes class, enum matio_types type,
                           gsize rows, gsize columns, const void *data) {
  return Mat_VarCreate(name, class, type, 2, (size_t[]){rows, columns}, (void *)data, 0);
}

static matvar_t *new_features(const char *name) {
  return new_array(name, MAT_C_DOUBLE, MAT_T_DOUBLE, 4, 2, (double[]){1, 2, 0, 4, 0, 0, 7, 8});
}

static matvar_t *new_labels(const char *name) {
  return new_array(name, MAT_C_INT16, MAT_T_INT16, 1, 4, (gint16[]){-1, 1, -1, 1});
}

static char *save(const Kind *kind, matvar_t *features, matvar_t *labels) {
  char *path = ks_test_write("data", "");
  mat_t *mat = Mat_CreateVer(path, NULL, kind->version);
  g_assert_cmpint(Mat_VarWrite(mat, features, kind->compression), ==, 0);
  if (labels)
    g_assert_cmpint(Mat_VarWrite(mat, labels, kind->compression), ==, 0);
  Mat_Close(mat);
  Mat_VarFree(features);
  Mat_VarFree(labels);
  return path;
}

static void assert_loads(char *path, gboolean sparse, const char *expected_labels) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare(&(KsDataOptions){.source = path});
  const KsMatrix *matrix = prepared->problem->train;
  g_assert_cmpuint(matrix->rows, ==, 4);
  g_assert_cmpuint(matrix->columns, ==, 2);
  g_assert_cmpint(ks_matrix_is_sparse(matrix), ==, sparse);
  g_autoptr(GString) labels = g_string_new(NULL);
  for (gsize row = 0; row < 4; row++) {
    float values[2];
    ks_matrix_read_row(matrix, row, values);
    g_assert_cmpmem(values, sizeof values, by_row + 2 * row, sizeof values);
    g_autofree char *label = ks_split_format_label(prepared->split, row);
    g_string_append_printf(labels, "%s;", label ? label : "");
  }
  g_assert_cmpstr(labels->str, ==, expected_labels);
}

static void test_numbers(gconstpointer kind) {
  assert_loads(save(kind, new_features("X"), new_labels("y")), FALSE, "-1;1;-1;1;");
  matvar_t *in_columns = new_array("fea", MAT_C_SINGLE, MAT_T_SINGLE, 2, 4, by_row);
  assert_loads(save(kind, in_columns, new_labels("gnd")), FALSE, "-1;1;-1;1;");
  mat_sparse_t entries = {5, (mat_uint32_t[]){0, 1, 3, 2, 3}, 5, (mat_uint32_t[]){0, 3, 5}, 3,
                          5, (double[]){1, 2, 4, 7, 8}};
  matvar_t *sparse = new_array("X", MAT_C_SPARSE, MAT_T_DOUBLE, 4, 2, &entries);
  assert_loads(save(kind, sparse, new_labels("y")), TRUE, "-1;1;-1;1;");
}

static void test_text_labels(gconstpointer kind) {
  matvar_t *padded = new_array("y", MAT_C_CHAR, MAT_T_UINT16, 4, 2, u"a猫a猫b b ");
  assert_loads(save(kind, new_features("X"), padded), FALSE, "ab;猫;ab;猫;");
  matvar_t *cells = new_array("y", MAT_C_CELL, MAT_T_CELL, 4, 1, NULL);
  for (int i = 0; i < 4; i++)
    Mat_VarSetCell(
        cells, i,
        new_array(NULL, MAT_C_CHAR, MAT_T_UINT16, 1, i == 2 ? 0 : 3, i == 1 ? u"é🐈" : u"cat"));
  assert_loads(save(kind, new_features("X"), cells), FALSE, "cat;é🐈;;cat;");
}

static void test_struct(gconstpointer kind) {
  /* Debian 12's matio lacks its successor, Mat_VarCreateStruct2(). */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  matvar_t *fields =
      Mat_VarCreateStruct("study", 2, (size_t[]){1, 1}, (const char *[]){"X", "y"}, 2);
  G_GNUC_END_IGNORE_DEPRECATIONS
  Mat_VarSetStructFieldByName(fields, "X", 0, new_features(NULL));
  Mat_VarSetStructFieldByName(fields, "y", 0, new_labels(NULL));
  assert_loads(save(kind, fields, NULL), FALSE, "-1;1;-1;1;");
}

static void test_packed(gconstpointer kind) {
  g_autoptr(GFile) plain = g_file_new_for_path(save(kind, new_features("X"), new_labels("y")));
  g_autoptr(GBytes) bytes = g_file_load_bytes(plain, NULL, NULL, NULL);
  char *path = ks_test_write("data.mat.gz", "");
  g_autoptr(GFile) packed = g_file_new_for_path(path);
  g_autoptr(GFileOutputStream) file = g_file_append_to(packed, 0, NULL, NULL);
  g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr(GOutputStream) stream =
      g_converter_output_stream_new(G_OUTPUT_STREAM(file), G_CONVERTER(gzip));
  g_assert_true(g_output_stream_write_all(stream, g_bytes_get_data(bytes, NULL),
                                          g_bytes_get_size(bytes), NULL, NULL, NULL));
  g_assert_true(g_output_stream_close(stream, NULL, NULL));
  assert_loads(path, FALSE, "-1;1;-1;1;");
}

static gpointer load_and_refuse(gpointer paths) {
  for (int i = 0; i < 10; i++) {
    assert_loads(((char **)paths)[0], FALSE, "-1;1;-1;1;");
    ks_test_assert_refused(&(KsDataOptions){.source = ((char **)paths)[1]}, KS_ERROR_DATA,
                           "*short.mat*cut short*");
  }
  return NULL;
}

static void test_quiet_on_two_threads(gconstpointer kind) {
  if (!g_test_subprocess()) {
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    g_test_trap_assert_stderr("");
    return;
  }
  char *paths[] = {save(kind, new_features("X"), new_labels("y")), ks_test_write("short.mat", "")};
  g_autofree char *bytes = NULL;
  gsize size = 0;
  g_assert_true(g_file_get_contents(paths[0], &bytes, &size, NULL));
  g_assert_true(g_file_set_contents(paths[1], bytes, (gssize)size - 9, NULL));
  g_autoptr(GThread) other = g_thread_new("other", load_and_refuse, paths);
  load_and_refuse(paths);
  g_thread_join(g_steal_pointer(&other));
}

static void test_bad_input(void) {
  double parts[] = {1, 2, 3, 4};
  matvar_t *complex = Mat_VarCreate("z", MAT_C_DOUBLE, MAT_T_DOUBLE, 2, (size_t[]){2, 2},
                                    &(mat_complex_split_t){parts, parts}, MAT_F_COMPLEX);
  KsDataOptions options = {.source = save(kinds, complex, NULL)};
  ks_test_assert_refused(&options, KS_ERROR_DATA, "*complex numbers*");

  /* Four rows become five, and then a million, in the first array's dimensions. */
  const guint32 rows[] = {5, 1000000};
  for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(save(kinds, new_features("X"), NULL), &bytes, &size, NULL));
    memcpy(bytes + 160, &rows[i], sizeof *rows);
    g_assert_true(g_file_set_contents(options.source, bytes, (gssize)size, NULL));
    ks_test_assert_refused(&options, KS_ERROR_DATA, "*array “X” is damaged*");
  }
  options.source =
      ks_test_write("o.mat", "# Created by Octave 7\n# name: X\n# type: matrix\n1 2\n");
  ks_test_assert_refused(&options, KS_ERROR_DATA, "*save -v7*");
}

static void test_damaged_hdf5(void) {
  char *path = g_test_build_filename(G_TEST_DIST, "fuzz", "findings", "mat", "heap-loop", NULL);
  ks_test_assert_refused(&(KsDataOptions){.source = path}, KS_ERROR_DATA, "*is damaged*");
  g_free(path);
}

static void test_real_files(void) {
  static const char *const files[][2] = {{"colon.mat", "62 × 2,000 · 2 classes"},
                                         {"ORL.mat", "400 × 1,024 · 40 classes"},
                                         {"ORL_32x32_v73.mat", "400 × 1,024 · 40 classes"},
                                         {"XwindowsDocData.mat", "* × 600 · 2 classes"},
                                         {"20news_w100.mat", "16,242 × 100 · 4 classes"}};
  const char *folder = g_getenv("KERNELSCOPE_DATA");
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path = g_build_filename(folder ? folder : "", "formats", files[i][0], NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
      g_test_skip_printf("formats/%s is not in KERNELSCOPE_DATA", files[i][0]);
      return;
    }
    g_autoptr(KsPrepared) prepared = ks_test_prepare(&(KsDataOptions){.source = path});
    g_autofree char *description = ks_prepared_describe(prepared);
    if (!g_pattern_match_simple(files[i][1], description))
      g_test_fail_printf("%s is %s", files[i][0], description);
    g_assert_cmpint(ks_matrix_is_sparse(prepared->split->dataset->matrix), ==, i >= 3);
    if (g_str_has_prefix(files[i][0], "ORL"))
      g_assert_true(prepared->split->dataset->image.column_major);
  }
}

static void add_for_each_kind(const char *name, GTestDataFunc test) {
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *path = g_strdup_printf("/mat/%s/%s", name, kinds[i].name);
    g_test_add_data_func(path, &kinds[i], test);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add_for_each_kind("numbers", test_numbers);
  add_for_each_kind("text-labels", test_text_labels);
  add_for_each_kind("struct", test_struct);
  add_for_each_kind("packed", test_packed);
  add_for_each_kind("quiet-on-two-threads", test_quiet_on_two_threads);
  g_test_add_func("/mat/bad-input", test_bad_input);
  g_test_add_func("/mat/damaged-hdf5", test_damaged_hdf5);
  g_test_add_func("/mat/real-files", test_real_files);
  return g_test_run();
}
