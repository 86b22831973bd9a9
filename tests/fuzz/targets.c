#include "tests/fuzz/targets.h"

#include "datasets/filter/filter.h"
#include "datasets/loading/load.h"
#include "engine/methods/registry.h"
#include "tests/fuzz/sound.h"
#include "ui/study/lessons/lesson.h"
#include "ui/study/workspace/view-json.h"
#include "ui/study/workspace/workspace.h"

#include <math.h>

/* Paths are resolved against it, and never opened. */
#define FOLDER "/nonexistent/folder"

static const char *get_text(GBytes *input) {
  return g_bytes_get_size(input) ? g_bytes_get_data(input, NULL) : "";
}

static void assert_spec(const KsSpec *spec) {
  for (gsize i = 0; i < KS_MAXIMUM_PARAMETERS; i++)
    g_assert_false(isinf(spec->given[i]));
  g_autofree char *text = ks_spec_to_string(spec);
  g_autoptr(GError) error = NULL;
  KsSpec again;
  ks_spec_parse(text, &again, &error);
  g_assert_no_error(error);
  g_assert_true(ks_spec_equal(spec, &again));
}

/* Whatever opens must be fit to save and to open again. */
static void assert_view(const KsView *view) {
  g_assert_cmpuint(view->panel_count, <=, KS_MAXIMUM_PANELS);
  g_assert_cmpuint(view->active, <, MAX(view->panel_count, 1));
  g_assert_cmpint(view->maximised, <, (gssize)MAX(view->panel_count, 1));
  for (gsize i = 0; i < view->panel_count; i++)
    if (!view->panels[i].file)
      assert_spec(&view->panels[i].spec);
  g_autoptr(GError) error = NULL;
  g_autoptr(JsonObject) object = ks_view_write(view, FOLDER, &error);
  g_assert_no_error(error);
  g_autoptr(KsView) again = ks_view_read(object, (KsViewFile){FOLDER, KS_VIEW_VERSION}, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(again->panel_count, ==, view->panel_count);
  for (gsize i = 0; i < view->panel_count; i++)
    g_assert_true(ks_spec_equal(&again->panels[i].spec, &view->panels[i].spec));
}

static gboolean parse_spec(GBytes *input, const char *format, GError **error) {
  /* The command line and JSON hand on only UTF-8. */
  g_autofree char *text = g_utf8_make_valid(get_text(input), (gssize)g_bytes_get_size(input));
  KsSpec spec;
  if (!ks_spec_parse(text, &spec, error))
    return FALSE;
  assert_spec(&spec);
  return TRUE;
}

static gboolean parse_workspace(GBytes *input, const char *format, GError **error) {
  g_autoptr(KsWorkspace) workspace =
      ks_workspace_parse(get_text(input), g_bytes_get_size(input), "input", FOLDER, error);
  if (workspace)
    assert_view(workspace->view);
  return workspace != NULL;
}

static void assert_step(const KsLessonStep *step) {
  ks_assert_text(step->title);
  ks_assert_text(step->text);
  if (step->look_for)
    ks_assert_text(step->look_for);
  assert_view(step->view);
  if (step->try_parameter && step->try_panel >= 0) {
    g_assert_cmpint(step->try_panel, <, (gssize)step->view->panel_count);
    g_assert_nonnull(ks_spec_find(&step->view->panels[step->try_panel].spec, step->try_parameter));
  }
}

static gboolean parse_lesson(GBytes *input, const char *format, GError **error) {
  g_autoptr(KsLesson) lesson =
      ks_lesson_parse(get_text(input), g_bytes_get_size(input), "input", FOLDER, error);
  if (!lesson)
    return FALSE;
  ks_assert_text(lesson->title);
  g_assert_cmpuint(lesson->count, >, 0);
  for (gsize i = 0; i < lesson->count; i++)
    for (const KsLessonStep *step = &lesson->steps[i]; step; step = step->offline)
      assert_step(step);
  return TRUE;
}

static gboolean run_filter(GBytes *input, const char *format, GError **error) {
  g_autofree char *text = g_strndup(get_text(input), g_bytes_get_size(input));
  g_autoptr(KsDataset) iris =
      ks_dataset_load(&(KsDataOptions){.source = (char[]){"iris"}}, NULL, NULL);
  g_autofree guint8 *flags = ks_filter_run(iris, text, NULL, error);
  return flags != NULL;
}

const KsFuzzTarget *ks_fuzz_targets(void) {
  static const KsFuzzTarget targets[] = {
      {"table", ks_fuzz_data, "text"},
      {"xlsx", ks_fuzz_data, "xlsx"},
      {"npy", ks_fuzz_data, "npy"},
      {"npz", ks_fuzz_data, "npz"},
      {"arff", ks_fuzz_data, "arff"},
      {"libsvm", ks_fuzz_data, "libsvm"},
      {"idx", ks_fuzz_data, "idx"},
      {"mat", ks_fuzz_data, "mat"},
      {"xls", ks_fuzz_data, "xls"},
      {"hdf5", ks_fuzz_data, "h5ad"},
      {"mtx", ks_fuzz_data, "mtx"},
      {"parquet", ks_fuzz_data, "parquet"},
      {"json", ks_fuzz_data, "json"},
      {"expression", ks_fuzz_data, "expression"},
      {"distances", ks_fuzz_data, "distances"},
      {"archive", ks_fuzz_data, "folder"},
      {"spec", parse_spec, NULL},
      {"workspace", parse_workspace, NULL},
      {"lesson", parse_lesson, NULL},
      {"model", ks_fuzz_model, NULL},
      {"filter", run_filter, NULL},
      {NULL},
  };
  return targets;
}

gboolean ks_fuzz_run(const KsFuzzTarget *target, GBytes *input, GError **error) {
  GError *cause = NULL;
  if (target->parse(input, target->format, &cause)) {
    g_assert_no_error(cause);
    return TRUE;
  }
  g_assert_nonnull(cause);
  ks_assert_text(cause->message);
  g_assert_cmpstr(cause->message, !=, "");
  g_propagate_error(error, cause);
  return FALSE;
}
