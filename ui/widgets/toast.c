#include "ui/widgets/toast.h"

static gboolean dismiss(GtkWidget *overlay, GdkFrameClock *clock, gpointer toast) {
  g_signal_emit_by_name(toast, "dismissed");
  return G_SOURCE_REMOVE;
}

/* libadwaita 1.2 uses freed memory if a toast's sliding in and fading out end in the same frame,
 * as they do when a window draws nothing for the toast's whole life. So it goes only in a frame. */
static void await_frame(AdwToast *toast, GtkWidget *overlay) {
  g_signal_handlers_disconnect_by_func(toast, await_frame, overlay);
  if (!gtk_widget_get_mapped(overlay))
    return;
  g_signal_stop_emission_by_name(toast, "dismissed");
  gtk_widget_add_tick_callback(overlay, dismiss, g_object_ref(toast), g_object_unref);
}

void ks_toast_show(AdwToastOverlay *overlay, const char *text) {
  g_autofree char *markup = g_markup_escape_text(text, -1);
  AdwToast *toast = adw_toast_new(markup);
  g_signal_connect(toast, "dismissed", G_CALLBACK(await_frame), overlay);
  adw_toast_overlay_add_toast(overlay, toast);
}
