#include "engine/routines/neighbours/edges.h"

#include <string.h>

#define FEW_EDGES 24
#define DIGIT_BITS 6
#define DIGITS (1 << DIGIT_BITS)

/* Floats that are not negative rank as their bits do. */
static inline guint32 get_key(KsEdge edge, gboolean by_weight) {
  guint32 bits;
  memcpy(&bits, &edge.weight, sizeof bits);
  return by_weight ? ~bits : edge.to;
}

static inline void sort_by_insertion(KsEdge *edges, gsize count, gboolean by_weight) {
  for (gsize k = 1; k < count; k++) {
    KsEdge edge = edges[k];
    gsize at = k;
    for (; at > 0 && get_key(edges[at - 1], by_weight) > get_key(edge, by_weight); at--)
      edges[at] = edges[at - 1];
    edges[at] = edge;
  }
}

static inline void sort_by_digits(KsEdge *edges, gsize count, gboolean by_weight) {
  guint32 varying = 0;
  for (gsize k = 1; k < count; k++)
    varying |= get_key(edges[k], by_weight) ^ get_key(edges[0], by_weight);
  g_autofree KsEdge *copy = g_new(KsEdge, count);
  for (int shift = 0; varying; shift += DIGIT_BITS, varying >>= DIGIT_BITS) {
    guint32 starts[DIGITS + 1] = {0};
    memcpy(copy, edges, count * sizeof *edges);
    for (gsize k = 0; k < count; k++)
      starts[(get_key(copy[k], by_weight) >> shift) % DIGITS + 1]++;
    for (int digit = 1; digit < DIGITS; digit++)
      starts[digit] += starts[digit - 1];
    for (gsize k = 0; k < count; k++)
      edges[starts[(get_key(copy[k], by_weight) >> shift) % DIGITS]++] = copy[k];
  }
}

void ks_edges_sort_by_end(KsEdge *edges, gsize count) {
  gsize sorted = 1;
  while (sorted < count && edges[sorted - 1].to <= edges[sorted].to)
    sorted++;
  if (sorted >= count)
    return;
  if (count <= FEW_EDGES)
    sort_by_insertion(edges, count, FALSE);
  else
    sort_by_digits(edges, count, FALSE);
}

void ks_edges_sort_by_weight(KsEdge *edges, gsize count) {
  if (count <= FEW_EDGES)
    sort_by_insertion(edges, count, TRUE);
  else
    sort_by_digits(edges, count, TRUE);
}
