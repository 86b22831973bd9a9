/* Work on groups of rows, in a lane. The prepared data is the features that it goes by. */
#pragma once

#include "datasets/edits/edits.h"
#include "datasets/groups/markers.h"
#include "engine/runner/lane.h"

/* Publishes a KsOwnColumn of clusters, with that name. */
void ks_lane_find_clusters(KsLane *lane, const KsPrepared *prepared, double resolution,
                           const char *name);

/* Publishes a KsOwnColumn of that name, with the groups of `seeds` and a suggestion for other rows.
 */
void ks_lane_suggest(KsLane *lane, const KsPrepared *prepared, const KsOwnColumn *seeds,
                     const char *name);

/* A copy without the suggestions that are less sure than `least`. */
KsOwnColumn *ks_suggestions_keep_sure(const KsOwnColumn *suggestions, double least);

/* Publishes KsSuspects. */
void ks_lane_find_suspects(KsLane *lane, const KsPrepared *prepared);

/* Publishes KsMarkers. It takes over the comparison. */
void ks_lane_find_markers(KsLane *lane, const KsPrepared *prepared, KsComparison comparison);
