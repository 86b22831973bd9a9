#include "datasets/monitor.h"

gboolean ks_monitor_check(const KsMonitor *monitor, const char *activity, double fraction,
                          GError **error) {
  if (!monitor)
    return TRUE;
  if (monitor->report)
    monitor->report(activity, fraction, monitor->data);
  return !g_cancellable_set_error_if_cancelled(monitor->cancellable, error);
}

gboolean ks_monitor_check_row(const KsMonitor *monitor, const char *activity, gsize row, gsize rows,
                              GError **error) {
  return row % 1024 != 0 ||
         ks_monitor_check(monitor, activity, rows ? (double)row / (double)rows : -1, error);
}

gboolean ks_data_fail(GError **error, KsError code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(KS_ERROR, code, format, arguments));
  va_end(arguments);
  return FALSE;
}
