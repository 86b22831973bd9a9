#include "ui/widgets/panels/panel-view.h"

#include "engine/core/fairness.h"
#include "engine/methods/registry.h"
#include "ui/plot/captions.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/panels/axis-chooser.h"
#include "ui/widgets/panels/caution-icon.h"
#include "ui/widgets/panels/facet-dialog.h"
#include "ui/widgets/panels/method-menu.h"
#include "ui/widgets/panels/panel-heading.h"
#include "ui/widgets/panels/panel-settings.h"
#include "ui/widgets/panels/panel-stage.h"
#include "ui/widgets/panels/parameter-list.h"
#include "ui/widgets/panels/plane-bar.h"
#include "ui/widgets/panels/variant-switch.h"
#include "ui/widgets/plots/plot-view.h"
#include "ui/widgets/window/magnifier.h"

/* A panel with less height for its plot leaves its sliders to the gear. */
#define COMFORTABLE_PLOT 100

struct _KsPanelView {
  KsSheddingBox parent_instance;
  KsSession *session;
  KsPanel *panel;
  GtkWidget *title_box, *method_button, *title, *restore_button, *caution, *errors, *notes_button,
      *notes, *run_button, *settings_button, *menu_button, *plane_bar, *plain_name;
  GMenuModel *panel_menu;
  KsPanelStage *stage;
};

G_DEFINE_FINAL_TYPE(KsPanelView, ks_panel_view, KS_TYPE_SHEDDING_BOX)

static void show_run_button(KsPanelView *self, const KsPanelStatus *status) {
  const char *icon = status->paused ? "media-playback-start-symbolic"
                     : status->busy ? "media-playback-pause-symbolic"
                                    : "view-refresh-symbolic";
  GtkButton *button = GTK_BUTTON(self->run_button);
  gtk_widget_set_visible(self->run_button, ks_spec_shows_steps(ks_panel_get_spec(self->panel)));
  if (g_strcmp0(icon, gtk_button_get_icon_name(button)) == 0)
    return;
  gtk_button_set_icon_name(button, icon);
  ks_widget_describe(self->run_button, status->paused ? "Resume"
                                       : status->busy ? "Pause"
                                                      : "Restart");
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button),
                                 status->busy ? "panel.pause" : "panel.restart");
}

static const char *explain_errors(KsLabelKind kind) {
  if (kind == KS_LABELS_CLASS)
    return "The share of rows whose nearest training row in this picture has another class: for "
           "training rows, then for held-out rows, whose labels the method never saw.";
  if (kind == KS_LABELS_NUMBER)
    return "How far each row’s label is from the mean of its ten nearest training rows in this "
           "picture: for training rows, then for held-out rows. R² is the share of the held-out "
           "rows’ variance that this predicts.";
  return NULL;
}

static char *join_notes(KsPanel *panel, const KsEmbedding *embedding) {
  const KsPrepared *prepared = ks_panel_get_prepared(panel);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  if (prepared && ks_feature_choice_is_own(prepared->choice))
    g_strv_builder_addv(builder, (const char **)prepared->notes);
  g_strv_builder_addv(builder, (const char **)embedding->notes);
  g_auto(GStrv) notes = g_strv_builder_end(builder);
  return g_strjoinv("\n\n", notes);
}

static void show_scores(KsPanelView *self) {
  if (ks_panel_get_status(self->panel)->holding)
    return;
  const KsScoredEmbedding *scored = ks_panel_get_scored(self->panel);
  KsLabelKind kind = scored ? scored->embedding->problem->labels->kind : KS_LABELS_NONE;
  KsErrors plane =
      scored ? ks_scored_get_plane_errors(scored, ks_panel_get_plane(self->panel)) : KS_NO_ERRORS;
  if (scored && !ks_panel_stage_is_stale(self->stage)) {
    gtk_widget_set_opacity(self->errors, 1);
    gtk_widget_set_opacity(self->caution, 1);
  }
  g_autofree char *errors =
      scored ? ks_caption_picture_errors(scored->embedding, plane, scored->errors) : g_strdup("");
  gtk_label_set_text(GTK_LABEL(self->errors), errors);
  KsCaution caution = scored ? ks_caution_find_in_picture(scored->embedding, plane, scored->errors)
                             : KS_CAUTION_NONE;
  ks_caution_icon_show(self->caution, caution);
  ks_widget_set_class(self->errors, "warning", caution == KS_CAUTION_OVERFIT);
  ks_widget_set_tooltip(self->errors, explain_errors(kind));
  g_autofree char *notes = scored ? join_notes(self->panel, scored->embedding) : g_strdup("");
  gtk_label_set_text(GTK_LABEL(self->notes), notes);
  gtk_widget_set_visible(self->notes_button, *notes != '\0');
}

/* They are of a plane that has gone. The label keeps its text, so that the plot keeps its size. */
static void hold_scores(KsPanelView *self) {
  gtk_widget_set_opacity(self->errors, 0);
  gtk_widget_set_opacity(self->caution, 0);
}

static void show_status(KsPanelView *self) {
  show_run_button(self, ks_panel_get_status(self->panel));
  if (!*gtk_label_get_text(GTK_LABEL(self->errors)) || !ks_panel_get_status(self->panel)->busy)
    show_scores(self);
  gboolean stale = ks_panel_stage_is_stale(self->stage);
  gtk_widget_set_opacity(self->errors, stale ? 0 : 1);
  gtk_widget_set_opacity(self->caution, stale ? 0 : 1);
}

static void show_method(KsPanelView *self) {
  const KsSpec *spec = ks_panel_get_spec(self->panel);
  const char *file = ks_panel_get_file(self->panel);
  g_autofree char *method =
      file ? g_filename_display_basename(file) : ks_caption_title_without_variant(spec);
  g_autofree char *features = ks_feature_choice_describe(ks_panel_get_state(self->panel).features);
  g_autofree char *title = g_strconcat(method, *features ? " · " : "", features, NULL);
  if (g_strcmp0(gtk_label_get_text(GTK_LABEL(self->title)), title) == 0)
    return;
  g_autofree char *tip = g_strdup_printf("%s: %s", spec->method->full_name, spec->method->summary);
  g_autofree char *plain = g_strconcat(spec->method->full_name,
                                       file                       ? ""
                                       : spec->method->supervised ? " · guided by the labels"
                                                                  : " · never sees the labels",
                                       NULL);
  gtk_label_set_text(GTK_LABEL(self->plain_name), plain);
  gtk_label_set_text(GTK_LABEL(self->title), title);
  gtk_widget_set_visible(self->settings_button, !file);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "panel.reset-parameters", !file);
  gtk_widget_set_tooltip_text(self->method_button, tip);
  ks_widget_set_accessible_name(self->method_button, title);
}

static void allow_removal(KsPanelView *self) {
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "panel.remove",
                                ks_session_count_panels(self->session) > 1);
}

static void make_method_menu(GtkMenuButton *button, gpointer unused) {
  if (!gtk_menu_button_get_popover(button))
    gtk_menu_button_set_popover(button, ks_method_menu_new("panel.method", NULL));
}

/* Only when it is wanted, for GTK 4.8 never frees the submenus of a menu that it has built. */
static void make_panel_menu(GtkMenuButton *button, gpointer model) {
  if (!gtk_menu_button_get_popover(button))
    gtk_menu_button_set_menu_model(button, model);
}

static void on_method(GtkWidget *widget, const char *action, GVariant *name) {
  KsPanel *panel = KS_PANEL_VIEW(widget)->panel;
  const KsMethod *method = ks_method_find(g_variant_get_string(name, NULL));
  if (method && method != ks_panel_get_spec(panel)->method) {
    KsSpec spec = ks_spec_new(method);
    ks_panel_set_spec(panel, &spec, KS_FIT_FRESH);
  }
}

static void on_reset_parameters(GtkWidget *widget, const char *action, GVariant *unused) {
  KsPanel *panel = KS_PANEL_VIEW(widget)->panel;
  KsSpec spec = ks_spec_new(ks_panel_get_spec(panel)->method);
  ks_panel_set_spec(panel, &spec, KS_FIT_FRESH);
}

static void on_reset_zoom(GtkWidget *widget, const char *action, GVariant *unused) {
  ks_panel_set_viewport(KS_PANEL_VIEW(widget)->panel, KS_VIEWPORT_WHOLE);
}

static void on_plane(GtkWidget *widget, const char *action, GVariant *motion) {
  ks_plane_bar_start(KS_PANEL_VIEW(widget)->plane_bar, g_variant_get_string(motion, NULL));
}

static void on_show(GtkWidget *widget, const char *action, GVariant *name) {
  KsPanelState state = ks_panel_get_state(KS_PANEL_VIEW(widget)->panel);
  for (KsShows shows = 0; ks_shows_names[shows]; shows++)
    if (g_str_equal(ks_shows_names[shows], g_variant_get_string(name, NULL)))
      state.shows = shows;
  ks_panel_set_state(KS_PANEL_VIEW(widget)->panel, &state);
}

static void on_facets(GtkWidget *widget, const char *action, GVariant *unused) {
  KsPanelView *self = KS_PANEL_VIEW(widget);
  ks_facet_dialog_present(GTK_WINDOW(gtk_widget_get_root(widget)), self->session, self->panel);
}

static void on_restart(GtkWidget *widget, const char *action, GVariant *unused) {
  ks_panel_restart(KS_PANEL_VIEW(widget)->panel);
}

static void on_pause(GtkWidget *widget, const char *action, GVariant *unused) {
  KsPanel *panel = KS_PANEL_VIEW(widget)->panel;
  ks_panel_set_paused(panel, !ks_panel_get_status(panel)->paused);
}

static void on_remove(GtkWidget *widget, const char *action, GVariant *unused) {
  KsPanelView *self = KS_PANEL_VIEW(widget);
  ks_session_remove_panel(self->session, self->panel);
}

static void activate(KsPanelView *self) {
  ks_session_set_active(self->session, self->panel);
}

static void show_prominence(KsPanelView *self) {
  gtk_widget_set_visible(self->restore_button, ks_session_get_maximised(self->session) != NULL);
  ks_widget_set_class(GTK_WIDGET(self), "active",
                      ks_session_get_active(self->session) == self->panel &&
                          ks_session_count_panels(self->session) > 1);
}

static void follow_user(KsPanelView *self) {
  GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
  GtkEventController *focus = gtk_event_controller_focus_new();
  gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
  KS_FOLLOW(click, "pressed", activate, self);
  KS_FOLLOW(focus, "enter", activate, self);
  gtk_widget_add_controller(GTK_WIDGET(self), click);
  gtk_widget_add_controller(GTK_WIDGET(self), focus);
  KS_FOLLOW(self->session, "arrangement-changed", show_prominence, self);
  KS_FOLLOW(self->session, "active-changed", show_prominence, self);
  KS_FOLLOW(ks_session_get_panels(self->session), "items-changed", show_prominence, self);
  show_prominence(self);
}

static void append_controls(KsPanelView *self, GtkWidget *controls) {
  gtk_widget_add_css_class(controls, "optional");
  gtk_widget_set_parent(controls, GTK_WIDGET(self));
}

GtkWidget *ks_panel_view_new(KsSession *session, KsPanel *panel) {
  KsPanelView *self = g_object_new(KS_TYPE_PANEL_VIEW, NULL);
  self->session = g_object_ref(session);
  self->panel = g_object_ref(panel);
  self->stage = ks_panel_stage_new(session, panel);
  gtk_widget_set_parent(GTK_WIDGET(self->stage), GTK_WIDGET(self));
  self->plane_bar = ks_plane_bar_new(session, panel);
  GtkOverlay *overlay = GTK_OVERLAY(adw_bin_get_child(ADW_BIN(self->stage)));
  self->plain_name = ks_label_new(NULL, "caption dim-label plain-name", 0);
  g_object_set(self->plain_name, "valign", GTK_ALIGN_START, "can-target", FALSE, NULL);
  gtk_widget_insert_before(self->plain_name, GTK_WIDGET(self), GTK_WIDGET(self->stage));
  gtk_widget_add_css_class(self->plain_name, "optional");
  ks_hide_when_magnified(self->plain_name);
  gtk_overlay_add_overlay(overlay, self->plane_bar);
  gtk_widget_set_parent(ks_plot_view_get_steps(KS_PLOT_VIEW(gtk_overlay_get_child(overlay))),
                        GTK_WIDGET(self));
  ks_hide_when_magnified(self->menu_button);
  gtk_box_append(GTK_BOX(self->title_box), ks_variant_switch_new(panel));
  append_controls(self, ks_axis_chooser_new(panel));
  GtkWidget *sliders = ks_parameter_list_new_for_panel(panel, KS_LIST_MAIN);
  gtk_widget_add_css_class(sliders, "main-sliders");
  append_controls(self, sliders);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->method_button), make_method_menu,
                                        NULL, NULL);
  ks_panel_settings_attach(GTK_MENU_BUTTON(self->settings_button), panel);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->menu_button), make_panel_menu,
                                        self->panel_menu, NULL);
  KS_FOLLOW(panel, "spec-changed", show_method, self);
  KS_FOLLOW(panel, "picture-changed", show_scores, self);
  KS_FOLLOW(panel, "plane-moved", hold_scores, self);
  KS_FOLLOW(panel, "status-changed", show_status, self);
  KS_FOLLOW(ks_session_get_panels(session), "items-changed", allow_removal, self);
  follow_user(self);
  show_method(self);
  show_scores(self);
  show_status(self);
  allow_removal(self);
  return GTK_WIDGET(self);
}

static void ks_panel_view_finalize(GObject *object) {
  KsPanelView *self = KS_PANEL_VIEW(object);
  g_object_unref(self->session);
  g_object_unref(self->panel);
  G_OBJECT_CLASS(ks_panel_view_parent_class)->finalize(object);
}

static void ks_panel_view_class_init(KsPanelViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ks_panel_view_finalize;
  KS_SHEDDING_BOX_CLASS(class)->orientation = GTK_ORIENTATION_VERTICAL;
  KS_SHEDDING_BOX_CLASS(class)->comfort = COMFORTABLE_PLOT;
  g_type_ensure(KS_TYPE_PANEL_HEADING);
  gtk_widget_class_set_template_from_resource(widget_class, KS_RESOURCE("panel-view.ui"));
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, title_box);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, method_button);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, menu_button);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, panel_menu);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, errors);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, caution);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, title);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, restore_button);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, notes_button);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, notes);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, run_button);
  gtk_widget_class_bind_template_child(widget_class, KsPanelView, settings_button);
  gtk_widget_class_install_action(widget_class, "panel.method", "s", on_method);
  gtk_widget_class_install_action(widget_class, "panel.reset-parameters", NULL,
                                  on_reset_parameters);
  gtk_widget_class_install_action(widget_class, "panel.reset-zoom", NULL, on_reset_zoom);
  gtk_widget_class_install_action(widget_class, "panel.plane", "s", on_plane);
  gtk_widget_class_install_action(widget_class, "panel.show", "s", on_show);
  gtk_widget_class_install_action(widget_class, "panel.facets", NULL, on_facets);
  gtk_widget_class_install_action(widget_class, "panel.restart", NULL, on_restart);
  gtk_widget_class_install_action(widget_class, "panel.pause", NULL, on_pause);
  gtk_widget_class_install_action(widget_class, "panel.remove", NULL, on_remove);
}

static void ks_panel_view_init(KsPanelView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
