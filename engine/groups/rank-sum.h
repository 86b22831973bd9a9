/* Wilcoxon's rank sum of one feature, for each group against the others. */
#pragma once

#include <glib.h>
#include <string.h>

/* A value that is not 0 or NaN, with its row's group. These sort as the values do. */
static inline guint64 ks_rank_entry(float value, guint32 group) {
  guint32 bits;
  memcpy(&bits, &value, sizeof bits);
  return (guint64)(bits >> 31 ? ~bits : bits | 1U << 31) << 32 | group;
}

typedef struct {
  double auc;     /* The chance that a row of the group exceeds another, a tie counting half. */
  double p_value; /* Two-sided, by the normal approximation with ties. */
} KsRankSum;

/* `sizes` counts each group's rows, and those that have no entry are 0. It reorders `entries`, and
 * uses as many of `spare`. A result is NaN if the group or the rest is empty. */
void ks_rank_sums(guint64 *entries, guint64 *spare, gsize count, const gsize *sizes, gsize groups,
                  KsRankSum *sums);
