/* What an experiment has found so far: a few charts, and a sentence or two on them. */
#pragma once

#include "ui/plot/chart.h"

#define KS_MAXIMUM_CHARTS 3

typedef struct {
  gsize count;
  KsChart *charts[KS_MAXIMUM_CHARTS];
  char *titles[KS_MAXIMUM_CHARTS];
  char *reading; /* May be NULL. */
} KsFindings;
KS_DEFINE_SHARED(KsFindings)

KsFindings *ks_findings_new(void);

/* Appends an empty chart, which it owns, for the caller to fill. */
KsChart *ks_findings_add_chart(KsFindings *findings, const char *title, KsAxis x, KsAxis y);

/* Writes a figure or, for a path that ends in .csv, the columns chart, series, x and y. */
gboolean ks_findings_write(const KsFindings *findings, const char *path, GError **error);

/* A trial's `show` that keeps only the latest, in the KsFindings pointer at `slot`. */
void ks_findings_keep(const KsFindings *findings, gpointer slot);
