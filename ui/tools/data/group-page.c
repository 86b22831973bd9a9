/* The user's own columns and their groups, with clusters and suggestions. */
#include "datasets/edits/binding.h"
#include "datasets/options/remedy.h"
#include "engine/groups/clusters.h"
#include "ui/plot/colour-by.h"
#include "ui/study/editing.h"
#include "ui/study/group-tasks.h"
#include "ui/tools/data/data-pane.h"
#include "ui/tools/data/group-list.h"
#include "ui/widgets/common/support.h"

#define TOOLS_WIDTH 190

G_DECLARE_FINAL_TYPE(KsGroupPage, ks_group_page, KS, GROUP_PAGE, KsDataPage)
struct _KsGroupPage {
  KsDataPage parent_instance;
  GtkDropDown *columns;
  GtkWidget *as_label, *delete, *list, *status, *find, *suggest, *verdict;
  GtkWidget *resolution_title, *sureness_title;
  GtkRange *resolution, *sureness;
  KsPrepared *asked;    /* The data that the lane works on. */
  KsOwnColumn *current; /* On show, or NULL. */
  KsOwnColumn *found;   /* The clusters or suggestions that its slider may still change. */
  KsOwnColumn *shown;   /* What it last made of those. */
  guint series;
  gboolean showing;
};
G_DEFINE_FINAL_TYPE(KsGroupPage, ks_group_page, KS_TYPE_DATA_PAGE)

static double get_resolution(KsGroupPage *self) {
  return ks_parameter_value_at(&ks_parameter_resolution, ks_parameter_resolution.slider,
                               gtk_range_get_value(self->resolution));
}

/* Once the user has edited the column, or undone it, the slider leaves it alone. */
static gboolean is_live(KsGroupPage *self, KsColumnOrigin origin) {
  g_autoptr(KsEdits) edits = ks_session_get_edits(ks_data_page_get_session(self));
  return self->shown && self->shown->origin == origin &&
         ks_edits_find(edits, self->shown->name) == self->shown;
}

static void show_status(KsGroupPage *self, const char *text) {
  gtk_label_set_text(GTK_LABEL(self->status), text ? text : "");
  gtk_widget_set_visible(self->status, text != NULL);
}

static void show_tools(KsGroupPage *self) {
  gboolean is_suggestion = self->current && self->current->origin == KS_COLUMN_SUGGESTED;
  gboolean clusters = !is_suggestion && is_live(self, KS_COLUMN_CLUSTERED),
           sureness = is_suggestion && is_live(self, KS_COLUMN_SUGGESTED);
  g_autofree char *resolution = g_strdup_printf("Resolution %g · %u clusters", get_resolution(self),
                                                clusters ? self->shown->groups->len : 0);
  g_autofree char *least =
      g_strdup_printf("At least %.0f%% sure", 100 * gtk_range_get_value(self->sureness));
  g_object_set(self->resolution_title, "label", resolution, "visible", clusters, NULL);
  g_object_set(self->sureness_title, "label", least, "visible", sureness, NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->resolution), clusters);
  gtk_widget_set_visible(GTK_WIDGET(self->sureness), sureness);
  gtk_widget_set_visible(self->find, !clusters && !is_suggestion);
  gtk_widget_set_visible(self->verdict, is_suggestion);
  gtk_widget_set_visible(self->suggest, !is_suggestion && !clusters);
  gtk_widget_set_sensitive(self->suggest, self->current && self->current->groups->len > 1);
}

static void refresh(KsGroupPage *self) {
  KsSession *session = ks_data_page_get_session(self);
  const KsSplit *split = ks_session_get_prepared(session)->split;
  const KsEdits *edits = ks_dataset_get_edits(split->dataset);
  const KsOwnColumn *current = ks_edits_find(edits, ks_session_find_own_column(session));
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  guint selected = 0;
  for (guint i = 0; edits && i < edits->columns->len; i++) {
    gtk_string_list_append(names, ((const KsOwnColumn *)edits->columns->pdata[i])->name);
    current = current ? current : edits->columns->pdata[i];
    selected = edits->columns->pdata[i] == current ? i : selected;
  }
  self->showing = TRUE;
  ks_drop_down_offer(self->columns, names);
  gtk_drop_down_set_selected(self->columns, selected);
  self->showing = FALSE;
  gtk_widget_set_visible(GTK_WIDGET(self->columns), current != NULL);
  gtk_widget_set_visible(self->delete, current != NULL);
  gtk_widget_set_visible(self->as_label,
                         current && g_strcmp0(current->name, split->label_name) != 0);
  KS_SHARED_SET(self->current, current);
  ks_group_list_show(self->list, session, current);
  show_tools(self);
}

static void follow_colours(KsGroupPage *self) {
  const char *name = ks_session_find_own_column(ks_data_page_get_session(self));
  if (name && (!self->current || !g_str_equal(name, self->current->name)))
    refresh(self);
}

static void on_column_chosen(KsGroupPage *self) {
  KsSession *session = ks_data_page_get_session(self);
  GtkStringObject *item = gtk_drop_down_get_selected_item(self->columns);
  if (self->showing || !item)
    return;
  KsAppearance appearance = ks_session_get_appearance(session);
  appearance.colour_by = KS_COLOUR_BY_COLUMN;
  ks_session_set_appearance(session,
                            ks_appearance_find_name(appearance, gtk_string_object_get_string(item),
                                                    ks_session_get_prepared(session)));
}

static void show_found(KsGroupPage *self) {
  g_autoptr(KsOwnColumn) column =
      self->found->confidences
          ? ks_suggestions_keep_sure(self->found, gtk_range_get_value(self->sureness))
          : ks_shared_ref(self->found);
  KS_SHARED_SET(self->shown, column);
  ks_session_show_column(ks_data_page_get_session(self), column, self->series);
}

static void on_update(const KsUpdate *update, gpointer page) {
  KsGroupPage *self = page;
  KsSession *session = ks_data_page_get_session(self);
  g_autofree char *failure = update->error ? ks_message_drop_flags(update->error->message) : NULL;
  show_status(self, failure ? failure
                    : update->busy && !self->shown
                        ? (update->activity ? update->activity : "Working")
                        : NULL);
  const KsOwnColumn *column = update->result;
  if (!column || !ks_prepared_shares_points(self->asked, ks_session_get_prepared(session)) ||
      (self->shown && !is_live(self, column->origin)))
    return;
  KsAppearance appearance = ks_session_get_appearance(session);
  appearance.class_names |= !self->shown && column->origin == KS_COLUMN_CLUSTERED;
  ks_session_set_appearance(session, appearance);
  KS_SHARED_SET(self->found, column);
  show_found(self);
}

/* The active panel's, once they are ready. */
static const KsPrepared *find_features(KsGroupPage *self) {
  KsSession *session = ks_data_page_get_session(self);
  KsPanel *panel = ks_session_get_active(session);
  KS_SHARED_SET(self->asked, ks_session_get_prepared(session));
  return panel && ks_panel_get_prepared(panel) ? ks_panel_get_prepared(panel) : self->asked;
}

/* Returns the name for a new column. */
static char *begin_series(KsGroupPage *self, const char *wanted) {
  g_autoptr(KsEdits) edits = ks_session_get_edits(ks_data_page_get_session(self));
  ks_lane_cancel(ks_data_page_get_lane(self));
  g_clear_pointer(&self->shown, ks_shared_unref);
  self->series = g_random_int() | 1;
  return ks_edits_choose_name(edits, wanted);
}

void ks_group_page_find_clusters(GtkWidget *page) {
  KsGroupPage *self = KS_GROUP_PAGE(page);
  if (is_live(self, KS_COLUMN_CLUSTERED))
    return;
  g_autofree char *name = begin_series(self, "cluster");
  ks_lane_find_clusters(ks_data_page_get_lane(self), find_features(self), get_resolution(self),
                        name);
}

static void on_resolution(KsGroupPage *self) {
  if (is_live(self, KS_COLUMN_CLUSTERED))
    ks_lane_find_clusters(ks_data_page_get_lane(self), find_features(self), get_resolution(self),
                          self->shown->name);
  show_tools(self);
}

static void on_suggest(KsGroupPage *self) {
  g_autofree char *wanted = g_strconcat(self->current->name, " suggested", NULL),
                  *name = begin_series(self, wanted);
  ks_lane_suggest(ks_data_page_get_lane(self), find_features(self), self->current, name);
}

static void on_sureness(KsGroupPage *self) {
  if (is_live(self, KS_COLUMN_SUGGESTED))
    show_found(self);
}

static void on_accept(KsGroupPage *self) {
  ks_session_accept_suggestions(ks_data_page_get_session(self), self->current->name);
}

static void on_delete(KsGroupPage *self) {
  ks_session_replace_column(ks_data_page_get_session(self), self->current->name, NULL);
}

static void on_use_as_label(KsGroupPage *self) {
  ks_session_use_as_label(ks_data_page_get_session(self), self->current->name);
}

static GtkWidget *add(GtkWidget *box, GtkWidget *child) {
  gtk_box_append(GTK_BOX(box), child);
  return child;
}

static GtkRange *add_slider(KsGroupPage *self, GtkWidget *box, const char *name, double value,
                            GCallback handler) {
  GtkRange *slider =
      GTK_RANGE(add(box, gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.05)));
  g_object_set(slider, "name", name, "round-digits", -1, NULL);
  ks_widget_set_accessible_name(GTK_WIDGET(slider), name);
  gtk_range_set_value(slider, value);
  KS_FOLLOW(slider, "value-changed", handler, self);
  return slider;
}

static GtkWidget *new_tools(KsGroupPage *self) {
  const KsParameter *resolution = &ks_parameter_resolution;
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                                "width-request", TOOLS_WIDTH, "hexpand", FALSE, NULL);
  self->find = add(box, ks_data_page_new_button(self, "find-clusters", "Find Clusters",
                                                "Group the Rows by Their Neighbours in the Data",
                                                G_CALLBACK(ks_group_page_find_clusters)));
  self->resolution_title = add(box, ks_label_new(NULL, "caption", 1));
  self->resolution =
      add_slider(self, box, "resolution",
                 ks_parameter_position_of(resolution, resolution->slider, resolution->initial),
                 G_CALLBACK(on_resolution));
  self->suggest = add(box, ks_data_page_new_button(self, "suggest", "Suggest the Rest",
                                                   "Propose a Group for Each Row That Has None",
                                                   G_CALLBACK(on_suggest)));
  self->sureness_title = add(box, ks_label_new(NULL, "caption", 1));
  self->sureness = add_slider(self, box, "confidence", 0.6, G_CALLBACK(on_sureness));
  self->verdict = add(box, g_object_new(GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL));
  add(self->verdict,
      ks_data_page_new_button(self, "reject", "Reject", NULL, G_CALLBACK(on_delete)));
  gtk_widget_add_css_class(add(self->verdict, ks_data_page_new_button(self, "accept", "Accept",
                                                                      NULL, G_CALLBACK(on_accept))),
                           "suggested-action");
  self->status = add(box, ks_label_new(NULL, "caption dim-label", 1));
  show_status(self, NULL);
  return box;
}

GtkWidget *ks_group_page_new(KsSession *session) {
  KsGroupPage *self = g_object_new(ks_group_page_get_type(), NULL);
  ks_data_page_start(self, session, on_update);
  self->columns = ks_data_page_add_control(
      self, g_object_new(GTK_TYPE_DROP_DOWN, "name", "own-column", "width-request", 170, NULL));
  ks_drop_down_shorten(self->columns);
  ks_widget_set_accessible_name(GTK_WIDGET(self->columns), "Column");
  self->as_label = ks_data_page_add_control(
      self, ks_data_page_new_button(self, "use-as-label", "Use as Label",
                                    "Let These Groups Steer the Supervised Panels",
                                    G_CALLBACK(on_use_as_label)));
  self->delete =
      ks_data_page_add_control(self, ks_data_page_new_button(self, "delete-column", "Delete Column",
                                                             NULL, G_CALLBACK(on_delete)));
  GtkWidget *page = g_object_new(GTK_TYPE_BOX, "spacing", 12, "margin-start", 12, "margin-end", 6,
                                 "margin-top", 4, NULL);
  add(page, new_tools(self));
  self->list = add(page, ks_group_list_new());
  adw_bin_set_child(ADW_BIN(self), page);
  KS_FOLLOW(self->columns, "notify::selected", on_column_chosen, self);
  KS_FOLLOW(session, "data-changed", refresh, self);
  KS_FOLLOW(session, "style-changed", follow_colours, self);
  refresh(self);
  return GTK_WIDGET(self);
}

static void ks_group_page_finalize(GObject *object) {
  KsGroupPage *self = KS_GROUP_PAGE(object);
  ks_shared_unref(self->asked);
  ks_shared_unref(self->current);
  ks_shared_unref(self->found);
  ks_shared_unref(self->shown);
  G_OBJECT_CLASS(ks_group_page_parent_class)->finalize(object);
}

static void ks_group_page_class_init(KsGroupPageClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_group_page_finalize;
}

static void ks_group_page_init(KsGroupPage *self) {}
