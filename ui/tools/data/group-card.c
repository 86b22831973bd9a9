#include "ui/tools/data/group-card.h"

#include "datasets/table/local-numbers.h"
#include "ui/study/editing.h"
#include "ui/study/selecting.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/row-card.h"
#include "ui/widgets/sidebar/legend.h"

#define IMAGE_SIZE 26

G_DECLARE_FINAL_TYPE(KsGroupCard, ks_group_card, KS, GROUP_CARD, GtkBox)
struct _KsGroupCard {
  GtkBox parent_instance;
  KsSession *session;
  char *column, *group;
  GtkWidget *entry;
};
G_DEFINE_FINAL_TYPE(KsGroupCard, ks_group_card, GTK_TYPE_BOX)

/* A copy of the newest form of its column; or NULL if the group has gone from that. */
static KsOwnColumn *copy_column(KsGroupCard *self, guint *group) {
  g_autoptr(KsEdits) edits = ks_session_get_edits(self->session);
  const KsOwnColumn *column = ks_edits_find(edits, self->column);
  return column && g_ptr_array_find_with_equal_func(column->groups, self->group, g_str_equal, group)
             ? ks_own_column_copy(column)
             : NULL;
}

static void rename_to(KsGroupCard *self, const char *name) {
  guint group;
  g_autoptr(KsOwnColumn) column = g_str_equal(name, self->group) ? NULL : copy_column(self, &group);
  if (!column)
    return;
  ks_own_column_rename_group(column, group, name);
  ks_session_replace_column(self->session, self->column, column);
}

static void take_name(KsGroupCard *self) {
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry))));
  if (*name && gtk_widget_get_mapped(GTK_WIDGET(self)))
    rename_to(self, name);
}

/* Enter goes on to the next group, so that all can be named in one go. */
static void on_activate(KsGroupCard *self) {
  GtkWidget *next = gtk_widget_get_next_sibling(gtk_widget_get_parent(GTK_WIDGET(self)));
  take_name(self);
  if (next)
    gtk_widget_grab_focus(ks_group_card_get_entry(gtk_widget_get_first_child(next)));
}

static void on_delete(KsGroupCard *self) {
  rename_to(self, "");
}

static void on_select(KsGroupCard *self) {
  guint group;
  g_autoptr(KsOwnColumn) column = copy_column(self, &group);
  const KsSplit *split = ks_session_get_prepared(self->session)->split;
  if (!column)
    return;
  guint8 *flags = g_new(guint8, split->points);
  for (gsize point = 0; point < split->points; point++)
    flags[point] = column->codes[split->source_rows[point]] == (gint32)group;
  ks_session_select_take(self->session, flags);
}

static void on_look(KsGroupCard *self, GtkWidget *button) {
  guint group;
  g_autoptr(KsOwnColumn) column = copy_column(self, &group);
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER)));
  if (!column)
    return;
  g_array_index(column->looks, guint, group) =
      GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "look"));
  ks_session_replace_column(self->session, self->column, column);
}

static GtkWidget *new_swatch(guint look) {
  return ks_swatch_new(&(KsColouring){.kind = KS_LABELS_CLASS, .group_count = 2, .looks = &look}, 0,
                       FALSE);
}

static void make_palette(GtkMenuButton *button, gpointer self) {
  if (gtk_menu_button_get_popover(button))
    return;
  GtkWidget *grid = gtk_grid_new();
  for (guint look = 0; look < 2 * KS_CLASS_COLOURS; look++) {
    GtkWidget *choice = g_object_new(GTK_TYPE_BUTTON, "name", "look", "child", new_swatch(look),
                                     "has-frame", FALSE, NULL);
    g_autofree char *name = g_strdup_printf("Colour %u", look + 1);
    ks_widget_set_accessible_name(choice, name);
    g_object_set_data(G_OBJECT(choice), "look", GUINT_TO_POINTER(look));
    KS_FOLLOW(choice, "clicked", on_look, self);
    gtk_grid_attach(GTK_GRID(grid), choice, (int)look % KS_CLASS_COLOURS,
                    (int)look / KS_CLASS_COLOURS, 1, 1);
  }
  gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", grid, NULL));
}

static void add_button(KsGroupCard *self, GtkWidget *button, const char *name,
                       const char *description) {
  g_object_set(button, "name", name, "has-frame", FALSE, NULL);
  ks_widget_describe(button, description);
  gtk_box_append(GTK_BOX(self), button);
}

static void add_entry(KsGroupCard *self) {
  self->entry = g_object_new(GTK_TYPE_ENTRY, "name", "group-name", "text", self->group, "hexpand",
                             TRUE, "width-chars", 20, "max-width-chars", 20, "tooltip-text",
                             "Type a new name. Another group’s name merges the two.", NULL);
  ks_widget_set_accessible_name(self->entry, "Group name");
  GtkEventController *focus = gtk_event_controller_focus_new();
  KS_FOLLOW(focus, "leave", take_name, self);
  gtk_widget_add_controller(self->entry, focus);
  KS_FOLLOW(self->entry, "activate", on_activate, self);
  gtk_box_append(GTK_BOX(self), self->entry);
}

GtkWidget *ks_group_card_new(KsSession *session, const KsOwnColumn *column, guint group,
                             const KsColouring *colouring) {
  KsGroupCard *self = g_object_new(ks_group_card_get_type(), "spacing", 2, NULL);
  self->session = g_object_ref(session);
  self->column = g_strdup(column->name);
  self->group = g_strdup(column->groups->pdata[group]);
  GtkWidget *colour = g_object_new(GTK_TYPE_MENU_BUTTON, "child",
                                   new_swatch(g_array_index(column->looks, guint, group)), NULL);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(colour), make_palette, self, NULL);
  add_button(self, colour, "group-colour", "Choose Its Colour");
  const KsImageShape *shape = &ks_session_get_prepared(session)->split->dataset->image;
  if (colouring->images)
    gtk_box_append(
        GTK_BOX(self),
        ks_image_new(shape, colouring->images + group * shape->width * shape->height, IMAGE_SIZE));
  add_entry(self);
  g_autofree char *count = ks_count_format(colouring->sizes[group]);
  GtkWidget *select = g_object_new(GTK_TYPE_BUTTON, "label", count, "width-request", 52, NULL);
  GtkWidget *delete = gtk_button_new_from_icon_name("user-trash-symbolic");
  add_button(self, select, "group-select", "Select Its Rows");
  add_button(self, delete, "group-delete", "Delete This Group");
  KS_FOLLOW(select, "clicked", on_select, self);
  KS_FOLLOW(delete, "clicked", on_delete, self);
  return GTK_WIDGET(self);
}

GtkWidget *ks_group_card_get_entry(GtkWidget *card) {
  return KS_GROUP_CARD(card)->entry;
}

static void ks_group_card_finalize(GObject *object) {
  KsGroupCard *self = KS_GROUP_CARD(object);
  g_object_unref(self->session);
  g_free(self->column);
  g_free(self->group);
  G_OBJECT_CLASS(ks_group_card_parent_class)->finalize(object);
}

static void ks_group_card_class_init(KsGroupCardClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_group_card_finalize;
}

static void ks_group_card_init(KsGroupCard *self) {}
