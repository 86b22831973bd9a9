/* What OpenBLAS needs before it is called from several threads. */
#pragma once

#include <glib.h>

/* Call once, before `threads` threads use it. */
void ks_blas_prepare(guint threads);

/* Keeps it from starting threads of its own for the calling one. They would contend with ours, and
 * change results with their number. */
void ks_blas_hold_to_this_thread(void);
