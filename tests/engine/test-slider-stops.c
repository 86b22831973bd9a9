/* Previews that blend pictures fitted ahead of time. */
#include "engine/runner/fit-task.h"
#include "engine/runner/slider-stops.h"
#include "tests/support/problems.h"

#include <math.h>

static const KsBlobs blobs = {1000, 100, 20, 4, 3, 1};

static KsEmbedding *blend(const KsSliderStops *stops, const KsProblem *problem, const char *text) {
  KsSpec spec = ks_test_spec(text);
  return ks_slider_stops_blend(stops, problem, &spec);
}

static double measure_misfit(const KsEmbedding *found, const KsEmbedding *wanted) {
  const KsDense *a = found->coordinates, *b = wanted->coordinates;
  double missed = 0, total = 0;
  for (gsize k = 0; k < b->rows * b->columns; k++) {
    missed += pow(a->values[k] - b->values[k], 2);
    total += pow(b->values[k], 2);
  }
  return sqrt(missed / total);
}

static KsSliderStops *fill(const KsEmbedding *origin) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSliderStops *stops = ks_slider_stops_new(origin, NULL);
  g_assert_true(ks_slider_stops_fill(context, stops));
  return stops;
}

static void test_blend_is_near_the_fit(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  g_autoptr(KsEmbedding) origin = ks_test_fit(problem, "kspca");
  g_autoptr(KsSliderStops) stops = fill(origin);
  static const char *const specs[] = {"kspca:bandwidth=0.05", "kspca:bandwidth=0.17",
                                      "kspca:bandwidth=0.62", "kspca:bandwidth=5"};
  for (gsize i = 0; i < G_N_ELEMENTS(specs); i++) {
    g_autoptr(KsEmbedding) preview = blend(stops, problem, specs[i]);
    g_autoptr(KsEmbedding) exact = ks_test_fit(problem, specs[i]);
    g_assert_true(preview->preview && !preview->model);
    g_assert_true(ks_spec_equal(&preview->spec, &exact->spec));
    g_assert_cmpfloat(measure_misfit(preview, exact), <, 0.03);
  }
}

static void test_other_settings_get_no_blend(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs), other = ks_test_blobs(blobs);
  g_autoptr(KsEmbedding) origin = ks_test_fit(problem, "kspca");
  g_autoptr(KsSliderStops) empty = ks_slider_stops_new(origin, NULL), stops = fill(origin);
  g_assert_null(blend(empty, problem, "kspca:bandwidth=0.3"));
  g_assert_null(blend(stops, other, "kspca:bandwidth=0.3"));
  static const char *const specs[] = {"kspca",
                                      "kspca:bandwidth=0.01",
                                      "kspca:bandwidth=50",
                                      "kspca:sigma=3",
                                      "kpca:bandwidth=0.3",
                                      "kspca:bandwidth=0.3,kernel=laplacian",
                                      "kspca:bandwidth=0.3,variant=paper"};
  for (gsize i = 0; i < G_N_ELEMENTS(specs); i++)
    g_assert_null(blend(stops, problem, specs[i]));
}

/* A drag starts from the picture on show, and each slider then changes it in its own way. */
static void test_layout_carries_on(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  g_autoptr(KsEmbedding) origin = ks_test_fit(problem, "ukdr:map=rsf,features=512");
  g_autoptr(KsSliderStops) stops = fill(origin);
  g_autoptr(KsEmbedding) same = blend(stops, problem, "ukdr:map=rsf,features=512,perplexity=25"),
                         rough = blend(stops, problem, "ukdr:map=rsf,features=512,perplexity=3"),
                         sparse = blend(stops, problem, "ukdr:map=rsf,features=512,sparsity=0.998");
  g_assert_cmpfloat(measure_misfit(same, origin), <, 1e-12);
  g_assert_cmpfloat(measure_misfit(rough, origin), >, 0.05);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsErrors whole, broken;
  g_assert_true(ks_score_errors(context, problem, rough->coordinates, &whole));
  g_assert_true(ks_score_errors(context, problem, sparse->coordinates, &broken));
  g_assert_cmpfloat(whole.training, <, 0.02);
  g_assert_cmpfloat(broken.training, >, whole.training + 0.05);
  g_assert_null(blend(stops, problem, "ukdr:map=rsf,features=512,perplexity=3,sparsity=0.9"));
}

typedef struct {
  KsScoredEmbedding *last;
  gboolean busy;
} Owner;

static void on_update(const KsUpdate *update, gpointer data) {
  Owner *owner = data;
  g_assert_no_error(update->error);
  owner->busy = update->busy;
  if (update->result)
    KS_SHARED_SET(owner->last, update->result);
}

static const KsEmbedding *await_fit(KsLane *lane, Owner *owner, const KsProblem *problem,
                                    const char *text, KsFitMode mode) {
  KsSpec spec = ks_test_spec(text);
  ks_lane_fit(lane, problem, &spec, mode, owner->last ? owner->last->embedding : NULL,
              &ks_first_plane);
  for (owner->busy = TRUE; owner->busy;)
    g_main_context_iteration(NULL, TRUE);
  return owner->last->embedding;
}

/* A blend is known by its lack of a model. The release still gives the cold fit, bit for bit. */
static void test_in_a_lane(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  g_autoptr(KsRunner) runner = ks_runner_new();
  Owner owner = {0};
  KsLane *lane = ks_lane_new(runner, FALSE, on_update, &owner);
  /* Each preview cancels the stop under way, so a slow computer needs longer pauses. */
  gulong pause = 50000;
  do {
    await_fit(lane, &owner, problem, "kspca:bandwidth=0.3", KS_FIT_SETTLE);
    g_usleep(pause *= 2);
  } while (await_fit(lane, &owner, problem, "kspca:bandwidth=0.33", KS_FIT_PREVIEW)->model);
  const KsEmbedding *end = await_fit(lane, &owner, problem, "kspca:bandwidth=0.33", KS_FIT_SETTLE);
  g_autoptr(KsEmbedding) exact = ks_test_fit(problem, "kspca:bandwidth=0.33");
  g_assert_false(end->preview);
  g_assert_cmpfloat(measure_misfit(end, exact), ==, 0);
  ks_lane_close(lane);
  ks_runner_join(runner);
  ks_shared_unref(owner.last);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/slider-stops/near-the-fit", test_blend_is_near_the_fit);
  g_test_add_func("/slider-stops/other-settings", test_other_settings_get_no_blend);
  g_test_add_func("/slider-stops/layout", test_layout_carries_on);
  g_test_add_func("/slider-stops/lane", test_in_a_lane);
  return g_test_run();
}
