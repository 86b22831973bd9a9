#include "engine/scores/scores.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/routines/neighbours/distances.h"
#include "engine/scores/rank-correlation.h"
#include "engine/theory/hsic.h"

#include <float.h>
#include <math.h>

#define NEIGHBOURS KS_SCORE_NEIGHBOURS
#define BATCH_QUERIES 256
#define BATCH_DISTANCES ((gsize)1 << 24)
/* A sample is cut, in steps, to about this many multiplications. */
#define SURVEY_BUDGET 2.5e10
#define LEAST_PAIR_COST 100
#define SAMPLE_STEP 100
#define LEAST_SAMPLE_ROWS 300
#define TILE_ROWS 256
/* Each sparse tile costs a search of the inverted index for every entry. */
#define SPARSE_TILE_ROWS 2048
#define DISTANCES_PER_CHUNK 32768

/* Each query row is measured against every training row, a batch of queries at a time. */
typedef struct {
  gsize rows, query_count;
  const guint32 *queries;
  const KsPoints *query_points, *train_points;
  const KsDense *coordinates;
  double plot_scale; /* Brings the plot's distances within the range of a float. */

  KsSpan batch;
  float *batch_distances; /* In the data: a row a query. */

  gsize *intrusions, *extrusions; /* Each query's penalty in trustworthiness and continuity. */
  float *data_pairs, *plot_pairs; /* The distances between queries, as lower triangles. */
} Survey;

/* Ties go to the lowest row, here and in rank_of(). */
static void find_neighbours(const float *distances, gsize rows, gsize nearest[NEIGHBOURS]) {
  for (gsize row = 0; row < rows; row++) {
    if (row >= NEIGHBOURS && distances[row] >= distances[nearest[NEIGHBOURS - 1]])
      continue;
    gsize place = MIN(row, NEIGHBOURS - 1);
    for (; place > 0 && distances[row] < distances[nearest[place - 1]]; place--)
      nearest[place] = nearest[place - 1];
    nearest[place] = row;
  }
}

static gsize rank_of(const float *distances, gsize rows, gsize row) {
  float distance = distances[row];
  guint32 rank = 1;
  for (gsize other = 0; other < row; other++)
    rank += distances[other] <= distance;
  for (gsize other = row + 1; other < rows; other++)
    rank += distances[other] < distance;
  return rank;
}

/* How far outside the neighbourhood in `judge` the neighbours in `proposer` rank, summed. */
static gsize sum_excess_ranks(const float *proposer, const float *judge, gsize rows) {
  gsize nearest[NEIGHBOURS] = {0}, sum = 0;
  find_neighbours(proposer, rows, nearest);
  for (gsize i = 0; i < NEIGHBOURS; i++) {
    gsize rank = rank_of(judge, rows, nearest[i]);
    sum += rank > NEIGHBOURS ? rank - NEIGHBOURS : 0;
  }
  return sum;
}

static void measure_data(gsize begin, gsize end, gpointer data) {
  const Survey *survey = data;
  ks_distance_tile(survey->query_points, survey->batch, survey->train_points,
                   (KsSpan){begin, end - begin}, survey->batch_distances + begin, survey->rows);
}

static void measure_plot(const Survey *survey, gsize from, float *distances) {
  const double *origin = ks_dense_row(survey->coordinates, from);
  for (gsize row = 0; row < survey->rows; row++) {
    const double *point = ks_dense_row(survey->coordinates, row);
    double sum = 0;
    for (gsize axis = 0; axis < survey->coordinates->columns; axis++) {
      double gap = (point[axis] - origin[axis]) * survey->plot_scale;
      sum += gap * gap;
    }
    distances[row] = (float)sum;
  }
}

static inline gsize count_pairs(gsize rows) {
  return rows * (rows - 1) / 2;
}

static void judge_queries(gsize begin, gsize end, gpointer data) {
  const Survey *survey = data;
  g_autofree float *in_plot = g_new(float, survey->rows);
  for (gsize i = begin; i < end; i++) {
    gsize query = survey->batch.first + i, row = survey->queries[query];
    float *in_data = survey->batch_distances + i * survey->rows;
    measure_plot(survey, row, in_plot);
    for (gsize other = 0; other < query; other++) {
      survey->data_pairs[count_pairs(query) + other] = in_data[survey->queries[other]];
      survey->plot_pairs[count_pairs(query) + other] = in_plot[survey->queries[other]];
    }
    in_data[row] = in_plot[row] = INFINITY;
    survey->intrusions[query] = sum_excess_ranks(in_plot, in_data, survey->rows);
    survey->extrusions[query] = sum_excess_ranks(in_data, in_plot, survey->rows);
  }
}

static gboolean run_survey(KsContext *context, Survey survey) {
  gsize batch = CLAMP(BATCH_DISTANCES / survey.rows, 1, BATCH_QUERIES);
  g_autofree float *distances = g_new(float, (batch * survey.rows));
  survey.batch_distances = distances;
  gsize tile_rows =
      ks_matrix_is_sparse(ks_points_source(survey.train_points)) ? SPARSE_TILE_ROWS : TILE_ROWS;
  for (gsize first = 0; first < survey.query_count; first += batch) {
    ks_context_report(context, "Scoring", (double)first / (double)survey.query_count);
    survey.batch = (KsSpan){first, MIN(batch, survey.query_count - first)};
    if (!ks_parallel_for(context, survey.rows, tile_rows, measure_data, &survey) ||
        !ks_parallel_for(context, survey.batch.count, 1 + DISTANCES_PER_CHUNK / survey.rows,
                         judge_queries, &survey))
      return FALSE;
  }
  return TRUE;
}

static double score_penalties(const Survey *survey, const gsize *penalties) {
  if (survey->rows <= (gsize)2 * NEIGHBOURS)
    return NAN;
  double sum = 0, worst = NEIGHBOURS * (2.0 * (double)survey->rows - 3 * NEIGHBOURS - 1) / 2;
  for (gsize query = 0; query < survey->query_count; query++)
    sum += (double)penalties[query];
  return 1 - sum / (double)survey->query_count / worst;
}

static double find_plot_scale(const KsDense *coordinates, gsize rows) {
  double largest = DBL_MIN;
  for (gsize i = 0; i < rows * coordinates->columns; i++)
    largest = fmax(largest, fabs(coordinates->values[i]));
  /* A power of two keeps ties exact. */
  return ldexp(1, -ilogb(largest));
}

static gboolean score_queries(KsContext *context, const KsEmbedding *embedding,
                              const guint32 *queries, gsize count, KsScores *scores) {
  const KsMatrix *train = embedding->problem->train;
  g_autoptr(KsMatrix) rows =
      count < train->rows ? ks_matrix_select_rows(train, queries, count) : ks_shared_ref(train);
  g_autoptr(KsPoints) train_points = ks_points_get(context, train, train);
  g_autoptr(KsPoints) query_points = train_points ? ks_points_get(context, rows, train) : NULL;
  if (!query_points)
    return FALSE;
  gsize pairs = count_pairs(count);
  g_autofree gsize *penalties = g_new0(gsize, 2 * count);
  g_autofree float *pair_distances = g_new(float, 2 * pairs);
  const Survey survey = {
      .rows = train->rows,
      .query_count = count,
      .queries = queries,
      .query_points = query_points,
      .train_points = train_points,
      .coordinates = embedding->coordinates,
      .plot_scale = find_plot_scale(embedding->coordinates, train->rows),
      .intrusions = penalties,
      .extrusions = penalties + count,
      .data_pairs = pair_distances,
      .plot_pairs = pair_distances + pairs,
  };
  if (!run_survey(context, survey))
    return FALSE;
  scores->trustworthiness = score_penalties(&survey, survey.intrusions);
  scores->continuity = score_penalties(&survey, survey.extrusions);
  return ks_rank_correlation(context, survey.data_pairs, survey.plot_pairs, pairs,
                             &scores->shepard);
}

static gsize choose_sample_size(const KsShape *shape) {
  double cost = (double)shape->rows * fmax(shape->row_bytes / sizeof(float), LEAST_PAIR_COST);
  gsize affordable = (gsize)(SURVEY_BUDGET / cost / SAMPLE_STEP) * SAMPLE_STEP;
  return CLAMP(affordable, LEAST_SAMPLE_ROWS, KS_SCORE_SAMPLE_ROWS);
}

gboolean ks_score_embedding(KsContext *context, const KsEmbedding *embedding, KsScores *scores) {
  const KsProblem *problem = embedding->problem;
  gsize rows = problem->train->rows;
  scores->sampled = rows > KS_SCORE_EXACT_ROWS ? choose_sample_size(&problem->shape) : 0;
  gsize count = scores->sampled ? scores->sampled : rows;
  KsRandom random = ks_random_new(problem->seed, "scored rows", 0);
  g_autofree guint32 *queries = ks_random_sample(&random, rows, count);
  return ks_score_errors(context, problem, embedding->coordinates, &scores->errors) &&
         score_queries(context, embedding, queries, count, scores) &&
         ks_hsic_score(context, problem, embedding->coordinates, &scores->hsic,
                       &scores->hsic_sampled);
}
