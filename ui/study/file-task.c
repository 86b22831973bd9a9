#include "ui/study/file-task.h"

#include "datasets/loading/coordinates.h"
#include "datasets/models/model-file.h"
#include "datasets/models/model-table.h"
#include "datasets/models/new-rows.h"
#include "engine/runner/fit-task.h"

#include <math.h>

typedef struct {
  KsPrepared *prepared;
  KsEmbedding *embedding;
  char *path;
  KsFeatureChoice choice;
} Request;
KS_DEFINE_SHARED(Request)

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->prepared);
  ks_shared_unref(request->embedding);
  g_free(request->path);
}

static void submit(KsLane *lane, KsTaskFunc func, Request parts) {
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request = parts;
  ks_lane_submit(lane, func, request, KS_REPLACE_NOW);
}

static gboolean read_coordinates(KsTask *task, gconstpointer data) {
  const Request *request = data;
  KsContext *context = ks_task_get_context(task);
  g_autoptr(KsEmbedding) embedding =
      ks_prepared_shows_model(request->prepared, request->path)
          ? ks_model_table_get_picture(request->prepared)
          : ks_coordinates_read(request->path, request->prepared, context, &context->error);
  return embedding && ks_task_publish_scored(task, embedding, &ks_first_plane, NAN);
}

void ks_lane_read_coordinates(KsLane *lane, const KsPrepared *prepared, const char *path) {
  submit(lane, read_coordinates, (Request){ks_shared_ref(prepared), .path = g_strdup(path)});
}

static gboolean prepare_features(KsTask *task, gconstpointer data) {
  const Request *request = data;
  g_autoptr(KsPrepared) own =
      ks_prepared_get_for_panel(ks_task_get_context(task), request->prepared, request->choice);
  if (own)
    ks_task_publish(task, own);
  return own != NULL;
}

void ks_lane_prepare_features(KsLane *lane, const KsPrepared *prepared, KsFeatureChoice choice) {
  submit(lane, prepare_features, (Request){ks_shared_ref(prepared), .choice = choice});
}

static gboolean place_rows(KsTask *task, gconstpointer data) {
  const Request *request = data;
  KsContext *context = ks_task_get_context(task);
  KsDataOptions options = {.source = request->path,
                           .import.encoding = request->prepared->split->options.import.encoding};
  g_autoptr(KsSavedModel) saved =
      request->embedding->model
          ? ks_saved_model_learn(context, request->prepared, request->embedding)
          : ks_model_file_open(request->prepared->split->options.source, context);
  g_autoptr(KsDataset) dataset =
      saved ? ks_new_rows_load(saved, &options, context, &context->error) : NULL;
  g_autoptr(KsNewRows) rows = dataset ? ks_new_rows_place(context, saved, dataset) : NULL;
  if (rows)
    ks_task_publish(task, rows);
  return rows != NULL;
}

void ks_lane_place_rows(KsLane *lane, const KsPrepared *prepared, const KsEmbedding *embedding,
                        const char *path) {
  submit(lane, place_rows,
         (Request){ks_shared_ref(prepared), ks_shared_ref(embedding), .path = g_strdup(path)});
}
