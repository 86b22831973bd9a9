#include "ui/study/contest.h"

#include "ui/plot/captions.h"

#define USUAL_HOLDOUT 0.2

static void clear_contest(gpointer data) {
  KsContest *contest = data;
  for (gsize i = 0; i < contest->count; i++)
    g_free(contest->contenders[i].name);
  g_free(contest->contenders);
  ks_shared_unref(contest->prepared);
}

static char *name_plainly(KsPanel *panel) {
  KsPanelState state = ks_panel_get_state(panel);
  return state.title  ? g_strdup(state.title)
         : state.file ? g_filename_display_basename(state.file)
                      : ks_caption_title(&state.spec);
}

/* Panels of one name are told apart by their places. */
static char *name_panel(KsSession *session, guint index) {
  g_autofree char *name = name_plainly(ks_session_get_panel(session, index));
  for (guint i = 0; i < ks_session_count_panels(session); i++) {
    g_autofree char *other = name_plainly(ks_session_get_panel(session, i));
    if (i != index && g_str_equal(name, other))
      return g_strdup_printf("%s (%u)", name, index + 1);
  }
  return g_steal_pointer(&name);
}

KsContest *ks_contest_new(KsSession *session, gsize rounds) {
  KsContest *contest = ks_shared_new(sizeof *contest, clear_contest);
  gsize count = ks_session_count_panels(session);
  *contest = (KsContest){ks_shared_ref(ks_session_get_prepared(session)), count, 0,
                         g_new0(KsContender, count), rounds};
  for (guint i = 0; i < count; i++) {
    KsPanel *panel = ks_session_get_panel(session, i);
    KsPanelState state = ks_panel_get_state(panel);
    contest->contenders[i] =
        (KsContender){name_panel(session, i), state.spec, state.features, state.file != NULL};
    contest->active = panel == ks_session_get_active(session) ? i : contest->active;
  }
  return contest;
}

gboolean ks_contest_is_current(const KsContest *contest, KsSession *session) {
  gboolean same = contest->prepared == ks_session_get_prepared(session) &&
                  contest->count == ks_session_count_panels(session);
  for (guint i = 0; same && i < contest->count; i++) {
    KsPanelState state = ks_panel_get_state(ks_session_get_panel(session, i));
    same = ks_spec_equal(&state.spec, &contest->contenders[i].spec) &&
           ks_feature_choices_equal(state.features, contest->contenders[i].features);
  }
  return same;
}

static gboolean check_labels(KsContext *context, const KsContest *contest) {
  return contest->prepared->problem->labels->kind != KS_LABELS_NONE ||
         ks_context_fail(context, KS_ERROR_DATA, "Errors need labels: choose a label column");
}

KsPrepared *ks_contest_split(KsContext *context, const KsContest *contest, guint64 round) {
  const KsSplit *split = contest->prepared->split;
  if (!check_labels(context, contest))
    return NULL;
  if (split->options.test_file) {
    ks_context_fail(context, KS_ERROR_DATA,
                    "A test file fixes the split, so there are no fresh ones: hold out a share of "
                    "one file instead");
    return NULL;
  }
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, &split->options);
  options.seed += round;
  if (options.holdout <= 0 || options.holdout == KS_HOLDOUT_GIVEN)
    options.holdout = USUAL_HOLDOUT;
  return ks_prepare(split->dataset, &options, context, &context->error);
}

KsPrepared *ks_contest_get_tested(KsContext *context, const KsContest *contest) {
  if (!check_labels(context, contest))
    return NULL;
  return contest->prepared->problem->test->rows ? ks_shared_ref(contest->prepared)
                                                : ks_contest_split(context, contest, 0);
}

gboolean ks_contest_score(KsContext *context, const KsProblem *problem, const KsSpec *spec,
                          double *error, GError **failure) {
  KsErrors errors = KS_NO_ERRORS;
  g_autoptr(KsEmbedding) embedding = problem ? ks_fit_run(context, problem, spec) : NULL;
  if (!embedding || !ks_estimate_plane_errors(context, embedding, NULL, &errors))
    ks_context_propagate(context, *failure ? NULL : failure);
  *error = errors.held_out;
  return ks_context_check(context);
}
