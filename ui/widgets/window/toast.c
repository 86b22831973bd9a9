/* libadwaita 1.2 uses freed memory if a toast's sliding in and fading out end in the same frame,
 * as they may when a frame is late. So a toast goes only in a frame, and once it has slid in. */
#include "ui/widgets/window/toast.h"

/* Longer than any sliding in. */
#define SLIDE_TIME (600 * G_TIME_SPAN_MILLISECOND)
#define REST_KEY "toasts-at-rest"
#define LEAVING_KEY "leaving"
#define SHOWN_KEY "toast-shown"
#define WAITING_KEY "toast-waiting"

/* A toast may slide in when it is added, or when the one before it goes. */
static void note_slide(GtkWidget *overlay) {
  gint64 rest = g_get_monotonic_time() + SLIDE_TIME;
  g_object_set_data_full(G_OBJECT(overlay), REST_KEY, g_memdup2(&rest, sizeof rest), g_free);
}

static void await_frame(AdwToast *toast, GtkWidget *overlay);

static gboolean dismiss(GtkWidget *overlay, GdkFrameClock *clock, gpointer toast) {
  const gint64 *rest = g_object_get_data(G_OBJECT(overlay), REST_KEY);
  if (gdk_frame_clock_get_frame_time(clock) < *rest)
    return G_SOURCE_CONTINUE;
  note_slide(overlay);
  g_signal_handlers_disconnect_by_func(toast, await_frame, overlay);
  g_signal_emit_by_name(toast, "dismissed");
  return G_SOURCE_REMOVE;
}

static void await_frame(AdwToast *toast, GtkWidget *overlay) {
  if (!gtk_widget_get_mapped(overlay))
    return;
  g_signal_stop_emission_by_name(toast, "dismissed");
  if (g_object_get_data(G_OBJECT(toast), LEAVING_KEY))
    return;
  g_object_set_data(G_OBJECT(toast), LEAVING_KEY, toast);
  gtk_widget_add_tick_callback(overlay, dismiss, g_object_ref(toast), g_object_unref);
}

static void on_gone(AdwToast *toast, GObject *overlay) {
  if (toast == g_object_get_data(overlay, SHOWN_KEY))
    g_object_set_data(overlay, SHOWN_KEY, g_object_steal_data(overlay, WAITING_KEY));
}

void ks_toast_show(AdwToastOverlay *overlay, const char *text) {
  g_autofree char *markup = g_markup_escape_text(text, -1);
  AdwToast *shown = g_object_get_data(G_OBJECT(overlay), SHOWN_KEY);
  AdwToast *waiting = g_object_get_data(G_OBJECT(overlay), WAITING_KEY);
  if (waiting) {
    adw_toast_set_title(waiting, markup);
    return;
  }
  AdwToast *toast = adw_toast_new(markup);
  g_signal_connect(toast, "dismissed", G_CALLBACK(await_frame), overlay);
  g_signal_connect(toast, "dismissed", G_CALLBACK(on_gone), overlay);
  g_object_set_data(G_OBJECT(overlay), shown ? WAITING_KEY : SHOWN_KEY, toast);
  adw_toast_overlay_add_toast(overlay, toast);
  if (shown)
    g_signal_emit_by_name(shown, "dismissed");
  else
    note_slide(GTK_WIDGET(overlay));
}
