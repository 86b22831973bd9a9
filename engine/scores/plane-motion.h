/* Moving a plane that is a mixture of axes: turning, steering and touring. */
#pragma once

#include "engine/core/plane.h"

/* Gives a plane of three axes or more a depth: the first axis that it shows least. */
KsPlane ks_plane_deepen(const KsPlane *plane);

/* Turns a plane with depth, so that what is nearest moves right and up by these angles. */
KsPlane ks_plane_turn(const KsPlane *plane, double right, double up);

/* Turns a plane by the least that brings a unit direction to (x, y), within the unit circle. */
KsPlane ks_plane_steer(const KsPlane *plane, const double *direction, double x, double y);

/* The plane `share` of the way along the geodesic between two, with no spin within the plane
 * (Buja, Cook, Asimov and Hurley, 2005). */
KsPlane ks_plane_glide(const KsPlane *from, const KsPlane *to, double share);

/* A tour from `start` visits each pair of neighbouring axes, with a random plane before each, and
 * ends at the start's own plane. `position` runs from 0 to 1, at one speed. */
KsPlane ks_tour_get_plane(const KsPlane *start, double position);

/* The angle that the whole tour turns through. */
double ks_tour_get_length(const KsPlane *start);
