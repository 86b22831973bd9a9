/* How loading and preparing report progress and failure. */
#pragma once

#include "engine/core/context.h"

#include <gio/gio.h>

/* So much text is kept without asking whether there is room. */
#define KS_UNWATCHED_MIB 8

/* Reports progress, and returns FALSE with KS_ERROR_CANCELLED once the caller has cancelled. As
 * everywhere in this layer, the context may be NULL. */
gboolean ks_progress_check(KsContext *context, const char *activity, double fraction,
                           GError **error);

/* The same for a loop over rows: it does so on every 1,024th. `rows` is 0 when unknown. */
gboolean ks_progress_check_row(KsContext *context, const char *activity, gsize row, gsize rows,
                               GError **error);

/* Whether `bytes` more fit in memory for that many rows of the data called `name`. If not, it sets
 * a KS_ERROR_TOO_LARGE with both figures. */
gboolean ks_data_check_room(const char *name, gsize rows, gsize bytes, GError **error);

/* For text that is kept piece by piece, of which `passed` bytes have come and `added` just now.
 * After each MiB there must be room for whatever the next may become, and for `growth` bytes
 * more. `activity` is for the message, as in "reading on". */
gboolean ks_data_check_spare_room(const char *name, const char *activity, guint64 passed,
                                  gsize added, gsize growth, GError **error);

/* Sets an error in the KS_ERROR domain. Returns FALSE. A flag in the message goes in brackets, as
 * in "Choose the sheet (--sheet).", which the window leaves out. */
gboolean ks_data_fail(GError **error, KsError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
