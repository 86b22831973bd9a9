#include "ui/widgets/window/window.h"

#include "datasets/options/remedy.h"
#include "ui/tools/experiment-menu.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/lessons/lesson-menu.h"
#include "ui/widgets/opening/data-menu.h"
#include "ui/widgets/panels/method-menu.h"
#include "ui/widgets/panels/panel-grid.h"
#include "ui/widgets/plots/hover-card.h"
#include "ui/widgets/sidebar/legend-strip.h"
#include "ui/widgets/sidebar/sidebar.h"
#include "ui/widgets/window/focus-keeper.h"
#include "ui/widgets/window/magnifier.h"
#include "ui/widgets/window/stowed-tools.h"
#include "ui/widgets/window/toast.h"

/* A narrower window loses its side bar, and the tools' buttons. */
#define NARROW 800
#define ROOMY 1150

struct _KsWindow {
  AdwApplicationWindow parent_instance;
  KsStudies *studies;
  KsStudy *study; /* That which the widgets show, and its session. */
  KsSession *session;
  KsStowedTools stowed_tools;
  char *workspace; /* What goes before the data's name in the title, or NULL. */
  GtkWidget *heading, *open_button, *add_button, *lessons_button, *menu_button;
  GtkWidget *tool_buttons, *pointer_tools, *search_button, *scores_button;
  GtkWidget *bars, *load_bar, *load_activity, *load_progress;
  GtkWidget *toasts, *pages, *empty_page, *data_page;
  GtkWidget *side_column, *pane, *sidebar_scroller, *sidebar;
  GtkWidget *plots_row, *stage_place, *stage, *legend_strip, *side_dock, *bottom_dock;
  GtkWidget *cover; /* In place of the panels, or NULL. */
  gboolean is_narrow, wants_sidebar, offers_controls, is_alone;
};

G_DEFINE_FINAL_TYPE(KsWindow, ks_window, ADW_TYPE_APPLICATION_WINDOW)

static void show_title(KsWindow *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  if (!prepared) {
    g_object_set(self->heading, "title", "Kernelscope", "subtitle", "", NULL);
    return;
  }
  g_autofree char *heading =
      g_strconcat(self->workspace ? self->workspace : "", prepared->split->dataset->name, NULL);
  g_autofree char *title = g_strdup_printf("%s – Kernelscope", heading);
  if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
    gtk_window_set_title(GTK_WINDOW(self), title);
  adw_window_title_set_title(ADW_WINDOW_TITLE(self->heading), heading);
}

void ks_window_set_workspace(KsWindow *self, const char *name, gboolean modified) {
  g_free(self->workspace);
  self->workspace = name ? g_strconcat(modified ? "• " : "", name, " · ", NULL) : NULL;
  show_title(self);
}

static void show_page(KsWindow *self) {
  gboolean has_data = ks_session_get_prepared(self->session) != NULL;
  gboolean presenting = ks_is_magnified(self->pages), teaches = presenting || self->pane;
  /* An audience needs only the control that a step points at. */
  gboolean has_sidebar = !presenting || self->offers_controls;
  gtk_widget_set_visible(self->sidebar, has_data && !self->cover && has_sidebar);
  gtk_widget_set_visible(self->sidebar_scroller,
                         self->wants_sidebar || (self->pane && self->offers_controls));
  gtk_widget_set_visible(self->side_column,
                         self->pane ? gtk_widget_get_visible(self->pane) : has_sidebar);
  ks_sidebar_set_setting(KS_SIDEBAR(self->sidebar), self->pane != NULL, presenting);
  gtk_widget_set_visible(self->legend_strip,
                         (teaches || self->is_narrow) && has_data && !self->cover);
  gtk_widget_set_visible(self->tool_buttons,
                         !presenting && gtk_widget_get_width(GTK_WIDGET(self)) >= ROOMY);
  gtk_widget_set_visible(self->pointer_tools, !presenting && !self->is_narrow);
  gtk_widget_set_visible(self->search_button, !presenting && !self->is_narrow);
  gtk_widget_set_visible(self->scores_button, !self->is_narrow);
  gboolean alone =
      self->is_alone && !self->cover && ks_dock_get_tool(KS_DOCK(self->bottom_dock), NULL);
  gtk_widget_set_visible(self->plots_row, !alone);
  g_object_set(self->bottom_dock, "vexpand", alone, "margin-top", alone ? 8 : 0, NULL);
  gtk_widget_set_visible(gtk_overlay_get_child(GTK_OVERLAY(self->stage)), !self->cover);
  gtk_widget_set_opacity(self->heading, self->cover ? 0 : 1);
  gtk_stack_set_visible_child(GTK_STACK(self->pages), has_data || self->pane || self->cover
                                                          ? self->data_page
                                                          : self->empty_page);
}

static void show_data(KsWindow *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  g_autofree char *shape = ks_prepared_describe(prepared);
  show_title(self);
  const char *credit = prepared->split->dataset->credit;
  g_autofree char *source = credit ? g_strconcat("Source: ", credit, NULL) : NULL;
  g_object_set(self->heading, "subtitle", shape, "tooltip-text", source, NULL);
  show_page(self);
}

static void show_load(KsWindow *self) {
  double fraction;
  const char *activity = ks_session_get_load_activity(self->session, &fraction);
  gtk_revealer_set_reveal_child(GTK_REVEALER(self->load_bar), activity != NULL);
  if (activity)
    gtk_label_set_text(GTK_LABEL(self->load_activity), activity);
  /* A bar that has pulsed keeps the frame clock running, even unseen, until it has a fraction. */
  if (activity && fraction < 0)
    gtk_progress_bar_pulse(GTK_PROGRESS_BAR(self->load_progress));
  else
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->load_progress), activity ? fraction : 1);
  gboolean idle = !ks_session_is_loading(self->session);
  g_object_set(self->empty_page, "icon-name", idle ? "document-open-symbolic" : NULL, "title",
               idle ? "No Data" : "", "description",
               idle ? "Drop a file here, or choose one from the Open menu." : NULL, NULL);
}

static void allow_adding(KsWindow *self) {
  gtk_widget_set_sensitive(self->add_button,
                           ks_session_get_prepared(self->session) &&
                               ks_session_count_panels(self->session) < KS_MAXIMUM_PANELS);
}

/* Made afresh each time, for what is on disk may have changed. */
static void make_data_menu(GtkMenuButton *button, gpointer unused) {
  gtk_menu_button_set_popover(button, ks_data_menu_new());
}

static void make_lesson_menu(GtkMenuButton *button, gpointer unused) {
  gtk_menu_button_set_popover(button, ks_lesson_menu_new());
}

static void stop_following(KsWindow *self) {
  GListModel *panels = ks_session_get_panels(self->session);
  gpointer parts[] = {self->session, panels, ks_session_get_highlights(self->session),
                      ks_study_get_document(self->study), ks_study_get_history(self->study)};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    g_signal_handlers_disconnect_by_data(parts[i], self);
  for (guint i = 0; i < g_list_model_get_n_items(panels); i++)
    g_signal_handlers_disconnect_by_data(ks_session_get_panel(self->session, i), self);
}

static void forget_ended_tools(KsWindow *self) {
  ks_stowed_tools_forget_ended(&self->stowed_tools, self->studies);
}

static void remove_study_widgets(KsWindow *self) {
  stop_following(self);
  ks_stowed_tools_stow(&self->stowed_tools, self->study);
  ks_window_cover(self, NULL, NULL);
  ks_box_clear(GTK_BOX(self->bars));
}

static void add_study_widgets(KsWindow *self) {
  self->sidebar = ks_sidebar_new(self->session);
  gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(self->sidebar_scroller), self->sidebar);
  self->stage = g_object_new(GTK_TYPE_OVERLAY, "child", ks_panel_grid_new(self->session), "vexpand",
                             TRUE, NULL);
  ks_hover_card_attach(GTK_OVERLAY(self->stage), self->session);
  self->legend_strip = ks_legend_strip_new(self->session);
  GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(column, self->stage);
  gtk_box_append(column, self->legend_strip);
  adw_bin_set_child(ADW_BIN(self->stage_place), GTK_WIDGET(column));
}

static void show_study(KsWindow *self) {
  if (self->study)
    remove_study_widgets(self);
  g_set_object(&self->study, ks_studies_get_shown(self->studies));
  self->session = ks_study_get_session(self->study);
  add_study_widgets(self);
  KS_FOLLOW(self->session, "data-changed", show_data, self);
  KS_FOLLOW(self->session, "data-changed", allow_adding, self);
  KS_FOLLOW(self->session, "load-changed", show_load, self);
  KS_FOLLOW(ks_session_get_panels(self->session), "items-changed", allow_adding, self);
  (ks_session_get_prepared(self->session) ? show_data : show_page)(self);
  show_load(self);
  allow_adding(self);
  ks_stowed_tools_bring_back(&self->stowed_tools, self->study);
  g_signal_emit_by_name(self, "study-changed");
}

static void make_method_menu(GtkMenuButton *button, gpointer window) {
  const KsPrepared *prepared = ks_session_get_prepared(KS_WINDOW(window)->session);
  gtk_menu_button_set_popover(
      button, ks_method_menu_new("win.add-panel",
                                 prepared ? prepared->split->dataset->stored_embeddings : NULL));
}

static void on_dock_changed(KsWindow *self) {
  if (self->is_alone && !ks_dock_get_tool(KS_DOCK(self->bottom_dock), NULL))
    g_action_group_activate_action(G_ACTION_GROUP(self), "tool-alone", NULL);
}

KsWindow *ks_window_new(GtkApplication *application, KsStudies *studies) {
  KsWindow *self = g_object_new(KS_TYPE_WINDOW, "application", application, NULL);
  self->studies = g_object_ref(studies);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->open_button), make_data_menu, NULL,
                                        NULL);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->lessons_button), make_lesson_menu,
                                        NULL, NULL);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->add_button), make_method_menu, self,
                                        NULL);
  KS_FOLLOW(adw_application_window_get_content(ADW_APPLICATION_WINDOW(self)), "notify::active",
            show_page, self);
  KS_FOLLOW(self->bottom_dock, "changed", on_dock_changed, self);
  KS_FOLLOW(studies, "shown-changed", show_study, self);
  KS_FOLLOW(studies, "lesson-left", forget_ended_tools, self);
  show_study(self);
  return self;
}

void ks_window_follow_study(KsWindow *self, void (*follow)(KsWindow *window)) {
  g_signal_connect(self, "study-changed", G_CALLBACK(follow), NULL);
  follow(self);
}

KsStudies *ks_window_get_studies(KsWindow *self) {
  return self->studies;
}

KsStudy *ks_window_get_study(KsWindow *self) {
  return self->study;
}

KsSession *ks_window_get_session(KsWindow *self) {
  return self->session;
}

KsDocument *ks_window_get_document(KsWindow *self) {
  return ks_study_get_document(self->study);
}

KsHistory *ks_window_get_history(KsWindow *self) {
  return ks_study_get_history(self->study);
}

KsDock *ks_window_get_dock(KsWindow *self, KsDockPlace place) {
  return KS_DOCK(place == KS_DOCK_BESIDE ? self->side_dock : self->bottom_dock);
}

void ks_window_add_bar(KsWindow *self, GtkWidget *bar) {
  gtk_box_append(GTK_BOX(self->bars), bar);
}

void ks_window_set_pane(KsWindow *self, GtkWidget *pane) {
  if (self->pane)
    gtk_box_remove(GTK_BOX(self->side_column), self->pane);
  self->pane = pane;
  self->offers_controls = FALSE;
  ks_window_set_toggle(self, "lesson-text", TRUE);
  if (pane)
    gtk_box_prepend(GTK_BOX(self->side_column), pane);
  show_page(self);
}

void ks_window_offer_data_controls(KsWindow *self, gboolean offered) {
  self->offers_controls = offered;
  show_page(self);
}

void ks_window_cover(KsWindow *self, const char *title, const char *description) {
  if (!self->cover == !title)
    return;
  if (title) {
    self->cover = g_object_new(ADW_TYPE_STATUS_PAGE, "name", "cover", "title", title, "description",
                               description, "hexpand", TRUE, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(self->stage), self->cover);
  } else {
    gtk_overlay_remove_overlay(GTK_OVERLAY(self->stage), g_steal_pointer(&self->cover));
  }
  gtk_widget_set_visible(self->bottom_dock,
                         !title && ks_dock_get_tool(KS_DOCK(self->bottom_dock), NULL));
  show_page(self);
  g_signal_emit_by_name(self, "cover-changed");
}

gboolean ks_window_shows_data(KsWindow *self) {
  return ks_session_get_prepared(self->session) && !self->cover;
}

static GSimpleAction *find_action(KsWindow *self, const char *name) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

void ks_window_enable(KsWindow *self, const char *action, gboolean enabled) {
  g_simple_action_set_enabled(find_action(self, action), enabled);
}

void ks_window_set_toggle(KsWindow *self, const char *action, gboolean active) {
  g_simple_action_set_state(find_action(self, action), g_variant_new_boolean(active));
}

void ks_window_toast(KsWindow *self, const char *text) {
  ks_toast_show(ADW_TOAST_OVERLAY(self->toasts), text);
}

AdwMessageDialog *ks_window_alert(KsWindow *self, const char *heading, const char *message) {
  GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(self), heading, NULL);
  /* Selectable, for a message may hold an address or a path to copy. */
  g_autofree char *plain = ks_message_drop_flags(message);
  GtkWidget *body = ks_label_new(plain, NULL, 60);
  g_object_set(body, "name", "alert", "selectable", TRUE, "can-focus", FALSE, NULL);
  adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(dialog), body);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", "_Close");
  gtk_window_present(GTK_WINDOW(dialog));
  return ADW_MESSAGE_DIALOG(dialog);
}

static void on_toast(GtkWidget *widget, const char *action, GVariant *text) {
  ks_window_toast(KS_WINDOW(widget), g_variant_get_string(text, NULL));
}

static void on_sidebar(GSimpleAction *action, GVariant *shown, gpointer self) {
  KS_WINDOW(self)->wants_sidebar = g_variant_get_boolean(shown);
  g_simple_action_set_state(action, shown);
  show_page(self);
}

static void on_alone(GSimpleAction *action, GVariant *alone, gpointer self) {
  KS_WINDOW(self)->is_alone = g_variant_get_boolean(alone);
  g_simple_action_set_state(action, alone);
  show_page(self);
}

static void on_lesson_text(GSimpleAction *action, GVariant *shown, gpointer self) {
  if (KS_WINDOW(self)->pane)
    gtk_widget_set_visible(KS_WINDOW(self)->pane, g_variant_get_boolean(shown));
  g_simple_action_set_state(action, shown);
  show_page(self);
}

static gboolean follow_width(gpointer data) {
  KsWindow *self = data;
  if (!gtk_widget_get_realized(GTK_WIDGET(self)))
    return G_SOURCE_REMOVE;
  gboolean is_narrow = gtk_widget_get_width(GTK_WIDGET(self)) < NARROW;
  if (is_narrow != self->is_narrow)
    g_action_group_change_action_state(G_ACTION_GROUP(self), "sidebar",
                                       g_variant_new_boolean(!is_narrow));
  self->is_narrow = is_narrow;
  ks_widget_set_class(GTK_WIDGET(self), "narrow", is_narrow);
  gtk_widget_queue_resize(gtk_overlay_get_child(GTK_OVERLAY(self->stage)));
  show_page(self);
  return G_SOURCE_REMOVE;
}

/* Widgets may not be shown or hidden in the middle of a layout. */
static void ks_window_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  KsWindow *self = KS_WINDOW(widget);
  GTK_WIDGET_CLASS(ks_window_parent_class)->size_allocate(widget, width, height, baseline);
  if (!ks_is_magnified(self->pages) &&
      ((width < NARROW) != self->is_narrow ||
       (width >= ROOMY) != gtk_widget_get_visible(self->tool_buttons)))
    g_idle_add_full(G_PRIORITY_HIGH, follow_width, g_object_ref(self), g_object_unref);
}

static void ks_window_unrealize(GtkWidget *widget) {
  KsWindow *self = KS_WINDOW(widget);
  ks_stowed_tools_clear(&self->stowed_tools);
  /* Work in the background may outlive the window, and must not reach it. */
  stop_following(self);
  ks_studies_close(self->studies);
  GTK_WIDGET_CLASS(ks_window_parent_class)->unrealize(widget);
}

static void ks_window_finalize(GObject *object) {
  g_object_unref(KS_WINDOW(object)->study);
  g_object_unref(KS_WINDOW(object)->studies);
  g_free(KS_WINDOW(object)->workspace);
  G_OBJECT_CLASS(ks_window_parent_class)->finalize(object);
}

static void ks_window_class_init(KsWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ks_window_finalize;
  widget_class->size_allocate = ks_window_size_allocate;
  widget_class->unrealize = ks_window_unrealize;
  g_signal_new("cover-changed", KS_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
  g_signal_new("study-changed", KS_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
  g_type_ensure(KS_TYPE_DOCK);
  g_type_ensure(KS_TYPE_MAGNIFIER);
  gtk_widget_class_set_template_from_resource(widget_class, KS_RESOURCE("window.ui"));
  gtk_widget_class_bind_template_child(widget_class, KsWindow, heading);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, open_button);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, add_button);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, lessons_button);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, load_bar);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, load_activity);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, load_progress);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, empty_page);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, data_page);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, stage_place);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, menu_button);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, bars);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, pointer_tools);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, search_button);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, scores_button);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, tool_buttons);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, sidebar_scroller);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, side_column);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, side_dock);
  gtk_widget_class_bind_template_child(widget_class, KsWindow, bottom_dock);
  gtk_widget_class_install_action(widget_class, "win.toast", "s", on_toast);
}

static void ks_window_init(KsWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->stowed_tools.docks[KS_DOCK_BESIDE] = KS_DOCK(self->side_dock);
  self->stowed_tools.docks[KS_DOCK_BELOW] = KS_DOCK(self->bottom_dock);
  ks_widget_set_accessible_name(self->open_button, "Open");
  ks_widget_set_accessible_name(self->lessons_button, "Lessons");
  ks_bin_ignore_height(self->stage_place);
  ks_focus_keeper_attach(GTK_WINDOW(self));
  g_autoptr(GtkBuilder) menus = gtk_builder_new_from_resource(KS_RESOURCE("main-menu.ui"));
  g_autoptr(GMenuModel) experiments = ks_experiment_menu_new();
  g_menu_append_section(G_MENU(gtk_builder_get_object(menus, "experiments")), NULL, experiments);
  gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(self->menu_button),
                                 G_MENU_MODEL(gtk_builder_get_object(menus, "main_menu")));
  static const GActionEntry actions[] = {
      {.name = "sidebar", .state = "true", .change_state = on_sidebar},
      {.name = "tool-alone", .state = "false", .change_state = on_alone},
      {.name = "lesson-text", .state = "true", .change_state = on_lesson_text}};
  self->wants_sidebar = TRUE;
  self->plots_row = gtk_widget_get_parent(self->stage_place);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
