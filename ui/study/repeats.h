/* Each panel's held-out error over repeated splits. */
#pragma once

#include "engine/scores/uncertainty.h"
#include "ui/plot/chart.h"
#include "ui/study/contest.h"

/* Its range is that of the number of splits. */
extern const KsParameter ks_parameter_repeats;

/* Each array has an entry a panel. The estimates are NaN for one that could not be refitted. */
typedef struct {
  KsContest *contest;
  KsDense *errors;                     /* A row a panel, and a column a split so far. */
  KsEstimate *estimates, *differences; /* The second are from the best, split by split. */
  KsStanding *standings;
  gssize best;
  double holdout;
  GError *failure; /* The first refusal, or NULL. */
} KsRepeats;
KS_DEFINE_SHARED(KsRepeats)

/* Adds a split to `previous`, which is NULL at first. */
KsRepeats *ks_repeats_extend(KsContext *context, const KsContest *contest,
                             const KsRepeats *previous);

/* As in “13.0% (11.2% to 14.8%)”, or NULL if there is no mean. */
char *ks_estimate_format(KsEstimate estimate, KsLabelKind kind);

/* A dot plot of the errors, or of the differences. */
KsChart *ks_repeats_chart(const KsRepeats *comparison, gboolean of_differences);

/* A sentence on which is best, and another on how that was found. */
char *ks_repeats_give_verdict(const KsRepeats *comparison);
char *ks_repeats_describe(const KsRepeats *comparison);

/* A session keeps its last whole comparison for its figures and tables, while that is current. */
void ks_session_keep_repeats(KsSession *session, const KsRepeats *comparison);
const KsRepeats *ks_session_get_repeats(KsSession *session);
