#include "ui/widgets/plots/hover-card.h"

#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/row-card.h"

#define GAP 18
#define LINES 9

typedef struct {
  GtkWidget *card;
  int x, y; /* The pointer. */
} Hover;

static void on_hover_changed(AdwBin *card) {
  KsSession *session = g_object_get_data(G_OBJECT(card), "session");
  KsHighlights *highlights = ks_session_get_highlights(session);
  gssize point =
      ks_highlights_is_pointing_out(highlights) ? -1 : ks_highlights_get_hovered(highlights);
  gsize index;
  const KsNewRows *added = ks_highlights_get_hovered_added(highlights, &index);
  adw_bin_set_child(card, added       ? ks_added_row_card_new(added, index)
                          : point < 0 ? NULL
                                      : ks_row_card_new(session, point, LINES));
  gtk_widget_set_visible(GTK_WIDGET(card), added || point >= 0);
}

static void on_motion(Hover *hover, double x, double y) {
  hover->x = (int)x;
  hover->y = (int)y;
}

/* After the pointer where there is room, and otherwise before it. */
static int place_beside(int pointer, int size, int room) {
  return pointer + GAP + size <= room ? pointer + GAP : MAX(pointer - GAP - size, 0);
}

static gboolean place(GtkWidget *overlay, const GtkWidget *child, GdkRectangle *at,
                      const Hover *hover) {
  if (child != hover->card)
    return FALSE;
  gtk_widget_measure(hover->card, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &at->width, NULL, NULL);
  gtk_widget_measure(hover->card, GTK_ORIENTATION_VERTICAL, at->width, NULL, &at->height, NULL,
                     NULL);
  at->x = place_beside(hover->x, at->width, gtk_widget_get_width(overlay));
  at->y = place_beside(hover->y, at->height, gtk_widget_get_height(overlay));
  return TRUE;
}

void ks_hover_card_attach(GtkOverlay *overlay, KsSession *session) {
  Hover *hover = g_new0(Hover, 1);
  g_object_set_data_full(G_OBJECT(overlay), "hover", hover, g_free);
  hover->card =
      g_object_new(ADW_TYPE_BIN, "name", "hover-card", "can-target", FALSE, "visible", FALSE, NULL);
  gtk_overlay_add_overlay(overlay, hover->card);
  g_signal_connect(overlay, "get-child-position", G_CALLBACK(place), hover);
  g_object_set_data(G_OBJECT(hover->card), "session", session);
  KS_FOLLOW(ks_session_get_highlights(session), "hover-changed", on_hover_changed, hover->card);

  GtkEventController *motion = gtk_event_controller_motion_new();
  gtk_event_controller_set_propagation_phase(motion, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), hover);
  gtk_widget_add_controller(GTK_WIDGET(overlay), motion);
}
