#include "engine/scores/rank-correlation.h"

#include <math.h>
#include <string.h>

#define DIGIT_BITS 11
#define DIGITS (1U << DIGIT_BITS)

/* Floats that are not negative sort as their bits do. */
typedef struct {
  guint32 bits, index;
} Item;

static void sort_by_digit(const Item *from, Item *to, gsize count, guint shift) {
  gsize starts[DIGITS + 1] = {0};
  for (gsize i = 0; i < count; i++)
    starts[(from[i].bits >> shift) % DIGITS + 1]++;
  for (gsize digit = 0; digit < DIGITS; digit++)
    starts[digit + 1] += starts[digit];
  for (gsize i = 0; i < count; i++)
    to[starts[(from[i].bits >> shift) % DIGITS]++] = from[i];
}

/* Each value's rank less the mean rank, doubled so that it is whole. */
static gint32 *rank_values(KsContext *context, const float *values, gsize count) {
  g_autofree Item *items = g_new(Item, count);
  g_autofree Item *spare = g_new(Item, count);
  for (gsize i = 0; i < count; i++) {
    float value = fabsf(values[i]); /* Minus zero would sort last. */
    memcpy(&items[i].bits, &value, sizeof value);
    items[i].index = (guint32)i;
  }
  for (guint shift = 0; shift < 32; shift += DIGIT_BITS) {
    if (!ks_context_check(context))
      return NULL;
    Item *sorted = spare;
    sort_by_digit(items, sorted, count, shift);
    spare = items;
    items = sorted;
  }
  gint32 *ranks = g_new0(gint32, count);
  for (gsize begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && items[end].bits == items[begin].bits)
      end++;
    for (gsize i = begin; i < end; i++)
      ranks[items[i].index] = (gint32)(begin + end) - (gint32)count;
  }
  return ranks;
}

gboolean ks_rank_correlation(KsContext *context, const float *a, const float *b, gsize count,
                             double *correlation) {
  g_assert(count > 0 && count <= G_MAXINT32 / 2);
  g_autofree gint32 *a_ranks = rank_values(context, a, count);
  g_autofree gint32 *b_ranks = a_ranks ? rank_values(context, b, count) : NULL;
  if (!b_ranks)
    return FALSE;
  double ab = 0, aa = 0, bb = 0;
  for (gsize i = 0; i < count; i++) {
    ab += (double)a_ranks[i] * b_ranks[i];
    aa += (double)a_ranks[i] * a_ranks[i];
    bb += (double)b_ranks[i] * b_ranks[i];
  }
  *correlation = aa > 0 && bb > 0 ? ab / sqrt(aa * bb) : NAN;
  return TRUE;
}
