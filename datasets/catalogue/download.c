#include "datasets/catalogue/download.h"

#include "datasets/table/reporting.h"
#include "datasets/writers/file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <libsoup/soup.h>

#define STALL_SECONDS 30
#define TOO_MANY_REQUESTS 429
#define MOST_TRIES 4
#define FIRST_WAIT_SECONDS 1
/* A server that wants longer than this is given up on. */
#define LONGEST_WAIT_SECONDS 60
#define ACTIVITY "Downloading"

static char *get_cache_folder(void) {
  return g_build_filename(g_get_user_cache_dir(), "kernelscope", NULL);
}

char *ks_remote_file_find(const KsRemoteFile *file) {
  g_autofree char *cache = get_cache_folder();
  const char *folders[] = {g_getenv("KERNELSCOPE_DATA"), cache};
  for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
    if (!folders[i] || !*folders[i])
      continue;
    g_autofree char *path = g_build_filename(folders[i], file->name, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer(&path);
  }
  return NULL;
}

static GBytes *read_body(const KsRemoteFile *file, GInputStream *stream, goffset expected,
                         KsContext *context, GError **error) {
  g_autoptr(GByteArray) body = g_byte_array_new();
  guint8 block[1 << 16];
  gssize size;
  while ((size = g_input_stream_read(stream, block, sizeof block, context->cancellable, error)) >
         0) {
    g_byte_array_append(body, block, size);
    if (body->len > file->maximum_size) {
      ks_data_fail(error, KS_ERROR_DATA, "the server sent more than the file holds");
      return NULL;
    }
    if (!ks_progress_check(context, ACTIVITY, expected > 0 ? body->len / (double)expected : -1,
                           error))
      return NULL;
  }
  if (size == 0 && body->len < expected) {
    ks_data_fail(error, KS_ERROR_DATA, "the connection ended after %u of %zu bytes", body->len,
                 (gsize)expected);
    return NULL;
  }
  return size < 0 ? NULL : g_byte_array_free_to_bytes(g_steal_pointer(&body));
}

/* The seconds that a busy server asks for, as a number or a date; or else more with each try. */
static double choose_wait(SoupMessage *message, int tries) {
  const char *after =
      soup_message_headers_get_one(soup_message_get_response_headers(message), "Retry-After");
  guint64 seconds;
  if (after && g_ascii_string_to_unsigned(after, 10, 0, G_MAXUINT64, &seconds, NULL))
    return (double)seconds;
  g_autoptr(GDateTime) date = after ? soup_date_time_new_from_http_string(after) : NULL;
  return date ? (double)g_date_time_to_unix(date) - (double)g_get_real_time() / G_USEC_PER_SEC
              : FIRST_WAIT_SECONDS << (tries - 1);
}

static gboolean wait_for_server(double seconds, KsContext *context, GError **error) {
  gint64 end = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
  while (g_get_monotonic_time() < end) {
    if (!ks_progress_check(context, "Waiting for a busy server", -1, error))
      return FALSE;
    g_usleep(G_USEC_PER_SEC / 20);
  }
  return TRUE;
}

static GBytes *fetch(const KsRemoteFile *file, guint stall_seconds, KsContext *context,
                     GError **error) {
  g_autoptr(SoupSession) session = soup_session_new_with_options(
      "timeout", stall_seconds, "user-agent", "Kernelscope/" KS_VERSION, NULL);
  /* Some servers call a .gz file gzip-encoded, but it is the packed bytes that are checked. */
  soup_session_remove_feature_by_type(session, SOUP_TYPE_CONTENT_DECODER);
  for (int tries = 1; ks_progress_check(context, ACTIVITY, -1, error); tries++) {
    g_autoptr(SoupMessage) message = soup_message_new("GET", file->address);
    g_autoptr(GInputStream) stream =
        soup_session_send(session, message, context->cancellable, error);
    if (!stream)
      return NULL;
    guint status = soup_message_get_status(message);
    if (status == SOUP_STATUS_OK)
      return read_body(
          file, stream,
          soup_message_headers_get_content_length(soup_message_get_response_headers(message)),
          context, error);
    gboolean is_busy = status == TOO_MANY_REQUESTS || SOUP_STATUS_IS_SERVER_ERROR(status);
    double wait = choose_wait(message, tries);
    if (!is_busy || tries == MOST_TRIES || wait > LONGEST_WAIT_SECONDS) {
      ks_data_fail(error, KS_ERROR_DATA, "the server answered %u %s", status,
                   status == TOO_MANY_REQUESTS ? "Too Many Requests"
                                               : soup_status_get_phrase(status));
      return NULL;
    }
    if (!wait_for_server(wait, context, error))
      return NULL;
  }
  return NULL;
}

static gboolean check_sum(const KsRemoteFile *file, GBytes *body, GError **error) {
  g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, body);
  return !file->sha256 || g_str_equal(sum, file->sha256) ||
         ks_data_fail(error, KS_ERROR_DATA, "what arrived has the wrong SHA-256 sum");
}

static gboolean fail_writing(GError **error) {
  return ks_data_fail(error, KS_ERROR_DATA, "it cannot be saved: %s", g_strerror(errno));
}

static gboolean store(const KsRemoteFile *file, GBytes *body, const char *folder, GError **error) {
  g_autofree char *path = g_build_filename(folder, file->name, NULL);
  /* The name is unique, as two windows may fetch the same file. */
  g_autofree char *unique = g_uuid_string_random();
  g_autofree char *partial = g_strdup_printf("%s.%s.part", path, unique);
  gsize size = 0;
  const char *bytes = g_bytes_get_data(body, &size);
  gboolean stored = (g_mkdir_with_parents(folder, 0700) == 0 || fail_writing(error)) &&
                    ks_file_save(partial, bytes, size, error) &&
                    (!file->verify || file->verify(file, partial, error)) &&
                    (g_rename(partial, path) == 0 || fail_writing(error));
  if (!stored)
    g_unlink(partial);
  return stored;
}

gboolean ks_remote_file_download(const KsRemoteFile *file, const char *folder, guint stall_seconds,
                                 KsContext *context, GError **error) {
  g_autoptr(KsContext) own = ks_context_new(NULL);
  g_autoptr(GError) cause = NULL;
  g_autoptr(GBytes) body = fetch(file, stall_seconds, context ? context : own, &cause);
  if (body && check_sum(file, body, &cause) && store(file, body, folder, &cause))
    return TRUE;
  if (!ks_progress_check(context, ACTIVITY, -1, error))
    return FALSE;
  g_autofree char *folder_name = g_filename_display_name(folder);
  return ks_data_fail(error, KS_ERROR_DATA,
                      "Could not download %s (%s). Get it from %s and put it in %s", file->name,
                      cause->message, file->address, folder_name);
}

char *ks_remote_file_get(const KsRemoteFile *file, KsContext *context, GError **error) {
  char *path = ks_remote_file_find(file);
  if (path)
    return path;
  g_autofree char *cache = get_cache_folder();
  if (!ks_remote_file_download(file, cache, STALL_SECONDS, context, error))
    return NULL;
  return g_build_filename(cache, file->name, NULL);
}
