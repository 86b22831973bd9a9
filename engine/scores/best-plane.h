/* The plane of an embedding's axes that best parts some groups, by Fisher's criterion. */
#pragma once

#include "engine/core/fit.h"
#include "engine/core/plane.h"

/* The groups are the points that `chosen` flags and the rest; or if that is NULL, the classes, or
 * equal slices of a numeric label. Only training rows count. FALSE if those are all of one group.
 */
gboolean ks_plane_find_best(const KsEmbedding *embedding, const guint8 *chosen, KsPlane *plane);
