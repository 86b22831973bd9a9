#include "datasets/readers/reader.h"
#include "datasets/table/build.h"
#include "tests/datasets/fixtures.h"
#include "tests/support/named-data.h"

#include <archive.h>
#include <archive_entry.h>
#include <math.h>
#include <string.h>

static GBytes *make_npy(const char *type, gboolean fortran, const char *shape, const void *items,
                        gsize size) {
  g_autofree char *header =
      g_strdup_printf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", type,
                      fortran ? "True" : "False", shape);
  GString *bytes = g_string_new("\x93NUMPY\1");
  char sizes[] = {0, (char)strlen(header), 0};
  g_string_append_len(bytes, sizes, sizeof sizes);
  g_string_append(bytes, header);
  g_string_append_len(bytes, items, (gssize)size);
  return g_string_free_to_bytes(bytes);
}

#define BYTES(shape, ...)                                                                          \
  make_npy("|i1", FALSE, shape, (gint8[]){__VA_ARGS__}, sizeof((gint8[]){__VA_ARGS__}))

/* Takes pairs of a member's name and its bytes, up to a NULL. */
static GBytes *make_npz(const char *name, ...) {
  char buffer[1 << 15];
  size_t used = 0;
  struct archive *archive = archive_write_new();
  archive_write_set_format_zip(archive);
  archive_write_open_memory(archive, buffer, sizeof buffer, &used);
  va_list arguments;
  va_start(arguments, name);
  for (; name; name = va_arg(arguments, const char *)) {
    g_autoptr(GBytes) bytes = va_arg(arguments, GBytes *);
    g_autofree char *path = g_strconcat(name, ".npy", NULL);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(archive, entry);
    archive_write_data(archive, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    archive_entry_free(entry);
  }
  va_end(arguments);
  archive_write_free(archive);
  return g_bytes_new(buffer, used);
}

static KsDataset *try_reading(GBytes *taken, KsImport import, GError **error) {
  g_autoptr(GBytes) bytes = taken;
  g_autoptr(KsInput) input = ks_input_open_bytes("file", bytes, NULL, error);
  const KsReader *reader = input ? ks_reader_find(input, &import, error) : NULL;
  return reader ? reader->read(input, &import, error) : NULL;
}

static KsDataset *read_with(GBytes *taken, KsImport import) {
  g_autoptr(GError) error = NULL;
  KsDataset *dataset = try_reading(taken, import, &error);
  g_assert_no_error(error);
  return dataset;
}

static void assert_refused(GBytes *taken, const char *pattern) {
  g_autoptr(GError) error = NULL;
  g_assert_null(try_reading(taken, (KsImport){0}, &error));
  if (!g_pattern_match_simple(pattern, error->message))
    g_error("“%s” does not match “%s”", error->message, pattern);
}

/* `expected` is each row's values and then its label, as in "1 2=a; 3 4=b". */
static void assert_holds(KsDataset *dataset, const char *expected) {
  ks_dataset_pack_features(dataset);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree float *values = g_new(float, dataset->matrix->columns);
  const KsColumn *label = ks_dataset_find_role(dataset, KS_ROLE_LABEL);
  for (gsize row = 0; row < dataset->rows; row++) {
    ks_matrix_read_row(dataset->matrix, row, values);
    for (gsize k = 0; k < dataset->matrix->columns; k++)
      g_string_append_printf(text, "%s%g", k ? " " : row ? "; " : "", values[k]);
    g_autofree char *cell = label ? ks_dataset_format_cell(dataset, label, row) : NULL;
    if (cell)
      g_string_append_printf(text, "=%s", cell);
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void assert_reads(GBytes *taken, const char *expected) {
  g_autoptr(KsDataset) dataset = read_with(taken, (KsImport){0});
  assert_holds(dataset, expected);
}

static void test_types(void) {
  assert_reads(make_npy("|b1", FALSE, "2,", "\1\0", 2), "1; 0");
  assert_reads(make_npy(">i2", FALSE, "2L,", "\xff\xfe\1\0", 4), "-2; 256");
  assert_reads(make_npy("<u2", FALSE, "2,", "\xff\xfe\1\0", 4), "65279; 1");
  assert_reads(make_npy(">i4", FALSE, "2,", "\xff\xff\xff\xff\0\0\1\0", 8), "-1; 256");
  assert_reads(make_npy(">f4", FALSE, "2,", "\x3f\xc0\0\0\xc0\0\0\0", 8), "1.5; -2");
  assert_reads(make_npy(">f2", FALSE, "4,", "\x3c\0\xfb\xff\0\1\x7e\0", 8),
               "1; -65504; 5.96046e-08; nan");
}

static void test_orders(void) {
  assert_reads(BYTES("2, 3", 1, 2, 3, 4, 5, 6), "1 2 3; 4 5 6");
  assert_reads(make_npy("|u1", TRUE, "2, 3", "\1\2\3\4\5\6", 6), "1 3 5; 2 4 6");
  g_autoptr(KsDataset) turned =
      read_with(BYTES("2, 3", 1, 2, 3, 4, 5, 6), (KsImport){.samples_in = KS_ORDER_COLUMNS});
  assert_holds(turned, "1 4; 2 5; 3 6");
}

/* The header's odd length makes elements straddle the blocks. */
static void test_large(void) {
  enum { ROWS = 3000, COLUMNS = 100, COUNT = ROWS * COLUMNS };
  g_autofree double *numbers = g_new(double, COUNT);
  for (gsize i = 0; i < COUNT; i++)
    numbers[i] = (double)i;
  g_autoptr(KsDataset) dataset =
      read_with(make_npy("=f8", TRUE, "3000, 100", numbers, sizeof(double[COUNT])), (KsImport){0});
  for (gsize i = 0; i < COUNT; i++)
    g_assert_cmpfloat(ks_dataset_get_number(dataset, dataset->columns->pdata[i / ROWS], i % ROWS),
                      ==, numbers[i]);
}

static void test_far_from_zero(void) {
  const double numbers[] = {1700000000.25, 1000, 1700000001.5, 3};
  g_autoptr(KsDataset) dataset =
      read_with(make_npy("=f8", FALSE, "2, 2", numbers, sizeof numbers), (KsImport){0});
  g_assert_cmpfloat(ks_dataset_get_number(dataset, dataset->columns->pdata[0], 1), ==, numbers[2]);
}

/* The checks reach arrays too, of floats as of doubles. */
static void test_checked(void) {
  float floats[20][4];
  double doubles[20][4];
  for (int row = 0; row < 20; row++) {
    const double numbers[] = {row, row == 3 ? -999 : row * row % 7, 1000.5 * (row * 5 % 11),
                              row == 4 ? INFINITY : row % 3};
    for (int k = 0; k < 4; k++)
      doubles[row][k] = floats[row][k] = (float)numbers[k];
  }
  for (int wide = 0; wide < 2; wide++) {
    g_autoptr(GBytes) bytes = wide ? make_npy("=f8", FALSE, "20, 4", doubles, sizeof doubles)
                                   : make_npy("=f4", FALSE, "20, 4", floats, sizeof floats);
    g_autoptr(KsPrepared) prepared =
        ks_test_prepare(&(KsDataOptions){.source = (char *)"a.npy", .content = bytes});
    g_assert_cmpuint(prepared->problem->train->columns, ==, 3);
    g_assert_cmpint(prepared->recipe->scale, ==, KS_SCALE_STANDARD);
    g_assert_cmpfloat_with_epsilon(ks_problem_row(prepared->problem, 3).values[0], 0, 1e-6);
    g_assert_cmpfloat_with_epsilon(ks_problem_row(prepared->problem, 4).values[2], 0, 1e-6);
  }
}

static void test_images(void) {
  g_autoptr(KsDataset) grey =
      read_with(BYTES("2, 2, 3, 1", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), (KsImport){0});
  assert_holds(grey, "1 2 3 4 5 6; 7 8 9 10 11 12");
  g_assert_cmpuint(grey->image.width, ==, 3);
  g_assert_cmpuint(grey->image.height, ==, 2);
  assert_reads(BYTES("1, 2, 2, 3", 100, 0, 0, 0, 100, 0, 0, 0, 100, 9, 9, 9), "29.9 58.7 11.4 9");
}

static void test_labels(void) {
  assert_reads(make_npz("X", BYTES("2, 3", 1, 2, 3, 4, 5, 6), "y", BYTES("3,", 7, 8, 7), NULL),
               "1 4=7; 2 5=8; 3 6=7");
  assert_reads(make_npz("a", BYTES("2, 2", 1, 2, 3, 4), "b",
                        make_npy(">U1", FALSE, "2,", "\0\0\0\xe9\0\0\0z", 8), NULL),
               "1 2=é; 3 4=z");
  assert_reads(
      make_npz("X", BYTES("3, 2", 1, 2, 3, 4, 5, 6), "Y", BYTES("3, 2", 0, 1, 1, 0, 0, 0), NULL),
      "1 2=1; 3 4=0; 5 6");
  /* A value for each feature is no reason to turn the matrix. */
  assert_reads(make_npz("X", BYTES("2, 3", 1, 2, 3, 4, 5, 6), "mean", BYTES("3,", 2, 3, 4), NULL),
               "1 2 3; 4 5 6");
}

static GBytes *make_split(void) {
  return make_npz("x_test", BYTES("2, 2", 5, 6, 7, 8), "y_test", BYTES("2,", 3, 4), "x_train",
                  BYTES("2, 2", 1, 2, 3, 4), "y_train", BYTES("2,", 1, 2), "age",
                  BYTES("2,", 30, 40), "meta", make_npy("|O", FALSE, "", "", 0), NULL);
}

static void test_choices(void) {
  g_autoptr(KsDataset) train = read_with(make_split(), (KsImport){0});
  assert_holds(train, "1 2=1; 3 4=2");
  g_assert_nonnull(ks_dataset_find_column(train, "age"));
  g_assert_null(ks_dataset_find_column(train, "y_test"));
  g_assert_cmpstr(((const KsNote *)train->notes->pdata[0])->value, ==, "x_test");
  g_assert_nonnull(
      strstr(((const KsNote *)train->notes->pdata[1])->text, "“meta” (pickled Python objects)"));
  g_autoptr(KsDataset) test = read_with(make_split(), (KsImport){.array = (char[]){"x_test"}});
  assert_holds(test, "5 6=3; 7 8=4");
  assert_refused(make_npz("a", BYTES("2, 2", 1, 2, 3, 4), "b", BYTES("2, 2", 1, 2, 3, 4), NULL),
                 "*“a” (2 × 2), “b” (2 × 2)*--array*");
}

static GBytes *make_sparse(const char *format, GBytes *starts, GBytes *indices) {
  return make_npz("indices", indices, "indptr", starts, "format",
                  make_npy("|S3", FALSE, "", format, 3), "shape", BYTES("2,", 2, 3), "data",
                  BYTES("3,", 4, 5, 6), NULL);
}

static void test_sparse(void) {
  g_autoptr(KsDataset) dataset =
      read_with(make_sparse("csr", BYTES("3,", 0, 3, 3), BYTES("3,", 2, 0, 2)), (KsImport){0});
  g_assert_true(ks_matrix_is_sparse(dataset->matrix));
  assert_holds(dataset, "5 0 10; 0 0 0");
  assert_reads(make_sparse("csc", BYTES("4,", 0, 1, 1, 3), BYTES("3,", 1, 0, 1)), "0 0 5; 4 0 6");
  assert_refused(make_sparse("csr", BYTES("3,", 0, 2, 3), BYTES("3,", 0, 3, 0)), "*outside*");
  assert_refused(make_sparse("csr", BYTES("3,", 0, 2, 1), BYTES("3,", 0, 1, 0)), "*indptr*rise*");
  assert_refused(make_sparse("bsr", BYTES("3,", 0, 2, 3), BYTES("3,", 0, 1, 0)), "*tocsr*");
}

static void test_bad_input(void) {
  assert_refused(make_npy("|O", FALSE, "2,", "", 0), "file: *pickled Python objects*");
  assert_refused(make_npy("<c8", FALSE, "2,", "", 0), "*complex numbers*");
  assert_refused(make_npy(">f2", FALSE, "1, 2, 2, 1", "\0\0\0\0\x7c\0\0\0", 8),
                 "*infinite*(1, 2, 1, 1)*");
  assert_refused(BYTES("1000000, 1000", 1, 2), "*cut short*2 of its 1000000000*");
  assert_refused(BYTES("9, 4294967296, 4294967296", 1), "*limit of 100,000 features");
  assert_refused(BYTES("0, 3", 1), "*is empty");
  assert_refused(BYTES("-2, 3", 1), "*damaged header");
  g_autoptr(GBytes) whole = BYTES("2, 2", 1, 2, 3, 4);
  for (gsize size = 6; size < g_bytes_get_size(whole); size++)
    assert_refused(g_bytes_new_from_bytes(whole, 0, size), "*cut short*");
}

static void test_real_files(void) {
  const char *data = g_getenv("KERNELSCOPE_DATA");
  g_autofree char *archive = g_build_filename(data ? data : "", "formats", "43_WDBC.npz", NULL);
  if (!data || !g_file_test(archive, G_FILE_TEST_EXISTS)) {
    g_test_skip("KERNELSCOPE_DATA has no formats/");
    return;
  }
  g_autoptr(KsDataset) cells = ks_test_read_file(archive, NULL, NULL, NULL);
  g_assert_cmpuint(cells->rows, ==, 367);
  g_assert_cmpuint(ks_dataset_count_features(cells), ==, 30);
  double positives = 0;
  for (gsize row = 0; row < cells->rows; row++)
    positives += ks_dataset_find_role(cells, KS_ROLE_LABEL)->numbers[row];
  g_assert_cmpfloat(positives, ==, 10);
  g_autofree char *array = g_build_filename(data, "formats", "clusterable_data.npy", NULL);
  g_autoptr(KsDataset) points = ks_test_read_file(array, NULL, NULL, NULL);
  g_assert_cmpuint(points->rows, ==, 2309);
  g_assert_cmpuint(ks_dataset_count_features(points), ==, 2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/numpy/types", test_types);
  g_test_add_func("/numpy/orders", test_orders);
  g_test_add_func("/numpy/large", test_large);
  g_test_add_func("/numpy/far-from-zero", test_far_from_zero);
  g_test_add_func("/numpy/images", test_images);
  g_test_add_func("/numpy/labels", test_labels);
  g_test_add_func("/numpy/choices", test_choices);
  g_test_add_func("/numpy/sparse", test_sparse);
  g_test_add_func("/numpy/bad-input", test_bad_input);
  g_test_add_func("/numpy/real-files", test_real_files);
  g_test_add_func("/numpy/checked", test_checked);
  return g_test_run();
}
