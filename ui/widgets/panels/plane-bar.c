#include "ui/widgets/panels/plane-bar.h"

#include "engine/scores/best-plane.h"
#include "engine/scores/plane-motion.h"
#include "ui/widgets/common/support.h"

#include <math.h>

#define RADIANS_A_SECOND 0.5
#define GLIDE_SECONDS 1.2
#define LONGEST_FRAME 0.1
#define TOURED_AXES 8
/* Enough of a tilt to show that there is depth. */
#define FIRST_TILT 0.35

G_DECLARE_FINAL_TYPE(KsPlaneBar, ks_plane_bar, KS, PLANE_BAR, GtkBox)
struct _KsPlaneBar {
  GtkBox parent_instance;
  KsSession *session;
  KsPanel *panel;
  GtkWidget *turn, *tour, *best, *scrubber, *reset;
  KsPlane start, target, last; /* The last that this bar showed. */
  gboolean on_tour, showing;
  double position, speed;
  guint tick;
  gint64 time;
  const char *waiting; /* The motion to start once there are enough axes. Interned. */
};
G_DEFINE_FINAL_TYPE(KsPlaneBar, ks_plane_bar, GTK_TYPE_BOX)

static gsize count_axes(KsPlaneBar *self) {
  const KsScoredEmbedding *scored = ks_panel_get_scored(self->panel);
  return scored ? scored->embedding->coordinates->columns : 0;
}

/* The plane on show as a mixture, turned as its picture is. */
static KsPlane get_shown(KsPlaneBar *self) {
  KsPanelState state = ks_panel_get_state(self->panel);
  KsPlane plain = ks_plane_mix(&state.plane, count_axes(self)), turned = plain;
  KsOrientation turn = state.orientation;
  for (gsize k = 0; k < plain.count; k++) {
    turned.basis[0][k] = turn.xx * plain.basis[0][k] + turn.xy * plain.basis[1][k];
    turned.basis[1][k] = turn.yx * plain.basis[0][k] + turn.yy * plain.basis[1][k];
  }
  return turned;
}

static void refresh(KsPlaneBar *self) {
  const KsPlane *plane = ks_panel_get_plane(self->panel);
  self->showing = TRUE;
  gtk_widget_set_visible(GTK_WIDGET(self), count_axes(self) > 2);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->turn), plane->has_depth);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->tour), self->tick && self->on_tour);
  gtk_widget_set_visible(self->scrubber, self->on_tour);
  gtk_widget_set_visible(self->reset, plane->count > 0);
  gtk_range_set_value(GTK_RANGE(self->scrubber), self->position);
  self->showing = FALSE;
}

static void halt(KsPlaneBar *self) {
  if (self->tick)
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
  self->tick = 0;
}

static void show_position(KsPlaneBar *self) {
  self->last = self->on_tour ? ks_tour_get_plane(&self->start, self->position)
                             : ks_plane_glide(&self->start, &self->target,
                                              (1 - cos(G_PI * self->position)) / 2);
  ks_panel_move_plane(self->panel, &self->last);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer unused) {
  KsPlaneBar *self = KS_PLANE_BAR(widget);
  gint64 now = gdk_frame_clock_get_frame_time(clock);
  double seconds =
      self->time ? fmin((double)(now - self->time) / G_USEC_PER_SEC, LONGEST_FRAME) : 0;
  self->time = now;
  if (self->position == 1) {
    /* A tour ends in its first plane, but turned within it. */
    self->start = self->last;
    self->position = 0;
  }
  self->position = fmin(self->position + seconds * self->speed, 1);
  show_position(self);
  if (self->on_tour || self->position < 1)
    return G_SOURCE_CONTINUE;
  self->tick = 0;
  ks_panel_rest_plane(self->panel);
  return G_SOURCE_REMOVE;
}

static void play(KsPlaneBar *self, gboolean tour) {
  halt(self);
  if (!tour || !self->on_tour) {
    self->start = get_shown(self);
    self->position = 0;
  }
  self->on_tour = tour;
  self->speed = tour ? RADIANS_A_SECOND / ks_tour_get_length(&self->start) : 1 / GLIDE_SECONDS;
  self->time = 0;
  self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
  show_position(self);
}

static void on_tour(KsPlaneBar *self) {
  if (self->showing)
    return;
  if (self->tick && self->on_tour) {
    halt(self);
    ks_panel_rest_plane(self->panel);
  } else {
    play(self, TRUE);
  }
}

static void on_scrub(KsPlaneBar *self) {
  if (self->showing)
    return;
  halt(self);
  self->position = gtk_range_get_value(GTK_RANGE(self->scrubber));
  show_position(self);
  ks_panel_rest_plane(self->panel);
}

static void on_turn(KsPlaneBar *self) {
  if (self->showing)
    return;
  KsPlane plane = get_shown(self);
  if (!ks_panel_get_plane(self->panel)->has_depth) {
    plane = ks_plane_deepen(&plane);
    plane = ks_plane_turn(&plane, FIRST_TILT, -FIRST_TILT / 2);
  }
  ks_panel_move_plane(self->panel, &plane);
  ks_panel_rest_plane(self->panel);
}

static void say(KsPlaneBar *self, const char *text) {
  GtkWidget *overlay = gtk_widget_get_ancestor(GTK_WIDGET(self), ADW_TYPE_TOAST_OVERLAY);
  if (overlay)
    adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(overlay), adw_toast_new(text));
}

static void on_best(KsPlaneBar *self) {
  const KsEmbedding *embedding = ks_session_get_embedding(self->session, self->panel);
  const KsSelection *selection =
      ks_highlights_get_selection(ks_session_get_highlights(self->session));
  if (embedding &&
      ks_plane_find_best(embedding, selection ? selection->flags : NULL, &self->target))
    play(self, FALSE);
  else
    say(self, selection ? "Select some of the training rows, but not all"
                        : "Choose a label, or select the points to set apart");
}

static void on_reset(KsPlaneBar *self) {
  ks_panel_set_axes(self->panel, 0, 1);
}

/* Whatever else moves the plane ends this bar's motion. */
static void follow_plane(KsPlaneBar *self) {
  if (!count_axes(self) || !ks_planes_equal(ks_panel_get_plane(self->panel), &self->last)) {
    halt(self);
    self->on_tour = FALSE;
  }
  refresh(self);
}

static void start_waiting(KsPlaneBar *self) {
  const char *motion = self->waiting;
  if (!motion || ks_panel_get_status(self->panel)->busy)
    return;
  self->waiting = NULL;
  if (count_axes(self) > 2)
    (g_str_equal(motion, "turn") ? on_turn : g_str_equal(motion, "tour") ? on_tour : on_best)(self);
}

void ks_plane_bar_start(GtkWidget *bar, const char *motion) {
  KsPlaneBar *self = KS_PLANE_BAR(bar);
  KsSpec spec = *ks_panel_get_spec(self->panel);
  const KsParameter *dims = ks_spec_find(&spec, "dims");
  if (count_axes(self) <= 2) {
    if (!dims || dims->allowed.maximum < 3 || !ks_panel_get_problem(self->panel)) {
      say(self, "This panel has only two axes");
      return;
    }
    double most =
        fmax(ks_parameter_get_slider(dims, &ks_panel_get_problem(self->panel)->shape).maximum, 3);
    ks_spec_set(&spec, "dims", g_str_equal(motion, "turn") ? 3 : fmin(most, TOURED_AXES));
    ks_panel_set_spec(self->panel, &spec, KS_FIT_FRESH);
  }
  self->waiting = g_intern_string(motion);
  start_waiting(self);
}

static GtkWidget *add_button(KsPlaneBar *self, GType type, const char *title, const char *help,
                             GCallback handler) {
  g_autofree char *lowered = g_ascii_strdown(title, -1),
                  *name = g_strconcat("plane-", lowered, NULL);
  GtkWidget *button = g_object_new(type, "label", title, "name", name, "tooltip-text", help,
                                   "has-frame", FALSE, NULL);
  KS_FOLLOW(button, type == GTK_TYPE_BUTTON ? "clicked" : "toggled", handler, self);
  gtk_box_append(GTK_BOX(self), button);
  return button;
}

GtkWidget *ks_plane_bar_new(KsSession *session, KsPanel *panel) {
  KsPlaneBar *self = g_object_new(ks_plane_bar_get_type(), "halign", GTK_ALIGN_END, "valign",
                                  GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "plane-bar");
  self->session = g_object_ref(session);
  self->panel = g_object_ref(panel);
  /* From the right, so that no button moves when another appears. */
  self->reset = add_button(self, GTK_TYPE_BUTTON, "Reset", "Go back to the first two axes",
                           G_CALLBACK(on_reset));
  self->scrubber = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.002);
  g_object_set(self->scrubber, "name", "plane-scrubber", "width-request", 110, NULL);
  ks_widget_describe(self->scrubber, "Place in the Tour");
  KS_FOLLOW(self->scrubber, "value-changed", on_scrub, self);
  gtk_box_append(GTK_BOX(self), self->scrubber);
  self->tour = add_button(self, GTK_TYPE_TOGGLE_BUTTON, "Tour",
                          "Glide through all the axes, or pause", G_CALLBACK(on_tour));
  self->turn = add_button(self, GTK_TYPE_TOGGLE_BUTTON, "Turn", "Drag the plot to turn three axes",
                          G_CALLBACK(on_turn));
  self->best =
      add_button(self, GTK_TYPE_BUTTON, "Best",
                 "Glide to the plane that best parts the classes, or the selection from the rest, "
                 "among the training rows",
                 G_CALLBACK(on_best));
  KS_FOLLOW(panel, "picture-changed", follow_plane, self);
  KS_FOLLOW(panel, "plane-moved", follow_plane, self);
  KS_FOLLOW(panel, "status-changed", start_waiting, self);
  refresh(self);
  return GTK_WIDGET(self);
}

static void ks_plane_bar_dispose(GObject *object) {
  KsPlaneBar *self = KS_PLANE_BAR(object);
  halt(self);
  g_signal_handlers_disconnect_by_data(self->panel, self);
  G_OBJECT_CLASS(ks_plane_bar_parent_class)->dispose(object);
}

static void ks_plane_bar_finalize(GObject *object) {
  g_object_unref(KS_PLANE_BAR(object)->session);
  g_object_unref(KS_PLANE_BAR(object)->panel);
  G_OBJECT_CLASS(ks_plane_bar_parent_class)->finalize(object);
}

static void ks_plane_bar_class_init(KsPlaneBarClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_plane_bar_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_plane_bar_finalize;
}

static void ks_plane_bar_init(KsPlaneBar *self) {}
