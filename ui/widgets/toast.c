/* libadwaita 1.2 uses freed memory if a toast's sliding in and fading out end in the same frame,
 * as they may when a frame is late. So a toast goes only in a frame, and once it has slid in. */
#include "ui/widgets/toast.h"

/* Longer than any sliding in. */
#define SLIDE_TIME (600 * G_TIME_SPAN_MILLISECOND)
#define REST_KEY "toasts-at-rest"
#define LEAVING_KEY "leaving"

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

void ks_toast_show(AdwToastOverlay *overlay, const char *text) {
  g_autofree char *markup = g_markup_escape_text(text, -1);
  AdwToast *toast = adw_toast_new(markup);
  g_signal_connect(toast, "dismissed", G_CALLBACK(await_frame), overlay);
  note_slide(GTK_WIDGET(overlay));
  adw_toast_overlay_add_toast(overlay, toast);
}
