#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/core/spec.h"

#include <math.h>
#include <pthread.h>

static void count_visits(gsize begin, gsize end, gpointer data) {
  for (gsize i = begin; i < end; i++)
    ((int *)data)[i]++;
}

static gboolean always(gpointer data) {
  return TRUE;
}

static void count_call(gpointer data) {
  ++*(int *)data;
}

static void test_loop_visits_each_index_once_across_yields(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  int turns = 0;
  context->host = (KsHost){.should_yield = always, .leave = count_call, .enter = count_call};
  context->host_data = &turns;
  g_autofree int *visits = g_new0(int, 10007);
  g_assert_true(ks_parallel_for(context, 10007, 13, count_visits, visits));
  for (int i = 0; i < 10007; i++)
    g_assert_cmpint(visits[i], ==, 1);
  g_assert_cmpint(turns, >, 0);
}

static void test_loops_overlap(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  int turns = 0;
  for (int trial = 0; trial < 2; trial++) {
    g_autofree int *outer = g_new0(int, 10007), *inner = g_new0(int, 10007);
    KsLoop *loop = ks_parallel_begin(context, 10007, 13, count_visits, outer);
    g_assert_true(ks_parallel_for(context, 10007, 13, count_visits, inner));
    g_assert_true(ks_parallel_finish(loop));
    for (int i = 0; i < 10007; i++)
      g_assert_true(outer[i] == 1 && inner[i] == 1);
    context->host = (KsHost){.should_yield = always, .leave = count_call, .enter = count_call};
    context->host_data = &turns;
  }
  g_autofree int *visits = g_new0(int, 10007);
  ks_context_cancel(context);
  g_assert_false(ks_parallel_finish(ks_parallel_begin(context, 10007, 1, count_visits, visits)));
}

static void test_cancelled_loop_does_nothing(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  int visits[1] = {0};
  ks_context_cancel(context);
  g_assert_false(ks_parallel_for(context, 1, 1, count_visits, visits));
  g_assert_error(context->error, KS_ERROR, KS_ERROR_CANCELLED);
  g_assert_cmpint(visits[0], ==, 0);
}

static gpointer build_counted(KsContext *context, gconstpointer builds, gsize *bytes) {
  ++*(int *)builds;
  *bytes = 40;
  return ks_dense_new(1, 5);
}

static void test_cache_drops_least_recently_used(void) {
  static const KsStage stage = {"Counting", build_counted};
  g_autoptr(KsCache) cache = ks_cache_new(100);
  g_autoptr(KsContext) context = ks_context_new(cache);
  const int keys[] = {1, 2, 1, 3, 1, 2}, expected[] = {1, 2, 2, 3, 3, 4};
  int builds = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    ks_shared_unref(ks_stage_get(context, &stage, &builds, "%d", keys[i]));
    g_assert_cmpint(builds, ==, expected[i]);
    g_assert_cmpuint(ks_cache_get_size(cache), <=, 100);
  }
}

static void test_cache_keeps_what_is_in_use(void) {
  static const KsStage stage = {"Counting", build_counted};
  g_autoptr(KsCache) cache = ks_cache_new(100);
  g_autoptr(KsContext) context = ks_context_new(cache);
  int builds = 0;
  gpointer in_use = ks_stage_get(context, &stage, &builds, "%d", 0);
  for (int key = 1; key < 5; key++)
    ks_shared_unref(ks_stage_get(context, &stage, &builds, "%d", key));
  gpointer again = ks_stage_get(context, &stage, &builds, "%d", 0);
  g_assert_true(again == in_use);
  g_assert_cmpint(builds, ==, 5);
  ks_shared_unref(again);
  ks_shared_unref(in_use);
}

#define STAGE_LENGTH 64

static gpointer build_ones(KsContext *context, gconstpointer unused, gsize *bytes) {
  int *ones = ks_shared_new(STAGE_LENGTH * sizeof *ones, NULL);
  g_assert_true(ks_parallel_for(context, STAGE_LENGTH, 4, count_visits, ones));
  *bytes = 40;
  return ones;
}

static void *read_stages(void *cache) {
  static const KsStage stage = {"Counting", build_ones};
  g_autoptr(KsContext) context = ks_context_new(cache);
  for (int turn = 0; turn < 300; turn++) {
    int *ones = ks_stage_get(context, &stage, NULL, "%d", turn / 2 % 5);
    if (turn % 50 == 0)
      ks_cache_clear(cache);
    g_assert_cmpuint(ks_cache_get_size(cache), <=, 100);
    for (int i = 0; i < STAGE_LENGTH; i++)
      g_assert_cmpint(ones[i], ==, 1);
    ks_shared_unref(ones);
  }
  return NULL;
}

static void test_threads_share_cache_and_pool(void) {
  g_autoptr(KsCache) cache = ks_cache_new(100);
  ks_parallel_init();
  pthread_t threads[4];
  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    g_assert_cmpint(pthread_create(&threads[i], NULL, read_stages, cache), ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    g_assert_cmpint(pthread_join(threads[i], NULL), ==, 0);
}

static void test_normal_moments(void) {
  KsRandom random = ks_random_new(1, "test", 0);
  double moments[3] = {0};
  for (int i = 0; i < 100000; i++) {
    double x = ks_random_normal(&random);
    moments[0] += x / 1e5;
    moments[1] += x * x / 1e5;
    moments[2] += pow(x, 4) / 1e5;
  }
  g_assert_cmpfloat_with_epsilon(moments[0], 0, 0.01);
  g_assert_cmpfloat_with_epsilon(moments[1], 1, 0.02);
  g_assert_cmpfloat_with_epsilon(moments[2], 3, 0.1);
}

static const KsParameter share = {
    .name = "share", .allowed = {0, 1}, .scale = KS_SLIDER_LOG_ODDS, .percent = TRUE};
static const KsParameter cut = {.name = "cut", .allowed = {-5, 5}, .instead_of = "share"};
static const KsMethod toy = {.name = "toy",
                             .parameters = (const KsParameter *const[]){&share, &cut, NULL}};

static void test_spec_round_trips(void) {
  KsSpec spec = ks_spec_new(&toy);
  g_assert_true(ks_spec_parse_settings(&spec, " Share = 82% ", NULL));
  g_autofree char *text = ks_spec_to_string(&spec);
  g_assert_cmpstr(text, ==, "toy:share=0.82");
  ks_spec_set(&spec, "cut", 1);
  g_assert_false(ks_spec_is_given(&spec, "share"));
}

static void test_bad_settings_are_usage_errors(void) {
  const char *const bad[] = {"share=2", "share=nan", "share=0,5",       "share",
                             "other=1", "share=",    "share=0.5,cut=1", "cut=1,cut=2"};
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
    g_autoptr(GError) error = NULL;
    KsSpec spec = ks_spec_new(&toy);
    g_assert_false(ks_spec_parse_settings(&spec, bad[i], &error));
    g_assert_error(error, KS_ERROR, KS_ERROR_USAGE);
  }
}

static void test_log_odds_slider_stops_at_both_ends(void) {
  g_assert_cmpfloat(ks_parameter_value_at(&share, share.allowed, 0), ==, 0);
  g_assert_cmpfloat(ks_parameter_value_at(&share, share.allowed, 1), ==, 1);
  double position = ks_parameter_position_of(&share, share.allowed, 0.01);
  g_assert_cmpfloat(position, >, 0.25);
  g_assert_cmpfloat(ks_parameter_value_at(&share, share.allowed, position), ==, 0.01);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/parallel/visits", test_loop_visits_each_index_once_across_yields);
  g_test_add_func("/parallel/overlap", test_loops_overlap);
  g_test_add_func("/parallel/cancelled", test_cancelled_loop_does_nothing);
  g_test_add_func("/cache/eviction", test_cache_drops_least_recently_used);
  g_test_add_func("/cache/in-use", test_cache_keeps_what_is_in_use);
  g_test_add_func("/cache/threads", test_threads_share_cache_and_pool);
  g_test_add_func("/random/normal", test_normal_moments);
  g_test_add_func("/spec/round-trip", test_spec_round_trips);
  g_test_add_func("/spec/bad", test_bad_settings_are_usage_errors);
  g_test_add_func("/parameter/log-odds", test_log_odds_slider_stops_at_both_ends);
  return g_test_run();
}
