/* Quantiles of repeated draws. */
#pragma once

#include <glib.h>

/* Sorts one value or more into rising order. */
void ks_quantile_sort(double *values, gsize count);

/* The value that this `share` of them lie below, interpolated between neighbours. */
double ks_quantile(const double *sorted, gsize count, double share);
