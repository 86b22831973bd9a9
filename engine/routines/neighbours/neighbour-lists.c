#include "engine/routines/neighbours/neighbour-lists.h"

#include "engine/core/memory.h"

static void clear_neighbours(gpointer data) {
  g_free(((KsNeighbours *)data)->entries);
}

KsNeighbours *ks_neighbours_new(gsize rows, gsize count) {
  KsNeighbours *found = ks_shared_new(sizeof *found, clear_neighbours);
  *found = (KsNeighbours){rows, count, g_new(KsNeighbour, (rows * count)), .recall = 1};
  ks_memory_use_huge_pages(found->entries, rows * count * sizeof(KsNeighbour));
  return found;
}
