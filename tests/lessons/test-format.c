/* Lesson files as a teacher writes them, well and badly. */
#include "tests/sanitize/slow-unwinder.h"
#include "ui/plot/rich-text.h"
#include "ui/study/experiments/experiment.h"
#include "ui/study/lessons/authoring.h"
#include "ui/study/lessons/lesson.h"

#include <glib/gstdio.h>
#include <pango/pango.h>

#include <string.h>
#include <sys/stat.h>

/* The JSON in this file has ' for ". */
#define WORDS "'title': 'T', 'text': 'X'"
#define STEP WORDS ", 'view': {'data': 'iris', 'panels': ['pca', 'kspca:kernel=linear']}"
#define LESSON(steps) "{'version': 1, 'title': 'L', 'steps': [" steps "]}"
#define SECOND(keys) LESSON("{" STEP "}, {" WORDS ", " keys "}")

static KsLesson *parse(const char *quoted, GError **error) {
  g_autofree char *text = g_strdelimit(g_strdup(quoted), "'", '"');
  return ks_lesson_parse(text, strlen(text), "mine.kslesson", NULL, error);
}

static KsLesson *parse_good(const char *quoted) {
  g_autoptr(GError) error = NULL;
  KsLesson *lesson = parse(quoted, &error);
  g_assert_no_error(error);
  return lesson;
}

/* Frees the error. */
static void assert_refused(const KsLesson *lesson, GError **error, const char *cause) {
  g_assert_null(lesson);
  g_assert_error(*error, KS_ERROR, KS_ERROR_DATA);
  g_assert_nonnull(strstr((*error)->message, "mine.kslesson”"));
  if (!strstr((*error)->message, cause))
    g_test_fail_printf("%s does not say %s", (*error)->message, cause);
  g_clear_error(error);
}

static char *write_file(const char *name, const char *quoted) {
  g_autofree char *text = g_strdelimit(g_strdup(quoted), "'", '"');
  char *path = g_build_filename(g_get_user_cache_dir(), name, NULL);
  g_assert_cmpint(g_mkdir_with_parents(g_get_user_cache_dir(), 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return path;
}

static void test_documented(void) {
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "..", "docs", "lesson-format.md", NULL);
  g_autofree char *page = NULL;
  g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
  g_auto(GStrv) parts = g_regex_split_simple("```(?:json)?(?: petals.kslesson)?", page, 0, 0);
  g_assert_cmpuint(g_strv_length(parts), ==, 7);
  g_autoptr(KsLesson) lesson = parse_good(parts[1]);
  g_assert_cmpstr(lesson->title, ==, "Three irises");
  g_assert_cmpstr(lesson->summary, ==, "What the labels add to PCA.");
  g_assert_cmpuint(lesson->count, ==, 2);
  const KsLessonStep *first = &lesson->steps[0], *second = &lesson->steps[1];
  g_assert_cmpstr(first->look_for, ==, "Which two species touch?");
  g_assert_cmpstr(first->view->options.source, ==, "iris");
  g_assert_cmpint(first->try_panel, ==, 1);
  g_assert_cmpstr(first->try_parameter, ==, "supervision");
  g_assert_cmpint(first->tool, ==, KS_LESSON_TOOL_NONE);
  g_assert_true(second->view == first->view && !second->look_for && !second->offline);
  g_assert_cmpint(second->try_panel, ==, -1);
  g_assert_cmpint(second->tool, ==, KS_LESSON_TOOL_SCORES);

  g_autofree char *whole = g_strdup_printf(LESSON("%s"), parts[5]);
  g_autoptr(KsLesson) envelopes = parse_good(whole);
  g_assert_cmpstr(envelopes->steps->offline->view->options.source, ==, "digits");

  g_autoptr(GString) mistaken = g_string_new(parts[1]);
  g_string_replace(mistaken, "supervision", "bandwidth", 1);
  g_autoptr(GError) error = NULL;
  g_assert_null(ks_lesson_parse(mistaken->str, mistaken->len, "petals.kslesson", NULL, &error));
  g_assert_nonnull(strstr(page, error->message));
}

static void test_experiment(void) {
  g_autoptr(KsLesson) lesson =
      parse_good(SECOND("'experiment': 'proposition:sigma=2', 'try': {'parameter': 'sigma'},"
                        "'offline': {'tool': 'kernel', 'try': {'parameter': 'holdout'}}"));
  const KsLessonStep *step = &lesson->steps[1];
  g_assert_true(step->has_experiment && !lesson->steps[0].has_experiment);
  g_assert_cmpfloat(ks_spec_get(&step->experiment, "sigma"), ==, 2);
  g_assert_cmpint(step->try_panel, ==, -1);
  g_assert_false(step->offline->has_experiment);
  g_assert_cmpint(step->offline->tool, ==, KS_LESSON_TOOL_KERNEL);
}

static void test_offline(void) {
  g_autoptr(KsLesson) lesson = parse_good(LESSON(
      "{" WORDS ", 'view': {'data': 'usps-500'}, 'tool': 'scores',"
      " 'offline': {'text': 'Instead', 'view': {'data': 'wine'}}},"
      "{" WORDS "}, {" WORDS ", 'offline': {'look-for': '<b>&'}},"
      "{" STEP ", 'offline': {'text': 'Never shown'}}, {" WORDS ", 'view': {'data': 'usps-500'}}"));
  const KsLessonStep *first = ks_lesson_get_step(lesson, 0);
  g_assert_true(ks_lesson_step_lacks_data(lesson->steps) && !ks_lesson_step_lacks_data(first));
  g_assert_cmpstr(first->title, ==, "T");
  g_assert_cmpstr(first->text, ==, "Instead");
  g_assert_cmpint(first->tool, ==, KS_LESSON_TOOL_SCORES);
  for (gsize i = 0; i < 3; i++)
    g_assert_cmpstr(ks_lesson_get_step(lesson, i)->view->options.source, ==, "wine");
  g_assert_cmpstr(ks_lesson_get_step(lesson, 1)->text, ==, "X");
  g_assert_cmpstr(ks_lesson_get_step(lesson, 2)->look_for, ==, "<b>&");
  g_assert_true(ks_lesson_get_step(lesson, 3) == &lesson->steps[3]);
  g_assert_true(ks_lesson_get_step(lesson, 4) == &lesson->steps[4]);
}

static void test_mistakes(void) {
  static const char *const cases[][2] = {
      {"", "no JSON object"},
      {"{'version': 1, 'steps': [", "cut short"},
      {"{'title': '\xff'}", "not UTF-8"},
      {"{'steps': [[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]}", "nested more than 16"},
      {"{'title': 'L'}", "needs a “version”"},
      {"{'version': 0}", "“version” must be"},
      {"{'version': 3, 'quiz': []}", "newer Kernelscope, in format 3"},
      {"{'version': 1, 'view': {}}", "“view” is not one of the keys"},
      {"{'version': 1, 'title': ' '}", "needs a “title”"},
      {LESSON(""), "“steps” must list from 1"},
      {LESSON("3"), "step 1 must be an object"},
      {LESSON("{" WORDS "}"), "step 1: the first step needs a “view”"},
      {LESSON("{'title': 'T'}"), "step 1: it needs a “text”"},
      {SECOND("'run': 'ls'"), "step 2: “run” is not one of the keys"},
      {SECOND("'look-for': null"), "step 2: “look-for” must be text"},
      {SECOND("'view': 'iris'"), "step 2: “view” must be an object"},
      {SECOND("'view': {'panels': ['pcb']}"), "step 2: “view”: panel 1: "},
      {SECOND("'view': {'data': 'a.csv'}"), "“data” cannot name a file"},
      {SECOND("'tool': 'hammer'"), "step 2: “tool” must be"},
      {SECOND("'experiment': 'alchemy'"), "step 2: “experiment”: There is no"},
      {SECOND("'tool': 'scores', 'experiment': 'proposition'"), "cannot both"},
      {SECOND("'try': {'panel': 1}"), "step 2: “try”: it needs a “parameter”"},
      {SECOND("'try': {'slider': 'dims'}"), "“try”: “slider” is not one"},
      {SECOND("'try': {'panel': 3, 'parameter': 'dims'}"), "number from 1 to 2"},
      {SECOND("'try': {'panel': 1, 'parameter': 'holdout'}"), "PCA has no parameter “holdout”"},
      {SECOND("'try': {'panel': 2, 'parameter': 'bandwidth'}"), "applies only when “kernel”"},
      {SECOND("'try': {'parameter': 'dims'}"), "“dims” needs a “panel”"},
      {SECOND("'view': {}, 'try': {'panel': 1, 'parameter': 'dims'}"), "lists its “panels”"},
      {SECOND("'experiment': 'proposition', 'try': {'parameter': 'x'}"), "no parameter “x”"},
      {SECOND("'offline': {'offline': {}}"), "step 2: “offline”: “offline” is not one"},
      {SECOND("'try': {'panel': 2, 'parameter': 'dims'}, 'offline': {'view': {'panels': ['pca']}}"),
       "step 2: “offline”: “try”: “panel” must be"},
  };
  GError *error = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_refused(parse(cases[i][0], &error), &error, cases[i][1]);
}

static void test_limits(void) {
  GError *error = NULL;
  g_autoptr(GString) steps = g_string_new("{" STEP "}");
  for (int i = 1; i < KS_LESSON_MAXIMUM_STEPS; i++)
    g_string_append(steps, ", {" WORDS "}");
  g_autofree char *most = g_strdup_printf(LESSON("%s"), steps->str);
  g_autofree char *more = g_strdup_printf(LESSON("%s, {" WORDS "}"), steps->str);
  g_autoptr(KsLesson) lesson = parse_good(most);
  g_assert_cmpuint(lesson->count, ==, KS_LESSON_MAXIMUM_STEPS);
  assert_refused(parse(more, &error), &error, "from 1 to 100 steps");

  g_autofree char *filler = g_strnfill(KS_LESSON_MAXIMUM_MEGABYTES << 20, 'x');
  g_autofree char *wordy = g_strdup_printf(SECOND("'look-for': '%.2001s'"), filler);
  assert_refused(parse(wordy, &error), &error, "“look-for” is longer than 2000");
  g_autofree char *huge = g_strdup_printf(SECOND("'look-for': '%s'"), filler);
  g_autofree char *path = write_file("mine.kslesson", huge);
  assert_refused(ks_lesson_load(path, &error), &error, "larger than a lesson may be, 1 MB");
}

static void test_files(void) {
  g_assert_true(ks_lesson_is_path("a/b.KSLesson"));
  g_assert_false(ks_lesson_is_path("b.kslesson/c") || ks_lesson_is_path(NULL));
  GError *error = NULL;
  g_autofree char *path = write_file("mine.kslesson", SECOND("'view': {'data': 'rows.csv'}"));
  assert_refused(ks_lesson_load(path, &error), &error, "Step 2 of “mine.kslesson” needs");

  g_autofree char *rows = write_file("rows.csv", "a,b\n1,2\n");
  g_autoptr(KsLesson) lesson = ks_lesson_load(path, &error);
  g_assert_no_error(error);
  const char *source = lesson->steps[1].view->options.source;
  g_assert_true(g_path_is_absolute(source) && g_file_test(source, G_FILE_TEST_IS_REGULAR));
  g_assert_false(ks_lesson_step_lacks_data(&lesson->steps[1]));

  g_free(write_file("mine.kslesson", SECOND("'view': {'data': 'file:///rows.csv'}")));
  assert_refused(ks_lesson_load(path, &error), &error, "a file on this computer");
  g_assert_cmpint(g_remove(path), ==, 0);
  assert_refused(ks_lesson_load(path, &error), &error, "Cannot read");
  g_assert_cmpint(mkfifo(path, 0600), ==, 0);
  assert_refused(ks_lesson_load(path, &error), &error, "is not a file");
}

static void test_version_1(void) {
  g_autoptr(GError) error = NULL;
  g_autoptr(KsLesson) lesson = ks_lesson_load(
      g_test_get_filename(G_TEST_DIST, "lessons", "version-1.kslesson", NULL), &error);
  g_assert_no_error(error);
  g_autofree char *spec = ks_spec_to_string(&lesson->steps[0].view->panels[1].spec);
  g_assert_cmpstr(spec, ==, "kspca:bandwidth=0.1,variant=paper");
  g_assert_cmpuint(lesson->count, ==, 5);
}

static void test_rich_text(void) {
  static const char *const cases[][2] = {
      {"a *b* <i>", "a b <i>"},
      {"$x^2_{ij} \\le \\sqrt{m}$", "x2ij ≤ √m"},
      {"costs $5 or $6", "costs $5 or $6"},
      {"2*3*4", "2*3*4"},
      {"$\\nothing$", "$\\nothing$"},
      {"$x^{2$", "$x^{2$"},
      {"$x^$ $}$", "$x^$ $}$"},
      {"$a<b$", "a<b"},
      {"[[<b>]]", "<b>"},
      {"a $$\\frac{1}{\\mathrm{tr}}$$ b", "a\n\u20031\u200a/\u200atr\u2009\nb"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *markup = ks_rich_text_to_markup(cases[i][0], NULL, FALSE), *text = NULL;
    g_assert_true(pango_parse_markup(markup, -1, 0, NULL, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, cases[i][1]);
  }
}

static void test_adding_steps(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL),
                  *path = g_build_filename(folder, "Mine.kslesson", NULL);
  g_autoptr(KsLesson) source = ks_lesson_load_bundled("01-variance", NULL);
  const char *const texts[] = {"One", "", "Two"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(JsonObject) words = json_object_new();
    g_autoptr(GError) error = NULL;
    json_object_set_string_member(words, "title", "A step");
    json_object_set_string_member(words, "text", texts[i]);
    g_assert_cmpint(ks_lesson_append_step(path, words, source->steps[i].view, &error), ==,
                    *texts[i] != '\0');
  }
  g_autoptr(KsLesson) lesson = ks_lesson_load(path, NULL);
  g_assert_cmpstr(lesson->title, ==, "Mine");
  g_assert_cmpuint(lesson->count, ==, 2);
  g_assert_cmpstr(lesson->steps[1].text, ==, "Two");
  g_assert_cmpfloat(ks_spec_get(&lesson->steps[1].view->panels[1].spec, "supervision"), ==, 0);
  g_assert_cmpint(g_remove(path) + g_remove(folder), ==, 0);
}

int main(int argc, char **argv) {
  /* With folders of its own too, no download is on disk. */
  g_unsetenv("KERNELSCOPE_DATA");
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/lesson/documented", test_documented);
  g_test_add_func("/lesson/experiment", test_experiment);
  g_test_add_func("/lesson/offline", test_offline);
  g_test_add_func("/lesson/mistakes", test_mistakes);
  g_test_add_func("/lesson/limits", test_limits);
  g_test_add_func("/lesson/files", test_files);
  g_test_add_func("/lesson/version-1", test_version_1);
  g_test_add_func("/format/rich-text", test_rich_text);
  g_test_add_func("/format/adding-steps", test_adding_steps);
  return g_test_run();
}
