#include "ui/widgets/panels/panel-heading.h"

#include "ui/widgets/common/support.h"

/* Enough for an error a line. It is fixed so that the plot does not jump as the figures change. */
#define CAPTION_WIDTH 120
/* Lines the caption up with the title's text. */
#define CAPTION_INDENT 4

struct _KsPanelHeading {
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE(KsPanelHeading, ks_panel_heading, GTK_TYPE_WIDGET)

typedef struct {
  GtkWidget *title, *caption;
  int buttons_width, line_height, height;
  GtkAllocation title_place, caption_place;
} Plan;

static Plan make_plan(GtkWidget *widget, int width) {
  Plan plan = {.title = gtk_widget_get_first_child(widget)};
  plan.caption = gtk_widget_get_next_sibling(plan.title);
  plan.line_height = ks_widget_measure_least(plan.title, GTK_ORIENTATION_VERTICAL, -1);
  for (GtkWidget *button = plan.caption; (button = gtk_widget_get_next_sibling(button));) {
    plan.buttons_width += ks_widget_measure_least(button, GTK_ORIENTATION_HORIZONTAL, -1);
    plan.line_height =
        MAX(plan.line_height, ks_widget_measure_least(button, GTK_ORIENTATION_VERTICAL, -1));
  }
  plan.height = plan.line_height;
  if (width < 0)
    return plan;
  int title_width, room = width - plan.buttons_width;
  gtk_widget_measure(plan.title, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &title_width, NULL, NULL);
  title_width = MIN(title_width, room);
  gboolean below = room - title_width < CAPTION_WIDTH;
  GtkAllocation *place = &plan.caption_place;
  *place = below ? (GtkAllocation){CAPTION_INDENT, plan.line_height, width - CAPTION_INDENT, 0}
                 : (GtkAllocation){title_width, 0, room - title_width, plan.line_height};
  place->height = MAX(
      place->height, ks_widget_measure_least(plan.caption, GTK_ORIENTATION_VERTICAL, place->width));
  plan.height = place->y + place->height;
  plan.line_height = below ? plan.line_height : plan.height;
  plan.title_place = (GtkAllocation){0, 0, title_width, plan.line_height};
  return plan;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int other, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  Plan plan = make_plan(widget, orientation == GTK_ORIENTATION_VERTICAL ? other : -1);
  *minimum = *natural =
      orientation == GTK_ORIENTATION_VERTICAL
          ? plan.height
          : MAX(plan.buttons_width + ks_widget_measure_least(plan.title, orientation, -1),
                CAPTION_INDENT + CAPTION_WIDTH);
}

static void put(GtkWidget *child, GtkAllocation place, int width) {
  if (gtk_widget_get_direction(child) == GTK_TEXT_DIR_RTL)
    place.x = width - place.x - place.width;
  if (gtk_widget_get_visible(child))
    gtk_widget_size_allocate(child, &place, -1);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  Plan plan = make_plan(widget, width);
  put(plan.title, plan.title_place, width);
  put(plan.caption, plan.caption_place, width);
  GtkAllocation place = {width - plan.buttons_width, 0, 0, plan.line_height};
  for (GtkWidget *button = plan.caption; (button = gtk_widget_get_next_sibling(button));) {
    place.x += place.width;
    place.width = ks_widget_measure_least(button, GTK_ORIENTATION_HORIZONTAL, -1);
    put(button, place, width);
  }
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void ks_panel_heading_dispose(GObject *object) {
  ks_widget_remove_children(GTK_WIDGET(object));
  G_OBJECT_CLASS(ks_panel_heading_parent_class)->dispose(object);
}

static void ks_panel_heading_class_init(KsPanelHeadingClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ks_panel_heading_dispose;
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  widget_class->get_request_mode = get_request_mode;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void ks_panel_heading_init(KsPanelHeading *self) {}
