/* Panels side by side on white, with titles and a legend, written to a file. */
#pragma once

#include "datasets/prepare.h"
#include "engine/core/fit.h"
#include "engine/scores/neighbour-error.h"

typedef struct {
  KsSpec spec;
  const KsSnapshot *snapshot; /* NULL if the fit failed. */
  const char *failure;        /* Then, why. */
  KsErrors errors;
} KsFigurePanel;

/* Whether the path ends as a figure's may, or else a KS_ERROR_USAGE. */
gboolean ks_figure_check_path(const char *path, GError **error);

/* Writes PNG, SVG or PDF, as the path's ending says, atomically. */
gboolean ks_figure_write(const KsPrepared *prepared, const KsFigurePanel *panels, gsize count,
                         const char *path, GError **error);

/* The columns of the grid that `count` panels are set in, here and in the window. */
gsize ks_figure_count_columns(gsize count);
