#include "datasets/readers/stream.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#define PIECE_SIZE ((gsize)1 << 16)
#define GZIP_WINDOW (MAX_WBITS + 16)
/* An archive ends in a little padding. More would take long to unpack, for nothing. */
#define MOST_DRAINED_PIECES 1024

struct KsStream {
  int descriptor;
  GBytes *bytes;
  guint64 position;
  const char *fault;
  gboolean is_gzip, in_member;
  z_stream zlib; /* Its input is what has been read and not yet used, packed or not. */
  guint8 in[PIECE_SIZE], out[PIECE_SIZE];
};

/* Tops the input up, and says whether there is any. */
static gboolean fill(KsStream *stream) {
  z_stream *zlib = &stream->zlib;
  zlib->next_in = memmove(stream->in, zlib->next_in, zlib->avail_in);
  for (gssize size = 1; size > 0 && zlib->avail_in < PIECE_SIZE;) {
    guint8 *end = stream->in + zlib->avail_in;
    gsize room = PIECE_SIZE - zlib->avail_in;
    if (!stream->bytes)
      size = read(stream->descriptor, end, room);
    else if ((size = (gssize)MIN(room, g_bytes_get_size(stream->bytes) - stream->position)))
      memcpy(end, g_bytes_get_region(stream->bytes, 1, stream->position, size), size);
    if (size < 0) {
      stream->fault = g_strerror(errno);
      return FALSE;
    }
    zlib->avail_in += size;
    stream->position += size;
  }
  return zlib->avail_in > 0;
}

static gboolean starts_member(KsStream *stream) {
  return (stream->zlib.avail_in >= 3 || fill(stream)) && stream->zlib.avail_in >= 3 &&
         memcmp(stream->zlib.next_in, "\x1f\x8b\x08", 3) == 0;
}

KsStream *ks_stream_new(int descriptor, GBytes *bytes) {
  KsStream *stream = g_new0(KsStream, 1);
  stream->descriptor = descriptor;
  stream->bytes = bytes;
  stream->zlib.next_in = stream->in;
  stream->is_gzip = starts_member(stream);
  if (stream->is_gzip && inflateInit2(&stream->zlib, GZIP_WINDOW) != Z_OK)
    stream->fault = "there is no memory to unpack it";
  return stream;
}

static gsize unpack(KsStream *stream) {
  z_stream *zlib = &stream->zlib;
  zlib->next_out = stream->out;
  zlib->avail_out = PIECE_SIZE;
  while (!stream->fault && zlib->avail_out > 0 && (stream->in_member || starts_member(stream))) {
    if (zlib->avail_in == 0)
      fill(stream);
    int status = inflate(zlib, Z_NO_FLUSH);
    stream->in_member = status != Z_STREAM_END;
    if (status == Z_STREAM_END)
      inflateReset(zlib);
    else if (status != Z_OK)
      stream->fault =
          status == Z_BUF_ERROR ? "it ends early" : "its contents or checksum are wrong";
  }
  return PIECE_SIZE - zlib->avail_out;
}

static la_ssize_t read_piece(struct archive *archive, void *data, const void **piece) {
  KsStream *stream = data;
  gsize size = stream->is_gzip ? unpack(stream) : fill(stream) ? stream->zlib.avail_in : 0;
  *piece = stream->is_gzip ? stream->out : stream->in;
  if (!stream->is_gzip)
    stream->zlib.avail_in = 0;
  return stream->fault ? ARCHIVE_FATAL : (la_ssize_t)size;
}

int ks_stream_open(KsStream *stream, struct archive *archive) {
  return archive_read_open(archive, stream, NULL, read_piece, NULL);
}

void ks_stream_drain(KsStream *stream) {
  for (int i = 0; stream->is_gzip && i < MOST_DRAINED_PIECES && unpack(stream) > 0; i++)
    continue;
}

const char *ks_stream_get_fault(const KsStream *stream) {
  return stream->fault;
}

gboolean ks_stream_is_gzip(const KsStream *stream) {
  return stream->is_gzip;
}

guint64 ks_stream_tell(const KsStream *stream) {
  return stream->position;
}

void ks_stream_free(KsStream *stream) {
  if (stream->is_gzip)
    inflateEnd(&stream->zlib);
  if (stream->descriptor >= 0)
    close(stream->descriptor);
  g_free(stream);
}
