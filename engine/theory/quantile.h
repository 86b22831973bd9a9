/* Quantiles of repeated draws. */
#pragma once

#include <glib.h>

/* The value that this `share` of the sorted ones lie below, interpolated between neighbours. */
double ks_quantile(const double *sorted, gsize count, double share);
