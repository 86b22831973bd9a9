#include "datasets/table/reporting.h"

#include "engine/core/memory.h"

/* Less is not worth asking the system about. */
#define LEAST_CHECKED_BYTES 65536
#define SPARE_BYTES 32e6

gboolean ks_progress_check(KsContext *context, const char *activity, double fraction,
                           GError **error) {
  if (!context)
    return TRUE;
  ks_context_report(context, activity, fraction);
  return ks_context_check(context) || ks_context_propagate(context, error);
}

gboolean ks_progress_check_row(KsContext *context, const char *activity, gsize row, gsize rows,
                               GError **error) {
  return row % 1024 != 0 ||
         ks_progress_check(context, activity, rows ? (double)row / (double)rows : -1, error);
}

gboolean ks_data_check_room(const char *name, gsize rows, gsize bytes, GError **error) {
  return bytes < LEAST_CHECKED_BYTES ||
         ks_memory_check((double)bytes, ks_memory_get_available(), error,
                         "%s: making room for %zu rows", name, rows);
}

gboolean ks_data_check_spare_room(const char *name, const char *activity, guint64 passed,
                                  gsize added, gsize growth, GError **error) {
  guint64 mib = passed >> 20;
  return mib < KS_UNWATCHED_MIB || mib == (passed - added) >> 20 ||
         ks_memory_check(SPARE_BYTES + (double)growth, ks_memory_get_available(), error,
                         "%s: %s after %" G_GUINT64_FORMAT " MiB", name, activity, mib);
}

gboolean ks_data_fail(GError **error, KsError code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  /* It may quote a file's own bytes, or text cut short in the middle of a letter. */
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  g_set_error_literal(error, KS_ERROR, code, valid);
  return FALSE;
}
