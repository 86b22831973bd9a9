#include "engine/routines/neighbours/neighbour-graph.h"

#include "engine/core/cache.h"
#include "engine/routines/neighbours/graph.h"
#include "engine/routines/neighbours/pieces.h"

#include <math.h>

static void fit_neighbors(const KsShape *shape, KsRange *slider) {
  slider->maximum = CLAMP((double)shape->rows - 1, slider->minimum + 1, slider->maximum);
}

const KsParameter ks_parameter_neighbors = {
    .name = "neighbors",
    .title = "Neighbours",
    .help = "How many nearest rows each row is joined to: few follow fine folds but break the "
            "graph up, many cut across the folds.",
    .type = KS_PARAMETER_INTEGER,
    .initial = 10,
    .allowed = {2, 200},
    .slider = {3, 60},
    .fit_slider = fit_neighbors,
    .scale = KS_SLIDER_LOG,
    .main = TRUE,
};

typedef struct {
  const KsMatrix *train;
  KsMetric metric;
  gsize count;
} Request;

static void list_chosen(gsize begin, gsize end, GArray *edges, gsize *counts, gconstpointer data) {
  const KsNeighbourGraph *graph = data;
  for (gsize i = begin; i < end; i++) {
    const KsNeighbour *neighbours = ks_neighbours_of(graph->neighbours, i);
    for (gsize k = 0; k < graph->count; k++) {
      KsEdge edge = {neighbours[k].row, sqrtf(neighbours[k].squared_distance)};
      g_array_append_val(edges, edge);
    }
    counts[i] = graph->count;
  }
}

typedef struct {
  const KsMatrix *chosen, *reversed;
  const GArray *links;
  gboolean weigh;
} Union;

static void append_edge(const Union *both, GArray *edges, KsEdge edge, gboolean mutual) {
  if (both->weigh)
    edge.weight = mutual ? 1 : 0.5F;
  g_array_append_val(edges, edge);
}

static void merge_rows(const Union *both, KsRow out, KsRow in, GArray *edges) {
  for (gsize a = 0, b = 0; a < out.count || b < in.count;) {
    guint32 to_out = a < out.count ? (guint32)ks_row_column(out, a) : G_MAXUINT32;
    guint32 to_in = b < in.count ? (guint32)ks_row_column(in, b) : G_MAXUINT32;
    guint32 to = MIN(to_out, to_in);
    /* Rounding can make the two directions differ. */
    float length = to_out == to ? out.values[a++] : 0;
    if (to_in == to)
      length = fmaxf(length, in.values[b++]);
    append_edge(both, edges, (KsEdge){to, length}, to_out == to_in);
  }
}

static void list_union(gsize begin, gsize end, GArray *edges, gsize *counts, gconstpointer data) {
  const Union *both = data;
  for (gsize i = begin; i < end; i++) {
    guint before = edges->len;
    merge_rows(both, ks_matrix_row(both->chosen, i), ks_matrix_row(both->reversed, i), edges);
    for (guint k = 0; k < both->links->len; k++) {
      KsLink link = g_array_index(both->links, KsLink, k);
      if (link.from == i || link.to == i)
        append_edge(both, edges, (KsEdge){link.from == i ? link.to : link.from, link.length},
                    FALSE);
    }
    counts[i] = edges->len - before;
  }
}

static void clear_graph(gpointer data) {
  KsNeighbourGraph *graph = data;
  ks_shared_unref(graph->neighbours);
  ks_shared_unref(graph->lengths);
  ks_shared_unref(graph->weights);
  g_free(graph->links);
}

static gpointer build_graph(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const Request *request = arguments;
  const KsMatrix *train = request->train;
  gsize rows = train->rows;
  g_autoptr(KsNeighbourGraph) graph = ks_shared_new(sizeof *graph, clear_graph);
  graph->count = request->count;
  graph->neighbours = ks_neighbours_get_at_least(context, train, request->metric, graph->count);
  g_autoptr(KsMatrix) chosen =
      graph->neighbours ? ks_graph_build(context, rows, rows, list_chosen, graph) : NULL;
  g_autoptr(GArray) links = chosen ? ks_link_pieces(context, chosen, train, request->metric) : NULL;
  if (!links)
    return NULL;
  graph->pieces = links->len + 1;
  graph->links = g_new(guint32, 2 * graph->pieces);
  for (gsize k = 0; k < links->len; k++) {
    graph->links[2 * k] = g_array_index(links, KsLink, k).from;
    graph->links[2 * k + 1] = g_array_index(links, KsLink, k).to;
  }
  g_autoptr(KsMatrix) reversed = ks_graph_transpose(chosen);
  graph->lengths =
      ks_graph_build(context, rows, rows, list_union, &(Union){chosen, reversed, links, FALSE});
  graph->weights =
      ks_graph_build(context, rows, rows, list_union, &(Union){chosen, reversed, links, TRUE});
  if (!graph->lengths || !graph->weights)
    return NULL;
  *bytes = 2 * ks_matrix_size(graph->lengths);
  return g_steal_pointer(&graph);
}

KsNeighbourGraph *ks_neighbour_graph_get(KsContext *context, const KsMatrix *train, KsMetric metric,
                                         gsize count) {
  static const KsStage stage = {"Joining neighbours", build_graph};
  g_assert(count > 0 && count < train->rows);
  return ks_stage_get(context, &stage, &(Request){train, metric, count}, "%u %d %zu", train->id,
                      metric, count);
}

KsNeighbourGraph *ks_fit_get_neighbour_graph_of(KsFit *fit, gsize count) {
  KsMetric metric = ks_spec_get_metric(&fit->spec);
  if (!ks_fit_note_search(fit, count))
    return NULL;
  KsNeighbourGraph *graph = ks_neighbour_graph_get(fit->context, fit->data, metric, count);
  if (graph && graph->pieces > 1)
    ks_fit_note(fit,
                "The neighbour graph was in %zu pieces, which were joined by their shortest "
                "links. More neighbours may connect it.",
                graph->pieces);
  return graph;
}

KsNeighbourGraph *ks_fit_get_neighbour_graph(KsFit *fit) {
  double count = ks_fit_get_at_most(fit, "neighbors", (double)fit->data->rows - 1);
  return ks_fit_get_neighbour_graph_of(fit, (gsize)count);
}

gboolean ks_fit_note_search(KsFit *fit, gsize count) {
  g_autoptr(KsNeighbours) neighbours =
      ks_neighbours_get_at_least(fit->context, fit->data, ks_spec_get_metric(&fit->spec), count);
  if (neighbours && neighbours->approximate)
    ks_fit_note(fit,
                "Neighbours are approximate: the search finds about %.0f%% of the ten nearest.",
                floor(100 * neighbours->recall));
  return neighbours != NULL;
}
