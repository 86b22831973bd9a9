#include "ui/tools/painting-view.h"

#include "datasets/table/local-numbers.h"
#include "ui/plot/captions.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/window/magnifier.h"

#define CANVAS_SIDE 280

struct _KsPaintingView {
  GtkBox parent_instance;
  KsPainting *painting;
  KsBrush *brush;
  GtkWidget *hint, *count;
};

G_DEFINE_FINAL_TYPE(KsPaintingView, ks_painting_view, GTK_TYPE_BOX)

static void refresh(KsPaintingView *self) {
  guint count = ks_painting_get_points(self->painting)->len;
  gboolean full = count == KS_PAINTING_MAXIMUM_POINTS;
  g_autofree char *painted = ks_count_format(count);
  g_autofree char *limit = ks_count_format(KS_PAINTING_MAXIMUM_POINTS);
  g_autofree char *text = full ? g_strdup_printf("Full at %s points: erase some", limit)
                               : g_strdup_printf("%s of at most %s points", painted, limit);
  gtk_label_set_text(GTK_LABEL(self->count), text);
  ks_widget_set_class(self->count, "warning", full);
  ks_widget_set_class(self->count, "dim-label", !full);
  gtk_widget_set_visible(self->hint, count == 0);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "painting.undo",
                                ks_painting_can_undo(self->painting));
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "painting.clear", count > 0);
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer index) {
  ks_painting_draw_marker(GPOINTER_TO_UINT(index), FALSE, 1,
                          (KsPoint){(float)width / 2, (float)height / 2}, 6, cr);
}

static GtkWidget *new_swatch(guint class_index) {
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 20, "content-height", 20, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_swatch, GUINT_TO_POINTER(class_index),
                                 NULL);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, area);
  return area;
}

static void on_brush_toggled(KsPaintingView *self, GtkToggleButton *button) {
  if (gtk_toggle_button_get_active(button))
    self->brush->class_index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "class"));
}

static GtkWidget *new_brushes(KsPaintingView *self) {
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "name", "brushes", "spacing", 2, NULL);
  for (guint k = 0; k <= KS_BRUSH_ERASER; k++) {
    gboolean eraser = k == KS_BRUSH_ERASER;
    g_autofree char *name =
        eraser ? g_strdup("Eraser") : g_strdup_printf(KS_PAINTING_CLASS_PREFIX "%u", k + 1);
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", name, "has-frame", FALSE, "hexpand", TRUE,
                     "child", eraser ? gtk_label_new("Erase") : new_swatch(k), "group",
                     gtk_widget_get_first_child(row), "active", k == 0, NULL);
    ks_widget_describe(button, name);
    g_object_set_data(G_OBJECT(button), "class", GUINT_TO_POINTER(k));
    KS_FOLLOW(button, "toggled", on_brush_toggled, self);
    gtk_box_append(GTK_BOX(row), button);
  }
  return row;
}

static void on_size_changed(KsPaintingView *self, GtkRange *range) {
  self->brush->radius = gtk_range_get_value(range);
}

static GtkWidget *new_size(KsPaintingView *self) {
  GtkWidget *scale = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0.02, 0.25, 0.01);
  g_object_set(scale, "name", "brush-size", "hexpand", TRUE, NULL);
  gtk_range_set_value(GTK_RANGE(scale), self->brush->radius);
  ks_widget_set_accessible_name(scale, "Brush size");
  KS_FOLLOW(scale, "value-changed", on_size_changed, self);
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "css-classes",
                                (const char *[]){"parameter", "horizontal", NULL}, NULL);
  gtk_box_append(GTK_BOX(row), gtk_label_new("Brush size"));
  gtk_box_append(GTK_BOX(row), scale);
  return row;
}

static GtkWidget *new_commands(void) {
  static const struct {
    const char *label, *action, *help;
  } commands[] = {
      {"Undo", "painting.undo", "Undo the Last Stroke"},
      {"Clear", "painting.clear", "Remove Every Point"},
      {"Save…", "win.save-painting", "Save the Points as CSV"},
  };
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_BUTTON, "label", commands[i].label,
                                              "action-name", commands[i].action, "tooltip-text",
                                              commands[i].help, "focus-on-click", FALSE, NULL));
  return row;
}

GtkWidget *ks_painting_view_new(KsSession *session, KsPainting *painting) {
  KsPaintingView *self = g_object_new(KS_TYPE_PAINTING_VIEW, "orientation",
                                      GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  self->painting = g_object_ref(painting);
  GtkWidget *canvas = ks_painting_canvas_new(session, painting);
  self->brush = ks_painting_canvas_get_brush(KS_PAINTING_CANVAS(canvas));
  self->hint =
      g_object_new(GTK_TYPE_LABEL, "name", "paint-hint", "label",
                   "Pick a class above,\nthen drag here", "justify", GTK_JUSTIFY_CENTER,
                   "can-target", FALSE, "css-classes", (const char *[]){"dim-label", NULL}, NULL);
  self->count = ks_label_new(NULL, "caption numeric", 0);
  GtkWidget *square = g_object_new(GTK_TYPE_OVERLAY, "child", canvas, "width-request", CANVAS_SIDE,
                                   "height-request", CANVAS_SIDE, "halign", GTK_ALIGN_CENTER, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(square), self->hint);
  gtk_box_append(GTK_BOX(self), new_brushes(self));
  gtk_box_append(GTK_BOX(self), square);
  gtk_box_append(GTK_BOX(self), self->count);
  gtk_box_append(GTK_BOX(self), new_size(self));
  gtk_box_append(GTK_BOX(self), new_commands());
  gtk_widget_add_css_class(GTK_WIDGET(self), "painting-view");
  KS_FOLLOW(painting, "changed", refresh, self);
  refresh(self);
  /* A tool below may leave it too little height. */
  /* A stroke gives the canvas the focus, and scrolling to that would bend the stroke. */
  GtkWidget *viewport =
      g_object_new(GTK_TYPE_VIEWPORT, "child", self, "scroll-to-focus", FALSE, NULL);
  return ks_keep_whole_when_magnified(g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport,
                                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

static void on_undo(GtkWidget *widget, const char *action, GVariant *unused) {
  ks_painting_undo(KS_PAINTING_VIEW(widget)->painting);
}

static void on_clear(GtkWidget *widget, const char *action, GVariant *unused) {
  ks_painting_replace(KS_PAINTING_VIEW(widget)->painting, NULL);
}

static void ks_painting_view_finalize(GObject *object) {
  g_object_unref(KS_PAINTING_VIEW(object)->painting);
  G_OBJECT_CLASS(ks_painting_view_parent_class)->finalize(object);
}

static void ks_painting_view_class_init(KsPaintingViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ks_painting_view_finalize;
  gtk_widget_class_install_action(widget_class, "painting.undo", NULL, on_undo);
  gtk_widget_class_install_action(widget_class, "painting.clear", NULL, on_clear);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "painting.undo",
                                      NULL);
}

static void ks_painting_view_init(KsPaintingView *self) {}
