/* What runs in the trial process, and so calls nothing but HDF5 and the C library. */
#pragma once

#include <hdf5.h>
#include <stdbool.h>

/* Opens a file to read. */
hid_t ks_hdf5_open_path(const char *path);

/* Whether a data set's values lie in its own file. */
bool ks_hdf5_is_self_contained(hid_t data);

/* Visits every object, and reads its attributes and all but the large arrays of plain numbers. */
void ks_hdf5_rehearse(const char *path);
