/* Refusing work that cannot fit in memory, and the limits that keep large work quick. */
#include "engine/core/cache.h"
#include "engine/core/memory-budget.h"
#include "engine/core/memory.h"
#include "engine/methods/registry.h"
#include "tests/support/problems.h"

#include <sys/resource.h>

static void allow(double bytes) {
  g_autofree char *text = g_strdup_printf("%.0f", bytes);
  g_setenv("KERNELSCOPE_MEMORY", text, TRUE);
}

static KsShape make_shape(gsize rows, gsize held_out) {
  return (KsShape){rows, 100, FALSE, KS_LABELS_CLASS, 1, 1, held_out, 400, FALSE};
}

static void test_available(void) {
  g_unsetenv("KERNELSCOPE_MEMORY");
  g_assert_cmpfloat(ks_memory_get_available(), >, 1e7);
  g_assert_cmpfloat(ks_memory_get_available(), <, 1e15);
  allow(12345);
  g_assert_cmpfloat(ks_memory_get_available(), ==, 12345);
  allow(1e18);
  g_assert_cmpfloat(ks_memory_get_available(), <, 1e15);
}

static void test_address_limit(void) {
  g_unsetenv("KERNELSCOPE_MEMORY");
  struct rlimit before;
  g_assert_no_errno(getrlimit(RLIMIT_AS, &before));
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  g_test_skip("Sanitizers reserve terabytes of addresses");
#else
  g_assert_no_errno(
      setrlimit(RLIMIT_AS, &(struct rlimit){MIN(before.rlim_cur, 3000000000), before.rlim_max}));
  struct rlimit in_force;
  if (getrlimit(RLIMIT_AS, &in_force) == 0 && in_force.rlim_cur == RLIM_INFINITY) {
    g_test_skip("qemu-user ignores limits on addresses");
    return;
  }
  double available = ks_memory_get_available();
  g_assert_no_errno(setrlimit(RLIMIT_AS, &before));
  g_assert_cmpfloat(available, <, 3e9);
#endif
}

static void test_every_method_is_refused(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){.rows = 90, .features = 4, .classes = 3});
  for (const KsMethod *const *method = ks_methods(); *method; method++) {
    KsSpec spec = ks_spec_new(*method);
    double needed = ks_fit_estimate_bytes(&spec, &problem->shape);
    allow(needed + 1);
    g_assert_true(ks_fit_check(&spec, &problem->shape, NULL));
    allow(2000);
    g_autoptr(KsContext) context = ks_context_new(NULL);
    g_assert_null(ks_fit_run(context, problem, &spec));
    g_assert_error(context->error, KS_ERROR, KS_ERROR_TOO_LARGE);
    g_autofree char *size = g_format_size((guint64)needed), *left = g_format_size(2000);
    g_autofree char *pattern = g_strdup_printf("*90 training rows*%s*%s is available", size, left);
    g_assert_true(g_pattern_match_simple(pattern, context->error->message));
  }
}

static void test_suggested_sample_fits(void) {
  KsShape shape = make_shape(8000000, 2000000);
  for (const KsMethod *const *method = ks_methods(); *method; method++) {
    KsSpec spec = ks_spec_new(*method);
    allow(3e8);
    g_assert_false(ks_fit_check(&spec, &shape, NULL));
    gsize count = ks_fit_suggest_sample(&spec, &shape);
    g_assert_cmpuint(count, >=, 100);
    KsShape sample = make_shape(count - count / 5, count / 5);
    g_assert_true(ks_fit_check(&spec, &sample, NULL));
    allow(100);
    g_assert_cmpuint(ks_fit_suggest_sample(&spec, &shape), ==, 0);
  }
}

/* What a fit leaves in the cache is a part of what it took. */
static void test_estimates_cover_the_stages(void) {
  g_unsetenv("KERNELSCOPE_MEMORY");
  g_autoptr(KsProblem) problem =
      ks_test_blobs((KsBlobs){.rows = 1200, .features = 20, .classes = 3});
  for (const KsMethod *const *method = ks_methods(); *method; method++) {
    /* Fair KDR needs one fold's kernels at a time, and the cache may drop the rest. */
    KsSpec spec =
        ks_test_spec(g_str_equal((*method)->name, "kdr") ? "kdr:variant=paper" : (*method)->name);
    g_autoptr(KsContext) context = ks_context_new(NULL);
    g_autoptr(KsFit) fit = ks_fit_start(context, problem, &spec, NULL);
    g_assert_no_error(context->error);
    g_test_message("%s", (*method)->name);
    g_assert_cmpfloat(ks_fit_estimate_bytes(&spec, &problem->shape), >=,
                      (double)ks_cache_get_size(context->cache));
  }
}

typedef struct {
  int *builds;
  gsize bytes;
} Request;

static gpointer build_counted(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const Request *request = arguments;
  ++*request->builds;
  *bytes = request->bytes;
  return ks_dense_new(1, 1);
}

static int count_builds(KsContext *context, gsize bytes) {
  static const KsStage stage = {"Counting", build_counted};
  int builds = 0;
  ks_shared_unref(ks_stage_get(context, &stage, &(Request){&builds, bytes}, "%zu", bytes));
  return builds;
}

static void test_one_oversized_stage_is_kept(void) {
  g_autoptr(KsCache) cache = ks_cache_new(100);
  g_autoptr(KsContext) context = ks_context_new(cache);
  for (int move = 0; move < 3; move++)
    g_assert_cmpint(count_builds(context, 60) + count_builds(context, 500), ==, move ? 0 : 2);
  g_assert_cmpint(count_builds(context, 70), ==, 1);
  g_assert_cmpuint(ks_cache_get_size(cache), ==, 570);
  g_assert_cmpint(count_builds(context, 600), ==, 1);
  g_assert_cmpuint(ks_cache_get_size(cache), ==, 670);
  ks_cache_clear(cache);
  g_assert_cmpuint(ks_cache_get_size(cache), ==, 0);
  g_assert_cmpint(count_builds(context, 600), ==, 1);
}

static void test_cached_stages_make_way(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec spec = ks_test_spec("pca");
  KsShape shape = make_shape(1000, 0);
  double needed = ks_fit_estimate_bytes(&spec, &shape);
  count_builds(context, (gsize)needed);
  allow(2 * needed);
  g_assert_true(ks_fit_reserve_memory(context, &spec, &shape, FALSE));
  allow(needed / 2);
  g_assert_true(ks_fit_reserve_memory(context, &spec, &shape, TRUE));
  g_assert_cmpuint(ks_cache_get_size(context->cache), >, 0);
  g_assert_true(ks_fit_reserve_memory(context, &spec, &shape, FALSE));
  g_assert_cmpuint(ks_cache_get_size(context->cache), ==, 0);
}

static void test_first_view(void) {
  KsSpec specs[KS_FIRST_VIEW_PANELS];
  KsShape large = make_shape(70000, 0), huge = make_shape(800000, 200000);
  g_assert_cmpuint(ks_first_view(&large, specs), ==, 4);
  g_assert_cmpuint(ks_first_view(&huge, specs), ==, 3);
  g_assert_cmpstr(specs[2].method->name, ==, "kspca");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/memory-budget/available", test_available);
  g_test_add_func("/memory-budget/address-limit", test_address_limit);
  g_test_add_func("/memory-budget/every-method-is-refused", test_every_method_is_refused);
  g_test_add_func("/memory-budget/suggested-sample-fits", test_suggested_sample_fits);
  g_test_add_func("/memory-budget/one-oversized-stage-is-kept", test_one_oversized_stage_is_kept);
  g_test_add_func("/memory-budget/cached-stages-make-way", test_cached_stages_make_way);
  g_test_add_func("/memory-budget/first-view", test_first_view);
  g_test_add_func("/memory-budget/estimates-cover-the-stages", test_estimates_cover_the_stages);
  return g_test_run();
}
