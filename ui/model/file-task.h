/* Reading a panel's coordinates from a file, in its lane. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/runner/fit-task.h"

/* Asks for the file to be read. It publishes one KsFrame. */
void ks_lane_read_coordinates(KsLane *lane, const KsPrepared *prepared, const char *path);
