#include "ui/widgets/plots/plot-gestures.h"

#include "ui/plot/plot-drawing.h"
#include "ui/widgets/common/support.h"

#include <math.h>

#define ZOOM_PER_CLICK 1.25
#define PIXELS_PER_CLICK 25.0
#define PAN_PER_KEY 40.0

typedef struct {
  GtkWidget *view;
  KsPlotGetter get_plot;
  KsSession *session;
  KsPanel *panel;
  KsPlotDrag *drag;
  double x, y; /* The pointer. */
  double pinched;
  gboolean resting; /* The pointer has not moved since the selection changed. */
} Gestures;

static void zoom(Gestures *gestures, double factor, double x, double y) {
  KsPlot plot;
  if (gestures->get_plot(gestures->view, &plot))
    ks_panel_set_viewport(gestures->panel, ks_plot_zoom(&plot, factor, x, y));
}

static void on_motion(Gestures *gestures, double x, double y) {
  /* GTK repeats the last motion whenever the layout changes. */
  if (gestures->resting && fabs(x - gestures->x) < 1 && fabs(y - gestures->y) < 1)
    return;
  KsPlot plot;
  gestures->resting = FALSE;
  gestures->x = x;
  gestures->y = y;
  gboolean picking =
      !ks_plot_drag_is_active(gestures->drag) && gestures->get_plot(gestures->view, &plot);
  KsHighlights *highlights = ks_session_get_highlights(gestures->session);
  gssize added = picking ? ks_plot_pick_added(&plot, x, y) : -1;
  ks_highlights_set_hovered_added(highlights, added < 0 ? NULL : plot.added->rows, added);
  ks_highlights_set_hovered(highlights, picking && added < 0 ? ks_plot_pick(&plot, x, y) : -1);
}

static void on_leave(Gestures *gestures) {
  ks_highlights_set_hovered_added(ks_session_get_highlights(gestures->session), NULL, -1);
  ks_highlights_set_hovered(ks_session_get_highlights(gestures->session), -1);
}

static gboolean on_scroll(Gestures *gestures, double right, double down,
                          GtkEventControllerScroll *controller) {
  if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE)
    down /= PIXELS_PER_CLICK;
  zoom(gestures, pow(ZOOM_PER_CLICK, -down), gestures->x, gestures->y);
  on_motion(gestures, gestures->x, gestures->y);
  return GDK_EVENT_STOP;
}

static void on_pinch_begin(Gestures *gestures) {
  gestures->pinched = 1;
}

static void on_pinch(Gestures *gestures, double scale, GtkGesture *pinch) {
  double x, y;
  if (gtk_gesture_get_bounding_box_center(pinch, &x, &y))
    zoom(gestures, scale / gestures->pinched, x, y);
  gestures->pinched = scale;
}

static void escape(Gestures *gestures) {
  if (!ks_plot_drag_abandon(gestures->drag))
    ks_highlights_set_selection(ks_session_get_highlights(gestures->session), NULL);
}

static gboolean on_key(Gestures *gestures, guint key, guint code, GdkModifierType modifiers) {
  double x = gtk_widget_get_width(gestures->view) / 2.0;
  double y = gtk_widget_get_height(gestures->view) / 2.0;
  modifiers &= gtk_accelerator_get_default_mod_mask();
  if (modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Escape)
    escape(gestures);
  else if (gdk_keyval_to_lower(key) == GDK_KEY_a && modifiers == GDK_CONTROL_MASK)
    gtk_widget_activate_action(gestures->view, "win.select-all", NULL);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    zoom(gestures, ZOOM_PER_CLICK, x, y);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    zoom(gestures, 1 / ZOOM_PER_CLICK, x, y);
  else if (key == GDK_KEY_0)
    ks_panel_set_viewport(gestures->panel, KS_VIEWPORT_WHOLE);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    ks_plot_drag_pan(gestures->drag, key == GDK_KEY_Left ? PAN_PER_KEY : -PAN_PER_KEY, 0);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    ks_plot_drag_pan(gestures->drag, 0, key == GDK_KEY_Up ? PAN_PER_KEY : -PAN_PER_KEY);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gpointer add(const Gestures *gestures, gpointer controller) {
  gtk_widget_add_controller(gestures->view, controller);
  return controller;
}

/* A selection opens the inspector, which moves the plot from under the pointer. */
static void drop_hover(GtkWidget *view, KsHighlights *highlights) {
  Gestures *gestures = g_object_get_data(G_OBJECT(view), "gestures");
  gestures->resting = TRUE;
  ks_highlights_set_hovered(highlights, -1);
}

void ks_plot_gestures_attach(GtkWidget *view, KsPlotGetter get_plot, KsSession *session,
                             KsPanel *panel) {
  Gestures *gestures = g_new(Gestures, 1);
  *gestures = (Gestures){view, get_plot, session, panel,
                         .drag = ks_plot_drag_attach(view, get_plot, session, panel)};
  g_object_set_data_full(G_OBJECT(view), "gestures", gestures, g_free);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", drop_hover, view);
  g_object_connect(add(gestures, gtk_event_controller_motion_new()), "swapped-signal::motion",
                   on_motion, gestures, "swapped-signal::leave", on_leave, gestures, NULL);
  g_object_connect(
      add(gestures, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL)),
      "swapped-signal::scroll", on_scroll, gestures, NULL);
  g_object_connect(add(gestures, gtk_gesture_zoom_new()), "swapped-signal::begin", on_pinch_begin,
                   gestures, "swapped-signal::scale-changed", on_pinch, gestures, NULL);
  g_object_connect(add(gestures, gtk_event_controller_key_new()), "swapped-signal::key-pressed",
                   on_key, gestures, NULL);
}
