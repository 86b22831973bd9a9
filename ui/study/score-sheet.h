/* The table of scores, for a spreadsheet or a paper. */
#pragma once

#include "engine/scores/scores.h"
#include "ui/study/repeats.h"

typedef struct {
  const char *name;
  gsize axes; /* 0 for a baseline, or a failed fit. */
  KsScores scores;
  double seconds;
  KsStanding standing; /* Of its held-out error on this split. */
} KsSheetLine;

typedef struct {
  GString *csv, *markdown, *latex;
} KsScoreSheet;
KS_DEFINE_SHARED(KsScoreSheet)

/* ".csv", ".md" and ".tex", and NULL. */
extern const char *const ks_score_sheet_endings[];

/* The first lines are the panels. `comparison` may be NULL; if not, it says which is best. */
KsScoreSheet *ks_score_sheet_new(KsLabelKind kind, const KsSheetLine *lines, gsize count,
                                 const KsRepeats *comparison);

/* Whether a path has one of the endings, or else a KS_ERROR_USAGE. */
gboolean ks_score_sheet_check_path(const char *path, GError **error);

gboolean ks_score_sheet_write(const KsScoreSheet *sheet, const char *path, GError **error);

/* "best", "tied" or NULL. */
const char *ks_standing_get_name(KsStanding standing);
