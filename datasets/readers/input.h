/* A file's bytes, unpacked if they are gzip or bzip2, a block at a time. */
#pragma once

#include "datasets/table/dataset.h"
#include "datasets/table/reporting.h"

/* The fuzzer's build has small blocks, so that short inputs cross their ends. */
#ifndef KS_INPUT_BLOCK_SIZE
#define KS_INPUT_BLOCK_SIZE ((gsize)1 << 20)
#endif

typedef struct {
  char *name;         /* For messages. */
  char *path;         /* NULL for bytes in memory. */
  GBytes *bytes;      /* NULL for a path. */
  gboolean is_folder; /* It then has no bytes. */
  KsContext *context;
  char *block; /* Full but for the last, and followed by a NUL. */
  gsize size;  /* 0 at the end. */
  struct archive *archive;
  gboolean seeks; /* As in a zip archive. It then has no stream. */
  struct KsStream *stream;
  struct KsDecoder *decoder; /* NULL unless an encoding was named. */
  goffset packed_size;
  guint64 unpacked_size;
  gint64 member_size;  /* What an archive says of the member at hand, or -1. It may be untrue. */
  gsize other_members; /* How many links and devices have been passed over. */
} KsInput;

/* Opens a file and reads its first block. */
KsInput *ks_input_open(const char *path, KsContext *context, GError **error);

/* The same for bytes in memory, which the input keeps a reference to. */
KsInput *ks_input_open_bytes(const char *name, GBytes *bytes, KsContext *context, GError **error);

/* Sets the error, from errno, for a path that cannot be opened. Returns FALSE. */
gboolean ks_input_fail_opening(const char *path, GError **error);

/* Reads the next block, reporting progress and heeding cancellation. */
gboolean ks_input_advance(KsInput *input, GError **error);

/* From the first block on, turns text of that encoding into UTF-8. NULL leaves it as it is. */
gboolean ks_input_decode(KsInput *input, const char *encoding, GError **error);

/* Whether gzip or bzip2 is being undone. */
gboolean ks_input_is_packed(const KsInput *input);

/* Copies the next `size` bytes from `offset` in the block at hand, moving on through blocks.
 * `taken` is less than `size` only at the end. */
gboolean ks_input_take_bytes(KsInput *input, gsize *offset, void *out, gsize size, gsize *taken,
                             GError **error);

/* The length of the UTF-8 byte order mark that the block at hand starts with, or 0. */
gsize ks_input_get_mark_size(const KsInput *input);

/* The current block and all after it, or an error if they pass `limit` bytes. */
GString *ks_input_read_rest(KsInput *input, gsize limit, GError **error);

/* Whether the block at hand starts a zip archive, or a tar archive. */
gboolean ks_input_is_zip(const KsInput *input);
gboolean ks_input_is_tar(const KsInput *input);

/* Opens the same file or bytes anew as a zip or tar archive, packed or not, to step through with
 * ks_input_next_member(). `input` must be at its first block, and stays there, so that this can be
 * called again for another pass. */
KsInput *ks_input_reopen_archive(const KsInput *input, GError **error);

/* Opens a tar archive. Step through it with ks_input_next_member(). */
KsInput *ks_input_open_archive(const char *path, KsContext *context, GError **error);

/* Moves to the next file, whose first block ks_input_advance() reads. Sets `path` to NULL after
 * the last. `path` lasts until the next call and may not be UTF-8. */
gboolean ks_input_next_member(KsInput *input, const char **path, GError **error);

void ks_input_free(KsInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsInput, ks_input_free)
