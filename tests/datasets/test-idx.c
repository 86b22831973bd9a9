#include "datasets/catalogue/catalogue.h"
#include "tests/datasets/fixtures.h"
#include "tests/support/named-data.h"

static char *write_bytes(const char *name, const char *bytes, gsize size) {
  char *path = ks_test_write(name, "");
  g_assert_true(g_file_set_contents_full(path, bytes, (gssize)size, 0, 0600, NULL));
  return path;
}
#define WRITE(name, literal) write_bytes(name, literal, sizeof(literal) - 1)

#define SIZE(last_byte) "\0\0\0" last_byte
#define IMAGES "\0\0\x08\3" SIZE("\2") SIZE("\2") SIZE("\3") "\0\1\2\3\4\5\6\7\10\11\12\xff"
#define LABELS "\0\0\x08\1" SIZE("\2") "\7\3"
#define TWO_BY_TWO(type) "\0\0" type "\2" SIZE("\2") SIZE("\2")

static void assert_values(char *path, const float expected[4]) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare(&(KsDataOptions){.source = path});
  g_assert_cmpmem(prepared->problem->train->values, 4 * sizeof(float), expected, 4 * sizeof(float));
}

static void test_types(void) {
  const float expected[] = {1, -2, 0, 2};
  assert_values(WRITE("a", TWO_BY_TWO("\x08") "\1\xfe\0\2"), (float[]){1, 254, 0, 2});
  assert_values(WRITE("a", TWO_BY_TWO("\x09") "\1\xfe\0\2"), expected);
  assert_values(WRITE("a", TWO_BY_TWO("\x0b") "\0\1\xff\xfe\0\0\0\2"), expected);
  assert_values(WRITE("a", TWO_BY_TWO("\x0c") "\0\0\0\1\xff\xff\xff\xfe\0\0\0\0\0\0\0\2"),
                expected);
  assert_values(WRITE("a", TWO_BY_TWO("\x0d") "\x3f\x80\0\0\xc0\0\0\0\0\0\0\0\x40\0\0\0"),
                expected);
  assert_values(WRITE("a", TWO_BY_TWO("\x0e") "\x3f\xf0\0\0\0\0\0\0\xc0\0\0\0\0\0\0\0"
                                              "\0\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0"),
                expected);
}

static void assert_labelled(const KsPrepared *prepared) {
  g_autofree char *first = ks_split_format_label(prepared->split, 0);
  g_assert_cmpstr(first, ==, "7");
  g_assert_cmpstr(prepared->split->label_name, ==, "label");
}

static void test_labels_beside(void) {
  KsDataOptions options = {.source = WRITE("t10k-images.idx3-ubyte", IMAGES)};
  WRITE("t10k-labels.idx1-ubyte", LABELS);
  g_autoptr(KsPrepared) prepared = ks_test_prepare(&options);
  assert_labelled(prepared);
  g_assert_true(ks_test_has_note(prepared, "*labels come from t10k-labels.idx1-ubyte*"));
  g_assert_cmpuint(prepared->split->dataset->image.width, ==, 3);
  g_assert_cmpuint(prepared->split->dataset->image.height, ==, 2);
  g_assert_false(prepared->split->dataset->image.column_major);

  WRITE("t10k-labels.idx1-ubyte", "\0\0\x08\1" SIZE("\3") "\7\3\1");
  g_autoptr(KsPrepared) unlabelled = ks_test_prepare(&options);
  g_assert_null(unlabelled->split->label_name);
  g_assert_true(ks_test_has_note(unlabelled, "*not used*3 labels*2 rows*"));
}

static void test_labels_flag(void) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare(
      &(KsDataOptions){.source = WRITE("x", IMAGES), .labels_file = WRITE("y", LABELS)});
  assert_labelled(prepared);
}

static void refuse(char *path, KsError code, const char *pattern) {
  ks_test_assert_refused(&(KsDataOptions){.source = path}, code, pattern);
}

static void test_bad_input(void) {
  refuse(write_bytes("x", IMAGES, 10), KS_ERROR_DATA, "*x is cut short in its header");
  refuse(write_bytes("x", IMAGES, 20), KS_ERROR_DATA, "*cut short*");
  refuse(write_bytes("x", LABELS, 9), KS_ERROR_DATA, "*cut short*promises 2*holds 1");
  refuse(WRITE("x", LABELS "\1"), KS_ERROR_DATA, "*more than the 2 bytes*");
  refuse(WRITE("x", "\0\0\x08\1" SIZE("\0")), KS_ERROR_DATA, "*is empty");
  refuse(WRITE("x", "\0\0\x08\11"), KS_ERROR_DATA, "*9 dimensions*");
  refuse(WRITE("x", "\0\0\x08\2\xff\xff\xff\xff\xff\xff\xff\xff"), KS_ERROR_TOO_LARGE, "*limit*");
  refuse(WRITE("x", "\0\0\x0d\1" SIZE("\1") "\x7f\x80\0\0"), KS_ERROR_DATA, "*row 1*infinite*");
}

/* The test's own data folders hide the installed package. */
static void test_package_missing(void) {
  g_assert_false(ks_catalogue_is_available(ks_catalogue_find("fashion-mnist")));
  refuse((char *)"fashion-mnist", KS_ERROR_DATA, "*apt install dataset-fashion-mnist*");
}

static void test_package_in_data_folder(void) {
  const KsCatalogueEntry *entry = ks_catalogue_find("fashion-mnist");
  for (const char *const *file = entry->package->files; *file; file++)
    WRITE(*file, IMAGES);
  g_setenv("KERNELSCOPE_DATA", g_get_user_data_dir(), TRUE);
  g_assert_true(ks_catalogue_is_available(entry));
  refuse((char *)entry->name, KS_ERROR_DATA, "*train-images*does not hold the 60000 images*");
  g_unsetenv("KERNELSCOPE_DATA");
}

int main(int argc, char **argv) {
  g_unsetenv("KERNELSCOPE_DATA");
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/idx/types", test_types);
  g_test_add_func("/idx/labels-beside", test_labels_beside);
  g_test_add_func("/idx/labels-flag", test_labels_flag);
  g_test_add_func("/idx/bad-input", test_bad_input);
  g_test_add_func("/idx/package-missing", test_package_missing);
  g_test_add_func("/idx/package-in-data-folder", test_package_in_data_folder);
  return g_test_run();
}
