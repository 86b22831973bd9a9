#include "datasets/readers/input.h"

#include "datasets/readers/decoder.h"
#include "datasets/readers/stream.h"
#include "engine/core/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <string.h>

#define MAXIMUM_UNPACKED_GIB 16

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define TAR_MAGIC_OFFSET 257
/* A decoded block ends on a whole letter, and so may pass the usual size. */
#define BLOCK_ROOM (KS_INPUT_BLOCK_SIZE + 16)

typedef enum { ONE_FILE, TAR, ZIP, PACKED_ZIP } Container;

static KsInput *new_input(const char *name, Container container, KsContext *context) {
  KsInput *input = g_new0(KsInput, 1);
  input->name = g_filename_display_name(name);
  input->context = context;
  input->block = g_malloc(BLOCK_ROOM + 1);
  input->block[0] = '\0';
  input->archive = archive_read_new();
  input->seeks = container == ZIP;
  archive_read_support_filter_bzip2(input->archive);
  if (container == TAR) {
    archive_read_support_format_tar(input->archive);
  } else if (container == ZIP) {
    archive_read_support_format_zip_seekable(input->archive);
  } else if (container == PACKED_ZIP) {
    archive_read_support_format_zip_streamable(input->archive);
  } else {
    archive_read_support_format_raw(input->archive);
    archive_read_support_format_empty(input->archive);
  }
  return input;
}

void ks_input_free(KsInput *input) {
  archive_read_free(input->archive);
  g_clear_pointer(&input->stream, ks_stream_free);
  g_clear_pointer(&input->decoder, ks_decoder_free);
  g_free(input->name);
  g_free(input->path);
  g_clear_pointer(&input->bytes, g_bytes_unref);
  g_free(input->block);
  g_free(input);
}

static const char *get_stream_fault(const KsInput *input) {
  return input->stream ? ks_stream_get_fault(input->stream) : NULL;
}

static gboolean fail_unpacking(const KsInput *input, GError **error) {
  const char *cause =
      get_stream_fault(input) ? get_stream_fault(input) : archive_error_string(input->archive);
  return ks_data_fail(error, KS_ERROR_DATA, "%s is damaged or cut short: %s", input->name,
                      cause ? cause : "it cannot be unpacked");
}

gboolean ks_input_fail_opening(const char *path, GError **error) {
  const char *cause = g_strerror(errno);
  g_autofree char *name = g_filename_display_name(path);
  return ks_data_fail(error, KS_ERROR_DATA, "Cannot open %s: %s", name, cause);
}

static gboolean open_stream(KsInput *input, int descriptor, GError **error) {
  input->stream = ks_stream_new(descriptor, input->bytes);
  return ks_stream_open(input->stream, input->archive) == ARCHIVE_OK ||
         fail_unpacking(input, error);
}

static gboolean open_path(KsInput *input, const char *path, GError **error) {
  GStatBuf status;
  if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0)
    return ks_input_fail_opening(path, error);
  input->path = g_strdup(path);
  input->is_folder = S_ISDIR(status.st_mode);
  if (input->is_folder)
    return TRUE;
  input->packed_size = status.st_size;
  if (input->seeks)
    return archive_read_open_filename(input->archive, path, 1 << 16) == ARCHIVE_OK ||
           fail_unpacking(input, error);
  int descriptor = g_open(path, O_RDONLY | O_CLOEXEC, 0);
  return descriptor < 0 ? ks_input_fail_opening(path, error)
                        : open_stream(input, descriptor, error);
}

static gboolean open_bytes(KsInput *input, GBytes *bytes, GError **error) {
  gsize size = 0;
  const void *data = g_bytes_get_data(bytes, &size);
  input->bytes = g_bytes_ref(bytes);
  input->packed_size = (goffset)size;
  if (!input->seeks)
    return open_stream(input, -1, error);
  return archive_read_open_memory(input->archive, data, size) == ARCHIVE_OK ||
         fail_unpacking(input, error);
}

static gboolean check_monitor(const KsInput *input, GError **error) {
  double read = input->stream ? (double)ks_stream_tell(input->stream)
                              : (double)archive_filter_bytes(input->archive, -1);
  double fraction = input->packed_size > 0 ? read / (double)input->packed_size : -1;
  return ks_progress_check(input->context, "Reading", fraction, error);
}

/* libarchive gives names in the thread's character set, and drops those that do not fit it. */
static int read_header(KsInput *input, struct archive_entry **entry, const char **path) {
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  locale_t previous = uselocale(utf8);
  int status = archive_read_next_header(input->archive, entry);
  *path = status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(*entry) : NULL;
  uselocale(previous);
  if (utf8)
    freelocale(utf8);
  return status;
}

/* libarchive accepts a tar archive that stops between two members. */
static gboolean check_end_mark(const KsInput *input, GError **error) {
  gboolean is_tar =
      (archive_format(input->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
  if (!is_tar ||
      archive_filter_bytes(input->archive, 0) > archive_read_header_position(input->archive))
    return TRUE;
  return ks_data_fail(error, KS_ERROR_DATA, "%s is damaged or cut short: it has no end mark",
                      input->name);
}

static gboolean check_unpacked_size(const KsInput *input, guint64 size, GError **error) {
  return size <= (guint64)MAXIMUM_UNPACKED_GIB << 30 ||
         ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s holds more than the limit of %d GiB",
                      input->name, MAXIMUM_UNPACKED_GIB);
}

gboolean ks_input_next_member(KsInput *input, const char **path, GError **error) {
  input->size = 0;
  input->block[0] = '\0';
  for (;;) {
    struct archive_entry *entry = NULL;
    int status = read_header(input, &entry, path);
    if (status == ARCHIVE_EOF && input->stream)
      ks_stream_drain(input->stream);
    if (get_stream_fault(input))
      return fail_unpacking(input, error);
    if (status == ARCHIVE_EOF)
      return check_end_mark(input, error);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
      return fail_unpacking(input, error);
    if (archive_entry_is_encrypted(entry))
      return ks_data_fail(error, KS_ERROR_DATA, "%s needs a password: unpack it first",
                          input->name);
    input->member_size = archive_entry_size_is_set(entry) ? archive_entry_size(entry) : -1;
    guint64 passed = archive_filter_bytes(input->archive, 0);
    if (!check_unpacked_size(input, MAX(passed, (guint64)MAX(input->member_size, 0)), error) ||
        !check_monitor(input, error))
      return FALSE;
    if (archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry) && *path)
      return TRUE;
    input->other_members += archive_entry_filetype(entry) != AE_IFDIR;
  }
}

static gboolean read_block(KsInput *input, GError **error) {
  la_ssize_t size = archive_format(input->archive) == ARCHIVE_FORMAT_EMPTY
                        ? 0
                        : archive_read_data(input->archive, input->block, KS_INPUT_BLOCK_SIZE);
  if (size < 0 || get_stream_fault(input))
    return fail_unpacking(input, error);
  input->size = size;
  input->block[size] = '\0';
  input->unpacked_size += size;
  return check_unpacked_size(input, input->unpacked_size, error) &&
         ks_data_check_spare_room(input->name, "reading on", input->unpacked_size, size, 0,
                                  error) &&
         check_monitor(input, error);
}

static gboolean decode_block(KsInput *input, GError **error) {
  g_autofree char *text = g_malloc(BLOCK_ROOM + 1);
  gsize size = 0;
  for (gboolean is_hungry = TRUE; is_hungry;) {
    if (!ks_decoder_take(input->decoder, text, BLOCK_ROOM, &size, &is_hungry, error) ||
        (is_hungry && !read_block(input, error)))
      return FALSE;
    if (is_hungry)
      ks_decoder_feed(input->decoder, input->block, input->size);
  }
  memcpy(input->block, text, size);
  input->size = size;
  input->block[size] = '\0';
  return TRUE;
}

gboolean ks_input_advance(KsInput *input, GError **error) {
  return input->decoder ? decode_block(input, error) : read_block(input, error);
}

gboolean ks_input_decode(KsInput *input, const char *encoding, GError **error) {
  if (!encoding || input->decoder || input->is_folder)
    return TRUE;
  input->decoder = ks_decoder_new(input->name, encoding);
  ks_decoder_feed(input->decoder, input->block, input->size);
  return decode_block(input, error);
}

gboolean ks_input_is_packed(const KsInput *input) {
  return (input->stream && ks_stream_is_gzip(input->stream)) ||
         archive_filter_code(input->archive, 0) != ARCHIVE_FILTER_NONE;
}

static gboolean read_first_block(KsInput *input, GError **error) {
  const char *path = NULL;
  return ks_input_next_member(input, &path, error) && ks_input_advance(input, error);
}

KsInput *ks_input_open(const char *path, KsContext *context, GError **error) {
  g_autoptr(KsInput) input = new_input(path, ONE_FILE, context);
  if (!open_path(input, path, error) || (!input->is_folder && !read_first_block(input, error)))
    return NULL;
  return g_steal_pointer(&input);
}

KsInput *ks_input_open_bytes(const char *name, GBytes *bytes, KsContext *context, GError **error) {
  g_autoptr(KsInput) input = new_input(name, ONE_FILE, context);
  if (!open_bytes(input, bytes, error) || !read_first_block(input, error))
    return NULL;
  return g_steal_pointer(&input);
}

gboolean ks_input_is_zip(const KsInput *input) {
  return input->size >= 4 &&
         (memcmp(input->block, "PK\3\4", 4) == 0 || memcmp(input->block, "PK\5\6", 4) == 0);
}

gboolean ks_input_is_tar(const KsInput *input) {
  const char *magic = input->block + TAR_MAGIC_OFFSET;
  return input->size >= TAR_MAGIC_OFFSET + 8 &&
         (memcmp(magic, "ustar", 6) == 0 || memcmp(magic, "ustar  ", 8) == 0);
}

KsInput *ks_input_reopen_archive(const KsInput *input, GError **error) {
  if (!ks_input_is_zip(input) && !ks_input_is_tar(input)) {
    ks_data_fail(error, KS_ERROR_DATA, "%s is not a zip or tar archive", input->name);
    return NULL;
  }
  Container container = !ks_input_is_zip(input)     ? TAR
                        : ks_input_is_packed(input) ? PACKED_ZIP
                                                    : ZIP;
  g_autoptr(KsInput) archive = new_input(input->name, container, input->context);
  if (input->bytes ? open_bytes(archive, input->bytes, error)
                   : open_path(archive, input->path, error))
    return g_steal_pointer(&archive);
  if (container == ZIP) {
    g_clear_error(error);
    ks_data_fail(error, KS_ERROR_DATA, "%s is damaged or cut short: its list of files is missing",
                 input->name);
  }
  return NULL;
}

KsInput *ks_input_open_archive(const char *path, KsContext *context, GError **error) {
  g_autoptr(KsInput) input = new_input(path, TAR, context);
  return open_path(input, path, error) ? g_steal_pointer(&input) : NULL;
}

gboolean ks_input_take_bytes(KsInput *input, gsize *offset, void *out, gsize size, gsize *taken,
                             GError **error) {
  for (*taken = 0; *taken < size && input->size > 0;) {
    if (*offset == input->size) {
      *offset = 0;
      if (!ks_input_advance(input, error))
        return FALSE;
    }
    gsize part = MIN(size - *taken, input->size - *offset);
    memcpy((char *)out + *taken, input->block + *offset, part);
    *offset += part;
    *taken += part;
  }
  return TRUE;
}

gsize ks_input_get_mark_size(const KsInput *input) {
  return g_str_has_prefix(input->block, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

GString *ks_input_read_rest(KsInput *input, gsize limit, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  while (input->size > 0) {
    if (text->len + input->size > limit) {
      ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s holds more than the expected %zu bytes",
                   input->name, limit);
      return NULL;
    }
    gboolean doubles =
        text->len >> 20 >= KS_UNWATCHED_MIB && text->len + input->size >= text->allocated_len;
    if (doubles &&
        !ks_memory_check((double)text->allocated_len, ks_memory_get_available(), error,
                         "%s: unpacking more than %zu MiB", input->name, text->len >> 20))
      return NULL;
    g_string_append_len(text, input->block, (gssize)input->size);
    if (!ks_input_advance(input, error))
      return NULL;
  }
  return g_steal_pointer(&text);
}
