/* The plane that a picture shows of an embedding: two of its axes, or any mixture of them. */
#pragma once

#include "engine/core/dense.h"

/* A mixture is of the first axes, up to this many. */
#define KS_PLANE_AXES 32

enum { KS_ACROSS, KS_UP, KS_TOWARD };

/* It is copied by value. */
typedef struct {
  gsize axes[2];
  gsize count; /* How many axes the basis mixes; or 0, for the two above. */
  gboolean has_depth;
  double basis[3][KS_PLANE_AXES]; /* Orthonormal. The third is zero without depth. */
} KsPlane;

/* What a picture shows until another is chosen. */
extern const KsPlane ks_first_plane;

/* The plane, or the first if it needs more than `dims` axes. */
const KsPlane *ks_plane_within(const KsPlane *plane, gsize dims);

/* The same plane as a mixture of all of `dims` axes, which are at least 2, and without depth. */
KsPlane ks_plane_mix(const KsPlane *plane, gsize dims);

/* Whether both show the same distances. Two axes may come in either order. */
gboolean ks_planes_coincide(const KsPlane *a, const KsPlane *b);

gboolean ks_planes_equal(const KsPlane *a, const KsPlane *b);

/* Where one row of `dims` coordinates falls: across, up and toward the viewer. */
void ks_plane_place(const KsPlane *plane, const double *row, gsize dims, double place[3]);

/* The first two of those for every row, and the third if `with_depth`. */
KsDense *ks_plane_project(const KsPlane *plane, const KsDense *coordinates, gboolean with_depth);

/* For directions of KS_PLANE_AXES weights. */
double ks_direction_dot(const double *a, const double *b);

/* Takes from `direction` its part along each of the plane's first `count`, and brings the rest to
 * length 1. Returns the length that the rest had. */
double ks_direction_orthonormalise(double *direction, const KsPlane *plane, gsize count);
