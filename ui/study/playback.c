#include "ui/study/playback.h"

#include <math.h>

/* From one end to the other, when the pictures keep up. */
#define PLAY_SECONDS 6.0
/* How far playing may run ahead of the pictures, as a share of the range. */
#define LONGEST_LEAD (1.0 / 24)

KsPlayback ks_playback_start(double position) {
  return (KsPlayback){.position = position, .direction = 1};
}

double ks_playback_advance(KsPlayback *playback, gint64 now) {
  double seconds = playback->time ? (double)(now - playback->time) / G_USEC_PER_SEC : 0;
  playback->time = now;
  double step = fmin(seconds / PLAY_SECONDS, LONGEST_LEAD - playback->lead);
  if (step <= 0)
    return 0;
  playback->position = CLAMP(playback->position + playback->direction * step, 0, 1);
  if (playback->position == 0 || playback->position == 1)
    playback->direction = playback->position == 0 ? 1 : -1;
  return step;
}

void ks_playback_count_lead(KsPlayback *playback, double step) {
  if (playback->awaiting)
    playback->lead += step;
}

void ks_playback_note_result(KsPlayback *playback) {
  playback->awaiting = FALSE;
  playback->lead = 0;
}
