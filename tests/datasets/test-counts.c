#include "datasets/groups/features.h"
#include "datasets/groups/markers.h"
#include "datasets/models/model-file.h"
#include "datasets/models/new-rows.h"
#include "engine/core/random.h"
#include "engine/scores/neighbour-error.h"
#include "tests/datasets/tables.h"
#include "tests/support/problems.h"

#include <math.h>

#define CELLS 400
#define GENES 2400

static int draw_poisson(KsRandom *random, double mean) {
  int count = 0;
  for (double left = mean; (left += log(1 - ks_random_uniform(random))) > 0;)
    count++;
  return count;
}

typedef enum { COUNTS, LOGARITHMS, CAPPED } Form;

/* Five types, each with one gene in forty of its own, at depths that differ fivefold. */
static GString *simulate(int cells, int genes, Form form) {
  GString *text = g_string_new("cell_type");
  for (int gene = 0; gene < genes; gene++)
    g_string_append_printf(text, ",g%d", gene);
  KsRandom random = ks_random_new(0, "cells", 0);
  for (int cell = 0; cell < cells; cell++) {
    double depth = pow(5, ks_random_uniform(&random));
    g_string_append_printf(text, "\nt%d", cell % 5);
    for (int gene = 0; gene < genes; gene++) {
      int count = draw_poisson(&random, depth * 0.02 * pow(100, gene * 37 % 101 / 100.0) *
                                            (gene % 40 == cell % 5 ? 4 : 1));
      g_string_append_printf(text, ",%.4g",
                             form == LOGARITHMS ? log1p(count)
                             : form == CAPPED   ? MIN(count, 8)
                                                : count);
    }
  }
  return text;
}

static void test_steps(void) {
  g_autoptr(KsPrepared) prepared =
      ks_test_prepare_with("a,b,c\n1,0,3\n4,4,0\n2,6,8\n0,0,0\n", "values=counts label=none");
  g_assert_cmpfloat_with_epsilon(ks_problem_row(prepared->problem, 0).values[2], log1p(3 * 8.0 / 4),
                                 1e-6);
  g_assert_cmpfloat(ks_problem_row(prepared->problem, 3).values[0], ==, 0);
  g_autoptr(KsPrepared) unlogged = ks_test_prepare_with("a,b,c\n1,0,3\n4,4,0\n2,6,8\n",
                                                        "values=counts label=none skip-steps=log");
  g_assert_cmpfloat(ks_problem_row(unlogged->problem, 2).values[1], ==, 3);
  KsDataOptions negative = {.source = ks_test_write("negative.csv", "a,b\n1,2\n3,-4\n5,7\n"),
                            .import.values = KS_VALUES_COUNTS};
  ks_test_assert_refused(&negative, KS_ERROR_DATA, "*line 3*negative*");
}

static void test_detection(void) {
  for (Form form = COUNTS; form <= CAPPED; form++) {
    g_autoptr(GString) text = simulate(60, 300, form);
    g_autoptr(KsPrepared) prepared = ks_test_prepare_with(text->str, "");
    g_assert_cmpint(prepared->recipe->counts.applies, ==, form == COUNTS);
    g_assert_cmpint(prepared->reduction != NULL, ==, form == COUNTS);
    g_assert_cmpint(prepared->recipe->scale, ==,
                    form == CAPPED ? KS_SCALE_STANDARD : KS_SCALE_NONE);
    g_autoptr(KsPrepared) overruled =
        ks_test_prepare_with(text->str, "values=measurements reduce=10");
    g_assert_false(overruled->recipe->counts.applies);
    g_assert_cmpuint(overruled->problem->train->columns, ==, 10);
  }
}

static void assert_model_agrees(KsContext *context, const KsPrepared *prepared,
                                const KsEmbedding *embedding) {
  const char *path = ks_test_write("cells.ksmodel", "");
  g_autoptr(KsSavedModel) learnt = ks_saved_model_learn(context, prepared, embedding);
  g_assert_true(ks_model_file_write(learnt, path, NULL));
  g_autoptr(KsSavedModel) saved = ks_model_file_open(path, context);
  g_assert_no_error(context->error);
  g_autoptr(KsNewRows) rows = ks_new_rows_place(context, saved, prepared->table);
  for (gsize point = prepared->split->train_points; point < CELLS; point++)
    g_assert_cmpfloat_with_epsilon(
        ks_dense_row(rows->coordinates, prepared->split->source_rows[point])[0],
        ks_dense_row(embedding->coordinates, point)[0], 1e-4);
}

static void test_cell_types(void) {
  g_autoptr(GString) text = simulate(CELLS, GENES, COUNTS);
  g_autoptr(KsPrepared) prepared = ks_test_prepare_with(text->str, "holdout=0.2");
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_assert_cmpuint(prepared->problem->train->columns, ==, 50);
  static const char *const methods[] = {"ukdr", "umap", "kspca", "spca"};
  for (gsize i = 0; i < G_N_ELEMENTS(methods); i++) {
    KsSpec spec = ks_test_spec(methods[i]);
    g_autoptr(KsEmbedding) embedding = ks_fit_run(context, prepared->problem, &spec);
    KsErrors errors;
    g_assert_true(ks_score_errors(context, prepared->problem, embedding->coordinates, &errors));
    if (spec.method->family == KS_FAMILY_LINEAR)
      g_assert_cmpuint(embedding->loadings->rows, ==, 2000);
    else
      g_assert_cmpfloat(MAX(errors.training, errors.held_out), <, 0.03);
    if (spec.method->supervised)
      assert_model_agrees(context, prepared, embedding);
  }
  g_auto(KsComparison) types = {0};
  g_assert_true(ks_comparison_of_label(prepared->split, &types, NULL));
  g_autoptr(KsMarkers) markers = ks_markers_find(context, prepared, &types);
  g_assert_cmpuint(markers->count, ==, (gsize)5 * GENES);
  g_assert_cmpuint(markers->rows[GENES].feature % 40, ==, 1);
  double colours[CELLS];
  ks_column_read_counts(prepared, ks_dataset_find_column(prepared->table, "g30"), colours);
  for (gsize point = 0; point < CELLS; point++)
    g_assert_cmpfloat(colours[point], ==, ks_feature_get(markers->prepared, point, 30));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/counts/steps", test_steps);
  g_test_add_func("/counts/detection", test_detection);
  g_test_add_func("/counts/cell-types", test_cell_types);
  return g_test_run();
}
