/* Keeps a file's rows placed on one panel's picture. */
#pragma once

#include "engine/runner/lane.h"
#include "ui/plot/added-points.h"

typedef struct {
  const char *path;      /* Interned; NULL for none. */
  KsAddedPoints *points; /* NULL until they are placed on the picture that shows. */
  GError *error;
  gboolean busy;

  KsLane *lane;
  KsEmbedding *embedding;
  KsPositions *positions;
  void (*changed)(gpointer data);
  gpointer data;
} KsAddedRows;

/* `changed` is called when placing ends. */
KsAddedRows *ks_added_rows_new(KsRunner *runner, void (*changed)(gpointer data), gpointer data);

/* Stops its work for good. */
void ks_added_rows_close(KsAddedRows *added);
void ks_added_rows_free(KsAddedRows *added);

/* Follows a new path or picture. All but `added` may be NULL. Only a settled fit places rows. One
 * without a model stands for the model file that is open as the data. */
void ks_added_rows_update(KsAddedRows *added, const char *path, const KsPrepared *prepared,
                          const KsEmbedding *embedding, const KsPositions *positions);
