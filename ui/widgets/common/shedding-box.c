#include "ui/widgets/common/shedding-box.h"

#include "ui/widgets/common/support.h"
#include "ui/widgets/window/magnifier.h"

G_DEFINE_ABSTRACT_TYPE(KsSheddingBox, ks_shedding_box, GTK_TYPE_WIDGET)

/* A presented panel keeps its sliders and its plot's size, and the magnifier makes room. */
static gboolean is_kept_whole(GtkWidget *box) {
  return KS_SHEDDING_BOX_GET_CLASS(box)->orientation == GTK_ORIENTATION_VERTICAL &&
         ks_is_magnified(box);
}

static gboolean is_optional(GtkWidget *child) {
  return gtk_widget_has_css_class(child, "optional") &&
         !is_kept_whole(gtk_widget_get_parent(child));
}

static gboolean expands(GtkWidget *child, const KsSheddingBoxClass *class) {
  return class->orientation == GTK_ORIENTATION_HORIZONTAL ? gtk_widget_get_hexpand(child)
                                                          : gtk_widget_get_vexpand(child);
}

/* The length that a child is given before the expanding one takes the rest. */
static int find_length(GtkWidget *child, const KsSheddingBoxClass *class, int breadth) {
  int least, natural;
  gtk_widget_measure(child, class->orientation, breadth, &least, &natural, NULL, NULL);
  return expands(child, class) ? MAX(least, class->comfort) : natural;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int other, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  const KsSheddingBoxClass *class = KS_SHEDDING_BOX_GET_CLASS(widget);
  int breadth = class->orientation == GTK_ORIENTATION_VERTICAL ? other : -1;
  *minimum = *natural = 0;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    if (orientation != class->orientation) {
      *minimum = *natural = MAX(*minimum, ks_widget_measure_least(child, orientation, -1));
      continue;
    }
    *natural += find_length(child, class, breadth);
    *minimum += is_optional(child) ? 0 : ks_widget_measure_least(child, orientation, breadth);
  }
  if (is_kept_whole(widget))
    *minimum = *natural;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  const KsSheddingBoxClass *class = KS_SHEDDING_BOX_GET_CLASS(widget);
  gboolean across = class->orientation == GTK_ORIENTATION_HORIZONTAL;
  gboolean mirrored = across && gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL;
  int breadth = across ? -1 : width, spare = across ? width : height;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    spare -= find_length(child, class, breadth);
  for (GtkWidget *child = gtk_widget_get_last_child(widget); child;
       child = gtk_widget_get_prev_sibling(child)) {
    gboolean shed = spare < 0 && is_optional(child);
    spare += shed ? find_length(child, class, breadth) : 0;
    gtk_widget_set_child_visible(child, !shed);
  }
  int at = 0;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    if (!gtk_widget_get_visible(child) || !gtk_widget_get_child_visible(child))
      continue;
    int length = find_length(child, class, breadth);
    int change = MAX(expands(child, class) ? spare : MIN(spare, 0),
                     ks_widget_measure_least(child, class->orientation, breadth) - length);
    length += change;
    spare -= change;
    GtkAllocation place =
        across ? (GtkAllocation){at, 0, length, height} : (GtkAllocation){0, at, width, length};
    place.x = mirrored ? width - at - length : place.x;
    gtk_widget_size_allocate(child, &place, -1);
    at += length;
  }
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  return KS_SHEDDING_BOX_GET_CLASS(widget)->orientation == GTK_ORIENTATION_VERTICAL
             ? GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH
             : GTK_SIZE_REQUEST_CONSTANT_SIZE;
}

static void ks_shedding_box_dispose(GObject *object) {
  ks_widget_remove_children(GTK_WIDGET(object));
  G_OBJECT_CLASS(ks_shedding_box_parent_class)->dispose(object);
}

static void ks_shedding_box_class_init(KsSheddingBoxClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ks_shedding_box_dispose;
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  widget_class->get_request_mode = get_request_mode;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void ks_shedding_box_init(KsSheddingBox *self) {}
