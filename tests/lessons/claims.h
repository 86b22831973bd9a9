/* Runs a step of a bundled lesson, so that a test can check what its text claims. Steps and panels
 * count from 1, as in the file. Whatever goes wrong fails the test.
 *
 *   g_autoptr(KsClaims) claims = ks_claims_open("01-variance", 2);
 *   ks_claims_try(claims, 0);
 *   ks_assert_about(claims, "about 40%", ks_claims_score(claims, 2).errors.training, 0.4, 0.03); */
#pragma once

#include "engine/scores/scores.h"
#include "ui/study/experiments/experiment.h"
#include "ui/study/lessons/lesson.h"

typedef struct {
  KsLesson *lesson;
  const KsLessonStep *step;
  KsContext *context;
  KsPrepared *prepared;
  /* The step's own, until ks_claims_try() or the test changes them. */
  KsSpec panels[KS_MAXIMUM_PANELS];
  KsSpec experiment;
  KsEmbedding *fits[KS_MAXIMUM_PANELS];
} KsClaims;
KS_DEFINE_SHARED(KsClaims)

/* Prepares the step's data. If that is not on disk, it skips the test and returns NULL. */
KsClaims *ks_claims_open(const char *lesson, gsize step);

/* The same for the step's offline variant. */
KsClaims *ks_claims_open_offline(const char *lesson, gsize step);

/* Sets the control that the step says to try: a panel's, the experiment's or the data's. A choice
 * is its index, and shuffle-labels is 0 or 1. */
void ks_claims_try(KsClaims *claims, double value);

/* A panel's settled picture. It is borrowed, and lasts until the panel is fitted differently. */
const KsEmbedding *ks_claims_fit(KsClaims *claims, gsize panel);

/* The scores of that picture. */
KsScores ks_claims_score(KsClaims *claims, gsize panel);

/* Its training error alone, which is much quicker. */
double ks_claims_measure_error(KsClaims *claims, gsize panel);

/* Runs the step's experiment, with the active panel as its embedding, and gives what it ends on. */
KsFindings *ks_claims_run_experiment(KsClaims *claims);

/* Whether the step's text or its "look-for" holds the phrase. */
gboolean ks_claims_says(const KsClaims *claims, const char *phrase);

/* The step says `phrase`, and what was measured is within `margin` of the figure that it quotes. */
#define ks_assert_about(claims, phrase, measured, quoted, margin)                                  \
  G_STMT_START {                                                                                   \
    double ks_measured = (measured);                                                               \
    g_assert_true(ks_claims_says(claims, phrase));                                                 \
    g_assert_cmpfloat(ks_measured, >=, (quoted) - (margin));                                       \
    g_assert_cmpfloat(ks_measured, <=, (quoted) + (margin));                                       \
  }                                                                                                \
  G_STMT_END

/* The step says `phrase` of a panel, whose training error lies between two percentages. */
#define ks_assert_error(claims, panel, phrase, least, most)                                        \
  ks_assert_about(claims, phrase, 100 * ks_claims_measure_error(claims, panel),                    \
                  ((least) + (most)) / 2.0, ((most) - (least)) / 2.0)
