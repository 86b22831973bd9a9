/* A view in a .kscope file. These block, so the window calls them on a worker thread. */
#pragma once

#include "ui/study/workspace/view.h"

#define KS_WORKSPACE_SUFFIX ".kscope"
#define KS_WORKSPACE_VERSION KS_VIEW_VERSION
#define KS_WORKSPACE_MAXIMUM_MEGABYTES 32

#define KS_WORKSPACE_DATA_CHANGED                                                                  \
  "The data has changed since the workspace was saved, so the pictures and the selected rows may " \
  "differ."

/* What was given on the command line beside a workspace. */
typedef struct {
  KsView *view;  /* Its panels, if it has any, replace the workspace's. */
  guint64 given; /* A bit for each of ks_option_list() that is taken from the view. */
} KsOverrides;

typedef struct {
  KsView *view;
  char *fingerprint;   /* NULL if there is none to check. */
  gboolean overridden; /* The view is no longer the file's. */
} KsWorkspace;
KS_DEFINE_SHARED(KsWorkspace)

/* Whether the path, which may be NULL, ends as a workspace's does. */
gboolean ks_workspace_is_path(const char *path);

/* Reads one from text, or sets a KS_ERROR_DATA that gives `name`. Paths are relative to `folder`.
 */
KsWorkspace *ks_workspace_parse(const char *text, gsize length, const char *name,
                                const char *folder, GError **error);

/* Reads one, and checks that the data it names is there. `overrides` may be NULL. */
KsWorkspace *ks_workspace_read(const char *path, const KsOverrides *overrides, GError **error);

/* Whether the data is as it was when the workspace was saved. */
gboolean ks_workspace_matches(const KsWorkspace *workspace, const KsDataset *dataset);

/* Writes a view of `dataset`, which may be NULL for no fingerprint. A failure leaves any old file
 * whole. A source in memory goes beside it, in `path` with ".csv" added. */
gboolean ks_workspace_write(const KsView *view, const KsDataset *dataset, const char *path,
                            GError **error);
