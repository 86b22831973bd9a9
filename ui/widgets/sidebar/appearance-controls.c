#include "ui/widgets/sidebar/appearance-controls.h"

#include "ui/plot/colour-by.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/sidebar/pair-chooser.h"

#include <math.h>

#define SEARCHED_CHOICES 20

typedef struct {
  KsColourBy colour_by;
  guint column;
} Choice;

struct _KsAppearanceControls {
  GtkBox parent_instance;
  KsSession *session;
  GtkDropDown *colour;
  GArray *choices; /* One for each entry of the drop-down. */
  GtkRange *size, *opacity;
  GtkCheckButton *names, *thumbnails, *contours, *point_names;
  gboolean showing; /* Changes come from the session, not the user. */
};

G_DEFINE_FINAL_TYPE(KsAppearanceControls, ks_appearance_controls, GTK_TYPE_BOX)

static void on_changed(KsAppearanceControls *self, GObject *control) {
  if (self->showing)
    return;
  KsAppearance appearance = ks_session_get_appearance(self->session);
  if (control == G_OBJECT(self->size))
    appearance.point_size = round(100 * exp2(gtk_range_get_value(self->size))) / 100;
  if (control == G_OBJECT(self->opacity))
    appearance.opacity = round(100 * gtk_range_get_value(self->opacity)) / 100;
  appearance.class_names = gtk_check_button_get_active(self->names);
  appearance.thumbnails = gtk_check_button_get_active(self->thumbnails);
  appearance.contours = gtk_check_button_get_active(self->contours);
  appearance.point_names = gtk_check_button_get_active(self->point_names);
  ks_session_set_appearance(self->session, appearance);
}

static void on_chosen(KsAppearanceControls *self) {
  guint selected = gtk_drop_down_get_selected(self->colour);
  if (self->showing || selected >= self->choices->len)
    return;
  KsAppearance appearance = ks_session_get_appearance(self->session);
  appearance.colour_by = g_array_index(self->choices, Choice, selected).colour_by;
  appearance.column = g_array_index(self->choices, Choice, selected).column;
  if (appearance.colour_by == KS_COLOUR_BY_DISAGREEMENT)
    ks_pair_suggest(self->session, appearance.pair);
  ks_session_set_appearance(self->session, appearance);
}

static guint find_choice(KsAppearanceControls *self, KsAppearance appearance) {
  for (guint i = 0; i < self->choices->len; i++) {
    Choice choice = g_array_index(self->choices, Choice, i);
    if (choice.colour_by == appearance.colour_by &&
        ((choice.colour_by != KS_COLOUR_BY_COLUMN && choice.colour_by != KS_COLOUR_BY_FEATURE) ||
         choice.column == appearance.column))
      return i;
  }
  return 0;
}

static void show_appearance(KsAppearanceControls *self) {
  KsAppearance appearance = ks_appearance_complete(ks_session_get_appearance(self->session));
  self->showing = TRUE;
  gtk_drop_down_set_selected(self->colour, find_choice(self, appearance));
  gtk_range_set_value(self->size, log2(appearance.point_size));
  gtk_range_set_value(self->opacity, appearance.opacity);
  gtk_check_button_set_active(self->names, appearance.class_names);
  gtk_check_button_set_active(self->thumbnails, appearance.thumbnails);
  gtk_check_button_set_active(self->contours, appearance.contours);
  gtk_check_button_set_active(self->point_names, appearance.point_names);
  self->showing = FALSE;
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  gtk_widget_set_sensitive(GTK_WIDGET(self->thumbnails),
                           prepared && ks_dataset_has_pictures(prepared->split->dataset));
  gtk_widget_set_sensitive(GTK_WIDGET(self->names),
                           prepared && (prepared->problem->labels->kind == KS_LABELS_CLASS ||
                                        appearance.colour_by == KS_COLOUR_BY_COLUMN));
}

static void offer(KsAppearanceControls *self, GtkStringList *titles, const char *title,
                  Choice choice) {
  gtk_string_list_append(titles, title);
  g_array_append_val(self->choices, choice);
}

static void list_choices(KsAppearanceControls *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  if (!prepared)
    return;
  KsLabelKind kind = prepared->problem->labels->kind;
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  g_array_set_size(self->choices, 0);
  offer(self, titles, kind == KS_LABELS_NONE ? "None" : "Label", (Choice){KS_COLOUR_BY_LABEL, 0});
  offer(self, titles, "Training or held out", (Choice){KS_COLOUR_BY_SPLIT, 0});
  if (kind != KS_LABELS_NONE)
    offer(self, titles, kind == KS_LABELS_CLASS ? "Misclassification" : "Size of error",
          (Choice){KS_COLOUR_BY_ERROR, 0});
  offer(self, titles, "Distortion", (Choice){KS_COLOUR_BY_DISTORTION, 0});
  offer(self, titles, "Disagreement", (Choice){KS_COLOUR_BY_DISAGREEMENT, 0});
  KsAppearance appearance = ks_session_get_appearance(self->session);
  if (ks_appearance_get_colour_by(appearance, prepared) == KS_COLOUR_BY_FEATURE) {
    g_autofree char *name = ks_appearance_get_name(appearance, prepared);
    offer(self, titles, name, (Choice){KS_COLOUR_BY_FEATURE, appearance.column});
  }
  const GPtrArray *columns = prepared->split->dataset->columns;
  for (int rank = 0; rank < 3; rank++)
    for (guint i = 0; i < columns->len; i++) {
      const KsColumn *column = columns->pdata[i];
      if (ks_column_is_simple(column) && rank == (column->origin                    ? 0
                                                  : column->role == KS_ROLE_FEATURE ? 2
                                                                                    : 1))
        offer(self, titles, column->name, (Choice){KS_COLOUR_BY_COLUMN, i});
    }
  self->showing = TRUE;
  ks_drop_down_offer(self->colour, titles);
  gtk_drop_down_set_enable_search(self->colour, self->choices->len > SEARCHED_CHOICES);
  show_appearance(self);
}

/* A feature that is no column is listed only once it has been chosen elsewhere. */
static void follow_style(KsAppearanceControls *self) {
  KsAppearance appearance = ks_session_get_appearance(self->session);
  if (appearance.colour_by == KS_COLOUR_BY_FEATURE && find_choice(self, appearance) == 0)
    list_choices(self);
  else
    show_appearance(self);
}

static GtkRange *attach_scale(KsAppearanceControls *self, GtkGrid *grid, int line,
                              const char *title, const char *name, KsRange range, double usual) {
  GtkWidget *scale =
      gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, range.minimum, range.maximum, 0.05);
  g_object_set(scale, "name", name, "width-request", 170, "hexpand", TRUE, NULL);
  gtk_scale_add_mark(GTK_SCALE(scale), usual, GTK_POS_BOTTOM, NULL);
  ks_widget_set_accessible_name(scale, title);
  KS_FOLLOW(scale, "value-changed", on_changed, self);
  gtk_grid_attach(grid, g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL), 0, line,
                  1, 1);
  gtk_grid_attach(grid, scale, 1, line, 1, 1);
  return GTK_RANGE(scale);
}

static GtkCheckButton *attach_check(KsAppearanceControls *self, GtkGrid *grid, int line,
                                    const char *title, const char *name, const char *help) {
  GtkWidget *check =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "label", title, "name", name, "tooltip-text", help, NULL);
  KS_FOLLOW(check, "toggled", on_changed, self);
  gtk_grid_attach(grid, check, 0, line, 2, 1);
  return GTK_CHECK_BUTTON(check);
}

static GtkWidget *new_button(KsAppearanceControls *self) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 6, "margin-start",
                               6, "margin-bottom", 4, NULL);
  self->size = attach_scale(self, grid, 0, "Point size", "point-size", (KsRange){-1.5, 1.5}, 0);
  self->opacity = attach_scale(self, grid, 1, "Opacity", "opacity", (KsRange){0.05, 1},
                               KS_APPEARANCE_DEFAULT.opacity);
  self->names = attach_check(self, grid, 2, "Class names on the plot", "class-names",
                             "Write each class’s name where it is densest.");
  self->thumbnails = attach_check(self, grid, 3, "Thumbnails", "thumbnails",
                                  "Draw rows that are images as themselves. Zoom in for more.");
  self->contours = attach_check(
      self, grid, 4, "Density contours", "contours",
      "Draw a bold line around the densest half of each class, and a thin one around 85% of it.");
  self->point_names = attach_check(self, grid, 5, "Names on selected points", "point-names",
                                   "Write the selected rows’ names beside them.");
  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "name", "appearance", "icon-name",
                   "emblem-system-symbolic", "has-frame", FALSE, "popover",
                   g_object_new(GTK_TYPE_POPOVER, "child", grid, "has-arrow", FALSE, NULL), NULL);
  ks_widget_describe(button, "Point size, opacity, names, thumbnails and contours");
  return button;
}

GtkWidget *ks_appearance_controls_new(KsSession *session) {
  KsAppearanceControls *self = g_object_new(KS_TYPE_APPEARANCE_CONTROLS, "orientation",
                                            GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
  self->session = g_object_ref(session);
  gtk_widget_add_css_class(GTK_WIDGET(self), "data-controls");
  gtk_widget_add_css_class(GTK_WIDGET(self), "appearance");
  self->colour = GTK_DROP_DOWN(
      gtk_drop_down_new(NULL, gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string")));
  g_object_set(self->colour, "name", "colour", "hexpand", TRUE, "tooltip-text",
               "What colours the points. Methods and scores still use the label.", NULL);
  ks_drop_down_shorten(self->colour);
  ks_drop_down_pick_on_enter(self->colour);
  ks_widget_set_accessible_name(GTK_WIDGET(self->colour), "Colour");
  gtk_box_append(line, g_object_new(GTK_TYPE_LABEL, "label", "Colour", "margin-end", 20, NULL));
  gtk_box_append(line, GTK_WIDGET(self->colour));
  gtk_box_append(line, new_button(self));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(line));
  gtk_box_append(GTK_BOX(self), ks_pair_chooser_new(session));
  KS_FOLLOW(self->colour, "notify::selected", on_chosen, self);
  KS_FOLLOW(session, "data-changed", list_choices, self);
  KS_FOLLOW(session, "style-changed", follow_style, self);
  list_choices(self);
  return GTK_WIDGET(self);
}

static void ks_appearance_controls_dispose(GObject *object) {
  KsAppearanceControls *self = KS_APPEARANCE_CONTROLS(object);
  self->showing = TRUE;
  G_OBJECT_CLASS(ks_appearance_controls_parent_class)->dispose(object);
}

static void ks_appearance_controls_finalize(GObject *object) {
  KsAppearanceControls *self = KS_APPEARANCE_CONTROLS(object);
  g_object_unref(self->session);
  g_array_unref(self->choices);
  G_OBJECT_CLASS(ks_appearance_controls_parent_class)->finalize(object);
}

static void ks_appearance_controls_class_init(KsAppearanceControlsClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_appearance_controls_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_appearance_controls_finalize;
}

static void ks_appearance_controls_init(KsAppearanceControls *self) {
  self->choices = g_array_new(FALSE, FALSE, sizeof(Choice));
}
