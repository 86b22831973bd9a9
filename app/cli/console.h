/* Work as seen from a shell: notes and errors on standard error, and progress on a terminal. */
#pragma once

#include "app/arguments.h"
#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"
#include "engine/scores/baselines.h"
#include "engine/scores/scores.h"

/* `notes` may be NULL. */
void ks_console_print_notes(const char *subject, GStrv notes);

/* Names each setting that was given but does not apply, and the choice that it needs. */
void ks_console_note_unused(const char *subject, const KsSpec *spec);

/* Scores an embedding. `subject` heads the progress line. */
gboolean ks_console_score(const KsEmbedding *embedding, const char *subject, KsScores *scores,
                          GError **error);

/* Scores the original space and guessing. */
gboolean ks_console_score_baselines(const KsProblem *problem, KsBaselines *baselines,
                                    GError **error);

/* Runs other work in a context that shows its progress under `subject`. */
gboolean ks_console_run(const char *subject, gboolean (*work)(KsContext *context, gpointer data),
                        gpointer data, GError **error);

/* Prints an error, with its remedy if there is one. `subject` may be NULL. */
void ks_console_print_error(const char *subject, const GError *error);
