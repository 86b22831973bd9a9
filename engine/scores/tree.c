#include "engine/scores/tree.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/scores/tree-nodes.h"

#include <math.h>
#include <string.h>

#define LEAF_ROWS 16
#define ROWS_PER_CHUNK 4096

/* Where the rows of a level's `index`th node begin. */
static inline gsize node_start(const KsTree *tree, guint level, gsize index) {
  return tree->count * index >> level;
}

void ks_tree_move_least_first(KsTreeKey *keys, gsize count, gsize wanted) {
  KsRandom random = {count};
  while (wanted > 0 && wanted < count) {
    gsize chosen = ks_random_below(&random, (guint32)count), below = 0;
    KsTreeKey pivot = keys[chosen];
    keys[chosen] = keys[count - 1];
    for (gsize i = 0; i + 1 < count; i++) {
      KsTreeKey key = keys[i];
      keys[i] = keys[below];
      keys[below] = key;
      below += (gsize)ks_tree_key_precedes(key, pivot);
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
  KsTreeKey *keys;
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
      build->keys[i] =
          (KsTreeKey){ks_dense_row(build->coordinates, tree->rows[i])[axis], tree->rows[i]};
    ks_tree_move_least_first(build->keys + begin, end - begin,
                             node_start(tree, level + 1, 2 * index + 1) - begin);
    for (gsize i = begin; i < end; i++)
      tree->rows[i] = build->keys[i].row;
  }
}

static void clear_tree(gpointer data) {
  KsTree *tree = data;
  g_free(tree->rows);
  g_free(tree->points);
  g_free(tree->starts);
  g_free(tree->boxes);
  g_free(tree->lowest);
}

KsTree *ks_tree_allocate(gsize count, gsize dims, guint depth) {
  gsize leaves = (gsize)1 << depth;
  KsTree *tree = ks_shared_new(sizeof(KsTree), clear_tree);
  *tree = (KsTree){
      .count = count,
      .dims = dims,
      .depth = depth,
      .rows = g_new(guint32, count),
      .points = g_new(double, (count * dims)),
      .starts = g_new0(guint32, leaves + 1),
      .boxes = g_new(double, 4 * leaves * dims),
      .lowest = g_new(guint32, 2 * leaves),
  };
  return tree;
}

KsTree *ks_tree_new(KsContext *context, const KsDense *coordinates, const guint32 *rows,
                    gsize count) {
  guint depth = 0;
  while (count >> depth >= LEAF_ROWS)
    depth++;
  g_autoptr(KsTree) tree = ks_tree_allocate(count, coordinates->columns, depth);
  for (gsize i = 0; i < count; i++)
    tree->rows[i] = rows[i];
  for (gsize leaf = 0; leaf <= (gsize)1 << depth; leaf++)
    tree->starts[leaf] = (guint32)node_start(tree, depth, leaf);
  g_autofree KsTreeKey *keys = g_new(KsTreeKey, count);
  for (Build build = {tree, coordinates, keys, 0}; build.level <= depth; build.level++) {
    gsize grain = 1 + ROWS_PER_CHUNK / (1 + (count >> build.level));
    if (!ks_parallel_for(context, (gsize)1 << build.level, grain, build_nodes, &build))
      return NULL;
  }
  return g_steal_pointer(&tree);
}

typedef struct {
  KsTreeKey bound; /* No row of the node comes before this. */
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

typedef struct {
  const double *query;
  KsNearSite *nearest;
  gsize wanted, found;
  KsTreeKey reach; /* A row must come before this to be among the nearest. */
} Search;

static inline KsTreeKey get_key(KsNearSite site) {
  return (KsTreeKey){site.squared_distance, site.site};
}

static inline void admit(Search *search, KsTreeKey key) {
  gsize place = search->found < search->wanted ? search->found++ : search->wanted - 1;
  for (; place > 0 && ks_tree_key_precedes(key, get_key(search->nearest[place - 1])); place--)
    search->nearest[place] = search->nearest[place - 1];
  search->nearest[place] = (KsNearSite){key.value, key.row};
  if (search->found == search->wanted)
    search->reach = get_key(search->nearest[search->found - 1]);
}

static void search_leaf(const KsTree *tree, gsize leaf, Search *search) {
  for (gsize i = tree->starts[leaf]; i < tree->starts[leaf + 1]; i++) {
    KsTreeKey key = {0, tree->rows[i]};
    for (gsize axis = 0; axis < tree->dims; axis++) {
      double gap = search->query[axis] - tree->points[i * tree->dims + axis];
      key.value += gap * gap;
    }
    if (ks_tree_key_precedes(key, search->reach))
      admit(search, key);
  }
}

gsize ks_tree_find_nearest(const KsTree *tree, const double *query, gsize wanted,
                           KsNearSite *nearest) {
  gsize first_leaf = (gsize)1 << tree->depth, waiting = 1;
  Search search = {query, nearest, wanted, 0, {INFINITY, KS_NO_ROW}};
  Visit stack[32]; /* One a level, and rows are numbered in 32 bits. */
  stack[0] = (Visit){.node = 1};
  while (waiting) {
    Visit visit = stack[--waiting];
    while (visit.node < first_leaf && ks_tree_key_precedes(visit.bound, search.reach)) {
      Visit left = plan_visit(tree, 2 * visit.node, query);
      Visit right = plan_visit(tree, 2 * visit.node + 1, query);
      gboolean left_first = ks_tree_key_precedes(left.bound, right.bound);
      stack[waiting++] = left_first ? right : left;
      visit = left_first ? left : right;
    }
    if (ks_tree_key_precedes(visit.bound, search.reach))
      search_leaf(tree, visit.node - first_leaf, &search);
  }
  return search.found;
}
