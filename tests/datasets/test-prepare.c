#include "datasets/loading/load.h"
#include "datasets/table/build.h"
#include "datasets/table/words.h"
#include "tests/datasets/fixtures.h"
#include "tests/support/named-data.h"

#include <math.h>

#define TEXT(literal) ((char *)(literal))

static void assert_row(const KsPrepared *prepared, gsize point, const double *expected) {
  const KsProblem *problem = prepared->problem;
  gsize train_rows = problem->train->rows;
  g_autofree float *values = g_new(float, problem->train->columns);
  ks_matrix_read_row(point < train_rows ? problem->train : problem->test,
                     point < train_rows ? point : point - train_rows, values);
  for (gsize k = 0; k < problem->train->columns; k++)
    g_assert_cmpfloat_with_epsilon(values[k], expected[k], 1e-5);
}

static void assert_names(GStrv names, const char *expected) {
  g_autofree char *joined = g_strjoinv(",", names);
  g_assert_cmpstr(joined, ==, expected);
}

static void test_scales_learn_from_training_rows(void) {
  /* The test file has its columns in another order, a gap, and no label. */
  KsDataOptions options = {.test_file = ks_test_write("test.csv", "c,b,a\n9,NA,12\n")};
  const double expected[][3] = {[KS_SCALE_NONE] = {12, 4, 9},
                                [KS_SCALE_STANDARD] = {10, 0, 0},
                                [KS_SCALE_MINMAX] = {5.5, 0.5, 0},
                                [KS_SCALE_UNIT] = {12 / sqrt(241), 4 / sqrt(241), 9 / sqrt(241)}};
  for (options.scale = KS_SCALE_NONE; options.scale <= KS_SCALE_UNIT; options.scale++) {
    g_autoptr(KsPrepared) prepared =
        ks_test_prepare_text("a,b,c,class\n1,2,5,x\n3,6,5,y\n", options);
    assert_row(prepared, 2, expected[options.scale]);
    g_assert_cmpuint(prepared->problem->test->rows, ==, 1);
    g_assert_cmpint(prepared->problem->labels->classes[2], ==, KS_UNLABELLED);
    g_assert_true(ks_test_has_note(prepared, "1 missing value*"));
  }
}

static void test_far_from_zero(void) {
  const char *text = "a,time\n1,1000000000.25\n3,1000000000.75\n";
  g_autoptr(KsPrepared) scaled = ks_test_prepare_text(text, (KsDataOptions){.label = TEXT("none")});
  assert_row(scaled, 1, (double[]){1, 1});
  g_autoptr(KsPrepared) shifted =
      ks_test_prepare_text(text, (KsDataOptions){.scale = KS_SCALE_NONE});
  assert_row(shifted, 1, (double[]){3, 0.5});
  g_assert_true(ks_test_has_note(shifted, "*far from zero*“time”*"));
}

static void test_label_choice(void) {
  const char *const labels[] = {"SEPAL Width", "2"};
  for (gsize i = 0; i < G_N_ELEMENTS(labels); i++) {
    g_autoptr(KsPrepared) prepared = ks_test_prepare(
        &(KsDataOptions){.source = TEXT("iris"), .label = TEXT(labels[i]), .scale = KS_SCALE_NONE});
    assert_names(prepared->recipe->feature_names, "sepal length,petal length,petal width");
    assert_row(prepared, 0, (double[]){5.1, 1.4, 0.2});
    g_assert_cmpfloat(prepared->split->label_range.maximum, ==, 4.4);
  }
  g_autoptr(KsPrepared) none =
      ks_test_prepare(&(KsDataOptions){.source = TEXT("wine"), .label = TEXT("none")});
  g_assert_cmpuint(none->problem->train->columns, ==, 13);
  g_assert_null(none->split->label_name);
  g_autoptr(KsPrepared) numeric =
      ks_test_prepare(&(KsDataOptions){.source = TEXT("wine"), .label_kind = KS_LABELS_NUMBER});
  g_assert_cmpfloat(numeric->problem->labels->numbers[177], ==, 3);
}

static void test_natural_order_and_lone_rows(void) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_text(
      "a,class\n1,s10\n2,10\n3,s9\n4,-1\n5,9\n6,\n", (KsDataOptions){.holdout = 0.9});
  assert_names(prepared->split->class_names, "-1,9,10,s9,s10");
  g_assert_cmpuint(prepared->split->unlabelled, ==, 1);
  g_assert_cmpuint(prepared->problem->test->rows, ==, 0);
}

static void test_filter_sample_split(void) {
  KsDataOptions options = {
      .classes = (char *[]){TEXT("8"), TEXT("3.0"), NULL}, .sample = 100, .holdout = 0.2};
  g_autoptr(KsPrepared) prepared = ks_test_prepare(&options);
  const KsProblem *problem = prepared->problem;
  assert_names(prepared->split->class_names, "3,8");
  g_assert_cmpuint(problem->train->rows, ==, 80);
  g_assert_cmpuint(problem->test->rows, ==, 20);
  const KsColumn *digit = ks_dataset_find_role(prepared->split->dataset, KS_ROLE_LABEL);
  double held_out_eights = 0;
  for (gsize i = 0; i < 100; i++) {
    guint32 row = prepared->split->source_rows[i];
    g_assert_true(i % 80 == 0 || row > prepared->split->source_rows[i - 1]);
    g_assert_cmpfloat(ks_dataset_get_number(prepared->split->dataset, digit, row), ==,
                      problem->labels->classes[i] ? 8 : 3);
    KsRow source = ks_matrix_row(prepared->split->dataset->matrix, row);
    g_assert_cmpfloat(ks_row_squared_distance(source, ks_problem_row(problem, i)), ==, 0);
    held_out_eights += i >= 80 && problem->labels->classes[i];
  }
  g_assert_cmpfloat_with_epsilon(held_out_eights, 0.2 * (double)prepared->split->class_sizes[1], 1);

  options.shuffle_labels = TRUE;
  g_autoptr(KsPrepared) shuffled = ks_test_prepare(&options);
  g_assert_cmpmem(shuffled->split->source_rows, 400, prepared->split->source_rows, 400);
  g_assert_cmpuint(shuffled->split->class_sizes[0], ==, prepared->split->class_sizes[0]);
  gsize changed = 0;
  for (gsize i = 0; i < 100; i++)
    changed += shuffled->problem->labels->classes[i] != problem->labels->classes[i];
  g_assert_cmpuint(changed, >, 25);
}

static void test_labels_file(void) {
  const char *const files[] = {"cat\ndog\ncat\ndog\n", "animal\ncat\ndog\ncat\ndog\n",
                               "4\n7\n4\n7\n", "name,animal\na,cat\nb,dog\nc,cat\nd,dog\n"};
  KsDataOptions options = {.source = ks_test_write("data.csv", "a,b\n1,2\n3,4\n5,6\n7,9\n")};
  const gint32 classes[] = {0, 1, 0, 1};
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    options.labels_file = ks_test_write("labels.txt", files[i]);
    g_autoptr(KsPrepared) prepared = ks_test_prepare(&options);
    g_assert_cmpmem(prepared->problem->labels->classes, sizeof classes, classes, sizeof classes);
  }
  options.labels_file = ks_test_write("labels.txt", "cat\ndog\ncat\n");
  ks_test_assert_refused(&options, KS_ERROR_DATA,
                         "labels.txt has 3 labels, but data.csv has 4 rows");
}

static void test_mistakes(void) {
  ks_test_assert_refused(&(KsDataOptions){.source = TEXT("iris"), .label = TEXT("6")},
                         KS_ERROR_USAGE, "*no column “6”*“species”*");
  ks_test_assert_refused(
      &(KsDataOptions){.source = TEXT("iris"), .classes = (char *[]){TEXT("rose"), NULL}},
      KS_ERROR_USAGE, "*no class “rose”*“virginica”*");
  ks_test_assert_refused(&(KsDataOptions){.source = TEXT("iris"), .label_kind = KS_LABELS_NUMBER},
                         KS_ERROR_DATA, "*“setosa”*not a number");
  ks_test_assert_refused(&(KsDataOptions){.source = TEXT("iris"), .holdout = 1}, KS_ERROR_USAGE,
                         "*less than 1");
  ks_test_assert_refused(&(KsDataOptions){.source = TEXT("iris"),
                                          .test_file = ks_test_write("test.csv", "a,b\n1,2\n")},
                         KS_ERROR_DATA, "test.csv lacks*“sepal length”*");
}

static void test_words(void) {
  g_autoptr(KsDataset) dataset = ks_dataset_new("posts", 5, KS_SCALE_NONE);
  dataset->documents = g_strsplit(
      "The cat, CAT2 a Été me@mail.org|the cat a me@mail.org|the été new|the|new cat", "|", -1);
  dataset->test_rows = 1;
  g_assert_true(ks_dataset_count_words(dataset, NULL, NULL));
  g_autoptr(KsPrepared) prepared = ks_prepare(dataset, &(KsDataOptions){0}, NULL, NULL);
  assert_names(prepared->recipe->feature_names, "cat,été");
  double twice = 1 + log(2);
  assert_row(prepared, 0, (double[]){twice / hypot(twice, 1), 1 / hypot(twice, 1)});
  assert_row(prepared, 3, (double[]){0, 0});
  assert_row(prepared, 4, (double[]){1, 0});
  for (KsScale scale = KS_SCALE_STANDARD; scale <= KS_SCALE_UNIT; scale++) {
    g_autoptr(KsPrepared) scaled =
        ks_prepare(dataset, &(KsDataOptions){.scale = scale}, NULL, NULL);
    g_assert_true(ks_matrix_is_sparse(scaled->problem->train));
    assert_row(scaled, 3, (double[]){0, 0});
  }
}

static void test_shares_matrix_and_cancels(void) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare(&(KsDataOptions){0});
  g_assert_true(prepared->problem->train == prepared->split->dataset->matrix);

  g_autoptr(KsContext) context = ks_context_new(NULL);
  ks_context_cancel(context);
  g_autoptr(GError) error = NULL;
  g_assert_null(ks_prepare(prepared->split->dataset, &prepared->split->options, context, &error));
  g_assert_error(error, KS_ERROR, KS_ERROR_CANCELLED);
  g_clear_error(&error);
  g_assert_null(ks_dataset_load(&prepared->split->options, context, &error));
  g_assert_error(error, KS_ERROR, KS_ERROR_CANCELLED);
}

static void test_held_out_overflow(void) {
  KsDataOptions options = {.source = ks_test_write("train.csv", "a,b\n1,1e-30\n2,2e-30\n4,3e-30\n"),
                           .test_file = ks_test_write("test.csv", "a,b\n1,0\n2,3e38\n")};
  ks_test_assert_refused(&options, KS_ERROR_DATA, "*row 5: feature 2 of this row*");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/prepare/scales-learn-from-training-rows", test_scales_learn_from_training_rows);
  g_test_add_func("/prepare/far-from-zero", test_far_from_zero);
  g_test_add_func("/prepare/label-choice", test_label_choice);
  g_test_add_func("/prepare/natural-order-and-lone-rows", test_natural_order_and_lone_rows);
  g_test_add_func("/prepare/filter-sample-split", test_filter_sample_split);
  g_test_add_func("/prepare/labels-file", test_labels_file);
  g_test_add_func("/prepare/mistakes", test_mistakes);
  g_test_add_func("/prepare/words", test_words);
  g_test_add_func("/prepare/shares-matrix-and-cancels", test_shares_matrix_and_cancels);
  g_test_add_func("/prepare/held-out-overflow", test_held_out_overflow);
  return g_test_run();
}
