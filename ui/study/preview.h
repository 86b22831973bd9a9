/* A trial reading of a file, for the import view. It keeps whatever came before a failure. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "datasets/readers/reader.h"

typedef struct {
  const KsReader *reader; /* NULL if the format is unknown. */
  GStrv parts;            /* Its sheets or arrays, or NULL. */
  char *head;             /* The start of a text file as it is, or NULL. */
  KsDataset *dataset;
  KsPrepared *prepared;
  GError *error; /* Set when `prepared` is not. */
} KsPreview;
KS_DEFINE_SHARED(KsPreview)

/* Reads options->source on a worker thread. */
void ks_preview_read_async(const KsDataOptions *options, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data);

/* NULL only if it was cancelled. */
KsPreview *ks_preview_read_finish(GAsyncResult *result);

/* The part that a column plays, with the label in use as KS_ROLE_LABEL. */
KsRole ks_preview_get_role(const KsPreview *preview, guint column);

/* Changes the options that gave the preview so that a column plays `role`. */
void ks_preview_assign_role(const KsPreview *preview, guint column, KsRole role,
                            KsDataOptions *options);
