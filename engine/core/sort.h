/* Sorts numbers, none of them NaN, into rising order. */
#pragma once

#include <glib.h>

void ks_sort_doubles(double *values, gsize count);
void ks_sort_floats(float *values, gsize count);
