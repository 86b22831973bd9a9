#include "datasets/options/option-list.h"
#include "tests/datasets/fixtures.h"
#include "tests/support/named-data.h"

#include <math.h>

#define BIRDS                                                                                      \
  "sample_id,island,mass,year,class\n"                                                             \
  "17,north,1.5,2007,1\n4,south,2.5,2008,2\n9,,3.5,2007,1\n30,north,4.5,2008,2\n"
#define REVIEWS                                                                                    \
  "review,stars\nthe soup was very cold today,1\nthe cake was a real delight,5\n"                  \
  "such cold chips and no salt,1\nwhat a delight this place is,5\n"

/* Sets options from text such as "label=none ignore=a,b". */
static void set_flags(KsDataOptions *options, const char *source, const char *flags) {
  options->source = g_strdup(source);
  options->scale = KS_SCALE_NONE;
  g_auto(GStrv) pairs = g_strsplit(flags, " ", -1);
  for (GStrv pair = pairs; *pair; pair++) {
    g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
    g_assert_true(ks_option_set(ks_option_find(parts[0]), options, parts[1], NULL));
  }
}

static KsPrepared *prepare(const char *source, const char *flags) {
  g_auto(KsDataOptions) options = {0};
  set_flags(&options, source, flags);
  return ks_test_prepare(&options);
}

static KsPrepared *prepare_pair(const char *source, const char *flag, const char *second,
                                const char *flags) {
  g_autofree char *all = g_strconcat(flag, "=", second, *flags ? " " : "", flags, NULL);
  return prepare(source, all);
}

static void assert_features(const KsPrepared *prepared, const char *expected) {
  g_autofree char *names = g_strjoinv(",", prepared->recipe->feature_names);
  g_assert_cmpstr(names, ==, expected);
}

static void assert_row(const KsMatrix *matrix, gsize row, const float *expected, gsize count) {
  g_assert_cmpuint(matrix->columns, ==, count);
  g_autofree float *values = g_new(float, count);
  ks_matrix_read_row(matrix, row, values);
  for (gsize k = 0; k < count; k++)
    g_assert_cmpfloat_with_epsilon(values[k], expected[k], 1e-6);
}

static void test_roles(void) {
  const char *const cases[][4] = {
      {BIRDS, "", "mass,year", "class"},
      {BIRDS, "ignore=4", "mass", "class"},
      {BIRDS, "features=sample_id,mass", "sample_id,mass", "class"},
      {BIRDS, "features=mass,class", "mass", "class"},
      {BIRDS, "features=mass,class label=none", "mass,class", NULL},
      {BIRDS, "features=mass,class label=island", "mass,class", "island"},
      {BIRDS, "row-names=mass", "year", "class"},
      {BIRDS, "one-hot=all", "mass,year,island=north,island=south", "class"},
      {BIRDS, "one-hot=year", "mass,year=2007,year=2008", "class"},
      {BIRDS, "one-hot=island label=island", "mass,year", "island"},
      {"PassengerId,lipid,index\n3,1,1.33\n9,2,1.5\n4,4,1.4\n", "", "lipid,index", NULL},
      {"X,a,b\n1,1.5,2\n2,2.5,1\n3,4.5,7\n", "", "a,b", NULL},
      {"p,a,b,c\nd,y,n,y\nr,n,y,y\nd,y,y,n\nr,n,n,n\n", "ignore=c", "a=n,a=y,b=n,b=y", "p"},
      {REVIEWS, "", "the,was,cold,delight", "stars"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("Case %zu", i);
    g_autoptr(KsPrepared) prepared = prepare(ks_test_write("data.csv", cases[i][0]), cases[i][1]);
    assert_features(prepared, cases[i][2]);
    g_assert_cmpstr(prepared->split->label_name, ==, cases[i][3]);
  }
  g_autoptr(KsPrepared) iris = prepare("iris", "features=1,species label=none");
  assert_features(iris, "sepal length,species=setosa,species=versicolor,species=virginica");
}

static void test_refusals(void) {
  const char *const cases[][2] = {{"ignore=beak", "*no column “beak”*“island”*"},
                                  {"ignore=island,mass,year", "*no column left*"},
                                  {"text-column=mass", "*“mass” holds numbers*"},
                                  {"image=3x3", "*9 pixels*2 numeric features"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(KsDataOptions) options = {0};
    set_flags(&options, ks_test_write("data.csv", BIRDS), cases[i][0]);
    ks_test_assert_refused(&options, KS_ERROR_USAGE, cases[i][1]);
  }
  g_auto(KsDataOptions) options = {0};
  set_flags(&options, "swiss-roll", "one-hot=1");
  ks_test_assert_refused(&options, KS_ERROR_DATA, "*more than 500 values*");
}

static void test_commas_in_names(void) {
  const char *path = ks_test_write("data.csv", "a,\"b,c\",class\n1,2,\"x,y\"\n3,5,x\n4,1,z\\\n");
  g_autoptr(KsPrepared) prepared = prepare(path, "classes=x\\,y,z\\ features=b\\,c");
  assert_features(prepared, "b,c");
  g_assert_cmpstrv(prepared->split->class_names, ((const char *[]){"x,y", "z\\", NULL}));

  const KsOption *classes = ks_option_find("classes");
  const char *names[] = {"z\\", "x, y", "\\,", NULL};
  g_autofree char *text = ks_option_get(classes, &(KsDataOptions){.classes = (GStrv)names});
  g_auto(KsDataOptions) again = {0};
  g_assert_true(ks_option_set(classes, &again, text, NULL));
  g_assert_cmpstrv(again.classes, names);
}

static void test_idle_options(void) {
  const char *path = ks_test_write("data.csv", BIRDS);
  const char *const cases[][2] = {
      {"array=X", "*“array” has no effect*"},
      {"sheet=2", "*“sheet” has no effect*"},
      {"label=none shuffle-labels=yes", "*shuffling has no effect*"},
      {"label=none label-type=class", "*its type has no effect*"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(KsPrepared) prepared = prepare(path, cases[i][0]);
    g_assert_true(ks_test_has_note(prepared, cases[i][1]));
  }
  g_autoptr(KsPrepared) heeded = prepare_pair(path, "test", ks_test_write("more.csv", BIRDS),
                                              "header=yes separator=comma shuffle-labels=yes");
  g_assert_false(ks_test_has_note(heeded, "*no effect*") ||
                 ks_test_has_note(heeded, "The test file is the same*"));
  g_autoptr(KsPrepared) twice = prepare_pair(path, "test", path, "");
  g_assert_true(ks_test_has_note(twice, "The test file is the same*"));
}

static void test_one_hot_learns_from_training_rows(void) {
  g_autoptr(KsPrepared) prepared = prepare_pair(
      ks_test_write("data.csv", BIRDS), "test",
      ks_test_write("test.csv", "mass,island\n7,east\n8,south\n"), "one-hot=island ignore=year");
  assert_row(prepared->problem->train, 2, (float[]){3.5F, 2.F / 3, 1.F / 3}, 3);
  assert_row(prepared->problem->test, 0, (float[]){7, 0, 0}, 3);
  assert_row(prepared->problem->test, 1, (float[]){8, 0, 1}, 3);
  g_assert_true(ks_test_has_note(prepared, "1 missing value*"));
}

static void test_documents_with_test_file(void) {
  g_autoptr(KsPrepared) prepared =
      prepare_pair(ks_test_write("data.csv", REVIEWS), "test",
                   ks_test_write("test.csv", "stars,review\n1,cold tea\n"), "");
  assert_row(prepared->problem->test, 0, (float[]){0, 0, 1, 0}, 4);
  g_assert_cmpstr(prepared->split->dataset->documents[4], ==, "cold tea");
}

static void test_sparse(void) {
  g_autoptr(KsPrepared) wider = prepare_pair(ks_test_write("a.svm", "1 1:2 3:4\n2 2:5\n1 1:1\n"),
                                             "test", ks_test_write("b.svm", "2 1:7 4:9\n"), "");
  assert_row(wider->problem->test, 0, (float[]){7, 0, 0}, 3);
  g_assert_true(ks_test_has_note(wider, "b.svm has 4 features*left out."));
  g_assert_true(ks_test_has_note(wider, "It is read as LIBSVM*"));
  g_autoptr(KsPrepared) narrower =
      prepare_pair(wider->split->options.source, "test", ks_test_write("c.svm", "2 2:8\n"), "");
  assert_row(narrower->problem->test, 0, (float[]){0, 8, 0}, 3);
  g_assert_cmpint(wider->problem->labels->classes[3], ==, 1);

  const char *arff = ks_test_write(
      "a.arff", "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute c numeric\n"
                "@data\n{0 6,1 1}\n{0 ?,2 3}\n{1 1,2 5}\n");
  g_autoptr(KsPrepared) labelled = prepare_pair(arff, "test", arff, "label=b");
  g_assert_true(ks_matrix_is_sparse(labelled->problem->train));
  assert_row(labelled->problem->test, 1, (float[]){3, 3}, 2);
}

static void test_labels_files(void) {
  const char *data = ks_test_write("data.csv", "a,b\n1,2\n3,4\n5,6\n7,9\n");
  const char *const names[] = {"the\nof\nand\nto\n", "word\nthe\nof\nand\nto\n"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(KsPrepared) prepared =
        prepare_pair(data, "labels", ks_test_write("meta.tsv", names[i]), "");
    const KsColumn *column = ks_dataset_find_role(prepared->split->dataset, KS_ROLE_NAME);
    g_autofree char *first = ks_dataset_format_cell(prepared->split->dataset, column, 0);
    g_assert_cmpstr(first, ==, "the");
    g_assert_null(prepared->split->label_name);
  }
  g_autoptr(KsPrepared) cities = prepare_pair(
      data, "labels", ks_test_write("cities.txt", "New York\nSan Jose\nNew York\nSan Jose\n"), "");
  g_assert_cmpstr(cities->split->class_names[0], ==, "New York");
  g_autoptr(KsPrepared) one_hot = prepare_pair(
      data, "labels", ks_test_write("one-hot.csv", "0,0,1\n1,0,0\n0,1,0\n0,0,1\n"), "");
  g_assert_cmpmem(one_hot->problem->labels->classes, 4 * sizeof(gint32), ((gint32[]){2, 0, 1, 2}),
                  4 * sizeof(gint32));
}

/* Rows of 100 numbers and a class: blobs on a 10 × 10 grid, or bumps along one line. */
static char *write_shapes(gboolean images) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (int row = 0; row < 60; row++) {
    for (int k = 0; k < 100; k++) {
      int x = k % 10 - 3 - row % 4, y = k / 10 - 3 - row / 4 % 4;
      double distance = images ? hypot(x, y) / 2 : (k - row * 1.6) / 20;
      g_string_append_printf(text, "%d,", (int)(255 * exp(-distance * distance)));
    }
    g_string_append_printf(text, "%d\n", row % 30);
  }
  return ks_test_write("shapes.csv", text->str);
}

static void test_images(void) {
  const char *path = write_shapes(TRUE);
  g_autoptr(KsPrepared) guessed = prepare(path, "label=101");
  g_assert_cmpuint(guessed->split->dataset->image.width, ==, 10);
  g_assert_true(guessed->split->dataset->image.ink_is_high);
  g_assert_cmpuint(guessed->problem->labels->class_count, ==, 30);
  g_autoptr(KsPrepared) told = prepare(path, "image=20x5 image-order=columns image-invert=yes");
  g_assert_cmpuint(told->split->dataset->image.height, ==, 5);
  g_assert_true(told->split->dataset->image.column_major);
  g_autoptr(KsPrepared) none = prepare("digits", "image=none");
  g_assert_cmpuint(none->split->dataset->image.width, ==, 0);
  g_autoptr(KsPrepared) inverted = prepare("digits", "image-invert=yes");
  g_assert_false(inverted->split->dataset->image.ink_is_high);
  g_autoptr(KsPrepared) spectra = prepare(write_shapes(FALSE), "ignore=101");
  g_assert_cmpuint(spectra->split->dataset->image.width, ==, 0);
}

static void test_real_files(void) {
  const char *const cases[][2] = {
      {"penguins.csv", "344 × 5 · 3 classes"},
      {"winequality-red.csv", "1,599 × 11 · 6 classes"},
      {"wine.data", "178 × 13 · 3 classes"},
      {"breast-cancer-wisconsin.data", "699 × 9 · 2 classes"},
      {"vote.arff", "435 × 32 · 2 classes"},
      {"ORL.mat", "400 × 1,024 · 40 classes"},
  };
  const char *folder = g_getenv("KERNELSCOPE_DATA");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_build_filename(folder ? folder : "", "formats", cases[i][0], NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
      g_test_skip("KERNELSCOPE_DATA has no formats/");
      return;
    }
    g_autoptr(KsPrepared) prepared = prepare(path, "");
    g_autofree char *shape = ks_prepared_describe(prepared);
    g_assert_cmpstr(shape, ==, cases[i][1]);
    const KsImageShape *image = &prepared->split->dataset->image;
    g_assert_cmpint(image->width == 32 && image->column_major && !image->ink_is_high, ==,
                    g_str_equal(cases[i][0], "ORL.mat"));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/choices/roles", test_roles);
  g_test_add_func("/choices/refusals", test_refusals);
  g_test_add_func("/choices/commas-in-names", test_commas_in_names);
  g_test_add_func("/choices/idle-options", test_idle_options);
  g_test_add_func("/choices/one-hot-learns-from-training-rows",
                  test_one_hot_learns_from_training_rows);
  g_test_add_func("/choices/documents-with-test-file", test_documents_with_test_file);
  g_test_add_func("/choices/sparse", test_sparse);
  g_test_add_func("/choices/labels-files", test_labels_files);
  g_test_add_func("/choices/images", test_images);
  g_test_add_func("/choices/real-files", test_real_files);
  return g_test_run();
}
