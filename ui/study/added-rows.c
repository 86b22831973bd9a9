#include "ui/study/added-rows.h"

#include "ui/study/file-task.h"

static void on_update(const KsUpdate *update, gpointer data) {
  KsAddedRows *added = data;
  if (!update->result && !update->error)
    return;
  added->busy = FALSE;
  if (update->error)
    added->error = g_error_copy(update->error);
  else
    added->points = ks_added_points_new(update->result, added->positions);
  added->changed(added->data);
}

KsAddedRows *ks_added_rows_new(KsRunner *runner, void (*changed)(gpointer data), gpointer data) {
  KsAddedRows *added = g_new(KsAddedRows, 1);
  *added = (KsAddedRows){
      .lane = ks_lane_new(runner, TRUE, on_update, added), .changed = changed, .data = data};
  return added;
}

void ks_added_rows_close(KsAddedRows *added) {
  g_clear_pointer(&added->lane, ks_lane_close);
}

void ks_added_rows_free(KsAddedRows *added) {
  ks_added_rows_close(added);
  ks_shared_unref(added->points);
  ks_shared_unref(added->embedding);
  ks_shared_unref(added->positions);
  g_clear_error(&added->error);
  g_free(added);
}

void ks_added_rows_update(KsAddedRows *added, const char *path, const KsPrepared *prepared,
                          const KsEmbedding *embedding, const KsPositions *positions) {
  if (!path || !embedding || embedding->preview)
    embedding = NULL;
  g_autoptr(KsAddedPoints) old = g_steal_pointer(&added->points);
  KS_SHARED_SET(added->positions, embedding ? positions : NULL);
  if (path == added->path && embedding == added->embedding) {
    added->points = old ? ks_added_points_new(old->rows, positions) : NULL;
    return;
  }
  added->path = path;
  KS_SHARED_SET(added->embedding, embedding);
  g_clear_error(&added->error);
  added->busy = embedding && added->lane;
  if (added->lane)
    ks_lane_cancel(added->lane);
  if (added->busy)
    ks_lane_place_rows(added->lane, prepared, embedding, path);
}
