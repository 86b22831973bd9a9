/* The motion of a slider that plays: to and fro, and never far ahead of its pictures. */
#pragma once

#include <glib.h>

typedef struct {
  double position, direction; /* From 0 to 1; and ±1. */
  gint64 time;                /* Of the last frame, or 0. */
  gboolean awaiting;          /* The caller sets it on asking for a picture. */
  double lead;                /* How far it has gone since it began to wait. */
} KsPlayback;

/* Sets off upwards. */
KsPlayback ks_playback_start(double position);

/* Moves on to a frame's time, in microseconds. Returns how far it went. */
double ks_playback_advance(KsPlayback *playback, gint64 now);

/* Adds a step to the lead, if a picture is awaited. */
void ks_playback_count_lead(KsPlayback *playback, double step);

/* Says that the awaited picture has come. */
void ks_playback_note_result(KsPlayback *playback);
