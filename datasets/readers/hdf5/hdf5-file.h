/* An HDF5 file, opened so that it prints nothing and leads to no other file. */
#pragma once

#include "datasets/readers/input.h"

#include <hdf5.h>

/* Any of HDF5's handles, or a negative number. */
typedef hid_t KsHandle;
static inline void ks_handle_close(KsHandle handle) {
  if (handle > 0)
    H5Idec_ref(handle);
}
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(KsHandle, ks_handle_close, H5I_INVALID_HID)

typedef struct {
  const KsInput *input;
  KsHandle root, link_access;
  /* Why the last object could not be opened, unless it was only absent. */
  const char *obstacle;
} KsHdf5File;

gboolean ks_hdf5_has_signature(const KsInput *input);

/* Opens the input, which must be at its first block. It holds HDF5's lock until it is closed. */
KsHdf5File *ks_hdf5_file_open(KsInput *input, GError **error);
void ks_hdf5_file_close(KsHdf5File *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsHdf5File, ks_hdf5_file_close)

/* Makes HDF5 quiet in this thread, and lets it read LZF but load no plug-in. Hold its lock. */
void ks_hdf5_prepare(void);

/* A group or a data set below `parent`, which may be negative. */
KsHandle ks_hdf5_open(KsHdf5File *file, KsHandle parent, const char *path);

static inline gboolean ks_hdf5_is_group(KsHandle object) {
  return object > 0 && H5Iget_type(object) == H5I_GROUP;
}

/* The names of a group's members, or of a data set's fields if it holds records. */
GStrv ks_hdf5_list(KsHandle object);

/* Sets an error that names the file and the object. An obstacle replaces `cause`. Returns FALSE. */
gboolean ks_hdf5_fail(const KsHdf5File *file, const char *path, const char *cause, GError **error);
