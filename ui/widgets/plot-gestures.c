#include "ui/widgets/plot-gestures.h"

#include "ui/widgets/plot-drag.h"
#include "ui/widgets/support.h"

#include <math.h>

#define ZOOM_PER_CLICK 1.25
#define PIXELS_PER_CLICK 25.0
#define PAN_PER_KEY 40.0

typedef struct {
  KsPlotView *view;
  KsSession *session;
  KsPanel *panel;
  KsPlotDrag *drag;
  double x, y; /* The pointer. */
  double pinched;
  gboolean resting; /* The pointer has not moved since the selection changed. */
} Gestures;

static void zoom(Gestures *gestures, double factor, double x, double y) {
  KsScene scene;
  if (ks_plot_view_get_scene(gestures->view, &scene))
    ks_panel_set_viewport(gestures->panel, ks_scene_zoom(&scene, factor, x, y));
}

static void on_motion(Gestures *gestures, double x, double y) {
  /* GTK repeats the last motion whenever the layout changes. */
  if (gestures->resting && fabs(x - gestures->x) < 1 && fabs(y - gestures->y) < 1)
    return;
  KsScene scene;
  gestures->resting = FALSE;
  gestures->x = x;
  gestures->y = y;
  gboolean picking =
      !ks_plot_drag_is_active(gestures->drag) && ks_plot_view_get_scene(gestures->view, &scene);
  KsAttention *attention = ks_session_get_attention(gestures->session);
  gssize added = picking ? ks_scene_pick_added(&scene, x, y) : -1;
  ks_attention_set_hovered_added(attention, added < 0 ? NULL : scene.added->rows, added);
  ks_attention_set_hovered(attention, picking && added < 0 ? ks_scene_pick(&scene, x, y) : -1);
}

static void on_leave(Gestures *gestures) {
  ks_attention_set_hovered_added(ks_session_get_attention(gestures->session), NULL, -1);
  ks_attention_set_hovered(ks_session_get_attention(gestures->session), -1);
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
    ks_attention_set_selection(ks_session_get_attention(gestures->session), NULL);
}

static gboolean on_key(Gestures *gestures, guint key, guint code, GdkModifierType modifiers) {
  double x = gtk_widget_get_width(GTK_WIDGET(gestures->view)) / 2.0;
  double y = gtk_widget_get_height(GTK_WIDGET(gestures->view)) / 2.0;
  modifiers &= gtk_accelerator_get_default_mod_mask();
  if (modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Escape)
    escape(gestures);
  else if (gdk_keyval_to_lower(key) == GDK_KEY_a && modifiers == GDK_CONTROL_MASK)
    gtk_widget_activate_action(GTK_WIDGET(gestures->view), "win.select-all", NULL);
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
  gtk_widget_add_controller(GTK_WIDGET(gestures->view), controller);
  return controller;
}

/* A selection opens the inspector, which moves the plot from under the pointer. */
static void drop_hover(KsPlotView *view, KsAttention *attention) {
  Gestures *gestures = g_object_get_data(G_OBJECT(view), "gestures");
  gestures->resting = TRUE;
  ks_attention_set_hovered(attention, -1);
}

void ks_plot_gestures_attach(KsPlotView *view, KsSession *session, KsPanel *panel) {
  Gestures *gestures = g_new(Gestures, 1);
  *gestures = (Gestures){view, session, panel, .drag = ks_plot_drag_attach(view, session, panel)};
  g_object_set_data_full(G_OBJECT(view), "gestures", gestures, g_free);
  KS_FOLLOW(ks_session_get_attention(session), "selection-changed", drop_hover, view);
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
