/* KSPCA's axes on the walk kernel: mixes of the labels that each row's step reaches. */
#pragma once

#include "engine/routines/fair/best-plane.h"
#include "engine/routines/fair/label-walk.h"

/* What does not depend on the bandwidth. */
typedef struct {
  KsWalkSteps *steps;
  KsLabelWalk *walk;
  guint32 *sample; /* The labelled rows that the axes are learnt from. */
  KsDense *labels; /* Their rows of Y. */
  gboolean has_classes;
} KsWalkModel;
KS_DEFINE_SHARED(KsWalkModel)

/* A row's coordinates are (its features − centre) · map. */
typedef struct {
  double bandwidth;
  KsDense *centre, *map;
} KsWalkAxes;
KS_DEFINE_SHARED(KsWalkAxes)

/* `basis` is Y, as for ks_label_walk_new(). */
KsWalkModel *ks_walk_model_new(const KsWalkSteps *steps, const KsDense *basis);

/* Whether there are classes enough to need a plane chosen for them. */
gboolean ks_walk_model_has_plane(const KsWalkModel *model);

/* Where the classes lie in the best plane at this bandwidth. */
KsDense *ks_walk_model_arrange(KsContext *context, const KsWalkModel *model, double bandwidth);

/* The plane that follows an `arrangement` or, if that is NULL, up to `dims` leading axes. The
 * sample's coordinates have a mean square of 1, and go to `places` unless it is NULL. */
KsWalkAxes *ks_walk_axes_find(KsContext *context, const KsWalkModel *model, double bandwidth,
                              const KsDense *arrangement, gsize dims, KsDense **places);

/* The coordinates of every row of `steps`. */
KsDense *ks_walk_axes_project(KsContext *context, const KsWalkModel *model, const KsWalkAxes *axes,
                              const KsWalkSteps *steps);
