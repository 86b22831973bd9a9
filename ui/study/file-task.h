/* A panel's work on files, in its lanes. Each task publishes once. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"
#include "engine/runner/lane.h"

/* Publishes a KsScoredEmbedding of the coordinates in a file. */
void ks_lane_read_coordinates(KsLane *lane, const KsPrepared *prepared, const char *path);

/* Publishes the KsPrepared of a panel's own features. */
void ks_lane_prepare_features(KsLane *lane, const KsPrepared *prepared, KsFeatureChoice choice);

/* Publishes the KsNewRows of a file, placed by a finished fit to `prepared`. */
void ks_lane_place_rows(KsLane *lane, const KsPrepared *prepared, const KsEmbedding *embedding,
                        const char *path);
