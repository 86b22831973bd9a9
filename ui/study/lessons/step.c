#include "ui/study/lessons/step.h"

#include "datasets/table/reporting.h"
#include "ui/study/experiments/experiment.h"

#define STEP_KEYS "title text ask look-for view try tool experiment alone"

const char *const ks_lesson_tool_names[KS_LESSON_TOOL_COUNT] = {
    NULL,   "scores", "explain", "kernel",  "inspector", "sweep",
    "tune", "rows",   "groups",  "markers", "suspects"};

gboolean ks_lesson_read_text(JsonObject *object, const char *key, glong limit, gboolean required,
                             char **text, GError **error) {
  if (!ks_json_read_text(object, key, text, error))
    return FALSE;
  if (*text && !*g_strstrip(*text))
    g_clear_pointer(text, g_free);
  if (!*text)
    return !required || ks_data_fail(error, KS_ERROR_DATA, "it needs a “%s”", key);
  return g_utf8_strlen(*text, -1) <= limit ||
         ks_data_fail(error, KS_ERROR_DATA, "“%s” is longer than %ld characters", key, limit);
}

/* Puts the key before the error's message, and returns FALSE. */
static gboolean blame(const char *key, GError **error) {
  g_prefix_error(error, "“%s”: ", key);
  return FALSE;
}

static gboolean read_view(JsonObject *object, const KsView *inherited, KsViewFile file,
                          KsLessonStep *step, GError **error) {
  JsonObject *view = NULL;
  if (!ks_json_read_object(object, "view", &view, error))
    return FALSE;
  if (!view && !inherited)
    return ks_data_fail(error, KS_ERROR_DATA, "the first step needs a “view”");
  step->view = view ? ks_view_read(view, file, error) : ks_shared_ref(inherited);
  return step->view || blame("view", error);
}

static gboolean read_tool(JsonObject *object, KsLessonStep *step, GError **error) {
  g_autofree char *name = NULL;
  if (!ks_json_read_text(object, "tool", &name, error))
    return FALSE;
  if (!name)
    return TRUE;
  for (gsize i = KS_LESSON_TOOL_SCORES; i < KS_LESSON_TOOL_COUNT; i++)
    if (g_str_equal(name, ks_lesson_tool_names[i]))
      step->tool = (KsLessonTool)i;
  return step->tool != KS_LESSON_TOOL_NONE ||
         ks_data_fail(error, KS_ERROR_DATA,
                      "“tool” must be scores, explain, kernel, inspector, sweep, tune, rows, "
                      "groups, markers or suspects");
}

static gboolean read_experiment(JsonObject *object, KsLessonStep *step, GError **error) {
  g_autofree char *text = NULL;
  g_autoptr(GError) cause = NULL;
  if (!ks_json_read_text(object, "experiment", &text, error))
    return FALSE;
  if (!text)
    return TRUE;
  if (step->tool != KS_LESSON_TOOL_NONE)
    return ks_data_fail(error, KS_ERROR_DATA, "“tool” and “experiment” cannot both be given");
  step->has_experiment = ks_experiment_parse(text, &step->experiment, &cause);
  return step->has_experiment ||
         ks_data_fail(error, KS_ERROR_DATA, "“experiment”: %s", cause->message);
}

static gboolean check_parameter(const KsSpec *spec, const char *name, GError **error) {
  const KsParameter *parameter = ks_spec_find(spec, name);
  if (!parameter)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has no parameter “%s”", spec->method->title,
                        name);
  return ks_spec_applies(spec, parameter) ||
         ks_data_fail(error, KS_ERROR_DATA, "“%s” applies only when “%s” is %s", name,
                      parameter->when, parameter->is);
}

static gboolean read_control(JsonObject *object, KsLessonStep *step, GError **error) {
  const KsView *view = step->view;
  if (json_object_has_member(object, "control"))
    return ks_json_check_keys(object, "control", error) &&
           ks_lesson_read_text(object, "control", KS_LESSON_MAXIMUM_TITLE, TRUE, &step->try_control,
                               error);
  if (!ks_json_check_keys(object, "panel parameter", error) ||
      !ks_lesson_read_text(object, "parameter", KS_LESSON_MAXIMUM_TITLE, TRUE, &step->try_parameter,
                           error))
    return FALSE;
  const char *name = step->try_parameter;
  if (json_object_has_member(object, "panel")) {
    double panel = 0;
    if (!view->panel_count)
      return ks_data_fail(error, KS_ERROR_DATA, "“panel” needs a view that lists its “panels”");
    if (!ks_json_read_number(object, "panel", (KsJsonRange){1, (double)view->panel_count, TRUE},
                             &panel, error))
      return FALSE;
    step->try_panel = (gssize)panel - 1;
    return check_parameter(&view->panels[step->try_panel].spec, name, error);
  }
  gboolean of_data = g_strv_contains((const char *[]){"holdout", "shuffle-labels", NULL}, name);
  if (step->has_experiment && (!of_data || ks_spec_find(&step->experiment, name)))
    return check_parameter(&step->experiment, name, error);
  return of_data ||
         ks_data_fail(error, KS_ERROR_DATA,
                      "“%s” needs a “panel”; without one, choose holdout or shuffle-labels", name);
}

static gboolean read_try(JsonObject *object, KsLessonStep *step, GError **error) {
  JsonObject *control = NULL;
  step->try_panel = -1;
  return ks_json_read_object(object, "try", &control, error) &&
         (!control || read_control(control, step, error) || blame("try", error));
}

static gboolean read_members(JsonObject *object, const KsView *inherited, KsViewFile file,
                             KsLessonStep *step, GError **error) {
  step->is_rich = file.version > 1;
  return ks_lesson_read_text(object, "ask", KS_LESSON_MAXIMUM_TEXT, FALSE, &step->ask, error) &&
         ks_json_read_flag(object, "alone", &step->alone, error) &&
         ks_lesson_read_text(object, "title", KS_LESSON_MAXIMUM_TITLE, TRUE, &step->title, error) &&
         ks_lesson_read_text(object, "text", KS_LESSON_MAXIMUM_TEXT, TRUE, &step->text, error) &&
         ks_lesson_read_text(object, "look-for", KS_LESSON_MAXIMUM_TEXT, FALSE, &step->look_for,
                             error) &&
         read_view(object, inherited, file, step, error) && read_tool(object, step, error) &&
         read_experiment(object, step, error) && read_try(object, step, error);
}

static void copy_member(JsonObject *from, const char *key, JsonNode *node, gpointer to) {
  json_object_set_member(to, key, json_node_copy(node));
}

/* The step's keys, with those of `changes`, which may be NULL, in their place. */
static JsonObject *merge(JsonObject *step, JsonObject *changes) {
  JsonObject *merged = json_object_new();
  json_object_foreach_member(step, copy_member, merged);
  if (!changes)
    return merged;
  /* The two take the same place in the window, so either replaces the other. */
  if (json_object_has_member(changes, "tool") || json_object_has_member(changes, "experiment")) {
    json_object_remove_member(merged, "tool");
    json_object_remove_member(merged, "experiment");
  }
  json_object_foreach_member(changes, copy_member, merged);
  return merged;
}

gboolean ks_lesson_step_read(JsonObject *object, const KsLessonStep *previous, KsViewFile file,
                             KsLessonStep *step, GError **error) {
  JsonObject *changes = NULL;
  if (!ks_json_check_keys(object, STEP_KEYS " offline", error) ||
      !read_members(object, previous ? previous->view : NULL, file, step, error) ||
      !ks_json_read_object(object, "offline", &changes, error))
    return FALSE;
  /* A step that keeps the last view keeps its stand-in too. */
  const KsLessonStep *stand_in =
      previous && previous->view == step->view ? previous->offline : NULL;
  if (!changes && !stand_in)
    return TRUE;
  g_autoptr(JsonObject) merged = merge(object, changes);
  step->offline = g_new0(KsLessonStep, 1);
  return ((!changes || ks_json_check_keys(changes, STEP_KEYS, error)) &&
          read_members(merged, (stand_in ? stand_in : step)->view, file, step->offline, error)) ||
         blame("offline", error);
}

static void clear_members(KsLessonStep *step) {
  g_free(step->title);
  g_free(step->text);
  g_free(step->look_for);
  g_free(step->ask);
  g_free(step->try_control);
  g_free(step->try_parameter);
  ks_shared_unref(step->view);
}

void ks_lesson_step_clear(KsLessonStep *step) {
  clear_members(step);
  if (step->offline)
    clear_members(step->offline);
  g_free(step->offline);
}
