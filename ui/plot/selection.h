/* A set of points, the same in every panel. NULL stands for none. */
#pragma once

#include "engine/core/shared.h"

typedef struct {
  gsize count;   /* Of all the points. */
  gsize size;    /* Of those selected: at least one. */
  guint8 *flags; /* One a point. */
} KsSelection;
KS_DEFINE_SHARED(KsSelection)

/* Takes over g_malloc'd flags, each 0 or 1. Returns NULL if none is set. */
KsSelection *ks_selection_new_take(guint8 *flags, gsize count);

static inline gboolean ks_selection_has(const KsSelection *selection, gsize point) {
  return selection && selection->flags[point];
}
