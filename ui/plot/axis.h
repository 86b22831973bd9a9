/* A chart's axis: its range, and round numbers to mark along it. */
#pragma once

#include "engine/core/parameter.h"

#define KS_MAXIMUM_TICKS 24

typedef struct {
  const char *title;
  gboolean logarithmic, percent, whole; /* `whole` keeps ticks to whole numbers. */
  KsRange include; /* Shown even where there is no data; ignored if its ends are equal. */
} KsAxis;

typedef struct {
  KsAxis axis;
  KsRange range; /* Of the values, or of their logarithms. */
  gsize count;
  double values[KS_MAXIMUM_TICKS];
} KsTicks;

/* Lays out an axis over `data` with about `wanted` ticks. */
KsTicks ks_ticks_fit(KsAxis axis, KsRange data, int wanted);

/* Where a value lies along it, from 0 to 1; not finite if it has no place. */
double ks_ticks_locate(const KsTicks *ticks, double value);

/* A tick's label. */
char *ks_ticks_format(const KsTicks *ticks, gsize index);

/* A number to read, with at most `digits` significant digits, as in “−0.98” or “1.1×10⁻⁵”. */
char *ks_rounded_format(double value, int digits);

/* The largest of 1, 2 and 5 times a power of ten that is at most `limit`. */
double ks_round_down(double limit);
