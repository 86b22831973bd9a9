#include "datasets/readers/reader.h"
#include "tests/datasets/fixtures.h"

#include <archive.h>
#include <archive_entry.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>
#include <unistd.h>

/* Paths and contents by turns. */
#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define GREYS "P2 2 2 255 0 51 102 255\n"

static char *locate(const char *name) {
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  g_autofree char *parent = g_path_get_dirname(path);
  g_mkdir_with_parents(parent, 0700);
  return (char *)g_intern_string(path);
}

/* Writes a folder, or an archive if the name has an extension. */
static char *write_files(const char *name, const char *const *files) {
  char *path = locate(name);
  if (!strchr(name, '.')) {
    for (; *files; files += 2) {
      g_autofree char *file = g_build_filename(name, files[0], NULL);
      g_assert_true(g_file_set_contents(locate(file), files[1], -1, NULL));
    }
    return path;
  }
  struct archive *archive = archive_write_new();
  g_assert_cmpint(archive_write_set_format_filter_by_ext(archive, name), ==, ARCHIVE_OK);
  archive_write_set_bytes_in_last_block(archive, 1);
  archive_write_open_filename(archive, path);
  for (; *files; files += 2) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, files[0]);
    archive_entry_set_mode(entry, AE_IFREG | 0600);
    archive_entry_set_size(entry, (la_int64_t)strlen(files[1]));
    archive_write_header(archive, entry);
    archive_write_data(archive, files[1], strlen(files[1]));
    archive_entry_free(entry);
  }
  archive_write_free(archive);
  return path;
}

static void assert_refused(char *path, KsError code, const char *pattern) {
  ks_test_assert_refused(&(KsDataOptions){.source = path}, code, pattern);
}

static void assert_cells(const KsDataset *dataset, const char *name, const char *expected) {
  g_autofree char *cells =
      ks_test_join_cells(dataset, ks_dataset_find_column(dataset, name), " ", "?");
  g_assert_cmpstr(cells, ==, expected);
}

static void test_documents(void) {
  const char *const *files = FILES(
      "all/dogs/10", "Woof woof", "all/dogs/9", "bark", "all/cats/old/b.txt", "purr", "all/loose",
      "hello", "all/README.md", "about", "all/.DS_Store", "x", "all/cats/Thumbs.db", "x",
      "__MACOSX/all/a", "x", "all/cats/paper.pdf", "%PDF", "all/cats/a.txt", "meow \xff");
  for (const char *const *name = FILES("pets", "a.zip", "a.tar", "a.tar.gz", "a.tar.bz2"); *name;
       name++) {
    g_autoptr(KsDataset) dataset = ks_test_load(write_files(*name, files));
    g_assert_cmpstr(dataset->name, ==, *name);
    assert_cells(dataset, "file", "a.txt b.txt 9 10 loose");
    assert_cells(dataset, "class", "cats cats dogs dogs ?");
    g_assert_cmpstrv(dataset->words, FILES("meow", "purr", "bark", "woof", "hello"));
    g_assert_cmpuint(dataset->matrix->starts[5], ==, 5);
    g_assert_cmpfloat(dataset->matrix->values[3], ==, 2);
    g_assert_true(ks_test_count_notes(dataset, "Skipped 1 file *all/cats/paper.pdf*"));
  }
}

static void test_levels(void) {
  g_autoptr(KsDataset) parts = ks_test_load(
      write_files("a.zip", FILES("x/x-train/x-train/a/1", "aa", "x/x-train/x-train/b/1", "bb",
                                 "x/x-test/b/2", "cc")));
  assert_cells(parts, "class", "b a b");
  assert_cells(parts, "part", "x-test x-train x-train");
  g_autoptr(KsDataset) vehicles =
      ks_test_load(write_files("b.zip", FILES("train/1", "aa", "car/1", "bb")));
  assert_cells(vehicles, "class", "car train");
  g_autoptr(KsDataset) flat = ks_test_load(write_files("c.zip", FILES("x/1", "aa", "x/2", "bb")));
  assert_cells(flat, "class", "");
}

static void test_images(void) {
  g_autoptr(KsDataset) dataset = ks_test_load(write_files(
      "a.zip", FILES("s10/1.pgm", GREYS, "s2/1", GREYS, "s2/2.PPM", "P3 1 1 255 255 0 0")));
  assert_cells(dataset, "class", "s2 s2 s10");
  g_assert_cmpuint(dataset->image.width, ==, 2);
  g_assert_cmpuint(dataset->image.height, ==, 2);
  const float expected[] = {0, 0.2F, 0.4F, 1, 0.299F, 0.299F, 0.299F, 0.299F, 0, 0.2F, 0.4F, 1};
  for (gsize i = 0; i < G_N_ELEMENTS(expected); i++)
    g_assert_cmpfloat_with_epsilon(dataset->matrix->values[i], expected[i], 1e-6);
  g_assert_true(ks_test_count_notes(dataset, "*differ in size*2 × 2*"));
}

static void test_image_formats(void) {
  g_autoptr(GdkPixbuf) image = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 512, 256);
  gdk_pixbuf_fill(image, 0x333333ff);
  for (const char *const *type = FILES("png", "jpeg", "bmp", "tiff"); *type; type++) {
    g_autofree char *name = g_strdup_printf("%s/picture", *type), *contents = NULL;
    gsize size = 0;
    g_assert_true(gdk_pixbuf_save_to_buffer(image, &contents, &size, *type, NULL, NULL));
    g_assert_true(g_file_set_contents(locate(name), contents, (gssize)size, NULL));
    g_autoptr(KsDataset) dataset = ks_test_load(locate(*type));
    g_assert_true(ks_test_count_notes(dataset, "*from 512 × 256 to 128 × 64*"));
    g_assert_cmpfloat_with_epsilon(dataset->matrix->values[128 * 64 - 1], 0.2, 0.005);
    g_assert_cmpint(truncate(locate(name), (off_t)size * 2 / 3), ==, 0);
    assert_refused(locate(*type), KS_ERROR_DATA, "*/picture is damaged*");
  }
}

static void test_bad_images(void) {
  assert_refused(write_files("a.zip", FILES("1.pgm", GREYS, "2.png", "<html>")), KS_ERROR_DATA,
                 "*a.zip/2.png is damaged*");
  assert_refused(write_files("b.zip", FILES("1.pgm", GREYS, "2.pgm", "P5 9 9 255\nabc")),
                 KS_ERROR_DATA, "*b.zip/2.pgm is damaged*");
  assert_refused(write_files("c.zip", FILES("1.pgm", "P5 30000 30000 255\nabc")),
                 KS_ERROR_TOO_LARGE, "*1.pgm is 30000 × 30000*");
}

static void test_data_files(void) {
  const char *table = "a,b,class\n1,2,x\n3,5,y\n4,7,x\n";
  for (const char *const *name = FILES("one", "data.csv.zip"); *name; name++) {
    char *path = write_files(*name, FILES("x/data.csv", table, "README", "about"));
    g_autoptr(KsDataset) dataset = ks_test_load(path);
    g_assert_cmpstr(dataset->reading.format, ==, "text");
    g_assert_cmpstr(ks_dataset_find_role(dataset, KS_ROLE_LABEL)->name, ==, "class");
    g_autoptr(KsDataset) forced =
        ks_test_read_file(path, &(KsImport){.format = (char[]){"text"}}, NULL, NULL);
    g_assert_cmpuint(forced->rows, ==, 3);
  }
  assert_refused(write_files("two.zip", FILES("a.csv", table, "b.txt", "1 2\n3 4\n")),
                 KS_ERROR_DATA, "*several tables: “a.csv”, “b.txt”*");
  assert_refused(write_files("none", FILES(".hidden", "")), KS_ERROR_DATA, "*holds no documents*");
  assert_refused(write_files("sheet.zip", FILES("mimetype", "ods", "content.xml", "<aa/>")),
                 KS_ERROR_DATA, "*office document*");
}

static void test_cut_archives(void) {
  const char *const *files = FILES("a/1", "one", "a/2", "two", "b/3", "three");
  const struct {
    const char *name;
    off_t size;
  } cuts[] = {{"a.zip", 150}, {"a.tar.gz", 80}, {"between.tar", 2048}, {"within.tar", 1538}};
  for (gsize i = 0; i < G_N_ELEMENTS(cuts); i++) {
    char *path = write_files(cuts[i].name, files);
    g_assert_cmpint(truncate(path, cuts[i].size), ==, 0);
    assert_refused(path, KS_ERROR_DATA, "*cut short*");
  }
}

static void test_loops_and_depth(void) {
  char *path = write_files("loop", FILES("a/1", "one", "b/2", "two"));
  g_assert_cmpint(symlink("..", locate("loop/a/up")), ==, 0);
  g_assert_cmpint(symlink("nowhere", locate("loop/a/broken")), ==, 0);
  g_assert_cmpint(symlink("../a/1", locate("loop/b/3")), ==, 0);
  g_autoptr(KsDataset) dataset = ks_test_load(path);
  assert_cells(dataset, "file", "1 2 3");
  g_assert_true(ks_test_count_notes(dataset, "Skipped 2 links*"));
  for (const char *const *link = FILES("loop/a/up", "loop/a/broken", "loop/b/3"); *link; link++)
    unlink(locate(*link));

  g_autoptr(GString) deep = g_string_new("file");
  for (int i = 0; i < 33; i++)
    g_string_prepend(deep, "a/");
  assert_refused(write_files("deep", FILES(deep->str, "aa")), KS_ERROR_TOO_LARGE, "*32 deep*");
  assert_refused(write_files("deep.zip", FILES(deep->str, "aa")), KS_ERROR_TOO_LARGE, "*32 deep*");
}

static void test_newsgroups(void) {
  const char *data = g_getenv("KERNELSCOPE_DATA");
  g_autofree char *path = data ? g_build_filename(data, "20news-bydate.tar.gz", NULL) : NULL;
  if (!path || !g_file_test(path, G_FILE_TEST_EXISTS)) {
    g_test_skip("KERNELSCOPE_DATA has no 20news-bydate.tar.gz");
    return;
  }
  g_autoptr(KsDataset) dataset = ks_test_load(path);
  g_assert_cmpuint(dataset->rows, ==, 11314 + 7532);
  g_assert_cmpuint(ks_dataset_find_role(dataset, KS_ROLE_LABEL)->levels->len, ==, 20);
}

static void test_vocabulary_outgrows_memory(void) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint word = 0; word < 450000; word++) {
    for (guint rest = word, k = 0; k < 20; k++, rest /= 26)
      g_string_append_c(text, (char)('a' + rest % 26));
    g_string_append_c(text, ',');
  }
  char *path = write_files("words", FILES("a/1.txt", text->str, "b/1.txt", "two words"));
  g_setenv("KERNELSCOPE_MEMORY", "45000000", TRUE);
  assert_refused(path, KS_ERROR_TOO_LARGE, "*words: counting words after 8 MiB*");
  g_setenv("KERNELSCOPE_MEMORY", "20000000", TRUE);
  assert_refused(path, KS_ERROR_TOO_LARGE, "*words: reading on after 9 MiB*");
  g_unsetenv("KERNELSCOPE_MEMORY");
  g_autoptr(KsDataset) dataset = ks_test_load(path);
  g_assert_cmpuint(dataset->matrix->columns, ==, 450002);
}

static void test_deep_images(void) {
  g_autoptr(KsDataset) text = ks_test_load(
      write_files("dim", FILES("a/1.pgm", "P2 2 1 65535 1 2\n", "b/1.pgm", "P2 2 1 65535 3 4\n")));
  for (int k = 0; k < 4; k++)
    g_assert_cmpfloat_with_epsilon(text->matrix->values[k] * 65535, k + 1, 1e-4);
  /* A PNG and a TIFF that fade from white to black over four rows, and an 8-bit image. */
  g_autoptr(KsDataset) fades = ks_test_load(
      (char *)g_test_get_filename(G_TEST_DIST, "fuzz", "seeds", "archive", "deep-images", NULL));
  for (gsize k = 0; k < 32; k++)
    g_assert_cmpfloat_with_epsilon(fades->matrix->values[k], 1 - (double)(k % 16 / 4) / 3, 2e-5);
}

static void test_zip_names_are_cp437(void) {
  g_autofree char *bytes = NULL;
  gsize size = 0;
  char *path = write_files("oem.zip", FILES("K1se/a", "one two", "K2se/a", "two three"));
  g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
  for (gsize at = 0; at + 4 < size; at++)
    if (bytes[at] == 'K' && memcmp(bytes + at + 2, "se", 2) == 0)
      bytes[at + 1] = bytes[at + 1] == '1' ? '\x84' : '\x94';
  g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
  g_autoptr(KsDataset) dataset = ks_test_load(path);
  assert_cells(dataset, "class", "Käse Köse");
}

static void test_mail(void) {
  g_autoptr(KsDataset) dataset = ks_test_load(write_files(
      "mail", FILES("a/1", "From: x\r\nNewsgroups: secret\r\nSUBJECT: hello\r\n\r\nthe body", "b/1",
                    "Note: no mail\n\nat all")));
  g_assert_cmpstrv(dataset->documents,
                   ((const char *[]){"hello\n\nthe body", "Note: no mail\n\nat all", NULL}));
  g_assert_false(g_strv_contains((const char *const *)dataset->words, "secret"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/folder/documents", test_documents);
  g_test_add_func("/folder/levels", test_levels);
  g_test_add_func("/folder/images", test_images);
  g_test_add_func("/folder/data-files", test_data_files);
  g_test_add_func("/folder/cut-archives", test_cut_archives);
  g_test_add_func("/folder/loops-and-depth", test_loops_and_depth);
  g_test_add_func("/folder/newsgroups", test_newsgroups);
  g_test_add_func("/folder/bad-images", test_bad_images);
  g_test_add_func("/folder/image-formats", test_image_formats);
  g_test_add_func("/folder/vocabulary-outgrows-memory", test_vocabulary_outgrows_memory);
  g_test_add_func("/folder/deep-images", test_deep_images);
  g_test_add_func("/folder/zip-names-are-cp437", test_zip_names_are_cp437);
  g_test_add_func("/folder/mail", test_mail);
  return g_test_run();
}
