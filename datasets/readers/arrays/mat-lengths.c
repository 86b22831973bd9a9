#include "datasets/readers/arrays/mat-lengths.h"

#include "engine/core/memory.h"

#define TAG_SIZE 8
#define MAXIMUM_DEPTH 32
#define MAXIMUM_RANK 64
#define MAXIMUM_CHILDREN 20000000
#define MAXIMUM_BLANKS 1024 /* MATLAB may store no characters for text that is all spaces. */
/* What matio takes to list a cell or a field, beside a copy of its bytes or of zlib's state. */
#define CHILD_BYTES 320
#define ZLIB_BYTES 49152

/* A pass over the tags of one variable. Bytes are skipped only on the way to a later tag, so the
 * numbers of a plain matrix are never inflated. */
typedef struct {
  const KsMatFile *file;
  GError **error;
  gboolean big_endian;
  gsize steps, children, bytes, checked_bytes; /* Of the whole file. */
  GInputStream *stream;
  gboolean is_packed;
  gsize passed; /* The stream's position. */
  char *name;
} Walk;

typedef struct {
  guint32 type;
  gsize size, end;
  guint32 words[MAXIMUM_RANK + 1]; /* Its first bytes as stored, then zeros. */
} Part;

static guint32 decode(const Walk *walk, guint32 word) {
  return walk->big_endian ? GUINT32_FROM_BE(word) : GUINT32_FROM_LE(word);
}

static gboolean require(const Walk *walk, gboolean fits) {
  return fits || ks_mat_file_fail(walk->file, walk->name ? walk->name : "unnamed",
                                  "its contents do not fit its shape", walk->error);
}

/* Skipping would pass over packed bytes, so inflated ones are read and dropped. */
static gssize skip(const Walk *walk, gsize size) {
  char dropped[16384];
  return walk->is_packed
             ? g_input_stream_read(walk->stream, dropped, MIN(size, sizeof dropped), NULL, NULL)
             : g_input_stream_skip(walk->stream, size, NULL, NULL);
}

static gboolean read_at(Walk *walk, gsize at, void *bytes, gsize size) {
  while (walk->passed < at) {
    gssize skipped = skip(walk, at - walk->passed);
    if (!require(walk, skipped > 0) || !ks_progress_check_row(walk->file->input->context, "Reading",
                                                              ++walk->steps, 0, walk->error))
      return FALSE;
    walk->passed += skipped;
  }
  gsize taken = 0;
  g_input_stream_read_all(walk->stream, bytes, size, &taken, NULL, NULL);
  walk->passed += taken;
  return require(walk, taken == size);
}

/* Reads the tag at `at`, of a part that must stop by `limit`, and up to `wanted` of its bytes. */
static gboolean read_part(Walk *walk, gsize at, gsize limit, gsize wanted, Part *part) {
  guint32 tag[2] = {0};
  if (!require(walk, at + TAG_SIZE <= limit) || !read_at(walk, at, tag, sizeof tag))
    return FALSE;
  guint32 type = decode(walk, tag[0]);
  if (type >> 16) { /* Up to four bytes are kept within the tag. */
    *part = (Part){type & 0xFFFF, type >> 16, at + TAG_SIZE, {tag[1]}};
    return require(walk, part->size <= sizeof *tag);
  }
  gsize size = decode(walk, tag[1]);
  *part = (Part){.type = type, .size = size, .end = at + TAG_SIZE + (size + 7) / 8 * 8};
  return require(walk, at + TAG_SIZE + size <= limit) &&
         read_at(walk, at + TAG_SIZE, part->words, MIN(size, wanted));
}

static gboolean count_children(Walk *walk, gsize count) {
  walk->children += count;
  walk->bytes += count * CHILD_BYTES;
  return walk->children <= MAXIMUM_CHILDREN ||
         ks_data_fail(walk->error, KS_ERROR_TOO_LARGE,
                      "%s has more than the limit of %d cells and fields", walk->file->input->name,
                      MAXIMUM_CHILDREN);
}

/* Asking the system is slow, so it is done each time that the need has grown by an eighth. */
static gboolean check_room(Walk *walk) {
  if (walk->bytes <= walk->checked_bytes + walk->checked_bytes / 8)
    return TRUE;
  walk->checked_bytes = walk->bytes;
  return ks_memory_check((double)walk->bytes, ks_memory_get_available(), walk->error,
                         "%s: listing %zu cells and fields", walk->file->input->name,
                         walk->children);
}

static gboolean check_array(Walk *walk, gsize at, gsize limit, guint depth);

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited. */
static gboolean check_children(Walk *walk, gsize at, gsize limit, double count, guint depth) {
  if (depth == MAXIMUM_DEPTH)
    return ks_data_fail(walk->error, KS_ERROR_TOO_LARGE,
                        "%s, array “%s” is nested more than the limit of %d deep",
                        walk->file->input->name, walk->name, MAXIMUM_DEPTH);
  if (!require(walk, count == 0 || (double)at + count * TAG_SIZE <= (double)limit) ||
      !count_children(walk, (gsize)count))
    return FALSE;
  for (gsize i = 0; i < (gsize)count; i++) {
    Part child;
    if (!check_room(walk) || !read_part(walk, at, limit, 0, &child) ||
        !require(walk, child.size == 0 || child.type == MAT_T_MATRIX) ||
        !ks_progress_check_row(walk->file->input->context, "Reading", ++walk->steps, 0,
                               walk->error) ||
        !check_array(walk, at + TAG_SIZE, at + TAG_SIZE + child.size, depth + 1))
      return FALSE;
    walk->bytes += MIN(child.size, ZLIB_BYTES);
    at = child.end;
  }
  return TRUE;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited. */
static gboolean check_struct(Walk *walk, gsize at, gsize limit, double count, guint depth) {
  Part length, names;
  if (!read_part(walk, at, limit, sizeof(guint32), &length) ||
      !read_part(walk, length.end, limit, 0, &names))
    return FALSE;
  gsize each = decode(walk, length.words[0]), fields = each ? names.size / each : 0;
  return require(walk, length.end == at + TAG_SIZE && fields * each == names.size &&
                           count <= MAXIMUM_CHILDREN) &&
         count_children(walk, fields) && check_room(walk) &&
         check_children(walk, names.end, limit, count * (double)fields, depth);
}

/* Row numbers, column starts and values, of which an empty matrix may lack the last. */
static gboolean check_sparse(Walk *walk, gsize at, gsize limit) {
  Part part = {.end = at};
  for (int i = 0; i < 3 && part.end < limit; i++)
    if (!read_part(walk, part.end, limit, 0, &part))
      return FALSE;
  return TRUE;
}

static gboolean check_values(Walk *walk, gsize at, gsize limit, double count, gboolean is_text) {
  Part values = {0};
  if (at < limit && !read_part(walk, at, limit, 0, &values))
    return FALSE;
  double each = values.type <= MAT_T_UINT64 ? (double)Mat_SizeOf(values.type) : 0;
  return require(walk, is_text ? count <= (double)MAX(values.size, MAXIMUM_BLANKS)
                               : count * MAX(each, 1) == (double)values.size);
}

/* An array is its flags, shape, name and contents, each with a tag. */
/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited. */
static gboolean check_array(Walk *walk, gsize at, gsize limit, guint depth) {
  const gsize most = MAXIMUM_RANK * sizeof(guint32);
  Part flags, shape, name;
  if (at == limit)
    return TRUE;
  if (!read_part(walk, at, limit, most, &flags) || !require(walk, flags.size == TAG_SIZE))
    return FALSE;
  guint32 class = decode(walk, flags.words[0]) & 0xFF;
  if (class == MAT_C_OPAQUE) /* It has no shape, and matio does not look inside. */
    return TRUE;
  if (!read_part(walk, flags.end, limit, most, &shape) || !require(walk, shape.size <= most) ||
      !read_part(walk, shape.end, limit, most, &name))
    return FALSE;
  if (depth == 0)
    walk->name = g_utf8_make_valid((const char *)name.words, -1);
  double count = 1;
  for (gsize k = 0; k < shape.size / sizeof(guint32); k++)
    count = MIN(count * decode(walk, shape.words[k]), 0x1p64);
  if (class == MAT_C_CELL || class == MAT_C_FUNCTION)
    return check_children(walk, name.end, limit, count, depth);
  if (class == MAT_C_STRUCT)
    return check_struct(walk, name.end, limit, count, depth);
  if (class == MAT_C_SPARSE)
    return check_sparse(walk, name.end, limit);
  return class < MAT_C_CHAR || class > MAT_C_UINT64 ||
         check_values(walk, name.end, limit, count, class == MAT_C_CHAR);
}

/* `source` stands just after the variable's tag. */
static gboolean check_variable(Walk *walk, GInputStream *source, guint32 type, gsize size) {
  g_clear_pointer(&walk->name, g_free);
  walk->passed = 0;
  walk->stream = source;
  walk->is_packed = type == MAT_T_COMPRESSED;
  if (!walk->is_packed)
    return type != MAT_T_MATRIX || check_array(walk, 0, size, 0);
  g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autoptr(GInputStream) inflated =
      g_object_new(G_TYPE_CONVERTER_INPUT_STREAM, "base-stream", source, "converter", zlib,
                   "close-base-stream", FALSE, NULL);
  g_autoptr(GInputStream) buffered = g_buffered_input_stream_new(inflated);
  walk->stream = buffered;
  Part array;
  return read_part(walk, 0, G_MAXSIZE, 0, &array) &&
         check_array(walk, TAG_SIZE, TAG_SIZE + array.size, 0) &&
         require(walk, array.size / KS_MAT_MAXIMUM_DEFLATE_RATIO <= size);
}

static gboolean read_tag(GInputStream *stream, goffset at, guint32 tag[2]) {
  gsize taken = 0;
  return g_seekable_seek(G_SEEKABLE(stream), at, G_SEEK_SET, NULL, NULL) &&
         g_input_stream_read_all(stream, tag, TAG_SIZE, &taken, NULL, NULL) && taken == TAG_SIZE;
}

static gboolean check_stream(Walk *walk, GInputStream *stream) {
  const KsMatFile *file = walk->file;
  guint32 tag[2];
  goffset end = KS_MAT_HEADER_SIZE;
  walk->big_endian = read_tag(stream, end - TAG_SIZE, tag) && ((char *)tag)[TAG_SIZE - 2] == 'M';
  for (guint count = 0; count <= KS_MAT_MAXIMUM_VARIABLES && read_tag(stream, end, tag); count++) {
    end += TAG_SIZE + (goffset)decode(walk, tag[1]);
    if (end > file->size)
      return ks_data_fail(walk->error, KS_ERROR_DATA,
                          "%s is damaged or cut short: it has %" G_GOFFSET_FORMAT
                          " bytes, and its arrays need at least %" G_GOFFSET_FORMAT,
                          file->input->name, file->size, end);
    if (!check_variable(walk, stream, decode(walk, tag[0]), decode(walk, tag[1])))
      return FALSE;
  }
  return TRUE;
}

gboolean ks_mat_check_lengths(const KsMatFile *file, const char *path, GError **error) {
  g_autoptr(GFile) location = g_file_new_for_path(path);
  g_autoptr(GError) cause = NULL;
  g_autoptr(GFileInputStream) source = g_file_read(location, NULL, &cause);
  if (!source)
    return ks_data_fail(error, KS_ERROR_DATA, "Cannot open %s: %s", file->input->name,
                        cause->message);
  g_autoptr(GInputStream) stream = g_buffered_input_stream_new(G_INPUT_STREAM(source));
  Walk walk = {.file = file, .error = error};
  gboolean whole = check_stream(&walk, stream);
  g_free(walk.name);
  return whole;
}
