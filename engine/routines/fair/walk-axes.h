/* KSPCA's axes on the walk kernel: mixes of the labels that each row's step reaches. */
#pragma once

#include "engine/routines/fair/best-plane.h"
#include "engine/routines/fair/label-walk.h"

/* What does not depend on the bandwidth. */
typedef struct {
  KsWalkSteps *steps;
  KsDense *basis; /* Y. */
  KsLabelWalk *walk;
  guint32 *sample; /* The labelled rows that the axes are learnt from. */
  KsDense *labels; /* Their rows of Y. */
  gboolean has_classes;
} KsWalker;
KS_DEFINE_SHARED(KsWalker)

/* A row's coordinates are (its features − centre) · map. */
typedef struct {
  double bandwidth;
  KsDense *centre, *map;
} KsWalkAxes;
KS_DEFINE_SHARED(KsWalkAxes)

/* `basis` is Y, as for ks_label_walk_new(). */
KsWalker *ks_walker_new(const KsWalkSteps *steps, const KsDense *basis);

/* Whether there are classes enough to need a plane chosen for them. */
gboolean ks_walker_has_plane(const KsWalker *walker);

/* Where the classes lie in the best plane at this bandwidth. */
KsDense *ks_walker_arrange(KsContext *context, const KsWalker *walker, double bandwidth);

/* The plane that follows an `arrangement` or, if that is NULL, up to `dims` leading axes. The
 * sample's coordinates have a mean square of 1, and go to `places` unless it is NULL. */
KsWalkAxes *ks_walk_axes_find(KsContext *context, const KsWalker *walker, double bandwidth,
                              const KsDense *arrangement, gsize dims, KsDense **places);

/* The coordinates of every row of `steps`. */
KsDense *ks_walk_axes_project(KsContext *context, const KsWalker *walker, const KsWalkAxes *axes,
                              const KsWalkSteps *steps);
