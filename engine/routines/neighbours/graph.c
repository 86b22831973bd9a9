#include "engine/routines/neighbours/graph.h"

#include "engine/core/parallel.h"

#include <string.h>

#define GRAIN 64
#define PRODUCT_GRAIN 1024
/* Any odd number, so that runs of columns do not fill runs of slots. */
#define SCRAMBLER 40503

typedef struct {
  KsEdgeFunc func;
  gconstpointer data;
  GPtrArray *chunks; /* Of arrays of edges. */
  gsize *starts;
  KsMatrix *graph;
} Assembly;

static void list_edges(gsize begin, gsize end, gpointer data) {
  const Assembly *assembly = data;
  assembly->func(begin, end, assembly->chunks->pdata[begin / GRAIN], assembly->starts + 1,
                 assembly->data);
}

static void store_edges(gsize begin, gsize end, gpointer data) {
  const Assembly *assembly = data;
  GArray *edges = assembly->chunks->pdata[begin / GRAIN];
  KsMatrix *graph = assembly->graph;
  const gsize *starts = graph->starts;
  for (gsize i = begin; i < end; i++)
    if (starts[i + 1] > starts[i])
      ks_edges_sort_by_end(&g_array_index(edges, KsEdge, starts[i] - starts[begin]),
                           starts[i + 1] - starts[i]);
  for (guint k = 0; k < edges->len; k++) {
    graph->indices[starts[begin] + k] = g_array_index(edges, KsEdge, k).to;
    graph->values[starts[begin] + k] = g_array_index(edges, KsEdge, k).weight;
  }
}

KsMatrix *ks_graph_build(KsContext *context, gsize rows, gsize columns, KsEdgeFunc func,
                         gconstpointer data) {
  g_autoptr(GPtrArray) chunks = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  while (chunks->len < ks_chunk_count(rows, GRAIN))
    g_ptr_array_add(chunks, g_array_new(FALSE, FALSE, sizeof(KsEdge)));
  g_autofree gsize *starts = g_new0(gsize, rows + 1);
  Assembly assembly = {func, data, chunks, starts, NULL};
  if (!ks_parallel_for(context, rows, GRAIN, list_edges, &assembly))
    return NULL;
  for (gsize i = 0; i < rows; i++)
    starts[i + 1] += starts[i];
  g_autoptr(KsMatrix) graph = ks_matrix_new_sparse(rows, columns, starts[rows]);
  memcpy(graph->starts, starts, (rows + 1) * sizeof *starts);
  assembly.graph = graph;
  return ks_parallel_for(context, rows, GRAIN, store_edges, &assembly) ? g_steal_pointer(&graph)
                                                                       : NULL;
}

KsMatrix *ks_graph_transpose(const KsMatrix *graph) {
  gsize entries = graph->starts[graph->rows];
  KsMatrix *reversed = ks_matrix_new_sparse(graph->columns, graph->rows, entries);
  for (gsize entry = 0; entry < entries; entry++)
    reversed->starts[graph->indices[entry] + 1]++;
  for (gsize j = 0; j < reversed->rows; j++)
    reversed->starts[j + 1] += reversed->starts[j];
  g_autofree gsize *next = g_memdup2(reversed->starts, reversed->rows * sizeof *next);
  for (gsize i = 0; i < graph->rows; i++)
    for (gsize entry = graph->starts[i]; entry < graph->starts[i + 1]; entry++) {
      gsize at = next[graph->indices[entry]]++;
      reversed->indices[at] = (guint32)i;
      reversed->values[at] = graph->values[entry];
    }
  return reversed;
}

typedef struct {
  const KsMatrix *graph, *reversed;
  double (*combine)(double forward, double backward);
} Directions;

static void list_combined_edges(gsize begin, gsize end, GArray *edges, gsize *counts,
                                gconstpointer data) {
  const Directions *directions = data;
  for (gsize i = begin; i < end; i++) {
    KsRow out = ks_matrix_row(directions->graph, i), in = ks_matrix_row(directions->reversed, i);
    g_assert(out.indices && in.indices);
    guint before = edges->len;
    for (gsize j = 0, k = 0; j < out.count || k < in.count;) {
      guint32 ahead = j < out.count ? out.indices[j] : G_MAXUINT32;
      guint32 behind = k < in.count ? in.indices[k] : G_MAXUINT32;
      double forward = j < out.count && ahead <= behind ? out.values[j++] : 0;
      double backward = k < in.count && behind <= ahead ? in.values[k++] : 0;
      KsEdge edge = {MIN(ahead, behind), (float)directions->combine(forward, backward)};
      if (edge.weight != 0)
        g_array_append_val(edges, edge);
    }
    counts[i] = edges->len - before;
  }
}

KsMatrix *ks_graph_symmetrise(KsContext *context, const KsMatrix *graph,
                              double (*combine)(double forward, double backward)) {
  g_autoptr(KsMatrix) reversed = ks_graph_transpose(graph);
  return ks_graph_build(context, graph->rows, graph->rows, list_combined_edges,
                        &(Directions){graph, reversed, combine});
}

typedef struct {
  const KsMatrix *graph;
  const KsDense *by;
  KsDense *out;
} Product;

/* Two columns at a time, so that their sums stay in registers. */
static void multiply_rows(gsize begin, gsize end, gpointer data) {
  const Product *product = data;
  gsize width = product->by->columns;
  for (gsize first = 0; first < width; first += 2) {
    gsize second = MIN(first + 1, width - 1);
    for (gsize i = begin; i < end; i++) {
      KsRow row = ks_matrix_row(product->graph, i);
      g_assert(row.indices);
      double sums[2] = {0};
      for (gsize k = 0; k < row.count; k++) {
        const double *from = product->by->values + row.indices[k] * width;
        sums[0] += row.values[k] * from[first];
        sums[1] += row.values[k] * from[second];
      }
      ks_dense_row(product->out, i)[first] = sums[0];
      ks_dense_row(product->out, i)[second] = sums[1];
    }
  }
}

KsDense *ks_graph_multiply(KsContext *context, const KsMatrix *graph, const KsDense *by) {
  g_assert(by->rows == graph->columns);
  g_autoptr(KsDense) out = ks_dense_new(graph->rows, by->columns);
  return ks_parallel_for(context, graph->rows, PRODUCT_GRAIN, multiply_rows,
                         &(Product){graph, by, out})
             ? g_steal_pointer(&out)
             : NULL;
}

typedef struct {
  const KsMatrix *graph, *reversed;
  KsEdge *arrivals; /* The edges of `reversed`, the heaviest of each row first. */
  KsFaint faint;
} Gram;

static void sort_arrivals(gsize begin, gsize end, gpointer data) {
  const Gram *gram = data;
  const KsMatrix *reversed = gram->reversed;
  const gsize *starts = reversed->starts;
  for (gsize entry = starts[begin]; entry < starts[end]; entry++)
    gram->arrivals[entry] = (KsEdge){reversed->indices[entry], reversed->values[entry]};
  for (gsize j = begin; j < end; j++)
    ks_edges_sort_by_weight(gram->arrivals + starts[j], starts[j + 1] - starts[j]);
}

/* One row of the product, hashed by column so that its size does not follow the graph's. */
typedef struct {
  guint32 *columns, *reached; /* A column plus 1 in each slot, or 0; and the slots in use. */
  double *sums;
  gsize size;
} Sums;

static void clear_sums(Sums *sums) {
  g_free(sums->columns);
  g_free(sums->reached);
  g_free(sums->sums);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sums, clear_sums)

static Sums make_sums(const Gram *gram, gsize begin, gsize end) {
  const gsize *starts = gram->reversed->starts;
  gsize most = 1;
  for (gsize i = begin; i < end; i++) {
    KsRow out = ks_matrix_row(gram->graph, i);
    gsize paths = 0;
    for (gsize k = 0; k < out.count; k++)
      paths += starts[ks_row_column(out, k) + 1] - starts[ks_row_column(out, k)];
    most = MAX(most, paths);
  }
  gsize size = (gsize)1 << g_bit_storage(MIN(most, gram->graph->rows));
  return (Sums){g_new0(guint32, size), g_new0(guint32, size), g_new(double, size), size};
}

/* Sums row i of the product. Returns how many columns it reaches. */
static gsize sum_paths(const Gram *gram, gsize i, Sums *sums) {
  KsRow out = ks_matrix_row(gram->graph, i);
  g_assert(out.indices);
  const gsize *starts = gram->reversed->starts;
  double least = gram->faint.path;
  gsize count = 0, mask = sums->size - 1;
  for (gsize k = 0; k < out.count; k++) {
    const KsEdge *last = gram->arrivals + starts[out.indices[k] + 1];
    for (const KsEdge *back = gram->arrivals + starts[out.indices[k]]; back < last; back++) {
      double path = (double)out.values[k] * back->weight;
      if (path < least)
        break;
      gsize slot = (gsize)back->to * SCRAMBLER & mask;
      while (sums->columns[slot] && sums->columns[slot] != back->to + 1)
        slot = (slot + 1) & mask;
      if (!sums->columns[slot]) {
        sums->columns[slot] = back->to + 1;
        sums->sums[slot] = 0;
        sums->reached[count++] = (guint32)slot;
      }
      sums->sums[slot] += path;
    }
  }
  return count;
}

static void list_gram_edges(gsize begin, gsize end, GArray *edges, gsize *counts,
                            gconstpointer data) {
  const Gram *gram = data;
  g_auto(Sums) sums = make_sums(gram, begin, end);
  for (gsize i = begin; i < end; i++) {
    guint before = edges->len;
    gsize count = sum_paths(gram, i, &sums), kept = 0;
    g_array_set_size(edges, before + count);
    for (gsize k = 0; k < count; k++) {
      guint32 slot = sums.reached[k];
      KsEdge edge = {sums.columns[slot] - 1, (float)sums.sums[slot]};
      gboolean counts_at_all = edge.weight >= gram->faint.entry;
      edge.weight = ks_edge_sample_weight(edge.weight, (float)gram->faint.sampled, i, edge.to);
      g_array_index(edges, KsEdge, before + kept) = edge;
      kept += counts_at_all && edge.weight > 0;
      sums.columns[slot] = 0;
    }
    g_array_set_size(edges, before + kept);
    counts[i] = kept;
  }
}

KsMatrix *ks_graph_gram(KsContext *context, const KsMatrix *graph, KsFaint faint) {
  g_autoptr(KsMatrix) reversed = ks_graph_transpose(graph);
  g_autofree KsEdge *arrivals = g_new(KsEdge, graph->starts[graph->rows]);
  Gram gram = {graph, reversed, arrivals, faint};
  return ks_parallel_for(context, reversed->rows, GRAIN, sort_arrivals, &gram)
             ? ks_graph_build(context, graph->rows, graph->rows, list_gram_edges, &gram)
             : NULL;
}

static double add_weights(double forward, double backward) {
  return forward + backward;
}

KsMatrix *ks_graph_add_reverse(KsContext *context, const KsMatrix *graph) {
  return ks_graph_symmetrise(context, graph, add_weights);
}
