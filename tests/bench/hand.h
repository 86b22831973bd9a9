/* A hand that drags a real slider, and times the pictures that answer it. */
#pragma once

#include "tests/ui/window.h"

#define KS_HAND_MOVES 120

/* Seconds from each move until the picture of that value, or of a later one, had reached the plot
 * and until it had been painted. */
typedef struct {
  double delivered[KS_HAND_MOVES], painted[KS_HAND_MOVES];
  guint pictures;
} KsLatencies;

/* Moves a panel's slider across the middle of its range, sixty times a second. */
KsLatencies ks_hand_drag(KsWindow *window, guint panel, const char *parameter);
