/* A column that lies far from zero, such as a time, would lose digits as floats. So it is stored
 * less an offset, its first number, for as long as all its numbers lie near that. */
#pragma once

#include <glib.h>
#include <math.h>

/* Whether `number` is too far from `offset` to be stored less it. A missing one never is. */
static inline gboolean ks_offset_is_outgrown(double offset, double number) {
  return fabs(number - offset) > fabs(offset) / 1024;
}

/* Adds the offset back to `count` values that lie `stride` apart, and sets it to 0. */
void ks_offset_drop(double *offset, float *values, gsize stride, gsize count);

/* The same, but only if floats hold every number exactly without it. */
void ks_offset_drop_if_needless(double *offset, float *values, gsize stride, gsize count);
