#include "engine/routines/layouts/sampled-layout.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/routines/layouts/sampled-layout-simd.h"

#include <math.h>
#include <string.h>

#define USUAL_NEGATIVES 7
#define BRIEF_NEGATIVES 5
#define BRIEF_REPULSION 3
#define LOSS_EDGES 400
#define LEAST_ODDS 1e-3 /* Keeps the loss of two points in one place finite. */
#define GRAIN ((gsize)4 * KS_BATCH)
#define WHOLE 65536 /* A weight of 1. */

typedef struct {
  guint32 to, weight;
} Link;

/* Points are numbered by falling degree, so that those of a batch have about as much to do. */
struct KsSampledLayout {
  gsize count, dims;
  KsFuzzyCurve curve;
  guint64 seed;
  guint32 *rows; /* Each point's row. */
  gsize *starts; /* Of each point's links. */
  Link *links;
  /* An axis after another, `stride` apart. Each ends with its first points again, so that a batch
   * can be read from any point. */
  float *now, *next;
  gsize stride;
  guint32 epoch;
  float rate;
};

static int count_negatives(gsize rows) {
  return rows > KS_BRIEFLY_SAMPLED_ROWS ? BRIEF_NEGATIVES : USUAL_NEGATIVES;
}

static float get_repulsion(gsize rows) {
  return rows > KS_BRIEFLY_SAMPLED_ROWS ? BRIEF_REPULSION : 1;
}

static void clear_layout(gpointer data) {
  KsSampledLayout *layout = data;
  g_free(layout->rows);
  g_free(layout->starts);
  g_free(layout->links);
  g_free(layout->now);
  g_free(layout->next);
}

static int compare_degrees(gconstpointer a, gconstpointer b, gpointer data) {
  const float *degrees = data;
  float first = degrees[*(const guint32 *)a], second = degrees[*(const guint32 *)b];
  return (first < second) - (first > second);
}

static guint32 *order_by_degree(const KsMatrix *graph) {
  g_autofree float *degrees = g_new0(float, graph->rows);
  guint32 *rows = g_new(guint32, graph->rows);
  for (gsize i = 0; i < graph->rows; i++) {
    rows[i] = (guint32)i;
    for (gsize entry = graph->starts[i]; entry < graph->starts[i + 1]; entry++)
      degrees[i] += graph->values[entry];
  }
  g_qsort_with_data(rows, (int)graph->rows, sizeof *rows, compare_degrees, degrees);
  return rows;
}

static void link_points(KsSampledLayout *layout, const KsMatrix *graph) {
  g_autofree guint32 *points = g_new(guint32, layout->count);
  for (gsize i = 0; i < layout->count; i++)
    points[layout->rows[i]] = (guint32)i;
  for (gsize i = 0; i < layout->count; i++) {
    KsRow edges = ks_matrix_row(graph, layout->rows[i]);
    for (gsize k = 0; k < edges.count; k++)
      layout->links[layout->starts[i] + k] =
          (Link){points[edges.indices[k]], (guint32)(edges.values[k] * WHOLE)};
    layout->starts[i + 1] = layout->starts[i] + edges.count;
  }
}

static void wrap_axes(KsSampledLayout *layout) {
  for (gsize axis = 0; axis < layout->dims; axis++) {
    float *values = layout->now + axis * layout->stride;
    for (gsize i = layout->count; i < layout->stride; i++)
      values[i] = values[i - layout->count];
  }
}

KsSampledLayout *ks_sampled_layout_new(const KsMatrix *graph, KsFuzzyCurve curve,
                                       const KsDense *first, guint64 seed) {
  gsize count = first->rows, dims = first->columns, stride = ks_simd_pad(count + KS_BATCH);
  KsSampledLayout *layout = ks_shared_new(sizeof *layout, clear_layout);
  *layout = (KsSampledLayout){
      .count = count,
      .dims = dims,
      .curve = curve,
      .seed = seed,
      .rows = order_by_degree(graph),
      .starts = g_new0(gsize, count + 1),
      .links = g_new(Link, graph->starts[count]),
      .now = g_new(float, (stride * dims)),
      .next = g_new(float, (stride * dims)),
      .stride = stride,
  };
  link_points(layout, graph);
  for (gsize i = 0; i < count; i++)
    for (gsize axis = 0; axis < dims; axis++)
      layout->now[axis * stride + i] = (float)ks_dense_row(first, layout->rows[i])[axis];
  wrap_axes(layout);
  return layout;
}

/* The edges of a batch that act in this epoch. Each point takes one a round. */
typedef struct {
  gsize first, rounds;
  gint32 counts[KS_BATCH];
  guint32 *partners; /* A round after another; 0 or stale past a point's count. */
} Schedule;

/* An edge is due whenever its weight, summed over the epochs, passes a whole number. */
static Schedule find_due(const KsSampledLayout *layout, gsize first, gsize count) {
  const gsize *starts = layout->starts + first;
  gsize most = 1;
  for (gsize i = 0; i < count; i++)
    most = MAX(most, starts[i + 1] - starts[i]);
  Schedule schedule = {.first = first, .partners = g_new0(guint32, most * KS_BATCH)};
  guint32 epoch = layout->epoch;
  for (gsize i = 0; i < count; i++) {
    gsize due = 0;
    for (gsize k = starts[i]; k < starts[i + 1]; k++) {
      Link link = layout->links[k];
      schedule.partners[due * KS_BATCH + i] = link.to;
      due += (epoch * link.weight % WHOLE + link.weight) / WHOLE;
    }
    schedule.counts[i] = (gint32)due;
    schedule.rounds = MAX(schedule.rounds, due);
  }
  return schedule;
}

/* The batch's partners are a run from one random point. That needs no gathering, and each point's
 * own samples are still uniform and independent. */
static void repel_from_samples(const KsSampledLayout *layout, gsize first, KsBatch batch,
                               KsRandom *random) {
  gsize firsts[USUAL_NEGATIVES], count = 0;
  for (int sample = 0; sample < count_negatives(layout->count); sample++) {
    firsts[count] = ks_random_below(random, (guint32)layout->count);
    count += firsts[count] != first;
  }
  batch.stride = layout->stride;
  batch.partners = layout->now;
  if (layout->dims == 2) {
    KS_SIMD(ks_batch_repel_flat)(&batch, firsts, count);
    return;
  }
  for (gsize k = 0; k < count; k++) {
    batch.partners = layout->now + firsts[k];
    KS_SIMD(ks_batch_repel)(&batch);
  }
}

static void run_rounds(const KsSampledLayout *layout, const Schedule *schedule, float *points) {
  void (*attract)(const KsBatch *) = KS_SIMD(ks_batch_attract);
  KsRandom random = ks_random_new(layout->seed, "negative samples",
                                  (guint64)layout->epoch << 32 | schedule->first);
  g_autofree float *partners = g_new(float, KS_BATCH * layout->dims);
  float rates[KS_BATCH], rate = layout->rate;
  KsBatch batch = {(float)layout->curve.a,
                   (float)layout->curve.b,
                   layout->dims,
                   points,
                   partners,
                   KS_BATCH,
                   rates,
                   get_repulsion(layout->count)};
  for (gsize round = 0; round < schedule->rounds; round++) {
    const guint32 *due = schedule->partners + round * KS_BATCH;
    for (gsize i = 0; i < KS_BATCH; i++)
      rates[i] = (gint32)round < schedule->counts[i] ? rate : 0;
    for (gsize axis = 0; axis < layout->dims; axis++) {
      const float *values = layout->now + axis * layout->stride;
      float *gathered = partners + axis * KS_BATCH;
#pragma GCC unroll 8
      for (gsize i = 0; i < KS_BATCH; i++)
        gathered[i] = values[due[i]];
    }
    /* An edge pulls both its ends, and so does its reverse. */
    attract(&batch);
    repel_from_samples(layout, schedule->first, batch, &random);
    attract(&batch);
  }
}

static void move_points(gsize begin, gsize end, gpointer data) {
  const KsSampledLayout *layout = data;
  g_autofree float *points = g_new(float, KS_BATCH * layout->dims);
  const gsize size = KS_BATCH * sizeof *points;
  for (gsize first = begin; first < end; first += KS_BATCH) {
    for (gsize axis = 0; axis < layout->dims; axis++)
      memcpy(points + axis * KS_BATCH, layout->now + axis * layout->stride + first, size);
    Schedule schedule = find_due(layout, first, MIN(KS_BATCH, end - first));
    run_rounds(layout, &schedule, points);
    g_free(schedule.partners);
    for (gsize axis = 0; axis < layout->dims; axis++)
      memcpy(layout->next + axis * layout->stride + first, points + axis * KS_BATCH, size);
  }
}

gboolean ks_sampled_layout_advance(KsContext *context, KsSampledLayout *layout, double rate) {
  layout->rate = (float)rate;
  if (!ks_parallel_for(context, layout->count, GRAIN, move_points, layout))
    return FALSE;
  float *moved = layout->next;
  layout->next = layout->now;
  layout->now = moved;
  wrap_axes(layout);
  layout->epoch++;
  return TRUE;
}

void ks_sampled_layout_read(const KsSampledLayout *layout, KsDense *out) {
  for (gsize i = 0; i < layout->count; i++)
    for (gsize axis = 0; axis < layout->dims; axis++)
      ks_dense_row(out, layout->rows[i])[axis] = layout->now[axis * layout->stride + i];
}

/* (1 − q)/q. */
static double measure_odds(KsFuzzyCurve curve, const KsDense *coordinates, gsize from, gsize to) {
  double square = 0;
  for (gsize axis = 0; axis < coordinates->columns; axis++) {
    double gap = ks_dense_row(coordinates, from)[axis] - ks_dense_row(coordinates, to)[axis];
    square += gap * gap;
  }
  return curve.a * powf((float)square, (float)curve.b);
}

double ks_sampled_loss_estimate(const KsMatrix *graph, KsFuzzyCurve curve,
                                const KsDense *coordinates, guint64 seed) {
  KsRandom random = ks_random_new(seed, "sampled loss", 0);
  double loss = 0, total = 0;
  for (int sample = 0; sample < LOSS_EDGES; sample++) {
    guint32 row = ks_random_below(&random, (guint32)graph->rows);
    KsRow edges = ks_matrix_row(graph, row);
    guint32 edge = ks_random_below(&random, (guint32)edges.count);
    double pull = log1p(measure_odds(curve, coordinates, row, ks_row_column(edges, edge))),
           product = 1;
    for (int k = 0; k < count_negatives(graph->rows); k++) {
      guint32 other = ks_random_below(&random, (guint32)graph->rows);
      if (other != row)
        product *= 1 + 1 / fmax(measure_odds(curve, coordinates, row, other), LEAST_ODDS);
    }
    double weight = edges.values[edge] * (double)edges.count;
    loss += weight * (pull + get_repulsion(graph->rows) * log(product));
    total += weight;
  }
  return loss / total;
}
