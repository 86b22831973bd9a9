/* Which features tell each group of rows from the others. */
#pragma once

#include "datasets/preparation/prepare.h"

/* Each pair is the group's figure, then the others'. Missing values are left out. */
typedef struct {
  guint32 group, feature;
  double auc, p_value;
  double means[2];  /* In the data's own units. */
  float nonzero[2]; /* Shares. */
} KsMarkerRow;

typedef struct {
  KsLabels *labels; /* Of every point. One with no class takes no part. */
  GStrv names; /* The first classes', which are listed. Any further class is only of the others. */
  /* Groups that were chosen by looking at the same data make p-values far too small. */
  gboolean has_p_values;
} KsComparison;
void ks_comparison_clear(KsComparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsComparison, ks_comparison_clear)

/* Every class of a column against the rest. */
gboolean ks_comparison_of_column(const KsSplit *split, const KsColumn *column,
                                 KsComparison *comparison, GError **error);

/* The same for the label, as it is used. */
gboolean ks_comparison_of_label(const KsSplit *split, KsComparison *comparison, GError **error);

/* The flagged points against the rest. */
KsComparison ks_comparison_of_points(const guint8 *flags, gsize count, const char *name);

/* One listed class against another, or against the rest if that is -1. */
KsComparison ks_comparison_narrow(const KsComparison *all, gint32 one, gint32 other);

typedef struct {
  KsPrepared *prepared; /* With every feature. */
  KsComparison comparison;
  gsize count;
  KsMarkerRow *rows; /* Group by group, the highest AUC first. */
} KsMarkers;
KS_DEFINE_SHARED(KsMarkers)

KsMarkers *ks_markers_find(KsContext *context, const KsPrepared *given,
                           const KsComparison *comparison);

/* CSV of the first `top` rows of each group, or of all for 0. */
GString *ks_markers_format_csv(const KsMarkers *markers, gsize top);
