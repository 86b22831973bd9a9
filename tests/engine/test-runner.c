/* Every test here rests on the order of events. None measures time: a fault shows as a hang. */
#include "engine/runner/fit-task.h"
#include "tests/support/problems.h"

#include <unistd.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HANG_SECONDS 1200
#else
#define HANG_SECONDS 300
#endif

#define WAIT_FOR(condition)                                                                        \
  while (!(condition))                                                                             \
  dispatch_or_nap()

static void dispatch_or_nap(void) {
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(200);
}

/* A lane, and what its owner has heard. */
typedef struct {
  KsLane *lane;
  GPtrArray *results;
  GError *error;
  gboolean busy;
  guint updates;
} Owner;

typedef struct {
  KsRunner *runner;
  Owner a, b;
} Fixture;

static void on_update(const KsUpdate *update, gpointer data) {
  Owner *owner = data;
  owner->updates++;
  owner->busy = update->busy;
  if (update->result)
    g_ptr_array_add(owner->results, ks_shared_ref(update->result));
  if (update->error) {
    g_assert_no_error(owner->error);
    owner->error = g_error_copy(update->error);
  }
}

static void set_up(Fixture *f, gconstpointer unused) {
  f->runner = ks_runner_new();
  Owner *owners[] = {&f->a, &f->b};
  for (gsize i = 0; i < G_N_ELEMENTS(owners); i++)
    *owners[i] = (Owner){.lane = ks_lane_new(f->runner, FALSE, on_update, owners[i]),
                         .results = g_ptr_array_new_with_free_func(ks_shared_unref)};
}

static void close_lanes(Fixture *f) {
  g_clear_pointer(&f->a.lane, ks_lane_close);
  g_clear_pointer(&f->b.lane, ks_lane_close);
  ks_runner_join(f->runner);
}

static void tear_down(Fixture *f, gconstpointer unused) {
  close_lanes(f);
  g_assert_no_error(f->a.error);
  g_assert_no_error(f->b.error);
  g_ptr_array_unref(f->a.results);
  g_ptr_array_unref(f->b.results);
  ks_shared_unref(f->runner);
}

static gconstpointer finish(Owner *owner) {
  WAIT_FOR(!owner->busy);
  return owner->results->len ? owner->results->pdata[owner->results->len - 1] : NULL;
}

/* A task that computes until its gate is opened, and then publishes itself. */
typedef struct {
  gboolean fails, staged;
  atomic_bool open, begun, building, resting, rested;
} Job;
KS_DEFINE_SHARED(Job)

static Job *new_job(gboolean open) {
  Job *job = ks_shared_new(sizeof *job, NULL);
  job->open = open;
  return job;
}

static gboolean await_gate(KsContext *context, const Job *job) {
  while (ks_context_check(context)) {
    if (job->open)
      return TRUE;
    g_usleep(200);
  }
  return FALSE;
}

static gpointer build_stage(KsContext *context, gconstpointer data, gsize *bytes) {
  Job *job = (Job *)data;
  job->building = TRUE;
  return await_gate(context, job) ? ks_shared_ref(job) : NULL;
}

/* A staged job publishes whichever job built the stage. */
static gboolean run_job(KsTask *task, gconstpointer data) {
  static const KsStage stage = {"Testing", build_stage};
  KsContext *context = ks_task_get_context(task);
  Job *job = (Job *)data;
  job->begun = TRUE;
  g_autoptr(Job) result =
      job->staged ? ks_stage_get(context, &stage, job, "key") : build_stage(context, job, NULL);
  if (!result)
    return FALSE;
  job->resting = TRUE;
  ks_task_rest(task);
  job->rested = TRUE;
  if (job->fails)
    return ks_context_fail(context, KS_ERROR_NUMERIC, "It failed");
  ks_task_publish(task, result);
  return TRUE;
}

static void submit(Owner *owner, const Job *job, KsReplace replace) {
  owner->busy = TRUE;
  ks_lane_submit(owner->lane, run_job, job, replace);
}

static Job *begin_job(Owner *owner, gboolean staged) {
  Job *job = new_job(FALSE);
  job->staged = staged;
  submit(owner, job, KS_REPLACE_NOW);
  WAIT_FOR(job->begun);
  return job;
}

static void assert_serves(Owner *owner) {
  g_autoptr(Job) job = new_job(TRUE);
  submit(owner, job, KS_REPLACE_NOW);
  g_assert_true(finish(owner) == job);
}

static void test_newest_wins(Fixture *f, gconstpointer unused) {
  g_autoptr(Job) old = begin_job(&f->a, FALSE);
  assert_serves(&f->a);
  g_assert_cmpuint(f->a.results->len, ==, 1);
  g_assert_false(old->resting);
}

static void test_running_task_publishes_first(Fixture *f, gconstpointer unused) {
  g_autoptr(Job) first = begin_job(&f->a, FALSE);
  g_autoptr(Job) skipped = new_job(TRUE);
  g_autoptr(Job) last = new_job(FALSE);
  submit(&f->a, skipped, KS_REPLACE_AFTER_RESULT);
  submit(&f->a, last, KS_REPLACE_AFTER_RESULT);
  first->open = TRUE;
  WAIT_FOR(f->a.results->len == 1);
  g_assert_true(f->a.results->pdata[0] == first);
  g_assert_true(f->a.busy);
  last->open = TRUE;
  g_assert_true(finish(&f->a) == last);
  g_assert_false(skipped->begun);
}

static void test_slow_does_not_hold_up_fast(Fixture *f, gconstpointer unused) {
  g_autoptr(Job) slow = begin_job(&f->a, FALSE);
  for (int i = 0; i < 3; i++)
    assert_serves(&f->b);
  slow->open = TRUE;
  g_assert_true(finish(&f->a) == slow);
}

/* Stays in the queue for the cores, and counts its turns. */
static gboolean count_turns(KsTask *task, gconstpointer data) {
  while (ks_context_check(ks_task_get_context(task))) {
    atomic_fetch_add((atomic_int *)data, 1);
    g_usleep(200);
  }
  return FALSE;
}

/* An urgent task is passed over only once its urgency has lapsed, however slow the machine. */
static gboolean watch_turns(KsTask *task, gconstpointer data) {
  const atomic_int *turns = data;
  for (int before = *turns; *turns == before; g_usleep(200))
    g_assert_true(ks_context_check(ks_task_get_context(task)));
  g_assert_cmpfloat(ks_task_get_seconds(task), >=, 0.5);
  ks_task_publish(task, data);
  return TRUE;
}

static void test_urgency_holds_then_lapses(Fixture *f, gconstpointer unused) {
  atomic_int *turns = ks_shared_new(sizeof *turns, NULL);
  ks_lane_submit(f->a.lane, count_turns, turns, KS_REPLACE_NOW);
  WAIT_FOR(*turns > 0);
  f->b.busy = TRUE;
  ks_lane_submit(f->b.lane, watch_turns, turns, KS_REPLACE_URGENTLY);
  g_assert_true(finish(&f->b) == turns);
  g_assert_false(ks_lane_is_stopping(f->a.lane));
  ks_lane_cancel(f->a.lane);
  WAIT_FOR(!ks_lane_is_stopping(f->a.lane));
  ks_shared_unref(turns);
}

static void test_stages_are_shared(Fixture *f, gconstpointer unused) {
  g_autoptr(Job) builder = begin_job(&f->a, TRUE);
  g_autoptr(Job) user = begin_job(&f->b, TRUE);
  builder->open = TRUE;
  g_assert_true(finish(&f->a) == builder);
  g_assert_true(finish(&f->b) == builder);
  g_assert_false(user->building);
}

static void test_abandoned_stage_is_taken_over(Fixture *f, gconstpointer unused) {
  g_autoptr(Job) builder = begin_job(&f->a, TRUE);
  g_autoptr(Job) heir = begin_job(&f->b, TRUE);
  ks_lane_cancel(f->a.lane);
  heir->open = TRUE;
  g_assert_true(finish(&f->b) == heir);
}

static void test_cancel(Fixture *f, gconstpointer unused) {
  g_autoptr(Job) running = begin_job(&f->a, FALSE);
  g_autoptr(Job) waiting = new_job(TRUE);
  submit(&f->a, waiting, KS_REPLACE_AFTER_RESULT);
  ks_lane_cancel(f->a.lane);
  running->open = TRUE;
  g_assert_null(finish(&f->a));
  assert_serves(&f->a);
  g_assert_cmpuint(f->a.results->len, ==, 1);
  g_assert_false(waiting->begun);
}

static Job *begin_paused(Fixture *f) {
  Job *job = begin_job(&f->a, FALSE);
  ks_lane_set_paused(f->a.lane, TRUE);
  job->open = TRUE;
  WAIT_FOR(job->resting);
  /* The other lane runs only once this job has given up the cores, in its rest or at its end. */
  assert_serves(&f->b);
  g_assert_false(job->rested);
  return job;
}

static void test_pause(Fixture *f, gconstpointer unused) {
  g_autoptr(Job) resumed = begin_paused(f);
  ks_lane_set_paused(f->a.lane, FALSE);
  g_assert_true(finish(&f->a) == resumed);
  g_autoptr(Job) replaced = begin_paused(f);
  assert_serves(&f->a);
  g_assert_false(g_ptr_array_find(f->a.results, replaced, NULL));
  g_autoptr(Job) closed = begin_paused(f);
  close_lanes(f);
  g_assert_true(closed->rested);
}

static void test_failure(Fixture *f, gconstpointer unused) {
  g_autoptr(Job) bystander = begin_job(&f->b, FALSE);
  g_autoptr(Job) job = new_job(TRUE);
  job->fails = TRUE;
  submit(&f->a, job, KS_REPLACE_NOW);
  g_assert_null(finish(&f->a));
  g_assert_error(f->a.error, KS_ERROR, KS_ERROR_NUMERIC);
  g_clear_error(&f->a.error);
  assert_serves(&f->a);
  bystander->open = TRUE;
  g_assert_true(finish(&f->b) == bystander);
}

static void test_superseded_failure_is_dropped(Fixture *f, gconstpointer unused) {
  g_autoptr(Job) failing = begin_job(&f->a, FALSE);
  g_autoptr(Job) next = new_job(TRUE);
  submit(&f->a, next, KS_REPLACE_AFTER_RESULT);
  failing->fails = TRUE;
  failing->open = TRUE;
  g_assert_true(finish(&f->a) == next);
  g_assert_no_error(f->a.error);
}

static void fit(Owner *owner, const KsProblem *problem, const char *text, KsFitMode mode,
                const KsEmbedding *previous) {
  KsSpec spec = ks_test_spec(text);
  owner->busy = TRUE;
  ks_lane_fit(owner->lane, problem, &spec, mode, previous, &ks_first_plane);
}

static const KsEmbedding *assert_ends_as_cold_fit(Owner *owner, const char *spec) {
  const KsEmbedding *actual = ((const KsScoredEmbedding *)finish(owner))->embedding;
  g_autoptr(KsEmbedding) expected = ks_test_fit(actual->problem, spec);
  g_assert_true(actual->finished && !actual->preview);
  g_assert_cmpmem(actual->coordinates->values, ks_dense_size(actual->coordinates),
                  expected->coordinates->values, ks_dense_size(expected->coordinates));
  return actual;
}

static void test_settled_fit_is_the_cold_fit(Fixture *f, gconstpointer unused) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){150, 30, 10, 3, 2, 1});
  fit(&f->a, problem, "ukdr:map=rsf", KS_FIT_FRESH, NULL);
  fit(&f->b, problem, "ukdr", KS_FIT_FRESH, NULL);
  const KsEmbedding *shown = assert_ends_as_cold_fit(&f->a, "ukdr:map=rsf");
  fit(&f->a, problem, "ukdr:map=rsf,sparsity=0.6", KS_FIT_PREVIEW, shown);
  shown = ((const KsScoredEmbedding *)finish(&f->a))->embedding;
  g_assert_true(shown->preview);
  fit(&f->a, problem, "ukdr:map=rsf,sparsity=0.7", KS_FIT_PREVIEW, shown);
  fit(&f->a, problem, "ukdr:map=rsf,sparsity=0.9", KS_FIT_SETTLE, shown);
  assert_ends_as_cold_fit(&f->a, "ukdr:map=rsf,sparsity=0.9");
  assert_ends_as_cold_fit(&f->b, "ukdr");
}

static void test_close_in_mid_fit(Fixture *f, gconstpointer unused) {
  g_autoptr(Job) endless = begin_job(&f->b, FALSE);
  KsProblem *problem = ks_test_blobs((KsBlobs){300, 30, 10, 3, 2, 1});
  fit(&f->a, problem, "ukdr", KS_FIT_FRESH, NULL);
  ks_lane_set_paused(f->a.lane, TRUE);
  ks_shared_unref(problem);
  WAIT_FOR(f->a.results->len > 0);
  ks_lane_set_paused(f->a.lane, FALSE);
  guint updates = f->a.updates + f->b.updates;
  close_lanes(f);
  g_assert_false(g_main_context_iteration(NULL, FALSE));
  g_assert_cmpuint(f->a.updates + f->b.updates, ==, updates);
  g_assert_false(endless->resting);
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer)) {
  g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  alarm(HANG_SECONDS);
  add("/runner/newest-wins", test_newest_wins);
  add("/runner/running-task-publishes-first", test_running_task_publishes_first);
  add("/runner/slow-does-not-hold-up-fast", test_slow_does_not_hold_up_fast);
  add("/runner/urgency", test_urgency_holds_then_lapses);
  add("/runner/stages-are-shared", test_stages_are_shared);
  add("/runner/abandoned-stage", test_abandoned_stage_is_taken_over);
  add("/runner/cancel", test_cancel);
  add("/runner/pause", test_pause);
  add("/runner/failure", test_failure);
  add("/runner/superseded-failure", test_superseded_failure_is_dropped);
  add("/runner/settled-fit", test_settled_fit_is_the_cold_fit);
  add("/runner/close-in-mid-fit", test_close_in_mid_fit);
  return g_test_run();
}
