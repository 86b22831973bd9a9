/* What some rows are: how they differ from the rest, or what lies near one of them. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/context.h"

#define KS_SUMMARY_CONTRASTS 8
#define KS_SUMMARY_NEIGHBOURS 10

/* Each pair here holds the other rows' value, then the chosen rows'. NaN where there is none. */
typedef struct {
  gsize feature;
  double effect;   /* The difference of the means, in standard deviations over all points. */
  double means[2]; /* In the data's own units; for a word, the share of documents that have it. */
} KsContrast;

typedef struct {
  KsPrepared *prepared;
  gsize size, held_out;
  gsize *class_sizes; /* Of the chosen rows, with the unlabelled last. */
  double targets[2];  /* The means of a numeric target. */
  guint8 *images[2];  /* Mean images, or NULL. */
  gsize contrast_count;
  KsContrast contrasts[KS_SUMMARY_CONTRASTS]; /* The greatest first; words only if more common. */

  /* For a lone row: the nearest points in the prepared space, nearest first. */
  gsize point, neighbour_count;
  gsize neighbours[KS_SUMMARY_NEIGHBOURS];
  double distances[KS_SUMMARY_NEIGHBOURS];
} KsSummary;
KS_DEFINE_SHARED(KsSummary)

/* Summarises the points whose flag is 1, of which there is at least one. */
KsSummary *ks_summarise(KsContext *context, const KsPrepared *prepared, const guint8 *flags);
