/* Feeds libarchive a file's bytes, and undoes gzip on the way: libarchive's own gzip filter does
 * not compare the checksum, and so passes damage on as data. */
#pragma once

#include <archive.h>
#include <glib.h>

typedef struct KsStream KsStream;

/* Reads a descriptor, which it takes over, or if that is −1, bytes that must outlive it. */
KsStream *ks_stream_new(int descriptor, GBytes *bytes);

/* Opens the archive on it, and returns libarchive's status. */
int ks_stream_open(KsStream *stream, struct archive *archive);

/* Reads what is left, so that the checksum is compared. */
void ks_stream_drain(KsStream *stream);

/* Why reading failed, or NULL. */
const char *ks_stream_get_fault(const KsStream *stream);

gboolean ks_stream_is_gzip(const KsStream *stream);

/* How many of the file's own bytes have been read. */
guint64 ks_stream_tell(const KsStream *stream);

void ks_stream_free(KsStream *stream);
