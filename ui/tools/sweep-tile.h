/* One small plot of a sweep, with its value and errors, as a button. */
#pragma once

#include "ui/study/session.h"
#include "ui/study/sweep.h"

#include <gtk/gtk.h>

#define KS_TYPE_SWEEP_TILE (ks_sweep_tile_get_type())
G_DECLARE_FINAL_TYPE(KsSweepTile, ks_sweep_tile, KS, SWEEP_TILE, GtkButton)

/* A tile that waits for its step. */
KsSweepTile *ks_sweep_tile_new(KsSession *session, const KsSweepPlan *plan, gsize index);

void ks_sweep_tile_set_step(KsSweepTile *self, const KsSweepStep *step);

/* NULL while it waits. */
const KsSweepStep *ks_sweep_tile_get_step(KsSweepTile *self);

/* Marks it as having the panel's value, or not. */
void ks_sweep_tile_set_current(KsSweepTile *self, gboolean current);
