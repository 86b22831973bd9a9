/* An input as a plain file, for a library that reads only from a path, or in any order. */
#pragma once

#include "datasets/readers/input.h"

typedef struct {
  char *path;
  gboolean is_temporary;
} KsLocalFile;

/* The input's own file, or else a private copy of it, unpacked. The input must be at its first
 * block. */
gboolean ks_local_file_open(KsLocalFile *file, KsInput *input, GError **error);

/* Deletes a copy. Whoever has it open can go on reading. */
void ks_local_file_clear(KsLocalFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsLocalFile, ks_local_file_clear)

/* All of an input that is at its first block: mapped if it is a plain file, or else in memory. */
GBytes *ks_input_map(KsInput *input, GError **error);
