#include "engine/groups/rank-sum.h"

#include <math.h>
#include <stdlib.h>

#define DIGIT_BITS 11
#define DIGITS (1 << DIGIT_BITS)
#define FEWEST_FOR_RADIX 256

static int compare_entries(const void *first, const void *second) {
  guint64 a = *(const guint64 *)first, b = *(const guint64 *)second;
  return (a > b) - (a < b);
}

/* Returns whichever of the two arrays holds the entries in order of value. */
static const guint64 *sort_entries(guint64 *entries, guint64 *spare, gsize count) {
  if (count < FEWEST_FOR_RADIX) {
    qsort(entries, count, sizeof *entries, compare_entries);
    return entries;
  }
  for (int shift = 32; shift < 64; shift += DIGIT_BITS) {
    guint32 starts[DIGITS + 1] = {0};
    for (gsize i = 0; i < count; i++)
      starts[(entries[i] >> shift) % DIGITS + 1]++;
    for (gsize digit = 1; digit < DIGITS; digit++)
      starts[digit] += starts[digit - 1];
    for (gsize i = 0; i < count; i++)
      spare[starts[(entries[i] >> shift) % DIGITS]++] = entries[i];
    guint64 *sorted = spare;
    spare = entries;
    entries = sorted;
  }
  return entries;
}

void ks_rank_sums(guint64 *entries, guint64 *spare, gsize count, const gsize *sizes, gsize groups,
                  KsRankSum *sums) {
  const guint64 *sorted = sort_entries(entries, spare, count);
  double rows = 0;
  for (gsize group = 0; group < groups; group++)
    rows += (double)sizes[group];
  gsize negatives = 0;
  while (negatives < count && !(sorted[negatives] >> 63))
    negatives++;
  double zeros = rows - (double)count, ties = zeros * zeros * zeros - zeros;
  double zero_rank = (double)negatives + (zeros + 1) / 2;
  /* Every row starts with the rank of a zero, which an entry then corrects. */
  g_autofree double *ranks = g_new(double, groups);
  for (gsize group = 0; group < groups; group++)
    ranks[group] = zero_rank * (double)sizes[group];
  for (gsize begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && sorted[end] >> 32 == sorted[begin] >> 32)
      end++;
    double tied = (double)(end - begin);
    double rank = (double)begin + (tied + 1) / 2 + (begin >= negatives ? zeros : 0);
    ties += tied * tied * tied - tied;
    for (gsize i = begin; i < end; i++)
      ranks[(guint32)sorted[i]] += rank - zero_rank;
  }
  for (gsize group = 0; group < groups; group++) {
    double own = (double)sizes[group], pairs = own * (rows - own);
    double wins = ranks[group] - own * (own + 1) / 2;
    double variance = pairs / 12 * (rows + 1 - ties / (rows * (rows - 1)));
    double excess = fmax(fabs(wins - pairs / 2) - 0.5, 0);
    sums[group] =
        pairs == 0 ? (KsRankSum){NAN, NAN}
                   : (KsRankSum){wins / pairs, excess > 0 ? erfc(excess / sqrt(2 * variance)) : 1};
  }
}
