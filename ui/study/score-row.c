#include "ui/study/score-row.h"

#include "engine/scores/baselines.h"
#include "engine/scores/uncertainty.h"

#define KEPT_SCORES "kept-scores"

struct _KsScoreRow {
  GObject parent_instance;
  KsLane *lane;
  gpointer source; /* The KsScoredEmbedding or KsProblem that the line is about, or NULL. */
  KsScoreLine line;
};

G_DEFINE_FINAL_TYPE(KsScoreRow, ks_score_row, G_TYPE_OBJECT)

typedef struct {
  gpointer source;
  KsScores scores;
  gsize errors_sampled;
  KsDense *losses;
} Result;
KS_DEFINE_SHARED(Result)

static void clear_result(gpointer data) {
  ks_shared_unref(((Result *)data)->source);
  ks_shared_unref(((Result *)data)->losses);
}

static Result *new_result(gconstpointer source) {
  Result *result = ks_shared_new(sizeof *result, clear_result);
  *result = (Result){ks_shared_ref(source), KS_NO_SCORES, 0, NULL};
  return result;
}

static gboolean score_frame(KsTask *task, gconstpointer request) {
  const KsScoredEmbedding *scored = request;
  g_autoptr(Result) result = new_result(scored);
  if (!ks_score_embedding(ks_task_get_context(task), scored->embedding, &result->scores))
    return FALSE;
  if (!isnan(result->scores.errors.training) &&
      !(result->losses = ks_score_losses(ks_task_get_context(task), scored->embedding)))
    return FALSE;
  ks_task_publish(task, result);
  return TRUE;
}

static gboolean score_original(KsTask *task, gconstpointer problem) {
  KsBaselines baselines;
  if (!ks_score_baselines(ks_task_get_context(task), problem, &baselines))
    return FALSE;
  g_autoptr(Result) result = new_result(problem);
  result->scores.errors = baselines.original;
  result->scores.hsic = baselines.hsic;
  result->scores.hsic_sampled = baselines.hsic_sampled;
  result->errors_sampled = baselines.sampled;
  ks_task_publish(task, result);
  return TRUE;
}

static gboolean score_guessing(KsTask *task, gconstpointer problem) {
  g_autoptr(Result) result = new_result(problem);
  result->scores.errors = ks_score_guessing(problem);
  ks_task_publish(task, result);
  return TRUE;
}

static void take_result(KsScoreRow *self, const Result *result) {
  self->line.scores = result->scores;
  self->line.errors_sampled = result->errors_sampled;
  self->line.pending = FALSE;
  KS_SHARED_SET(self->line.losses, result->losses);
}

/* Kept scores hold their frame, and so its data: they must go when it does. */
static void forget_stale_scores(KsPanel *panel) {
  const Result *kept = g_object_get_data(G_OBJECT(panel), KEPT_SCORES);
  if (kept && kept->source == ks_panel_get_scored(panel))
    return;
  g_object_set_data(G_OBJECT(panel), KEPT_SCORES, NULL);
  g_signal_handlers_disconnect_by_func(panel, forget_stale_scores, NULL);
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsScoreRow *self = data;
  const Result *result = update->result;
  KsPanel *panel = self->line.panel;
  if (update->error) {
    self->line.pending = FALSE;
    self->line.failed = TRUE;
  } else if (result && result->source == self->source) {
    take_result(self, result);
    if (panel) {
      g_object_set_data_full(G_OBJECT(panel), KEPT_SCORES, ks_shared_ref(result), ks_shared_unref);
      g_signal_connect(panel, "picture-changed", G_CALLBACK(forget_stale_scores), NULL);
    }
  } else {
    return;
  }
  g_signal_emit_by_name(self, "changed");
}

static void start_afresh(KsScoreRow *self, gconstpointer source, gboolean failed) {
  ks_lane_cancel(self->lane);
  KS_SHARED_SET(self->source, source);
  ks_shared_unref(self->line.losses);
  self->line = (KsScoreLine){.subject = self->line.subject,
                             .panel = self->line.panel,
                             .pending = !failed,
                             .failed = failed,
                             .scores = KS_NO_SCORES,
                             .seconds = NAN};
}

static const KsScoredEmbedding *get_finished_frame(KsPanel *panel) {
  const KsScoredEmbedding *scored = ks_panel_get_scored(panel);
  return scored && !ks_panel_get_status(panel)->busy && scored->embedding->finished &&
                 !scored->embedding->preview
             ? scored
             : NULL;
}

static void follow_panel(KsScoreRow *self) {
  if (!self->lane)
    return;
  KsPanel *panel = self->line.panel;
  const KsScoredEmbedding *scored = get_finished_frame(panel);
  gboolean failed = ks_panel_get_status(panel)->error != NULL;
  if (scored == self->source && (scored || failed == self->line.failed))
    return;
  start_afresh(self, scored, failed);
  if (scored) {
    self->line.scores.errors = scored->errors;
    self->line.seconds = scored->embedding->source ? NAN : scored->seconds;
    self->line.caution = ks_caution_find(scored->embedding, scored->errors);
    const Result *kept = g_object_get_data(G_OBJECT(panel), KEPT_SCORES);
    if (kept && kept->source == scored)
      take_result(self, kept);
    else
      ks_lane_submit(self->lane, score_frame, scored, KS_REPLACE_NOW);
  }
  g_signal_emit_by_name(self, "changed");
}

static void announce(KsScoreRow *self) {
  g_signal_emit_by_name(self, "changed");
}

static void follow_data(KsScoreRow *self, KsSession *session) {
  const KsPrepared *prepared = ks_session_get_prepared(session);
  if (!self->lane || !prepared)
    return;
  start_afresh(self, prepared->problem, FALSE);
  ks_lane_submit(self->lane,
                 self->line.subject == KS_SCORED_ORIGINAL ? score_original : score_guessing,
                 prepared->problem, KS_REPLACE_NOW);
  announce(self);
}

static KsScoreRow *new_row(KsSession *session, KsScored subject) {
  KsScoreRow *self = g_object_new(KS_TYPE_SCORE_ROW, NULL);
  self->lane = ks_lane_new(ks_session_get_runner(session), TRUE, on_update, self);
  self->line.subject = subject;
  start_afresh(self, NULL, FALSE);
  return self;
}

KsScoreRow *ks_score_row_new(KsSession *session, KsPanel *panel) {
  KsScoreRow *self = new_row(session, KS_SCORED_PANEL);
  self->line.panel = g_object_ref(panel);
  g_signal_connect_object(panel, "status-changed", G_CALLBACK(follow_panel), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(panel, "spec-changed", G_CALLBACK(announce), self, G_CONNECT_SWAPPED);
  follow_panel(self);
  return self;
}

KsScoreRow *ks_score_row_new_baseline(KsSession *session, KsScored subject) {
  KsScoreRow *self = new_row(session, subject);
  g_signal_connect_object(session, "data-changed", G_CALLBACK(follow_data), self,
                          G_CONNECT_SWAPPED);
  follow_data(self, session);
  return self;
}

const KsScoreLine *ks_score_row_get_line(KsScoreRow *self) {
  return &self->line;
}

static void ks_score_row_dispose(GObject *object) {
  g_clear_pointer(&KS_SCORE_ROW(object)->lane, ks_lane_close);
  G_OBJECT_CLASS(ks_score_row_parent_class)->dispose(object);
}

static void ks_score_row_finalize(GObject *object) {
  KsScoreRow *self = KS_SCORE_ROW(object);
  ks_shared_unref(self->source);
  ks_shared_unref(self->line.losses);
  g_clear_object(&self->line.panel);
  G_OBJECT_CLASS(ks_score_row_parent_class)->finalize(object);
}

static void ks_score_row_class_init(KsScoreRowClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_score_row_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_score_row_finalize;
  g_signal_new("changed", KS_TYPE_SCORE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void ks_score_row_init(KsScoreRow *self) {}
