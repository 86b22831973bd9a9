#include "ui/study/group-tasks.h"

#include "datasets/groups/cluster-names.h"
#include "engine/groups/clusters.h"
#include "engine/groups/suspects.h"

#include <math.h>

typedef struct {
  KsPrepared *prepared;
  char *name;
  double resolution;
  KsOwnColumn *seeds;
  KsComparison comparison;
} Request;
KS_DEFINE_SHARED(Request)

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->prepared);
  g_free(request->name);
  ks_shared_unref(request->seeds);
  ks_comparison_clear(&request->comparison);
}

static void submit(KsLane *lane, KsTaskFunc func, KsReplace replace, Request parts) {
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request = parts;
  ks_lane_submit(lane, func, request, replace);
}

/* It takes over the result, which is NULL after a failure. */
static gboolean publish(KsTask *task, gpointer result) {
  if (result)
    ks_task_publish(task, result);
  ks_shared_unref(result);
  return result != NULL;
}

static gboolean find_clusters(KsTask *task, gconstpointer data) {
  const Request *request = data;
  const KsSplit *split = request->prepared->split;
  g_autoptr(KsLabels) clusters =
      ks_clusters_find(ks_task_get_context(task), request->prepared->problem, request->resolution);
  if (!clusters)
    return FALSE;
  g_auto(GStrv) names = ks_clusters_name(request->prepared, clusters);
  KsOwnColumn *column =
      ks_own_column_new(request->name, KS_COLUMN_CLUSTERED, NULL, split->dataset->rows);
  for (guint k = 0; k < MIN(clusters->class_count, KS_MAXIMUM_CLASSES); k++) {
    g_ptr_array_add(column->groups, g_strdup(names[k]));
    g_array_append_val(column->looks, k);
  }
  for (gsize point = 0; point < split->points; point++)
    if (clusters->classes[point] < KS_MAXIMUM_CLASSES)
      column->codes[split->source_rows[point]] = clusters->classes[point];
  return publish(task, column);
}

void ks_lane_find_clusters(KsLane *lane, const KsPrepared *prepared, double resolution,
                           const char *name) {
  submit(lane, find_clusters, KS_REPLACE_AFTER_RESULT,
         (Request){ks_shared_ref(prepared), g_strdup(name), .resolution = resolution});
}

static gboolean suggest(KsTask *task, gconstpointer data) {
  const Request *request = data;
  const KsSplit *split = request->prepared->split;
  g_autoptr(KsLabels) seeds =
      ks_labels_new(KS_LABELS_CLASS, split->points, request->seeds->groups->len);
  for (gsize point = 0; point < split->points; point++)
    seeds->classes[point] = request->seeds->codes[split->source_rows[point]];
  g_autofree float *confidences = g_new0(float, split->points);
  g_autoptr(KsLabels) spread =
      ks_classes_spread(ks_task_get_context(task), request->prepared->problem, seeds, confidences);
  if (!spread)
    return FALSE;
  KsOwnColumn *column = ks_own_column_new(request->name, KS_COLUMN_SUGGESTED, request->seeds->name,
                                          split->dataset->rows);
  for (guint k = 0; k < request->seeds->groups->len; k++)
    g_ptr_array_add(column->groups, g_strdup(request->seeds->groups->pdata[k]));
  g_array_append_vals(column->looks, request->seeds->looks->data, request->seeds->looks->len);
  column->confidences = g_new(float, column->rows);
  for (gsize row = 0; row < column->rows; row++)
    column->confidences[row] = NAN;
  for (gsize point = 0; point < split->points; point++) {
    column->codes[split->source_rows[point]] = spread->classes[point];
    column->confidences[split->source_rows[point]] = confidences[point];
  }
  return publish(task, column);
}

void ks_lane_suggest(KsLane *lane, const KsPrepared *prepared, const KsOwnColumn *seeds,
                     const char *name) {
  submit(lane, suggest, KS_REPLACE_NOW,
         (Request){ks_shared_ref(prepared), g_strdup(name), .seeds = ks_shared_ref(seeds)});
}

KsOwnColumn *ks_suggestions_keep_sure(const KsOwnColumn *suggestions, double least) {
  KsOwnColumn *column = ks_own_column_copy(suggestions);
  for (gsize row = 0; row < column->rows; row++)
    if (column->confidences[row] < least)
      column->codes[row] = KS_NO_GROUP;
  return column;
}

static gboolean find_suspects(KsTask *task, gconstpointer data) {
  return publish(task, ks_suspects_find(ks_task_get_context(task),
                                        ((const Request *)data)->prepared->problem));
}

void ks_lane_find_suspects(KsLane *lane, const KsPrepared *prepared) {
  submit(lane, find_suspects, KS_REPLACE_NOW, (Request){.prepared = ks_shared_ref(prepared)});
}

static gboolean find_markers(KsTask *task, gconstpointer data) {
  const Request *request = data;
  return publish(
      task, ks_markers_find(ks_task_get_context(task), request->prepared, &request->comparison));
}

void ks_lane_find_markers(KsLane *lane, const KsPrepared *prepared, KsComparison comparison) {
  submit(lane, find_markers, KS_REPLACE_NOW,
         (Request){ks_shared_ref(prepared), .comparison = comparison});
}
