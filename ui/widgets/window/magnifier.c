#include "ui/widgets/window/magnifier.h"

#include "ui/widgets/common/support.h"

#include <math.h>

/* The screen that the child is laid out for, so that every projector shows the same picture. */
#define SMALL_WIDTH 960.0
#define SMALL_HEIGHT 540.0
/* The factor goes in twelfths, so that a label growing by a letter does not resize everything. */
#define STEPS 12
/* A crowded child is drawn up to this many times smaller before the window has to grow. */
#define MOST_REDUCTION 2

/* Even at a desk, a child too wide for a window this narrow is reduced. */
#define LEAST_WIDTH 580

enum { PROPERTY_ACTIVE = 1 };

struct _KsMagnifier {
  AdwBin parent_instance;
  gboolean active;
  double factor;
};

G_DEFINE_FINAL_TYPE(KsMagnifier, ks_magnifier, ADW_TYPE_BIN)

static const KsMagnifier *find(GtkWidget *widget) {
  return (KsMagnifier *)gtk_widget_get_ancestor(widget, KS_TYPE_MAGNIFIER);
}

gboolean ks_is_magnified(GtkWidget *widget) {
  const KsMagnifier *self = find(widget);
  return self && self->active;
}

double ks_get_magnification(GtkWidget *widget) {
  const KsMagnifier *self = find(widget);
  return self ? self->factor : 1;
}

static void set_policy(GtkWidget *scroller) {
  g_object_set(scroller, "vscrollbar-policy",
               ks_is_magnified(scroller) ? GTK_POLICY_NEVER : GTK_POLICY_AUTOMATIC, NULL);
}

static void on_rooted(GtkWidget *widget, GParamSpec *property, gpointer data) {
  void (*follow)(GtkWidget * widget) = data;
  GtkWidget *magnifier = gtk_widget_get_ancestor(widget, KS_TYPE_MAGNIFIER);
  if (!magnifier || !gtk_widget_get_root(widget))
    return;
  KS_FOLLOW(magnifier, "notify::active", follow, widget);
  follow(widget);
}

void ks_follow_magnifier(GtkWidget *widget, GCallback follow) {
  g_signal_connect(widget, "notify::root", G_CALLBACK(on_rooted), follow);
}

GtkWidget *ks_keep_whole_when_magnified(GtkScrolledWindow *scroller) {
  ks_follow_magnifier(GTK_WIDGET(scroller), G_CALLBACK(set_policy));
  return GTK_WIDGET(scroller);
}

static void follow_with_visibility(GtkWidget *widget) {
  gtk_widget_set_visible(widget, !ks_is_magnified(widget));
}

void ks_hide_when_magnified(GtkWidget *widget) {
  ks_follow_magnifier(widget, G_CALLBACK(follow_with_visibility));
}

static gboolean fits(GtkWidget *child, int width, int height) {
  int least;
  gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  if (least > width)
    return FALSE;
  gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, width, &least, NULL, NULL, NULL);
  return least <= height;
}

/* Below 1 if the child would otherwise run off the screen. */
static double choose_factor(GtkWidget *child, int width, int height) {
  int steps = MAX((int)(STEPS * fmin(width / SMALL_WIDTH, height / SMALL_HEIGHT)), STEPS);
  while (steps > 1 && !fits(child, width * STEPS / steps, height * STEPS / steps))
    steps--;
  return (double)steps / STEPS;
}

static double fit_width(GtkWidget *child, int width) {
  int least = ks_widget_measure_least(child, GTK_ORIENTATION_HORIZONTAL, -1);
  return least <= width ? 1 : (double)MAX(STEPS * width / least, 1) / STEPS;
}

/* GTK would reuse the pictures, and some sizes, of widgets that have not changed themselves. */
static void queue_for_all(GtkWidget *top, void (*queue)(GtkWidget *widget)) {
  GQueue waiting = G_QUEUE_INIT;
  for (GtkWidget *widget = top; widget; widget = g_queue_pop_head(&waiting)) {
    queue(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
      g_queue_push_tail(&waiting, child);
  }
}

static void allocate(GtkWidget *widget, int width, int height, int baseline) {
  KsMagnifier *self = KS_MAGNIFIER(widget);
  GtkWidget *child = adw_bin_get_child(ADW_BIN(self));
  double factor = self->active ? choose_factor(child, width, height) : fit_width(child, width);
  if (factor != self->factor)
    queue_for_all(child, gtk_widget_queue_draw);
  self->factor = factor;
  gtk_widget_allocate(child, (int)round(width / factor), (int)round(height / factor), -1,
                      factor != 1 ? gsk_transform_scale(NULL, (float)factor, (float)factor) : NULL);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int other, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  GtkWidget *child = adw_bin_get_child(ADW_BIN(widget));
  gboolean is_across = orientation == GTK_ORIENTATION_HORIZONTAL;
  /* A reduced child has more room than we do, and may not be asked about less than it needs. */
  other = is_across || other < 0
              ? -1
              : MAX(other, ks_widget_measure_least(child, GTK_ORIENTATION_HORIZONTAL, -1));
  gtk_widget_measure(child, orientation, other, minimum, natural, NULL, NULL);
  if (KS_MAGNIFIER(widget)->active)
    *minimum /= MOST_REDUCTION;
  else if (is_across)
    *minimum = MAX(MIN(*minimum, LEAST_WIDTH), *minimum / MOST_REDUCTION);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  return gtk_widget_get_request_mode(adw_bin_get_child(ADW_BIN(widget)));
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *property) {
  g_value_set_boolean(value, KS_MAGNIFIER(object)->active);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *property) {
  KS_MAGNIFIER(object)->active = g_value_get_boolean(value);
  queue_for_all(GTK_WIDGET(object), gtk_widget_queue_resize);
}

static void ks_magnifier_class_init(KsMagnifierClass *class) {
  G_OBJECT_CLASS(class)->get_property = get_property;
  G_OBJECT_CLASS(class)->set_property = set_property;
  g_object_class_install_property(
      G_OBJECT_CLASS(class), PROPERTY_ACTIVE,
      g_param_spec_boolean("active", NULL, NULL, FALSE, G_PARAM_READWRITE));
}

static void ks_magnifier_init(KsMagnifier *self) {
  self->factor = 1;
  gtk_widget_set_layout_manager(GTK_WIDGET(self),
                                gtk_custom_layout_new(get_request_mode, measure, allocate));
}
