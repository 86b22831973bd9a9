#include "app/desktop/application.h"

#include "app/desktop/actions.h"
#include "app/desktop/recovering.h"
#include "app/icons.h"
#include "datasets/catalogue/catalogue.h"
#include "ui/study/lessons/lesson.h"
#include "ui/widgets/common/support.h"

struct _KsApplication {
  AdwApplication parent_instance;
  KsRunner *runner;
};

G_DEFINE_FINAL_TYPE(KsApplication, ks_application, ADW_TYPE_APPLICATION)

KsApplication *ks_application_new(KsRunner *runner) {
  /* Each launch has options and a working folder of its own, so it is its own process. */
  KsApplication *self = g_object_new(KS_TYPE_APPLICATION, "application-id", KS_APPLICATION_ID,
                                     "flags", G_APPLICATION_NON_UNIQUE, NULL);
  self->runner = ks_shared_ref(runner);
  return self;
}

static void add_actions(KsWindow *window) {
  ks_about_actions_add(window);
  ks_data_actions_add(window);
  ks_export_actions_add(window);
  ks_experiment_actions_add(window);
  ks_tool_actions_add(window);
  ks_group_actions_add(window);
  ks_lesson_actions_add(window);
  ks_model_actions_add(window);
  ks_paint_actions_add(window);
  ks_panel_actions_add(window);
  ks_present_actions_add(window);
  ks_selection_actions_add(window);
  ks_shortcut_actions_add(window);
  ks_subset_actions_add(window);

  ks_workspace_actions_add(window);
}

static void open_workspace(KsWindow *window, const KsArguments *arguments) {
  g_autoptr(KsView) view = ks_arguments_make_view(arguments);
  KsPanelState panels[KS_MAXIMUM_PANELS] = {0};
  gsize count = MIN(arguments->method_count, KS_MAXIMUM_PANELS);
  for (gsize i = 0; i < count; i++)
    panels[i] = ks_method_argument_get_state(&arguments->methods[i]);
  ks_view_set_panels(view, panels, count);
  ks_document_open(ks_window_get_document(window), arguments->data.source,
                   &(KsOverrides){view, arguments->given});
}

static void open_data(KsSession *session, const KsArguments *arguments) {
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, &arguments->data);
  if (!options.source)
    options.source = g_strdup(KS_DEFAULT_DATASET);
  options.prefers_given_split = !arguments->split_given;
  if (!arguments->split_given)
    options.holdout = KS_WINDOW_HOLDOUT;
  for (gsize i = 0; i < arguments->method_count; i++) {
    KsPanelState state = ks_method_argument_get_state(&arguments->methods[i]);
    ks_session_add_panel_as(session, &state);
  }
  ks_session_open(session, &options);
}

KsWindow *ks_application_open_window(KsApplication *self, const KsArguments *arguments) {
  g_autoptr(KsStudies) studies = ks_studies_new(self->runner);
  KsWindow *window = ks_window_new(GTK_APPLICATION(self), studies);
  add_actions(window);
  if (ks_lesson_is_path(arguments->data.source))
    ks_studies_open_lesson(studies, arguments->data.source);
  else if (ks_workspace_is_path(arguments->data.source))
    open_workspace(window, arguments);
  else
    open_data(ks_window_get_session(window), arguments);
  gtk_window_present(GTK_WINDOW(window));
  ks_recovering_start(window);
  return window;
}

static void on_quit(GSimpleAction *action, GVariant *unused, gpointer self) {
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
  for (const GList *each = windows; each; each = each->next)
    gtk_window_close(each->data);
}

static void ks_application_startup(GApplication *application) {
  static const GActionEntry actions[] = {{.name = "quit", .activate = on_quit}};
  G_APPLICATION_CLASS(ks_application_parent_class)->startup(application);
  ks_widgets_init();
  /* Compiled in, for a program that is not installed. Naming them makes the linker keep them. */
  (void)ks_icons_get_resource();
  gtk_window_set_default_icon_name(KS_APPLICATION_ID);
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
  ks_actions_set_shortcuts(GTK_APPLICATION(application));
}

static void ks_application_finalize(GObject *object) {
  ks_shared_unref(KS_APPLICATION(object)->runner);
  G_OBJECT_CLASS(ks_application_parent_class)->finalize(object);
}

static void ks_application_class_init(KsApplicationClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_application_finalize;
  G_APPLICATION_CLASS(class)->startup = ks_application_startup;
}

static void ks_application_init(KsApplication *self) {}
