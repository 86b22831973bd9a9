/* The inside of a KsTree, for the files that build one. */
#pragma once

#include "engine/core/shared.h"

typedef struct KsTree KsTree;

typedef struct {
  double value;
  guint32 row;
} KsTreeKey;

/* A complete binary tree: the root is node 1, and node i has the children 2i and 2i + 1.
 *
 * Ties are ordered by row, both in splitting and in searching. So a heap of coincident points is
 * split like any other, and a search passes over all of it but its lowest rows. */
struct KsTree {
  gsize count, dims;
  guint depth;     /* The level of the leaves. */
  guint32 *rows;   /* In leaf order. */
  double *points;  /* Their coordinates. */
  guint32 *starts; /* Where each leaf's rows begin, and the last one's end. */
  double *boxes;   /* For each node, the minimum and maximum of each axis. */
  guint32 *lowest; /* Each node's lowest row. */
};

static inline gboolean ks_tree_key_precedes(KsTreeKey a, KsTreeKey b) {
  return a.value < b.value || (a.value == b.value && a.row < b.row);
}

/* Room for `count` rows under leaves at that depth. */
KsTree *ks_tree_allocate(gsize count, gsize dims, guint depth);

/* Quickselect: puts the `wanted` least keys first. The keys are distinct. */
void ks_tree_move_least_first(KsTreeKey *keys, gsize count, gsize wanted);
