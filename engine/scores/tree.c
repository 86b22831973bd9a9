#include "engine/scores/tree.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <math.h>
#include <string.h>

#define LEAF_ROWS 16
#define ROWS_PER_CHUNK 4096

/* A complete binary tree: the root is node 1, and node i has the children 2i and 2i + 1.
 *
 * Ties are ordered by row, both in splitting and in searching. So a heap of coincident points is
 * split like any other, and a search passes over all of it but its lowest rows. */
struct KsTree {
  gsize count, dims;
  guint depth;     /* The level of the leaves. */
  guint32 *rows;   /* In leaf order. */
  double *points;  /* Their coordinates. */
  double *boxes;   /* For each node, the minimum and maximum of each axis. */
  guint32 *lowest; /* Each node's lowest row. */
};

typedef struct {
  double value;
  guint32 row;
} Key;

static inline gboolean precedes(Key a, Key b) {
  return a.value < b.value || (a.value == b.value && a.row < b.row);
}

/* Where the rows of a level's `index`th node begin. */
static inline gsize node_start(const KsTree *tree, guint level, gsize index) {
  return tree->count * index >> level;
}

/* Quickselect: puts the `wanted` least keys first. The keys are distinct. */
static void move_least_first(Key *keys, gsize count, gsize wanted) {
  KsRandom random = {count};
  while (wanted > 0 && wanted < count) {
    gsize chosen = ks_random_below(&random, (guint32)count), below = 0;
    Key pivot = keys[chosen];
    keys[chosen] = keys[count - 1];
    for (gsize i = 0; i + 1 < count; i++) {
      Key key = keys[i];
      keys[i] = keys[below];
      keys[below] = key;
      below += (gsize)precedes(key, pivot);
    }
    keys[count - 1] = keys[below];
    keys[below] = pivot;
    if (wanted <= below) {
      count = below;
    } else {
      keys += below + 1;
      count -= below + 1;
      wanted -= below + 1;
    }
  }
}

typedef struct {
  KsTree *tree;
  const KsDense *coordinates;
  Key *keys;
  guint level;
} Build;

/* Fills in a node's box and lowest row, and returns its longest axis. */
static gsize measure_node(const Build *build, gsize node, gsize begin, gsize end) {
  KsTree *tree = build->tree;
  double *box = tree->boxes + 2 * node * tree->dims;
  gsize longest = 0;
  guint32 lowest = KS_NO_ROW;
  for (gsize axis = 0; axis < tree->dims; axis++) {
    double minimum = INFINITY, maximum = -INFINITY;
    for (gsize i = begin; i < end; i++) {
      double value = ks_dense_row(build->coordinates, tree->rows[i])[axis];
      minimum = MIN(minimum, value);
      maximum = MAX(maximum, value);
      lowest = MIN(lowest, tree->rows[i]);
    }
    box[2 * axis] = minimum;
    box[2 * axis + 1] = maximum;
    if (maximum - minimum > box[2 * longest + 1] - box[2 * longest])
      longest = axis;
  }
  tree->lowest[node] = lowest;
  return longest;
}

static void build_nodes(gsize first, gsize last, gpointer data) {
  const Build *build = data;
  KsTree *tree = build->tree;
  guint level = build->level;
  for (gsize index = first; index < last; index++) {
    gsize begin = node_start(tree, level, index), end = node_start(tree, level, index + 1);
    gsize axis = measure_node(build, ((gsize)1 << level) + index, begin, end);
    if (level == tree->depth) {
      for (gsize i = begin; i < end; i++)
        memcpy(tree->points + i * tree->dims, ks_dense_row(build->coordinates, tree->rows[i]),
               tree->dims * sizeof(double));
      continue;
    }
    for (gsize i = begin; i < end; i++)
      build->keys[i] = (Key){ks_dense_row(build->coordinates, tree->rows[i])[axis], tree->rows[i]};
    move_least_first(build->keys + begin, end - begin,
                     node_start(tree, level + 1, 2 * index + 1) - begin);
    for (gsize i = begin; i < end; i++)
      tree->rows[i] = build->keys[i].row;
  }
}

static void clear_tree(gpointer data) {
  KsTree *tree = data;
  g_free(tree->rows);
  g_free(tree->points);
  g_free(tree->boxes);
  g_free(tree->lowest);
}

KsTree *ks_tree_new(KsContext *context, const KsDense *coordinates, const guint32 *rows,
                    gsize count) {
  gsize dims = coordinates->columns;
  guint depth = 0;
  while (count >> depth >= LEAF_ROWS)
    depth++;
  gsize nodes = (gsize)2 << depth;
  g_autoptr(KsTree) tree = ks_shared_new(sizeof(KsTree), clear_tree);
  *tree = (KsTree){
      .count = count,
      .dims = dims,
      .depth = depth,
      .rows = g_memdup2(rows, count * sizeof *rows),
      .points = g_new(double, (count * dims)),
      .boxes = g_new(double, 2 * nodes * dims),
      .lowest = g_new(guint32, nodes),
  };
  g_autofree Key *keys = g_new(Key, count);
  for (Build build = {tree, coordinates, keys, 0}; build.level <= depth; build.level++) {
    gsize grain = 1 + ROWS_PER_CHUNK / (1 + (count >> build.level));
    if (!ks_parallel_for(context, (gsize)1 << build.level, grain, build_nodes, &build))
      return NULL;
  }
  return g_steal_pointer(&tree);
}

typedef struct {
  Key bound; /* No row of the node comes before this. */
  gsize node;
} Visit;

static inline Visit plan_visit(const KsTree *tree, gsize node, const double *query) {
  const double *box = tree->boxes + 2 * node * tree->dims;
  double distance = 0;
  for (gsize axis = 0; axis < tree->dims; axis++) {
    double inside = MAX(query[axis], box[2 * axis]);
    double gap = query[axis] - MIN(inside, box[2 * axis + 1]);
    distance += gap * gap;
  }
  return (Visit){{distance, tree->lowest[node]}, node};
}

static Key search_leaf(const KsTree *tree, gsize leaf, const double *query, guint32 excluded,
                       Key best) {
  gsize end = node_start(tree, tree->depth, leaf + 1);
  for (gsize i = node_start(tree, tree->depth, leaf); i < end; i++) {
    Key key = {0, tree->rows[i]};
    for (gsize axis = 0; axis < tree->dims; axis++) {
      double gap = query[axis] - tree->points[i * tree->dims + axis];
      key.value += gap * gap;
    }
    if (precedes(key, best) && key.row != excluded)
      best = key;
  }
  return best;
}

guint32 ks_tree_find_nearest(const KsTree *tree, const double *query, guint32 excluded) {
  gsize first_leaf = (gsize)1 << tree->depth, waiting = 1;
  Key best = {INFINITY, KS_NO_ROW};
  Visit stack[32]; /* One a level, and rows are numbered in 32 bits. */
  stack[0] = (Visit){.node = 1};
  while (waiting) {
    Visit visit = stack[--waiting];
    while (visit.node < first_leaf && precedes(visit.bound, best)) {
      Visit left = plan_visit(tree, 2 * visit.node, query);
      Visit right = plan_visit(tree, 2 * visit.node + 1, query);
      gboolean left_first = precedes(left.bound, right.bound);
      stack[waiting++] = left_first ? right : left;
      visit = left_first ? left : right;
    }
    if (precedes(visit.bound, best))
      best = search_leaf(tree, visit.node - first_leaf, query, excluded, best);
  }
  return best.row;
}
