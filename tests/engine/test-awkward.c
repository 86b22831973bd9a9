/* Every registered method, crossed with awkward data and with each end of each slider. */
#include "engine/core/fairness.h"
#include "engine/methods/registry.h"
#include "engine/routines/algebra/narrow.h"
#include "tests/support/problems.h"

#include <math.h>

#define HELD_OUT 4

/* Training rows, then held-out ones, of which the first will be a copy of training row 1. */
typedef struct {
  KsMatrix *data;
  KsLabels *labels;
} Table;

typedef struct {
  const char *name;
  gsize rows, features;
  void (*spoil)(Table *table);
  gboolean repeats; /* Equal rows need not lie together, so a copy may match either. */
} Awkward;

static float *cell(Table *table, gsize row, gsize column) {
  return table->data->values + row * table->data->columns + column;
}

static void repeat_rows(Table *table) {
  for (gsize i = 0; i < table->data->rows; i++)
    for (gsize j = 0; j < table->data->columns; j++)
      *cell(table, i, j) = *cell(table, i < 40 ? i % 2 : i, j);
}

static void keep_three_rows(Table *table) {
  for (gsize i = 0; i < table->data->rows; i++)
    for (gsize j = 0; j < table->data->columns; j++)
      *cell(table, i, j) = *cell(table, i % 3, j);
}

static void hold_columns(Table *table) {
  for (gsize i = 0; i < table->data->rows; i++) {
    *cell(table, i, 0) = 7;
    *cell(table, i, 2) = 0;
  }
}

static void rescale(Table *table, float factor, float shift) {
  for (gsize i = 0; i < table->data->rows * table->data->columns; i++)
    table->data->values[i] = table->data->values[i] * factor + shift;
}

static void move_far(Table *table) {
  rescale(table, 1, 1e5F);
}

static void shrink(Table *table) {
  rescale(table, 1e-7F, 0);
}

static void enlarge(Table *table) {
  rescale(table, 1e8F, 0);
}

static void part_clusters(Table *table) {
  for (gsize i = 0; i < table->data->rows; i++)
    *cell(table, i, i % 3) += 1e3F;
}

static void add_outlier(Table *table) {
  *cell(table, 5, 0) = 1e4F;
  *cell(table, table->data->rows - 1, 1) = -1e4F;
}

static void add_lone_class(Table *table) {
  table->labels->class_count++;
  table->labels->classes[4] = 3;
}

static void keep_two_classes(Table *table) {
  for (gsize i = 0; i < table->data->rows; i++)
    table->labels->classes[i] %= 2;
}

static void drop_labels(Table *table) {
  for (gsize i = 0; i < table->data->rows; i += 2)
    table->labels->classes[i] = KS_UNLABELLED;
}

/* Row 7 is left empty. */
static void make_sparse(Table *table) {
  KsMatrix *dense = table->data;
  KsMatrix *sparse =
      ks_matrix_new_sparse(dense->rows, dense->columns, dense->rows * dense->columns);
  gsize entries = 0;
  for (gsize i = 0; i < dense->rows; i++) {
    for (gsize j = 0; j < dense->columns && i != 7; j++) {
      if (*cell(table, i, j) > 1) {
        sparse->values[entries] = *cell(table, i, j);
        sparse->indices[entries++] = (guint32)j;
      }
    }
    sparse->starts[i + 1] = entries;
  }
  ks_shared_unref(dense);
  table->data = sparse;
}

static const Awkward plain = {"plain", 60, 5, NULL, FALSE};

static const Awkward awkward[] = {
    {"duplicate rows", 60, 5, repeat_rows, TRUE},
    {"three distinct rows", 60, 5, keep_three_rows, TRUE},
    {"constant columns", 60, 5, hold_columns, FALSE},
    {"far from zero", 60, 5, move_far, FALSE},
    {"tiny values", 60, 5, shrink, FALSE},
    {"huge values", 60, 5, enlarge, FALSE},
    {"far-apart clusters", 60, 5, part_clusters, FALSE},
    {"outliers", 60, 5, add_outlier, FALSE},
    {"more features than rows", 20, 300, NULL, FALSE},
    {"one feature", 60, 1, NULL, FALSE},
    {"a class of one row", 60, 5, add_lone_class, FALSE},
    {"two classes", 60, 5, keep_two_classes, FALSE},
    {"some rows unlabelled", 60, 5, drop_labels, FALSE},
    {"sparse", 60, 40, make_sparse, FALSE},
    {"three rows", 3, 5, NULL, FALSE},
    {"six rows", 6, 5, NULL, FALSE},
};

static KsProblem *make_problem(const Awkward *recipe) {
  gsize rows = recipe->rows;
  g_autoptr(KsProblem) blobs =
      ks_test_blobs((KsBlobs){MAX(rows + HELD_OUT, 3), 0, recipe->features, 3, 3, 1});
  Table table = {ks_shared_ref(blobs->train), ks_shared_ref(blobs->labels)};
  if (recipe->spoil)
    recipe->spoil(&table);
  g_autofree guint32 *order = g_new(guint32, rows + HELD_OUT);
  for (guint32 i = 0; i < rows + HELD_OUT; i++)
    order[i] = i == rows ? 1 : i;
  g_autoptr(KsMatrix) train = ks_matrix_select_rows(table.data, order, rows);
  g_autoptr(KsMatrix) test = ks_matrix_select_rows(table.data, order + rows, HELD_OUT);
  KsProblem *problem = ks_problem_new(train, test, table.labels, 0);
  ks_shared_unref(table.data);
  ks_shared_unref(table.labels);
  return problem;
}

/* Takes pictures on the way too: taking one fails if it is not finite. */
static KsEmbedding *embed(const KsProblem *problem, const KsSpec *spec,
                          const KsEmbedding *previous) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsFit) fit = ks_fit_start(context, problem, spec, previous);
  g_assert_no_error(context->error);
  while (!fit->finished) {
    if (fit->steps % 64 == 0)
      ks_shared_unref(ks_fit_take_embedding(fit));
    g_assert_no_error(context->error);
    ks_fit_step(fit);
    g_assert_no_error(context->error);
  }
  KsEmbedding *embedding = ks_fit_take_embedding(fit);
  g_assert_no_error(context->error);
  g_assert_true(ks_dense_is_finite(embedding->coordinates));
  return embedding;
}

static void test_data(gconstpointer method) {
  KsSpec spec = ks_spec_new(method);
  for (gsize i = 0; i < G_N_ELEMENTS(awkward); i++) {
    g_test_message("%s", awkward[i].name);
    g_autoptr(KsProblem) problem = make_problem(&awkward[i]);
    g_autoptr(KsEmbedding) embedding = embed(problem, &spec, NULL);
    gsize rows = awkward[i].rows;
    g_autoptr(KsDense) training = ks_dense_copy_rows(embedding->coordinates, 0, rows);
    ks_narrow_centre(training);
    double deviation = sqrt(ks_narrow_column_square(training, 0) / (double)rows);
    /* Without its fold, a fair fit to three rows may have nothing to go on. */
    g_assert_true(deviation > 0 || (rows == 3 && ks_spec_is_fair(&spec)));
    const double *original = ks_dense_row(embedding->coordinates, 1);
    const double *copy = ks_dense_row(embedding->coordinates, rows);
    if (!awkward[i].repeats && deviation > 0)
      g_assert_cmpfloat(hypot(copy[0] - original[0], copy[1] - original[1]), <, 2e-3 * deviation);
  }
}

static void try_value(const KsEmbedding *usual, const KsParameter *parameter, double value) {
  KsSpec spec = usual->spec;
  if (parameter->when) {
    g_auto(GStrv) choices = g_strsplit(parameter->is, "|", -1);
    g_autofree char *setting = g_strconcat(parameter->when, "=", choices[0], NULL);
    g_assert_true(ks_spec_parse_settings(&spec, setting, NULL));
  }
  ks_spec_set(&spec, parameter->name, value);
  g_autofree char *text = ks_spec_to_string(&spec);
  g_test_message("%s", text);
  ks_shared_unref(embed(usual->problem, &spec, NULL));
  ks_shared_unref(embed(usual->problem, &spec, usual));
}

static void test_sliders(gconstpointer method) {
  KsSpec spec = ks_spec_new(method);
  for (gsize rows = 6; rows <= 60; rows *= 10) {
    g_autoptr(KsProblem) problem = make_problem(&(Awkward){"plain", rows, 5, NULL, FALSE});
    g_autoptr(KsEmbedding) usual = embed(problem, &spec, NULL);
    for (const KsParameter *const *each = spec.method->parameters; *each; each++) {
      const KsParameter *parameter = *each;
      for (int choice = 0; parameter->choices && parameter->choices[choice]; choice++)
        try_value(usual, parameter, choice);
      for (int end = 0; !parameter->choices && end <= 1; end++)
        try_value(usual, parameter,
                  ks_parameter_value_at(parameter,
                                        ks_parameter_get_slider(parameter, &problem->shape), end));
    }
  }
}

/* The form in which the fit sees the training rows alone. */
static KsSpec describe_placing(const KsMethod *method) {
  KsSpec spec = ks_spec_new(method);
  if (ks_spec_find(&spec, "held-out"))
    ks_spec_set(&spec, "held-out", KS_HELD_OUT_PLACED);
  return spec;
}

static void test_small_table_note(gconstpointer method) {
  KsSpec spec = describe_placing(method);
  ks_spec_set_published(&spec, TRUE);
  g_autoptr(KsProblem) problem = make_problem(&(Awkward){"small", 6, 5, NULL, FALSE});
  g_autoptr(KsEmbedding) embedding = embed(problem, &spec, NULL);
  const char *name = ks_spec_find(&spec, "neighbors") ? "neighbors" : "perplexity";
  g_assert_cmpfloat(ks_spec_get(&embedding->used, name), <=, 5);
  g_assert_cmpfloat(ks_spec_get(&embedding->used, name), <, ks_spec_get(&spec, name));
  g_autofree char *notes = g_strjoinv(" ", embedding->notes);
  g_assert_nonnull(strstr(notes, "6 training rows"));
}

static void assert_refused(const KsProblem *problem, const KsSpec *spec, const char *cause) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_assert_null(ks_fit_run(context, problem, spec));
  g_assert_error(context->error, KS_ERROR, KS_ERROR_DATA);
  g_assert_nonnull(strstr(context->error->message, cause));
}

static void flatten(Table *table) {
  rescale(table, 0, 3);
}

static void test_refusals(gconstpointer method) {
  KsSpec spec = ks_spec_new(method);
  g_autoptr(KsProblem) flat = make_problem(&(Awkward){"flat", 60, 5, flatten, FALSE});
  assert_refused(flat, &spec, "no variance");
  g_autoptr(KsProblem) pair = make_problem(&(Awkward){"pair", 2, 5, NULL, FALSE});
  assert_refused(pair, &spec, "Too few rows");
  g_autoptr(KsProblem) problem = make_problem(&plain);
  g_autoptr(KsProblem) unlabelled = ks_problem_new(problem->train, problem->test, NULL, 0);
  if (spec.method->supervised)
    assert_refused(unlabelled, &spec, "needs labels");

  KsShape large = problem->shape;
  large.held_out = 0;
  large.rows = spec.method->row_limit ? spec.method->row_limit(&spec) : 0;
  g_assert_true(!large.rows || ks_fit_check(&spec, &large, NULL));
  if (large.rows++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(ks_fit_check(&spec, &large, &error));
    g_assert_error(error, KS_ERROR, KS_ERROR_TOO_LARGE);
  }
}

static void test_repeatable(gconstpointer method) {
  KsSpec spec = describe_placing(method);
  g_autoptr(KsProblem) problem = make_problem(&plain);
  g_autoptr(KsEmbedding) watched = embed(problem, &spec, NULL);
  /* Labels and held-out rows must leave no trace where they are not meant to. */
  g_autoptr(KsProblem) bare = ks_problem_new(
      problem->train, NULL, spec.method->supervised ? problem->train_labels : NULL, 0);
  g_autofree char *text = ks_spec_to_string(&spec);
  g_autoptr(KsEmbedding) again = ks_test_fit(bare, text);
  gsize size = ks_dense_size(again->coordinates);
  g_assert_cmpmem(watched->coordinates->values, size, again->coordinates->values, size);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    GTestDataFunc func;
  } tests[] = {{"data", test_data},
               {"sliders", test_sliders},
               {"refusals", test_refusals},
               {"repeatable", test_repeatable},
               {"small-table-note", test_small_table_note}};
  g_test_init(&argc, &argv, NULL);
  for (const KsMethod *const *method = ks_methods(); *method; method++) {
    KsSpec spec = ks_spec_new(*method);
    gboolean has_neighbours = ks_spec_find(&spec, "neighbors") || ks_spec_find(&spec, "perplexity");
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
      g_autofree char *path = g_strdup_printf("/awkward/%s/%s", (*method)->name, tests[i].name);
      if (has_neighbours || tests[i].func != test_small_table_note)
        g_test_add_data_func(path, *method, tests[i].func);
    }
  }
  return g_test_run();
}
