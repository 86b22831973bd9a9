/* Counts what is alive in the test's process. Link with --wrap=ks_shared_new. */
#pragma once

#include <glib.h>

/* Starts counting objects. Call it before anything uses GObject. */
void ks_census_start(void);

/* A line for each of our objects and shared blocks that is alive, or "" if there is none. */
char *ks_census_describe(void);

/* Leaves whatever is alive now out of later descriptions. */
void ks_census_excuse(void);

/* The bytes of heap in use. */
gsize ks_census_measure_heap(void);
