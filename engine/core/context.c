#include "engine/core/context.h"

#include "engine/core/shared.h"

G_DEFINE_QUARK(ks_error, ks_error)

void ks_context_free(KsContext *context) {
  ks_shared_unref(context->cache);
  g_object_unref(context->cancellable);
  g_clear_error(&context->error);
  g_free(context);
}

void ks_context_cancel(KsContext *context) {
  atomic_store(&context->cancelled, TRUE);
  g_cancellable_cancel(context->cancellable);
}

gboolean ks_context_check(KsContext *context) {
  if (g_cancellable_is_cancelled(context->cancellable))
    atomic_store(&context->cancelled, TRUE);
  if (!context->cancelled && context->host.should_yield &&
      context->host.should_yield(context->host_data)) {
    context->host.leave(context->host_data);
    context->host.enter(context->host_data);
  }
  return !context->cancelled || ks_context_fail(context, KS_ERROR_CANCELLED, "Cancelled");
}

void ks_context_report(KsContext *context, const char *activity, double fraction) {
  if (context->host.report)
    context->host.report(context->host_data, activity, fraction);
}

gboolean ks_context_fail(KsContext *context, KsError code, const char *format, ...) {
  if (!context->error) {
    va_list arguments;
    va_start(arguments, format);
    context->error = g_error_new_valist(KS_ERROR, code, format, arguments);
    va_end(arguments);
  }
  return FALSE;
}

gboolean ks_context_propagate(KsContext *context, GError **error) {
  g_assert(context->error);
  g_propagate_error(error, g_steal_pointer(&context->error));
  return FALSE;
}
