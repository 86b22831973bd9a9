#include "app/desktop/lesson-stage.h"

#include "ui/tools/experiment-view.h"
#include "ui/tools/explain.h"
#include "ui/widgets/lessons/lesson-pane.h"
#include "ui/widgets/panels/panel-view.h"
#include "ui/widgets/panels/parameter-list.h"
#include "ui/widgets/sidebar/data-controls.h"
#include "ui/widgets/window/magnifier.h"

#define STEP_TOOL "opened-by-step"
#define STEP_CONTROL "outlined-by-step"

static GtkWidget *open_tool(KsWindow *window, const char *name, KsDockPlace place) {
  g_action_group_change_action_state(G_ACTION_GROUP(window), name, g_variant_new_boolean(TRUE));
  return ks_dock_get_tool(ks_window_get_dock(window, place), name);
}

static GtkWidget *open_step_tool(KsWindow *window, const KsLessonStep *step) {
  if (step->has_experiment) {
    g_action_group_activate_action(G_ACTION_GROUP(window), "experiment",
                                   g_variant_new_take_string(ks_spec_to_string(&step->experiment)));
    return ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BELOW), "experiment");
  }
  if (step->tool == KS_LESSON_TOOL_NONE)
    return NULL;
  if (step->tool != KS_LESSON_TOOL_EXPLAIN && step->tool != KS_LESSON_TOOL_KERNEL)
    return open_tool(window, ks_lesson_tool_names[step->tool],
                     step->tool == KS_LESSON_TOOL_INSPECTOR ? KS_DOCK_BESIDE : KS_DOCK_BELOW);
  GtkWidget *explain = open_tool(window, "explain", KS_DOCK_BESIDE);
  if (step->tool == KS_LESSON_TOOL_KERNEL)
    ks_explain_tool_put_kernel_first(KS_EXPLAIN_TOOL(explain));
  return explain;
}

typedef struct {
  GType holder; /* A panel's view, an experiment's, or the data controls. */
  gssize skip;  /* How many such come before it. */
  const char *name;
} Target;

/* The widget after this one, parents before children, or NULL. */
static GtkWidget *find_next(GtkWidget *widget) {
  GtkWidget *next = gtk_widget_get_first_child(widget);
  for (; widget && !next; widget = gtk_widget_get_parent(widget))
    next = gtk_widget_get_next_sibling(widget);
  return next;
}

/* Outlines the target's control, and no other. */
static void outline(KsWindow *window, Target target) {
  GtkWidget *holder = NULL;
  for (GtkWidget *widget = GTK_WIDGET(window); widget; widget = find_next(widget)) {
    if (G_OBJECT_TYPE(widget) == target.holder && target.skip-- == 0)
      holder = widget;
    gboolean held = holder && (widget == holder || gtk_widget_is_ancestor(widget, holder));
    if (KS_IS_PARAMETER_LIST(widget))
      ks_parameter_list_highlight(KS_PARAMETER_LIST(widget), held ? target.name : NULL);
    else if (KS_IS_DATA_CONTROLS(widget))
      ks_data_controls_highlight(KS_DATA_CONTROLS(widget), held ? target.name : NULL);
  }
}

/* Outlines the first control of that name, or none. */
static void outline_named(KsWindow *window, const char *name) {
  for (GtkWidget *widget = GTK_WIDGET(window); widget; widget = find_next(widget)) {
    if (g_object_steal_data(G_OBJECT(widget), STEP_CONTROL))
      gtk_widget_remove_css_class(widget, "highlighted");
    if (g_strcmp0(gtk_widget_get_name(widget), name) == 0) {
      g_object_set_data(G_OBJECT(widget), STEP_CONTROL, widget);
      gtk_widget_add_css_class(widget, "highlighted");
      name = NULL;
    }
  }
}

/* So that the arrow keys move it at once. A presenter's arrows turn the steps. */
static void focus_outlined_slider(KsWindow *window) {
  GtkWidget *outlined = NULL, *focus = gtk_window_get_focus(GTK_WINDOW(window));
  /* Whoever steps with the pane's buttons keeps their place. */
  if (focus && gtk_widget_get_ancestor(focus, KS_TYPE_LESSON_PANE))
    return;
  for (GtkWidget *widget = GTK_WIDGET(window); widget; widget = find_next(widget)) {
    outlined = gtk_widget_has_css_class(widget, "highlighted") ? widget : outlined;
    if (outlined && GTK_IS_SCALE(widget) && gtk_widget_is_ancestor(widget, outlined) &&
        !ks_is_magnified(widget) && gtk_widget_grab_focus(widget))
      return;
  }
}

static gboolean is_in_data_controls(KsWindow *window, const char *name) {
  for (GtkWidget *widget = GTK_WIDGET(window); name && widget; widget = find_next(widget))
    if (g_str_equal(gtk_widget_get_name(widget), name))
      return gtk_widget_get_ancestor(widget, KS_TYPE_DATA_CONTROLS) != NULL;
  return FALSE;
}

static Target find_target(const KsLessonStep *step) {
  const char *name = step->try_parameter;
  if (!name)
    return (Target){G_TYPE_INVALID, 0, NULL};
  if (step->try_panel >= 0)
    return (Target){KS_TYPE_PANEL_VIEW, step->try_panel, name};
  if (step->has_experiment && ks_spec_find(&step->experiment, name))
    return (Target){KS_TYPE_EXPERIMENT_VIEW, 0, name};
  return (Target){KS_TYPE_DATA_CONTROLS, 0, name};
}

void ks_lesson_stage_set(KsWindow *window, const KsLessonStep *step) {
  GtkWidget *tool = open_step_tool(window, step);
  if (tool)
    g_object_set_data(G_OBJECT(tool), STEP_TOOL, tool);
  Target target = find_target(step);
  ks_window_offer_data_controls(window, target.holder == KS_TYPE_DATA_CONTROLS ||
                                            is_in_data_controls(window, step->try_control));
  g_action_group_change_action_state(G_ACTION_GROUP(window), "tool-alone",
                                     g_variant_new_boolean(step->alone));
  outline(window, target);
  outline_named(window, step->try_control);
  focus_outlined_slider(window);
}

void ks_lesson_stage_clear(KsWindow *window) {
  for (KsDockPlace place = KS_DOCK_BESIDE; place <= KS_DOCK_BELOW; place++) {
    KsDock *dock = ks_window_get_dock(window, place);
    GtkWidget *tool = ks_dock_get_tool(dock, NULL);
    if (tool && g_object_get_data(G_OBJECT(tool), STEP_TOOL))
      ks_dock_close(dock);
  }
  outline(window, (Target){G_TYPE_INVALID, 0, NULL});
  outline_named(window, NULL);
}
