/* Tries a file in a process of its own. HDF5, and matio over it, may crash or never return on
 * damage that no check of ours could rule out. */
#pragma once

#include "datasets/readers/input.h"

/* HDF5 and matio have state for the whole process. Hold this lock over every use of either. */
void ks_hdf5_lock(void);
void ks_hdf5_unlock(void);

/* FALSE if `rehearse` crashes or stalls on the file at `path`, with an error that gives `cause`. It
 * must not call GLib: another thread may have held one of its locks at the fork. Hold the lock. */
gboolean ks_input_try(const KsInput *input, const char *path, void (*rehearse)(const char *path),
                      const char *cause, GError **error);
