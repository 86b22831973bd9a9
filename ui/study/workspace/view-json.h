/* A view as a JSON object, in a workspace or a lesson. Every key may be left out:
 *
 *   {"data": "iris", "options": {"holdout": 0.2}, "panels": ["pca", "kspca:bandwidth=0.5"]} */
#pragma once

#include "datasets/json/json.h"
#include "ui/study/workspace/view.h"

/* The file that a view is read from. */
typedef struct {
  const char *folder; /* Paths are relative to it. If it is NULL, the view may name no files. */
  int version;
} KsViewFile;

/* Reads a view, or sets a KS_ERROR_DATA that names the key. */
KsView *ks_view_read(JsonObject *object, KsViewFile file, GError **error);

/* Fails if the view's data is missing. The error names the `kind` of file, such as "workspace",
 * that holds the view, and its `name`. */
gboolean ks_view_check_files(const KsView *view, const char *name, const char *kind,
                             GError **error);

/* The object that reads back as the view from `folder`. It fails on a path that is not text. */
JsonObject *ks_view_write(const KsView *view, const char *folder, GError **error);

/* The words for KsColourBy, in its order; NULL-terminated. */
extern const char *const ks_colour_by_names[];
