/* A tree whose splits come from a sample. Every row is then sent down to its leaf, and the boxes
 * are measured from the rows that arrive, so a poor split costs time but never exactness. */
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/scores/tree-nodes.h"
#include "engine/scores/tree.h"

#include <math.h>

#define SAMPLED_PER_LEAF 2
#define ROWS_PER_CHUNK 8192
#define ROWS_ABREAST 32

typedef struct {
  double value; /* The second child begins at this value and row. */
  guint32 row, axis;
} Split;

typedef struct {
  KsTree *tree;
  const KsDense *coordinates;
  const guint32 *rows;
  Split *splits;   /* One a node above the leaves. */
  guint32 *leaves; /* One a row. */
} Build;

static guint32 find_longest_axis(const KsDense *coordinates, const KsTreeKey *keys, gsize count) {
  guint32 longest = 0;
  double greatest = 0;
  for (guint32 axis = 0; axis < coordinates->columns; axis++) {
    double minimum = INFINITY, maximum = -INFINITY;
    for (gsize i = 0; i < count; i++) {
      double value = ks_dense_row(coordinates, keys[i].row)[axis];
      minimum = MIN(minimum, value);
      maximum = MAX(maximum, value);
    }
    if (maximum - minimum > greatest) {
      greatest = maximum - minimum;
      longest = axis;
    }
  }
  return longest;
}

static void choose_splits(const Build *build) {
  gsize leaves = (gsize)1 << build->tree->depth, sampled = SAMPLED_PER_LEAF * leaves;
  if (leaves == 1)
    return;
  gsize stretch = build->tree->count / sampled;
  KsRandom random = {sampled};
  g_autofree KsTreeKey *keys = g_new0(KsTreeKey, sampled);
  for (gsize i = 0; i < sampled; i++)
    keys[i].row =
        build->rows[build->tree->count * i / sampled + ks_random_below(&random, (guint32)stretch)];
  for (gsize node = 1, size = sampled; node < leaves; size /= 2)
    for (KsTreeKey *own = keys; own < keys + sampled; own += size, node++) {
      guint32 axis = find_longest_axis(build->coordinates, own, size);
      for (gsize i = 0; i < size; i++)
        own[i].value = ks_dense_row(build->coordinates, own[i].row)[axis];
      ks_tree_move_least_first(own, size, size / 2);
      KsTreeKey least = own[size / 2];
      for (gsize i = size / 2; i < size; i++)
        least = ks_tree_key_precedes(own[i], least) ? own[i] : least;
      build->splits[node] = (Split){least.value, least.row, axis};
    }
}

/* Several rows descend abreast, so that none waits on its own last comparison. */
static void find_leaves(gsize begin, gsize end, gpointer data) {
  const Build *build = data;
  guint depth = build->tree->depth;
  for (gsize first = begin; first < end; first += ROWS_ABREAST) {
    gsize count = MIN(ROWS_ABREAST, end - first);
    const guint32 *rows = build->rows + first;
    const double *points[ROWS_ABREAST];
    guint32 nodes[ROWS_ABREAST];
    for (gsize i = 0; i < count; i++) {
      points[i] = ks_dense_row(build->coordinates, rows[i]);
      nodes[i] = 1;
    }
    for (guint level = 0; level < depth; level++)
      for (gsize i = 0; i < count; i++) {
        const Split *split = &build->splits[nodes[i]];
        double value = points[i][split->axis];
        guint32 second = value > split->value;
        if (G_UNLIKELY(!islessgreater(value, split->value)))
          second = rows[i] >= split->row;
        nodes[i] = 2 * nodes[i] + second;
      }
    for (gsize i = 0; i < count; i++)
      build->leaves[first + i] = nodes[i] - (1U << depth);
  }
}

static void sort_into_leaves(const Build *build) {
  KsTree *tree = build->tree;
  gsize leaves = (gsize)1 << tree->depth;
  for (gsize i = 0; i < tree->count; i++)
    tree->starts[build->leaves[i] + 1]++;
  for (gsize leaf = 0; leaf < leaves; leaf++)
    tree->starts[leaf + 1] += tree->starts[leaf];
  g_autofree guint32 *next = g_memdup2(tree->starts, leaves * sizeof *next);
  for (gsize i = 0; i < tree->count; i++)
    tree->rows[next[build->leaves[i]]++] = build->rows[i];
}

static void fill_leaves(gsize first, gsize last, gpointer data) {
  const Build *build = data;
  KsTree *tree = build->tree;
  gsize dims = tree->dims;
  for (gsize leaf = first; leaf < last; leaf++) {
    gsize node = ((gsize)1 << tree->depth) + leaf;
    guint32 lowest = KS_NO_ROW;
    for (gsize axis = 0; axis < dims; axis++) {
      double minimum = INFINITY, maximum = -INFINITY;
      for (gsize i = tree->starts[leaf]; i < tree->starts[leaf + 1]; i++) {
        double value = ks_dense_row(build->coordinates, tree->rows[i])[axis];
        tree->points[i * dims + axis] = value;
        minimum = MIN(minimum, value);
        maximum = MAX(maximum, value);
        lowest = MIN(lowest, tree->rows[i]);
      }
      tree->boxes[2 * (node * dims + axis)] = minimum;
      tree->boxes[2 * (node * dims + axis) + 1] = maximum;
    }
    tree->lowest[node] = lowest;
  }
}

static void join_boxes(KsTree *tree) {
  gsize width = 2 * tree->dims;
  for (gsize node = ((gsize)1 << tree->depth) - 1; node > 0; node--) {
    double *box = tree->boxes + node * width;
    const double *left = tree->boxes + 2 * node * width, *right = left + width;
    for (gsize k = 0; k < width; k += 2) {
      box[k] = MIN(left[k], right[k]);
      box[k + 1] = MAX(left[k + 1], right[k + 1]);
    }
    tree->lowest[node] = MIN(tree->lowest[2 * node], tree->lowest[2 * node + 1]);
  }
}

KsTree *ks_tree_new_coarse(KsContext *context, const KsDense *coordinates, const guint32 *rows,
                           gsize count) {
  /* Leaves grow as the root of the count, which balances building against a few thousand queries.
   */
  gsize leaf_rows = MAX((gsize)sqrt((double)count) / 4, (gsize)2 * SAMPLED_PER_LEAF);
  guint depth = 0;
  while (count >> depth > leaf_rows)
    depth++;
  gsize leaves = (gsize)1 << depth;
  g_autoptr(KsTree) tree = ks_tree_allocate(count, coordinates->columns, depth);
  g_autofree Split *splits = g_new0(Split, leaves);
  g_autofree guint32 *found = g_new(guint32, count);
  Build build = {tree, coordinates, rows, splits, found};
  choose_splits(&build);
  if (!ks_parallel_for(context, count, ROWS_PER_CHUNK, find_leaves, &build))
    return NULL;
  sort_into_leaves(&build);
  if (!ks_parallel_for(context, leaves, 1 + ROWS_PER_CHUNK / leaf_rows, fill_leaves, &build))
    return NULL;
  join_boxes(tree);
  return g_steal_pointer(&tree);
}
