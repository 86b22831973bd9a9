#include "ui/widgets/plots/plot-drag.h"

#include "engine/scores/plane-motion.h"
#include "ui/plot/plot-drawing.h"
#include "ui/plot/region.h"
#include "ui/widgets/common/support.h"

#include <math.h>

#define CLICK_SLACK 4.0 /* How far a click may move. */
#define LASSO_STEP 2.0

typedef enum { TOOL_NONE, TOOL_PAN, TOOL_BOX, TOOL_LASSO, TOOL_STEER } Tool;

struct KsPlotDrag {
  GtkWidget *view;
  KsPlotGetter get_plot;
  KsSession *session;
  KsPanel *panel;
  Tool tool; /* Of the press under way. */
  KsCombine combine;
  gboolean moved, selects, second_click;
  KsPoint start, last;
  gsize arrow; /* Of the compass, while it steers. */
  GArray *outline;
  KsSelection *cleared; /* By the last click, which may prove to be half of a double click. */
};

static void free_drag(gpointer data) {
  KsPlotDrag *drag = data;
  g_array_unref(drag->outline);
  ks_shared_unref(drag->cleared);
  g_free(drag);
}

static Tool get_chosen_tool(const KsPlotDrag *drag) {
  GtkRoot *root = gtk_widget_get_root(drag->view);
  g_autoptr(GVariant) state = G_IS_ACTION_GROUP(root)
                                  ? g_action_group_get_action_state(G_ACTION_GROUP(root), "tool")
                                  : NULL;
  const char *name = state ? g_variant_get_string(state, NULL) : "pan";
  return g_str_equal(name, "box") ? TOOL_BOX : g_str_equal(name, "lasso") ? TOOL_LASSO : TOOL_PAN;
}

static void show_cursor(GtkWidget *view) {
  const KsPlotDrag *drag = g_object_get_data(G_OBJECT(view), "drag");
  Tool tool = drag->moved ? drag->tool : get_chosen_tool(drag);
  const char *panning = drag->moved ? "grabbing" : NULL;
  gtk_widget_set_cursor_from_name(view,
                                  tool == TOOL_PAN || tool == TOOL_STEER ? panning : "crosshair");
}

static void on_realize(GtkWidget *view) {
  GtkRoot *root = gtk_widget_get_root(view);
  if (G_IS_ACTION_GROUP(root))
    KS_FOLLOW(root, "action-state-changed::tool", show_cursor, view);
  show_cursor(view);
}

void ks_plot_drag_pan(const KsPlotDrag *drag, double right, double down) {
  KsPlot plot;
  if (!drag->get_plot(drag->view, &plot))
    return;
  double scale = ks_plot_get_mapping(&plot).scale;
  if (drag->selects && drag->moved && ks_panel_get_plane(drag->panel)->has_depth) {
    KsPlane turned = ks_plane_turn(ks_panel_get_plane(drag->panel), right / scale, -down / scale);
    ks_panel_move_plane(drag->panel, &turned);
    return;
  }
  KsViewport viewport = plot.viewport;
  viewport.x = CLAMP(viewport.x - right / scale, -1, 1);
  viewport.y = CLAMP(viewport.y + down / scale, -1, 1);
  ks_panel_set_viewport(drag->panel, viewport);
}

static gssize pick_arrow(const KsPlotDrag *drag) {
  KsPlot plot;
  const KsPlane *plane = ks_panel_get_plane(drag->panel);
  return drag->get_plot(drag->view, &plot) && plot.compass && plane->count
             ? ks_compass_pick(plot.compass, plane, ks_compass_get_mapping(plot.width, plot.height),
                               drag->start)
             : -1;
}

static void steer(const KsPlotDrag *drag, KsPoint at) {
  KsPlot plot;
  const KsPlane *plane = ks_panel_get_plane(drag->panel);
  if (!drag->get_plot(drag->view, &plot) || !plot.compass || !plane->count ||
      drag->arrow >= plot.compass->count)
    return;
  KsMapping circle = ks_compass_get_mapping(plot.width, plot.height);
  double reach = circle.scale * plot.compass->lengths[drag->arrow];
  KsPlane steered = ks_plane_steer(plane, plot.compass->directions[drag->arrow],
                                   (at.x - circle.x) / reach, (circle.y - at.y) / reach);
  ks_panel_move_plane(drag->panel, &steered);
}

static void on_begin(KsPlotDrag *drag, double x, double y, GtkGestureSingle *gesture) {
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
  drag->combine = keys & GDK_CONTROL_MASK ? KS_COMBINE_SUBTRACT
                  : keys & GDK_SHIFT_MASK ? KS_COMBINE_ADD
                                          : KS_COMBINE_REPLACE;
  drag->selects = gtk_gesture_single_get_current_button(gesture) <= GDK_BUTTON_PRIMARY;
  if (drag->selects)
    drag->tool = get_chosen_tool(drag);
  else
    drag->tool =
        gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_MIDDLE ? TOOL_PAN : TOOL_NONE;
  if (drag->selects && drag->tool == TOOL_PAN && drag->combine != KS_COMBINE_REPLACE)
    drag->tool = TOOL_LASSO;
  drag->start = drag->last = (KsPoint){(float)x, (float)y};
  gssize arrow = drag->selects ? pick_arrow(drag) : -1;
  drag->tool = arrow < 0 ? drag->tool : TOOL_STEER;
  drag->arrow = (gsize)MAX(arrow, 0);
  gtk_widget_grab_focus(drag->view);
}

/* It stays within the plot, so that it takes no point that is out of view. */
static void extend_outline(KsPlotDrag *drag, KsPoint at) {
  GtkWidget *widget = drag->view;
  at.x = fminf(fmaxf(at.x, 1), (float)gtk_widget_get_width(widget) - 1);
  at.y = fminf(fmaxf(at.y, 1), (float)gtk_widget_get_height(widget) - 1);
  if (drag->tool == TOOL_BOX || drag->outline->len == 0)
    g_array_append_val(g_array_set_size(drag->outline, 0), drag->start);
  KsPoint end = g_array_index(drag->outline, KsPoint, drag->outline->len - 1);
  const KsPoint box[] = {{at.x, end.y}, at, {end.x, at.y}};
  if (drag->tool == TOOL_BOX)
    g_array_append_vals(drag->outline, box, G_N_ELEMENTS(box));
  else if (hypotf(at.x - end.x, at.y - end.y) >= LASSO_STEP)
    g_array_append_val(drag->outline, at);
  gtk_widget_queue_draw(widget);
}

static void on_update(KsPlotDrag *drag, double right, double down) {
  if (drag->tool == TOOL_NONE || (!drag->moved && hypot(right, down) < CLICK_SLACK))
    return;
  if (!drag->moved) {
    drag->moved = TRUE;
    show_cursor(drag->view);
    ks_highlights_set_hovered(ks_session_get_highlights(drag->session), -1);
  }
  KsPoint at = {drag->start.x + (float)right, drag->start.y + (float)down};
  if (drag->tool == TOOL_PAN)
    ks_plot_drag_pan(drag, at.x - drag->last.x, at.y - drag->last.y);
  else if (drag->tool == TOOL_STEER)
    steer(drag, at);
  else
    extend_outline(drag, at);
  drag->last = at;
}

static KsSelection *pick(const KsPlotDrag *drag, const KsPlot *plot) {
  if (drag->moved)
    return ks_region_select(plot, &g_array_index(drag->outline, KsPoint, 0), drag->outline->len);
  gssize point = ks_plot_pick(plot, drag->start.x, drag->start.y);
  if (point < 0)
    return NULL;
  guint8 *flags = g_new0(guint8, plot->positions->count);
  flags[point] = 1;
  return ks_selection_new_take(flags, plot->positions->count);
}

static void apply(KsPlotDrag *drag) {
  KsPlot plot;
  if (!drag->get_plot(drag->view, &plot))
    return;
  KsHighlights *highlights = ks_session_get_highlights(drag->session);
  const KsSelection *old = ks_highlights_get_selection(highlights);
  g_autoptr(KsSelection) picked = pick(drag, &plot);
  g_autoptr(KsSelection) selection = ks_selection_combine(old, picked, drag->combine);
  if (!drag->moved && !picked)
    KS_SHARED_SET(drag->cleared, old);
  ks_highlights_set_selection(highlights, selection);
}

static void reset(KsPlotDrag *drag) {
  drag->tool = TOOL_NONE;
  drag->moved = drag->second_click = FALSE;
  g_array_set_size(drag->outline, 0);
  show_cursor(drag->view);
  gtk_widget_queue_draw(drag->view);
}

static void forget_click(GtkWidget *view) {
  KsPlotDrag *drag = g_object_get_data(G_OBJECT(view), "drag");
  g_clear_pointer(&drag->cleared, ks_shared_unref);
}

static void on_end(KsPlotDrag *drag) {
  forget_click(drag->view);
  gboolean draws = drag->tool == TOOL_BOX || drag->tool == TOOL_LASSO;
  gboolean selecting = drag->moved ? draws : !drag->second_click;
  if (drag->moved && !draws)
    ks_panel_rest_plane(drag->panel);
  if (drag->tool != TOOL_NONE && drag->selects && selecting)
    apply(drag);
  reset(drag);
}

/* A double click shows the whole picture, and should not cost the selection. */
static void on_click(KsPlotDrag *drag, int presses) {
  drag->second_click = presses == 2;
  if (!drag->second_click)
    return;
  ks_panel_set_viewport(drag->panel, KS_VIEWPORT_WHOLE);
  if (drag->cleared)
    ks_highlights_set_selection(ks_session_get_highlights(drag->session), drag->cleared);
}

gboolean ks_plot_drag_is_active(const KsPlotDrag *drag) {
  return drag->moved;
}

gboolean ks_plot_drag_abandon(KsPlotDrag *drag) {
  gboolean drawing = drag->outline->len > 0;
  if (drawing)
    reset(drag);
  return drawing;
}

void ks_plot_drag_snapshot(GtkWidget *view, GtkSnapshot *snapshot) {
  const KsPlotDrag *drag = g_object_get_data(G_OBJECT(view), "drag");
  if (drag->outline->len == 0)
    return;
  /* GTK repaints only what the node covers. */
  graphene_rect_t bounds = GRAPHENE_RECT_INIT(drag->start.x, drag->start.y, 0, 0);
  for (guint i = 0; i < drag->outline->len; i++) {
    KsPoint corner = g_array_index(drag->outline, KsPoint, i);
    graphene_rect_expand(&bounds, &GRAPHENE_POINT_INIT(corner.x, corner.y), &bounds);
  }
  graphene_rect_inset(&bounds, -2, -2);
  graphene_rect_round_extents(&bounds, &bounds);
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
  ks_region_draw(&g_array_index(drag->outline, KsPoint, 0), drag->outline->len, ks_is_dark(), cr);
  cairo_destroy(cr);
}

KsPlotDrag *ks_plot_drag_attach(GtkWidget *view, KsPlotGetter get_plot, KsSession *session,
                                KsPanel *panel) {
  KsPlotDrag *drag = g_new(KsPlotDrag, 1);
  *drag = (KsPlotDrag){view, get_plot, session, panel,
                       .outline = g_array_new(FALSE, FALSE, sizeof(KsPoint))};
  g_object_set_data_full(G_OBJECT(view), "drag", drag, free_drag);
  GtkGesture *gesture = gtk_gesture_drag_new(), *click = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(gesture), 0);
  g_object_connect(gesture, "swapped-signal::drag-begin", on_begin, drag,
                   "swapped-signal::drag-update", on_update, drag, "swapped-signal::drag-end",
                   on_end, drag, "swapped-signal::cancel", reset, drag, NULL);
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_click), drag);
  gtk_widget_add_controller(view, GTK_EVENT_CONTROLLER(gesture));
  gtk_widget_add_controller(view, GTK_EVENT_CONTROLLER(click));
  g_signal_connect(view, "realize", G_CALLBACK(on_realize), NULL);
  KS_FOLLOW(session, "data-changed", forget_click, view);
  return drag;
}
