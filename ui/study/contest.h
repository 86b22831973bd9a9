/* The panels of a session as another thread can refit them. */
#pragma once

#include "ui/study/session.h"

typedef struct {
  char *name;
  KsSpec spec;
  KsFeatureChoice features;
  gboolean is_file; /* Its coordinates cannot be fitted again. */
} KsContender;

typedef struct {
  KsPrepared *prepared;
  gsize count, active;
  KsContender *contenders;
  gsize rounds; /* How many splits or shuffles are wanted. */
} KsContest;
KS_DEFINE_SHARED(KsContest)

/* The session must have data. */
KsContest *ks_contest_new(KsSession *session, gsize rounds);

/* Whether the session still has its data and its panels' settings. */
gboolean ks_contest_is_current(const KsContest *contest, KsSession *session);

/* The data on a fresh split, one for each `round`. It holds out the study's share, or else a fifth.
 */
KsPrepared *ks_contest_split(KsContext *context, const KsContest *contest, guint64 round);

/* The study's own split if that holds rows out, or else the first fresh one. */
KsPrepared *ks_contest_get_tested(KsContext *context, const KsContest *contest);

/* The held-out error of a fit over all its axes. It is NaN if the method refuses; then `failure`,
 * unless it is set already, says why. FALSE only on cancellation. */
gboolean ks_contest_score(KsContext *context, const KsProblem *problem, const KsSpec *spec,
                          double *error, GError **failure);
