/* Saved models: written, read back, and applied to new rows. */
#include "datasets/loading/load.h"
#include "datasets/models/model-file.h"
#include "datasets/models/new-rows.h"
#include "engine/methods/registry.h"
#include "engine/scores/disagreement.h"
#include "tests/datasets/tables.h"
#include "tests/support/problems.h"

#include <math.h>

static KsSavedModel *read_model(const char *path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(KsInput) input = ks_input_open(path, NULL, &error);
  g_assert_no_error(error);
  KsSavedModel *saved = ks_model_file_read(input, &error);
  g_assert_no_error(error);
  return saved;
}

static KsSavedModel *save_and_read(const KsPrepared *prepared, const KsEmbedding *embedding) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsSavedModel) saved = ks_saved_model_learn(context, prepared, embedding);
  g_assert_no_error(context->error);
  const char *path = ks_test_write("fit.ksmodel", "");
  g_assert_true(ks_model_file_write(saved, path, NULL));
  return read_model(path);
}

static KsNewRows *apply(const KsSavedModel *saved, const char *source) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsDataset) dataset =
      ks_new_rows_load(saved, &(KsDataOptions){.source = (char *)source}, context, &context->error);
  KsNewRows *rows = dataset ? ks_new_rows_place(context, saved, dataset) : NULL;
  g_assert_no_error(context->error);
  return rows;
}

static KsPrepared *prepare(const char *source, const char *words) {
  g_auto(KsDataOptions) options = {.source = g_strdup(source)};
  ks_test_set_options(&options, words);
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, NULL, NULL);
  return ks_prepare(dataset, &options, NULL, NULL);
}

static void assert_places_held_out_rows(const KsPrepared *prepared, const char *spec) {
  g_test_message("%s", spec);
  const KsSplit *split = prepared->split;
  g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, spec);
  g_autoptr(KsSavedModel) saved = save_and_read(prepared, embedding);
  g_autoptr(KsNewRows) rows = apply(saved, split->options.source);
  const KsDense *fitted = embedding->coordinates;
  double extent = 0;
  for (gsize k = 0; k < fitted->rows * fitted->columns; k++)
    extent = fmax(extent, fabs(fitted->values[k]));
  g_assert_cmpuint(split->train_points, <, split->points);
  for (gsize point = split->train_points; point < split->points; point++)
    for (gsize axis = 0; axis < fitted->columns; axis++)
      g_assert_cmpfloat_with_epsilon(
          ks_dense_row(rows->coordinates, split->source_rows[point])[axis],
          ks_dense_row(fitted, point)[axis], 1e-4 * extent);
}

static void assert_every_method_applies(const KsPrepared *prepared) {
  for (const KsMethod *const *method = ks_methods(); *method; method++)
    if (prepared->split->labels->classes || !g_str_equal((*method)->name, "lda"))
      assert_places_held_out_rows(prepared, (*method)->name);
}

static void test_classes(void) {
  static const char *const forms[] = {
      "spca:variant=paper", "kspca:variant=paper", "lda:variant=paper",  "kdr:variant=paper",
      "kspca:dims=5",       "kpca:kernel=linear",  "tsne:metric=cosine", "lle:metric=cosine",
      "ukdr:map=rsf",       "muhsic:variant=paper"};
  g_autoptr(KsPrepared) prepared = prepare("wine", "holdout=0.3");
  assert_every_method_applies(prepared);
  for (gsize i = 0; i < G_N_ELEMENTS(forms); i++)
    assert_places_held_out_rows(prepared, forms[i]);
}

static char *write_site(int row) {
  return g_strdup(row % 7 == 3 ? "" : row % 2 ? "north" : "south");
}

static void test_numbers_and_categories(void) {
  g_autoptr(GString) table = ks_test_table("site", write_site);
  g_autoptr(KsPrepared) prepared = prepare(ks_test_write("sites.csv", table->str),
                                           "holdout=0.3 label=a one-hot=site,kind scale=minmax");
  assert_every_method_applies(prepared);
}

static char *write_note(int row) {
  static const char *const words[] = {"bark", "leaf", "seed", "root", "moss", "twig", "wing"};
  return g_strjoin(" ", words[row % 3], words[row / 3 % 7], words[row % 5 + 2], words[row / 9],
                   NULL);
}

static void test_words(void) {
  g_autoptr(GString) table = ks_test_table("note", write_note);
  g_autoptr(KsPrepared) prepared =
      prepare(ks_test_write("notes.csv", table->str), "holdout=0.3 label=kind text-column=note");
  g_assert_true(prepared->recipe->sparse);
  assert_every_method_applies(prepared);
}

/* On held-out digits, a prediction is right about as often as its confidence says. */
static void test_confidence(gconstpointer options) {
  g_autoptr(KsPrepared) prepared = prepare("digits", options);
  const KsSplit *split = prepared->split;
  for (const char *const *spec = (const char *const[]){"pca", "spca", "kspca", NULL}; *spec;
       spec++) {
    g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, *spec);
    g_autoptr(KsSavedModel) saved = save_and_read(prepared, embedding);
    g_autoptr(KsNewRows) rows = apply(saved, "digits");
    double right = 0, confidence = 0, unusual = 0;
    for (gsize point = split->train_points; point < split->points; point++) {
      const KsPrediction *prediction = &rows->predictions[split->source_rows[point]];
      right += prediction->label == split->labels->classes[point];
      confidence += prediction->confidence;
      unusual += rows->unusual[split->source_rows[point]];
    }
    double count = (double)(split->points - split->train_points);
    g_assert_cmpfloat_with_epsilon(confidence / count, right / count, 0.04);
    g_assert_cmpfloat(unusual / count, <, 0.01);
  }
}

static void test_unusual_rows(void) {
  const char *path = ks_test_write("new.csv", "sepal length,sepal width,petal length,petal width\n"
                                              "5.0,3.4,1.5,0.2\n50,34,15,2\n5.0,3.4,6.5,0.2\n");
  g_autoptr(KsPrepared) prepared = prepare("iris", "seed=0");
  for (const KsMethod *const *method = ks_methods(); *method; method++) {
    g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, (*method)->name);
    g_autoptr(KsSavedModel) saved = save_and_read(prepared, embedding);
    g_autoptr(KsNewRows) rows = apply(saved, path);
    g_assert_cmpmem(rows->unusual, rows->count, ((guint8[]){0, 1, 1}), 3);
    g_assert_cmpstr(saved->class_names[(gsize)rows->predictions[0].label], ==, "setosa");
  }
}

/* The CSV beside each model is what it gave when it was saved. */
static void test_stored_version(gconstpointer name) {
  g_autofree char *stem = g_test_build_filename(G_TEST_DIST, "models", name, NULL);
  g_autofree char *path = g_strconcat(stem, KS_MODEL_SUFFIX, NULL);
  g_autofree char *results = g_strconcat(stem, ".csv", NULL), *text = NULL;
  g_autoptr(KsSavedModel) saved = read_model(path);
  g_autoptr(KsNewRows) rows =
      apply(saved, g_test_get_filename(G_TEST_DIST, "models", "new.csv", NULL));
  g_autoptr(GString) csv = ks_new_rows_format_csv(rows, NULL);
  g_assert_true(g_file_get_contents(results, &text, NULL, NULL));
  g_auto(GStrv) wanted = g_strsplit_set(text, ",\n", -1), got = g_strsplit_set(csv->str, ",\n", -1);
  g_assert_cmpuint(g_strv_length(got), ==, g_strv_length(wanted));
  for (gsize i = 0; wanted[i]; i++)
    if (strchr(wanted[i], '.'))
      g_assert_cmpfloat_with_epsilon(g_ascii_strtod(got[i], NULL), g_ascii_strtod(wanted[i], NULL),
                                     2e-3);
    else
      g_assert_cmpstr(got[i], ==, wanted[i]);
}

static double find_mean_disagreement(const KsPrepared *prepared, KsFeatureChoice choice) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsPrepared) own = ks_prepare_own_features(prepared->split, choice, context, NULL);
  g_autoptr(KsEmbedding) a = ks_test_fit(prepared->problem, "pca");
  g_autoptr(KsEmbedding) b = ks_test_fit(own->problem, "pca");
  g_autofree double *shares = g_new(double, prepared->split->points);
  g_assert_true(ks_score_disagreement(context, a, b, shares));
  double sum = 0;
  for (gsize i = 0; i < prepared->split->points; i++)
    sum += shares[i];
  return sum / (double)prepared->split->points;
}

/* Unrelated features share a neighbour only by chance: 30 times in 400. */
static void test_disagreement(void) {
  g_autoptr(GString) table = g_string_new("a1,a2,copy1,copy2,b1,b2\n");
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int row = 0; row < 400; row++) {
    int v[4];
    for (int k = 0; k < 4; k++)
      v[k] = g_rand_int_range(random, 0, 900);
    g_string_append_printf(table, "%d.5,%d.5,%d.1,%d.1,%d.5,%d.5\n", v[0], v[1], v[1], v[0], v[2],
                           v[3]);
  }
  g_autoptr(KsPrepared) prepared = prepare(ks_test_write("two.csv", table->str), "ignore=b1,b2");
  g_assert_cmpfloat(find_mean_disagreement(prepared, (KsFeatureChoice){.columns = "copy*"}), ==, 0);
  g_assert_cmpfloat_with_epsilon(
      find_mean_disagreement(prepared, (KsFeatureChoice){.columns = "b1,b2"}), 1 - 30.0 / 400,
      0.02);
}

int main(int argc, char **argv) {
  static const char *const stored[] = {"version-1-linear",         "version-1-kernel",
                                       "version-1-walk",           "version-1-neighbours",
                                       "version-1-geodesic",       "version-1-laplacian",
                                       "version-1-reconstruction", "version-1-words"};
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/models/classes", test_classes);
  g_test_add_func("/models/numbers-and-categories", test_numbers_and_categories);
  g_test_add_func("/models/words", test_words);
  g_test_add_data_func("/models/confidence", "holdout=0.4", test_confidence);
  g_test_add_data_func("/models/confidence-by-chance", "holdout=0.4 shuffle-labels=yes",
                       test_confidence);
  g_test_add_func("/models/unusual-rows", test_unusual_rows);
  g_test_add_func("/models/disagreement", test_disagreement);
  for (gsize i = 0; i < G_N_ELEMENTS(stored); i++) {
    g_autofree char *path = g_strconcat("/models/stored/", stored[i], NULL);
    g_test_add_data_func(path, stored[i], test_stored_version);
  }
  return g_test_run();
}
