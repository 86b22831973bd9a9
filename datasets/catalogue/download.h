/* Files that the catalogue fetches on first use. */
#pragma once

#include "datasets/table/dataset.h"
#include "datasets/table/reporting.h"

typedef struct KsRemoteFile KsRemoteFile;
struct KsRemoteFile {
  const char *name;
  const char *address;
  gsize maximum_size;
  /* How a download is checked; either may be NULL. A file that the user supplies is not. */
  const char *sha256;
  gboolean (*verify)(const KsRemoteFile *file, const char *path, GError **error);
};

/* The file's path in KERNELSCOPE_DATA or the user's cache, or NULL if it is in neither. */
char *ks_remote_file_find(const KsRemoteFile *file);

/* The same, but it downloads a missing file to the cache. */
char *ks_remote_file_get(const KsRemoteFile *file, KsContext *context, GError **error);

/* Downloads it into `folder`, where it appears whole and verified or not at all. It gives up after
 * `stall_seconds` without a byte. */
gboolean ks_remote_file_download(const KsRemoteFile *file, const char *folder, guint stall_seconds,
                                 KsContext *context, GError **error);
