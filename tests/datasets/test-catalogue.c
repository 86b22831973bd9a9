#include "datasets/catalogue/catalogue.h"
#include "datasets/loading/load.h"
#include "tests/datasets/fixtures.h"
#include "tests/support/named-data.h"

#include <math.h>

typedef struct {
  const char *name, *description, *label; /* Copies of the newsgroups differ in vocabulary. */
  double sum; /* Of the unscaled matrix, from NumPy; 0 where there is no such figure. */
} Expected;

static const Expected expectations[] = {
    {"digits", "1,797 × 64 · 10 classes", "digit", 561718},
    {"iris", "150 × 4 · 3 classes", "species", 2078.7},
    {"wine", "178 × 13 · 3 classes", "cultivar", 159975.296},
    {"breast-cancer", "569 × 30 · 2 classes", "diagnosis", 1056474.46},
    {"diabetes", "442 × 10 · numeric target", "progression", 276404.2336},
    {"xor", "500 × 5 · 2 classes", "class", 0},
    {"rings", "500 × 5 · 2 classes", "class", 0},
    {"clusters", "600 × 5 · 3 classes", "class", 0},
    {"spirals", "600 × 5 · 2 classes", "class", 0},
    {"swiss-roll", "1,500 × 6 · numeric target", "position", 0},
    {"parabola", "300 × 4 · numeric target", "y", 0},
    {"usps-500", "500 × 256 · 5 classes", "digit", 32235.4445},
    {"usps-2007", "2,007 × 256 · 10 classes", "digit", 137495.421},
    {"usps-9298", "9,298 × 256 · 10 classes", "digit", 612482.5625},
    {"newsgroups-5", NULL, "group", 0},
    {"newsgroups-20", NULL, "group", 0},
    {"fashion-mnist", "70,000 × 784 · 10 classes", "garment", 4004583251.0 / 255},
};

static double sum_values(const KsMatrix *matrix) {
  double sum = 0;
  for (gsize i = 0; i < matrix->rows; i++) {
    KsRow row = ks_matrix_row(matrix, i);
    for (gsize k = 0; k < row.count; k++)
      sum += row.values[k];
  }
  return sum;
}

static void test_entry(gconstpointer data) {
  const Expected *expected = data;
  g_autoptr(KsPrepared) prepared =
      ks_test_prepare(&(KsDataOptions){.source = (char *)expected->name, .scale = KS_SCALE_NONE});
  if (!prepared)
    return;
  g_autofree char *description = ks_prepared_describe(prepared);
  if (expected->description)
    g_assert_cmpstr(description, ==, expected->description);
  g_assert_cmpuint(prepared->split->dataset->rows, ==, ks_catalogue_find(expected->name)->rows);
  g_assert_cmpstr(prepared->split->label_name, ==, expected->label);
  if (expected->sum != 0)
    g_assert_cmpfloat_with_epsilon(sum_values(prepared->problem->train) / expected->sum, 1, 1e-7);
}

static void test_posts(void) {
  g_autoptr(KsPrepared) prepared =
      ks_test_prepare(&(KsDataOptions){.source = (char *)"newsgroups-5"});
  if (!prepared)
    return;
  for (gsize i = 0; i < 500; i++) {
    g_assert_cmpint(prepared->problem->labels->classes[i], ==, i / 100);
    g_assert_true(g_utf8_validate(prepared->split->dataset->documents[i], -1, NULL));
    g_assert_false(g_str_has_prefix(prepared->split->dataset->documents[i], "From:"));
    g_assert_cmpfloat_with_epsilon(ks_row_squared_norm(ks_problem_row(prepared->problem, i)), 1,
                                   1e-5);
  }
  g_assert_true(g_strv_contains((const char *const *)prepared->recipe->feature_names, "hockey"));
  g_assert_false(g_strv_contains((const char *const *)prepared->recipe->feature_names, "the"));
}

static void test_rings_follow_the_seed(void) {
  KsDataOptions options = {.source = (char *)"Rings", .scale = KS_SCALE_NONE}, reseeded = options;
  reseeded.seed = 1;
  g_assert_false(ks_data_options_load_alike(&options, &reseeded));
  g_autoptr(KsPrepared) first = ks_test_prepare(&options);
  g_autoptr(KsPrepared) again = ks_test_prepare(&options);
  g_autoptr(KsPrepared) other = ks_test_prepare(&reseeded);
  g_assert_cmpfloat(sum_values(first->problem->train), ==, sum_values(again->problem->train));
  g_assert_cmpfloat(sum_values(first->problem->train), !=, sum_values(other->problem->train));
  for (gsize i = 0; i < 500; i++) {
    const float *point = ks_problem_row(first->problem, i).values;
    g_assert_cmpfloat_with_epsilon(hypotf(point[0], point[1]),
                                   first->problem->labels->classes[i] ? 2 : 0.5, 0.5);
  }
}

static void test_generated_data_grows(void) {
  KsDataOptions usual = {.source = (char *)"xor", .scale = KS_SCALE_NONE}, other = usual;
  other.sample = 100;
  g_assert_true(ks_data_options_load_alike(&usual, &other));
  other.sample = 3000;
  g_assert_false(ks_data_options_load_alike(&usual, &other));
  g_autoptr(KsPrepared) few = ks_test_prepare(&usual);
  g_autoptr(KsPrepared) many = ks_test_prepare(&other);
  g_assert_cmpuint(many->problem->train->rows, ==, 3000);
  gsize size = ks_matrix_size(few->problem->train);
  g_assert_cmpmem(few->problem->train->values, size, many->problem->train->values, size);
  other.sample = 10000001;
  ks_test_assert_refused(&other, KS_ERROR_TOO_LARGE, "*at most 10000000 rows*");
}

static void test_too_little_memory(void) {
  g_setenv("KERNELSCOPE_MEMORY", "300000", TRUE);
  /* In generating, in preparing labels, and in copying the training rows. */
  ks_test_assert_refused(&(KsDataOptions){.source = (char *)"xor", .sample = 1000000},
                         KS_ERROR_TOO_LARGE, "XOR*1000000 rows*28.0*MB*300.0*kB is available");
  ks_test_assert_refused(&(KsDataOptions){.source = (char *)"xor", .sample = 10000},
                         KS_ERROR_TOO_LARGE, "XOR*400.0*kB*300.0*kB is available");
  ks_test_assert_refused(&(KsDataOptions){.source = (char *)"digits", .holdout = 0.1},
                         KS_ERROR_TOO_LARGE, "*1617 rows*300.0*kB is available");
  g_setenv("KERNELSCOPE_MEMORY", "70000", TRUE);
  ks_test_assert_refused(&(KsDataOptions){.source = (char *)"digits"}, KS_ERROR_TOO_LARGE,
                         "Digits*70.0*kB is available");
  g_unsetenv("KERNELSCOPE_MEMORY");
}

static void test_image(void) {
  g_autoptr(KsDataset) digits = ks_dataset_load(&(KsDataOptions){0}, NULL, NULL);
  guint8 pixels[64];
  ks_dataset_read_image(digits, 0, pixels);
  const guint8 top[] = {255, 255, 175, 48, 112, 239, 255, 255}; /* Ink of 0 0 5 13 9 1 0 0. */
  g_assert_cmpmem(pixels, sizeof top, top, sizeof top);
}

static void test_garments(void) {
  g_autoptr(KsPrepared) prepared =
      ks_test_prepare(&(KsDataOptions){.source = (char *)"fashion-mnist", .sample = 10});
  if (!prepared)
    return;
  const KsColumn *label = ks_dataset_find_role(prepared->split->dataset, KS_ROLE_LABEL);
  g_assert_cmpstr(label->levels->pdata[label->codes[1]], ==, "T-shirt/top");
  g_assert_cmpstr(label->levels->pdata[label->codes[60001]], ==, "Pullover");
}

static void test_unknown_name(void) {
  ks_test_assert_refused(&(KsDataOptions){.source = (char *)"irs"}, KS_ERROR_DATA, "*“irs”*iris*");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(expectations); i++) {
    g_autofree char *path = g_strconcat("/catalogue/", expectations[i].name, NULL);
    g_test_add_data_func(path, &expectations[i], test_entry);
  }
  g_test_add_func("/catalogue/posts", test_posts);
  g_test_add_func("/catalogue/rings-follow-the-seed", test_rings_follow_the_seed);
  g_test_add_func("/catalogue/generated-data-grows", test_generated_data_grows);
  g_test_add_func("/catalogue/too-little-memory", test_too_little_memory);
  g_test_add_func("/catalogue/garments", test_garments);
  g_test_add_func("/catalogue/image", test_image);
  g_test_add_func("/catalogue/unknown-name", test_unknown_name);
  return g_test_run();
}
