/* Models that place a row by its nearest training rows. */
#pragma once

#include "engine/core/fit.h"
#include "engine/routines/neighbours/neighbours.h"

/* The mode of the neighbours' places, as in placement.h. It suits any neighbour method. */
extern const KsPlacer ks_placer_neighbours;

/* A method's `make_model`, for that placer. */
KsModel *ks_neighbour_model_new(KsFit *fit);

/* For the placers with a formula of their own: a model that holds the fit's rows, coordinates and
 * `metric`, and the `count` of neighbours to use. */
KsModel *ks_extension_model_new(KsFit *fit, const KsPlacer *placer, gsize count);

/* Checks those arrays. Returns the number of rows, or 0. */
gsize ks_extension_model_check(const KsModel *model, GError **error);

/* Writes the coordinates of new row `row` to the zeroed `place`. It runs in a parallel chunk. */
typedef void (*KsExtendFunc)(const KsModel *model, const KsNeighbours *neighbours, gsize row,
                             double *place, gconstpointer data);

/* Fills `out` by that function. A row equal to a training row takes that row's coordinates. */
gboolean ks_extension_model_place(KsContext *context, const KsModel *model, const KsMatrix *rows,
                                  KsExtendFunc func, gconstpointer data, KsDense *out);
