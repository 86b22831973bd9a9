/* How the labelled training rows near a point predict its label, in the plot or in the data.
 *
 * The nearest row predicts a class, and the mean of the nearest ten a number. Rows that tie share
 * the vote, so their order never counts. Unless the data is discrete, copies have one vote between
 * them, and none on each other. */
#pragma once

#include "engine/core/problem.h"

#define KS_NUMBER_VOTES 10

/* The voters, gathered into sites. A site goes by the number of one of its rows. */
typedef struct KsVoters KsVoters;
KS_DEFINE_SHARED(KsVoters)

/* `sites` gives each labelled training row's site, which copies must share. It may be NULL, for a
 * site a row, if there are no copies. Both arguments are borrowed. */
KsVoters *ks_voters_new(const KsProblem *problem, const guint32 *sites);

/* Whether a point has a label and, if it is held out, is a true test. */
gboolean ks_vote_is_held_on(const KsProblem *problem, gsize point);

/* How many of the nearest sites settle a vote unless some tie, a point's own included. */
gsize ks_vote_count_sites(const KsProblem *problem);

typedef struct {
  double squared_distance;
  guint32 site;
} KsNearSite;

/* Writes a point's loss from its nearest sites, in order: the share of the vote for other classes,
 * or the squared error, or NaN if nobody votes. FALSE if further sites might change it. */
gboolean ks_vote(const KsVoters *voters, gsize point, const KsNearSite *nearest, gsize count,
                 double *loss);
