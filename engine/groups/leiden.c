#include "engine/groups/leiden.h"

#include "engine/core/random.h"

#include <stdlib.h>

/* The second starts from the first's partition, and mends most of what that left. */
#define PASSES 2
#define NODES_BETWEEN_CHECKS 4096

/* One level: its nodes are the refined communities of the level below. */
typedef struct {
  KsMatrix *graph;
  double *strengths;    /* Each node's, with the edges that are now inside it. */
  guint32 *communities; /* Each node's, below the number of nodes. */
} Level;

static void clear_level(Level *level) {
  ks_shared_unref(level->graph);
  g_free(level->strengths);
  g_free(level->communities);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, clear_level)

typedef struct {
  KsContext *context;
  KsRandom random;
  double cost; /* Of joining two nodes, for each unit of the product of their strengths. */
  /* The weight from the node at hand to each community, and the communities for which it is not 0.
   */
  double *links;
  guint32 *linked;
  gsize link_count;
} Search;

static void forget_links(Search *search) {
  while (search->link_count > 0)
    search->links[search->linked[--search->link_count]] = 0;
}

static inline void add_link(Search *search, guint32 community, double weight) {
  if (search->links[community] == 0)
    search->linked[search->link_count++] = community;
  search->links[community] += weight;
}

static double *sum_strengths(const Level *level) {
  double *totals = g_new0(double, level->graph->rows);
  for (gsize node = 0; node < level->graph->rows; node++)
    totals[level->communities[node]] += level->strengths[node];
  return totals;
}

/* Moves a node to the community that gains most, and returns whether that is another. */
static gboolean move_node(Search *search, const Level *level, guint32 node, double *totals) {
  KsRow edges = ks_matrix_row(level->graph, node);
  forget_links(search);
  for (gsize k = 0; k < edges.count; k++)
    add_link(search, level->communities[ks_row_column(edges, k)], edges.values[k]);
  guint32 own = level->communities[node], best = own;
  double strength = level->strengths[node], price = search->cost * strength;
  totals[own] -= strength;
  /* The margin keeps rounding from moving a node to and fro. */
  double most = search->links[own] - price * totals[own] + 1e-12 * strength;
  for (gsize k = 0; k < search->link_count; k++) {
    guint32 other = search->linked[k];
    if (search->links[other] - price * totals[other] > most) {
      most = search->links[other] - price * totals[other];
      best = other;
    }
  }
  totals[best] += strength;
  level->communities[node] = best;
  return best != own;
}

/* A node is visited again only when a neighbour has moved. */
static gboolean move_nodes(Search *search, const Level *level) {
  gsize nodes = level->graph->rows;
  g_autofree double *totals = sum_strengths(level);
  g_autofree guint32 *queue = ks_random_permutation(&search->random, nodes);
  g_autofree guint8 *at_rest = g_new0(guint8, nodes);
  for (gsize head = 0, tail = nodes; head < tail; head++) {
    if (head % NODES_BETWEEN_CHECKS == 0 && !ks_context_check(search->context))
      return FALSE;
    guint32 node = queue[head % nodes];
    at_rest[node] = TRUE;
    if (!move_node(search, level, node, totals))
      continue;
    KsRow edges = ks_matrix_row(level->graph, node);
    for (gsize k = 0; k < edges.count; k++)
      if (at_rest[ks_row_column(edges, k)] &&
          level->communities[ks_row_column(edges, k)] != level->communities[node]) {
        at_rest[ks_row_column(edges, k)] = FALSE;
        queue[tail++ % nodes] = ks_row_column(edges, k);
      }
  }
  return TRUE;
}

/* Splits each community into connected parts: a node that is still alone joins the part of its own
 * community that gains most. */
static guint32 *refine(Search *search, const Level *level) {
  gsize nodes = level->graph->rows;
  guint32 *parts = g_new(guint32, nodes);
  for (guint32 node = 0; node < nodes; node++)
    parts[node] = node;
  g_autofree double *totals = g_memdup2(level->strengths, nodes * sizeof *totals);
  g_autofree guint8 *joined = g_new0(guint8, nodes);
  g_autofree guint32 *order = ks_random_permutation(&search->random, nodes);
  for (gsize i = 0; i < nodes; i++) {
    guint32 node = order[i];
    if (joined[node])
      continue;
    KsRow edges = ks_matrix_row(level->graph, node);
    forget_links(search);
    for (gsize k = 0; k < edges.count; k++)
      if (level->communities[ks_row_column(edges, k)] == level->communities[node])
        add_link(search, parts[ks_row_column(edges, k)], edges.values[k]);
    double most = 0;
    for (gsize k = 0; k < search->link_count; k++) {
      guint32 part = search->linked[k];
      double gain = search->links[part] - search->cost * level->strengths[node] * totals[part];
      if (gain > most) {
        most = gain;
        parts[node] = part;
      }
    }
    if (parts[node] != node) {
      totals[parts[node]] += level->strengths[node];
      joined[node] = joined[parts[node]] = TRUE;
    }
  }
  return parts;
}

/* Numbers the values, which are below `limit`, from 0. Returns how many there are. */
static gsize renumber(guint32 *values, gsize count, gsize limit) {
  g_autofree guint32 *numbers = g_new0(guint32, limit);
  guint32 used = 0;
  for (gsize i = 0; i < count; i++) {
    if (!numbers[values[i]])
      numbers[values[i]] = ++used;
    values[i] = numbers[values[i]] - 1;
  }
  return used;
}

/* The level whose nodes are these parts. Its rows' edges are in no order. */
static Level aggregate(Search *search, const Level *level, const guint32 *parts, gsize count) {
  gsize nodes = level->graph->rows, filled = 0;
  Level next = {ks_matrix_new_sparse(count, count, ks_matrix_count_entries(level->graph)),
                g_new0(double, count), g_new0(guint32, count)};
  /* Each part's nodes as a chain, counted from 1. */
  g_autofree guint32 *first = g_new0(guint32, count), *following = g_new(guint32, nodes);
  for (guint32 node = 0; node < nodes; node++) {
    following[node] = first[parts[node]];
    first[parts[node]] = node + 1;
    next.strengths[parts[node]] += level->strengths[node];
    next.communities[parts[node]] = level->communities[node];
  }
  for (guint32 part = 0; part < count; part++) {
    forget_links(search);
    for (guint32 member = first[part]; member; member = following[member - 1]) {
      KsRow edges = ks_matrix_row(level->graph, member - 1);
      for (gsize k = 0; k < edges.count; k++)
        if (parts[ks_row_column(edges, k)] != part)
          add_link(search, parts[ks_row_column(edges, k)], edges.values[k]);
    }
    for (gsize k = 0; k < search->link_count; k++, filled++) {
      next.graph->indices[filled] = search->linked[k];
      next.graph->values[filled] = (float)search->links[search->linked[k]];
    }
    next.graph->starts[part + 1] = filled;
  }
  renumber(next.communities, count, nodes);
  return next;
}

/* Improves the communities of the first level. They end as the top level's nodes, which are
 * connected. */
static gboolean run_pass(Search *search, const Level *first) {
  gsize points = first->graph->rows;
  g_auto(Level) level = {ks_shared_ref(first->graph),
                         g_memdup2(first->strengths, points * sizeof(double)),
                         g_memdup2(first->communities, points * sizeof(guint32))};
  for (guint32 point = 0; point < points; point++)
    first->communities[point] = point;
  while (move_nodes(search, &level)) {
    g_autofree guint32 *parts = refine(search, &level);
    gsize count = renumber(parts, level.graph->rows, level.graph->rows);
    if (count == level.graph->rows)
      return TRUE;
    for (gsize point = 0; point < points; point++)
      first->communities[point] = parts[first->communities[point]];
    Level next = aggregate(search, &level, parts, count);
    clear_level(&level);
    level = next;
  }
  return FALSE;
}

typedef struct {
  guint32 size, community;
} Tally;

static int compare_tallies(const void *first, const void *second) {
  const Tally *a = first, *b = second;
  if (a->size != b->size)
    return a->size > b->size ? -1 : 1;
  return (a->community > b->community) - (a->community < b->community);
}

static KsLabels *number_by_size(guint32 *communities, gsize points) {
  gsize count = renumber(communities, points, points);
  g_autofree Tally *tallies = g_new0(Tally, count);
  for (gsize point = 0; point < points; point++)
    tallies[communities[point]] = (Tally){tallies[communities[point]].size + 1, communities[point]};
  qsort(tallies, count, sizeof *tallies, compare_tallies);
  g_autofree gint32 *ranks = g_new(gint32, count);
  for (gsize rank = 0; rank < count; rank++)
    ranks[tallies[rank].community] = (gint32)rank;
  KsLabels *labels = ks_labels_new(KS_LABELS_CLASS, points, count);
  for (gsize point = 0; point < points; point++)
    labels->classes[point] = ranks[communities[point]];
  return labels;
}

KsLabels *ks_leiden(KsContext *context, const KsMatrix *graph, double resolution, guint64 seed) {
  gsize points = graph->rows;
  g_auto(Level) first = {ks_shared_ref(graph), g_new0(double, points), g_new(guint32, points)};
  double total = 0;
  for (guint32 point = 0; point < points; point++) {
    KsRow edges = ks_matrix_row(graph, point);
    for (gsize k = 0; k < edges.count; k++)
      first.strengths[point] += edges.values[k];
    total += first.strengths[point];
    first.communities[point] = point;
  }
  g_autofree double *links = g_new0(double, points);
  g_autofree guint32 *linked = g_new(guint32, points);
  Search search = {
      context, ks_random_new(seed, "leiden", 0), total > 0 ? resolution / total : 0, links, linked,
      0};
  for (int pass = 0; pass < PASSES; pass++)
    if (!run_pass(&search, &first))
      return NULL;
  return number_by_size(first.communities, points);
}
