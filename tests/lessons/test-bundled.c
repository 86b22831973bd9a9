/* What every bundled lesson must do, whatever it teaches. */
#include "datasets/catalogue/catalogue.h"
#include "tests/lessons/claims.h"
#include "tests/support/named-data.h"

static KsLesson *load(const char *name) {
  g_autoptr(GError) error = NULL;
  KsLesson *lesson = ks_lesson_load_bundled(name, &error);
  g_assert_no_error(error);
  return lesson;
}

static gboolean is_built_in(const KsLessonStep *step) {
  KsOrigin origin = ks_catalogue_find(step->view->options.source)->origin;
  return origin == KS_ORIGIN_BUNDLED || origin == KS_ORIGIN_GENERATED;
}

static void assert_ready(const KsLessonStep *step) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare(&step->view->options);
  const KsView *view = step->view;
  g_assert_nonnull(step->look_for);
  g_assert_true(view->panel_count > 0);
  if (step->tool == KS_LESSON_TOOL_KERNEL)
    g_assert_nonnull(view->panels[view->active].spec.method->kernel);
  for (gsize i = 0; prepared && i < view->panel_count; i++) {
    g_autoptr(GError) error = NULL;
    ks_fit_check(&view->panels[i].spec, &prepared->problem->shape, &error);
    g_assert_no_error(error);
  }
}

static void test_offline(gconstpointer name) {
  g_autoptr(KsLesson) lesson = load(name);
  g_assert_nonnull(lesson->summary);
  for (const KsLessonStep *step = lesson->steps; step < lesson->steps + lesson->count; step++) {
    if (is_built_in(step)) {
      assert_ready(step);
      continue;
    }
    g_assert_nonnull(step->offline);
    g_assert_true(is_built_in(step->offline));
    assert_ready(step->offline);
  }
}

static void test_downloaded(void) {
  g_auto(GStrv) names = ks_lesson_list_bundled();
  for (char **name = names; *name; name++) {
    g_autoptr(KsLesson) lesson = load(*name);
    for (gsize i = 0; i < lesson->count; i++) {
      const KsLessonStep *step = &lesson->steps[i];
      g_assert_true(ks_lesson_get_step(lesson, i) ==
                    (ks_lesson_step_lacks_data(step) ? step->offline : step));
      if (!is_built_in(step))
        assert_ready(step);
    }
  }
}

/* A file that is left out of the resource list would be missing from the program. */
static void test_list(void) {
  g_auto(GStrv) names = ks_lesson_list_bundled();
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "..", "ui", "study", "lessons", "bundled", NULL);
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  guint files = 0;
  for (const char *file; (file = g_dir_read_name(folder));)
    files += ks_lesson_is_path(file);
  g_assert_cmpuint(g_strv_length(names), ==, files);
  for (guint i = 1; i < files; i++)
    g_assert_cmpstr(names[i - 1], <, names[i]);
  g_autoptr(GError) error = NULL;
  g_assert_null(ks_lesson_load_bundled("00-nothing", &error));
  g_assert_error(error, KS_ERROR, KS_ERROR_DATA);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_auto(GStrv) names = ks_lesson_list_bundled();
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strconcat("/bundled/offline/", *name, NULL);
    g_test_add_data_func(path, *name, test_offline);
  }
  g_test_add_func("/bundled/downloaded", test_downloaded);
  g_test_add_func("/bundled/list", test_list);
  return g_test_run();
}
