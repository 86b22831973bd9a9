/* What a computation runs in: its cache, its cancellation, its progress and its error.
 *
 * An engine function that takes a context returns FALSE or NULL when it fails or is cancelled,
 * and leaves the GError in the context. Its caller frees what it holds and returns likewise. */
#pragma once

#include <gio/gio.h>
#include <stdatomic.h>

#define KS_ERROR (ks_error_quark())
GQuark ks_error_quark(void);

typedef enum {
  KS_ERROR_CANCELLED,
  KS_ERROR_USAGE,     /* A bad method, parameter or option: exit status 2. */
  KS_ERROR_DATA,      /* The data cannot be read, or does not suit the method. */
  KS_ERROR_TOO_LARGE, /* Past a stated limit; a sample would do. */
  KS_ERROR_NUMERIC,
  KS_ERROR_ENCODING, /* Text is not in the encoding that it was read in. */
} KsError;

typedef struct KsCache KsCache;

/* How the owner of a context shares the cores and hears of progress. Any member may be NULL. */
typedef struct {
  gboolean (*should_yield)(gpointer data); /* Cheap, and called from any thread. */
  void (*leave)(gpointer data);            /* Lets other work have the cores. */
  void (*enter)(gpointer data);            /* Waits to have them back. */
  void (*report)(gpointer data, const char *activity, double fraction);
} KsHost;

typedef struct {
  KsCache *cache;
  KsHost host;
  gpointer host_data;
  atomic_bool cancelled;
  GCancellable *cancellable; /* For reads that block. Cancelling it cancels the context. */
  const char *activity;      /* The stage being built, if any: parallel loops report under it. */
  GError *error;
} KsContext;

/* A context over `cache`, or over a cache of its own when that is NULL. */
KsContext *ks_context_new(KsCache *cache);
void ks_context_free(KsContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsContext, ks_context_free)

/* Makes the work stop at its next check. Call from any thread. */
void ks_context_cancel(KsContext *context);

/* Gives other work its turn, and returns FALSE once cancelled. Serial loops call this every few
 * milliseconds; ks_parallel_for() does so by itself. */
gboolean ks_context_check(KsContext *context) G_GNUC_WARN_UNUSED_RESULT;

/* Says what is under way. `activity` is a literal; `fraction` is negative when unknown. */
void ks_context_report(KsContext *context, const char *activity, double fraction);

/* Records why the work stops, unless a cause is already there. Returns FALSE. */
gboolean ks_context_fail(KsContext *context, KsError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Moves the recorded error to `error`, leaving the context fit for more work. Returns FALSE. */
gboolean ks_context_propagate(KsContext *context, GError **error);
