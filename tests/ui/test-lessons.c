/* Lessons, in the window. */
#include "app/desktop/actions.h"
#include "tests/ui/window.h"
#include "ui/study/lessons/lesson.h"
#include "ui/study/lessons/progress.h"
#include "ui/study/restore.h"
#include "ui/tools/experiment-view.h"
#include "ui/widgets/plots/plot-view.h"

#include <glib/gstdio.h>

#define TABLE "a,b,c,kind\n1,2,9,x\n2,1,4,x\n3,5,1,y\n4,3,7,y\n5,9,2,x\n6,1,1,y\n7,4,8,x\n8,8,3,y\n"
#define LESSON                                                                                     \
  "{'version': 1, 'title': '<b>T & U', 'steps': ["                                                 \
  "{'title': 'One', 'text': '<i>a & b', 'look-for': '<u>', 'tool': 'scores',"                      \
  " 'view': {'data': 'iris', 'panels': ['kpca', 'kpca']},"                                         \
  " 'try': {'panel': 2, 'parameter': 'dims'}},"                                                    \
  "{'title': 'Two', 'text': 'b', 'view': {'data': 'class.csv', 'panels': ['kpca']},"               \
  " 'tool': 'kernel', 'try': {'parameter': 'shuffle-labels'}},"                                    \
  "{'title': 'Three', 'text': 'c', 'view': {'data': 'wine', 'panels': ['pca']},"                   \
  " 'experiment': 'hsic:bandwidth=0.5', 'try': {'parameter': 'bandwidth'}}]}"
#define DOWNLOADING_LESSON                                                                         \
  "{'version': 1, 'title': 'T', 'steps': ["                                                        \
  "{'title': 'Bare', 'text': 'a', 'view': {'data': 'usps-2007', 'panels': ['pca']}},"              \
  "{'title': 'Real', 'text': 'real', 'view': {'data': 'usps-2007', 'panels': ['pca']},"            \
  " 'offline': {'text': 'substitute', 'view': {'data': 'iris', 'panels': ['pca', 'lda']}}}]}"

/* Returns the path. Single quotes become double ones. */
static char *put(const char *name, const char *text) {
  char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
  g_assert_true(g_file_set_contents(path, json, -1, NULL));
  return path;
}

static char *put_lesson(void) {
  g_free(put("class.csv", TABLE));
  return put("class.kslesson", LESSON);
}

static gboolean can(KsWindow *window, const char *action) {
  return g_action_group_get_action_enabled(G_ACTION_GROUP(window), action);
}

static void press(KsWindow *window, const char *action, const char *text) {
  g_assert_true(can(window, action));
  g_action_group_activate_action(G_ACTION_GROUP(window), action,
                                 text ? g_variant_new_string(text) : NULL);
}

static void act(KsWindow *window, const char *action, const char *text) {
  press(window, action, text);
  ks_test_settle(window);
}

static void await_lesson(KsWindow *window) {
  KS_TEST_WAIT(can(window, "lesson-leave"));
  ks_test_settle(window);
}

static const char *text_of(KsWindow *window, const char *name) {
  return gtk_label_get_text(ks_test_find(window, name));
}

static gboolean shows(KsWindow *window, const char *name) {
  GtkWidget *widget = ks_test_find(window, name);
  return widget && gtk_widget_is_visible(widget);
}

static const char *source_of(KsWindow *window) {
  const KsPrepared *prepared = ks_session_get_prepared(ks_window_get_session(window));
  return prepared ? prepared->split->options.source : "";
}

static guint count_outlines(GtkWidget *widget) {
  guint count = gtk_widget_has_css_class(widget, "highlighted") && gtk_widget_is_visible(widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    count += count_outlines(child);
  return count;
}

static void assert_outlined(KsWindow *window, GtkWidget *holder, const char *name) {
  g_assert_cmpuint(count_outlines(ks_test_find(holder, name)), ==, 1);
  g_assert_cmpuint(count_outlines(GTK_WIDGET(window)), ==, 1);
}

static gboolean is_recent(const char *name) {
  g_autoptr(GFile) file = g_file_new_build_filename(g_get_user_data_dir(), name, NULL);
  g_autofree char *uri = g_file_get_uri(file);
  return gtk_recent_manager_has_item(gtk_recent_manager_get_default(), uri);
}

static void test_steps(void) {
  g_autofree char *path = put_lesson();
  KsWindow *window = ks_test_start_window(path);
  await_lesson(window);
  g_assert_cmpstr(text_of(window, "lesson-title"), ==, "<b>T & U");
  g_assert_cmpstr(text_of(window, "step-text"), ==, "<i>a & b");
  g_assert_cmpstr(text_of(window, "look-for"), ==, "<u>");
  g_assert_cmpstr(source_of(window), ==, "iris");
  g_assert_true(shows(window, "scores") && !can(window, "lesson-previous"));
  assert_outlined(window, ks_test_get_panel_view(window, 1), "dims");

  act(window, "lesson-next", NULL);
  g_assert_cmpstr(text_of(window, "lesson-position"), ==, "Step 2 of 3");
  g_assert_true(shows(window, "explain") && !shows(window, "scores") && !shows(window, "look-for"));
  assert_outlined(window, GTK_WIDGET(window), "shuffle");
  g_assert_true(is_recent("class.kslesson") && !is_recent("class.csv"));
  g_assert_false(can(window, "undo"));

  act(window, "lesson-next", NULL);
  KsExperimentView *experiment = ks_test_find(window, "experiment");
  g_assert_cmpfloat(ks_spec_get(ks_experiment_view_get_settings(experiment), "bandwidth"), ==, 0.5);
  assert_outlined(window, GTK_WIDGET(experiment), "bandwidth");
  g_assert_true(!shows(window, "explain") && shows(window, "lesson-finish"));
  g_assert_false(can(window, "lesson-next"));

  for (int i = 0; i < 42; i++) {
    press(window, i % 4 < 2 ? "lesson-previous" : "lesson-next", NULL);
    for (int k = 0; k < i % 7; k++)
      ks_test_iterate();
  }
  ks_test_settle(window);
  g_assert_cmpstr(source_of(window), ==, "iris");
  g_assert_true(shows(window, "scores") && !shows(window, "lesson-notice"));
  assert_outlined(window, ks_test_get_panel_view(window, 1), "dims");

  press(window, "lesson-leave", NULL);
  KS_TEST_WAIT(g_str_equal(source_of(window), "digits"));
  g_assert_true(!shows(window, "lesson") && !shows(window, "scores"));
  g_assert_cmpuint(count_outlines(GTK_WIDGET(window)), ==, 0);
  ks_test_close_window(window);
}

/* A workspace with one change that is not saved. */
static KsWindow *open_own_work(void) {
  g_free(put("own.csv", TABLE));
  g_autofree char *path = put("own.kscope", "{'version': 1, 'view': {'data': 'own.csv', 'hidden': "
                                            "['x'], 'selection': '2-4', 'panels': ['kpca', "
                                            "{'method': 'pca', 'zoom': 3}]}}");
  KsWindow *window = ks_test_start_window(path);
  KS_TEST_WAIT(ks_document_get_path(ks_window_get_document(window)));
  act(window, "add-panel", "spca");
  return window;
}

static void test_leaving(void) {
  KsWindow *window = open_own_work();
  KsSession *session = ks_window_get_session(window);
  ks_dock_close(ks_window_get_dock(window, KS_DOCK_BESIDE));
  act(window, "experiment", "hsic:bandwidth=2");
  KS_TEST_WAIT(g_str_has_prefix(gtk_window_get_title(GTK_WINDOW(window)), "• own.kscope"));
  g_autoptr(KsView) before = ks_session_capture(session);
  g_autoptr(KsScoredEmbedding) scored =
      ks_shared_ref(ks_panel_get_scored(ks_test_get_panel(window, 0)));
  g_assert_cmpint(g_unlink(before->options.source), ==, 0);

  g_autofree char *path = put_lesson();
  press(window, "open", path);
  await_lesson(window);
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "Iris – Kernelscope");
  g_assert_false(can(window, "undo"));
  act(window, "add-panel", "lda");
  act(window, "undo", NULL);
  g_assert_cmpuint(ks_session_count_panels(ks_window_get_session(window)), ==, 2);
  g_assert_cmpuint(ks_session_count_panels(session), ==, 3);
  act(window, "open", "wine");
  g_assert_cmpstr(source_of(window), ==, "wine");
  act(window, "lesson", "01-variance");
  press(window, "lesson-next", NULL);
  act(window, "lesson-leave", NULL);

  g_autoptr(KsView) after = ks_session_capture(session);
  g_assert_true(ks_view_looks_alike(before, after));
  g_assert_true(ks_panel_get_scored(ks_test_get_panel(window, 0)) == scored);
  g_assert_true(g_str_has_prefix(gtk_window_get_title(GTK_WINDOW(window)), "• own.kscope"));
  const KsSpec *settings = ks_experiment_view_get_settings(ks_test_find(window, "experiment"));
  g_assert_cmpfloat(ks_spec_get(settings, "bandwidth"), ==, 2);
  g_assert_true(!shows(window, "inspector") && !can(window, "lesson-next") && !can(window, "redo"));
  act(window, "undo", NULL);
  g_assert_false(ks_document_is_modified(ks_window_get_document(window)) || can(window, "undo"));
  ks_test_close_window(window);
}

static void test_leaving_for_a_subset(void) {
  KsWindow *window = ks_test_open_window("iris --rows 1-120 --method kspca");
  KsSession *session = ks_window_get_session(window);
  g_autoptr(KsView) view = ks_session_capture(session);
  view->selection = g_strdup("30-80");
  ks_session_restore(session, view, KS_RESTORE_REUSE_DATA, NULL, NULL);
  act(window, "embed-selection", NULL);
  press(window, "tune", NULL);
  act(window, "lesson", "01-variance");
  g_assert_false(can(window, "step-back"));
  act(window, "lesson-leave", NULL);
  g_assert_true(shows(window, "tune"));
  act(window, "step-back", NULL);
  g_assert_cmpstr(ks_session_get_options(session)->rows, ==, "1-120");
  ks_test_close_window(window);
}

static gsize count_saved_panels(const char *path) {
  g_autoptr(KsWorkspace) workspace = ks_workspace_read(path, NULL, NULL);
  g_assert_true(g_str_has_suffix(workspace->view->options.source, "own.csv"));
  return workspace->view->panel_count;
}

static void test_saving_and_closing(void) {
  KsWindow *window = open_own_work();
  KsDocument *document = ks_window_get_document(window);
  g_autofree char *own = g_strdup(ks_document_get_path(document));
  act(window, "lesson", "01-variance");
  press(window, "save", NULL);
  g_assert_false(ks_document_is_saving(document));
  GtkWidget *chooser = ks_test_find_anywhere("GtkFileChooserDialog");
  g_signal_emit_by_name(chooser, "response", GTK_RESPONSE_CANCEL);

  g_autofree char *path = put("copy.kscope", "");
  ks_document_save(ks_window_get_document(window), path);
  KS_TEST_WAIT(!ks_document_is_saving(ks_window_get_document(window)));
  g_autoptr(KsWorkspace) copy = ks_workspace_read(path, NULL, NULL);
  g_assert_cmpstr(copy->view->options.source, ==, source_of(window));
  g_assert_cmpstr(ks_document_get_path(document), ==, own);
  g_assert_cmpuint(count_saved_panels(own), ==, 2);

  gtk_window_close(GTK_WINDOW(window));
  ks_test_answer("save-changes", "cancel");
  g_assert_true(shows(window, "lesson"));
  gtk_window_close(GTK_WINDOW(window));
  ks_test_answer("save-changes", "save");
  KS_TEST_WAIT(!ks_test_find_anywhere("KsWindow"));
  g_assert_cmpuint(count_saved_panels(own), ==, 3);
}

static void test_opening_other_files(void) {
  KsWindow *window = open_own_work();
  act(window, "lesson", "01-variance");
  g_autofree char *damaged = put("damaged.kslesson", "{'version': 1, 'steps': []}");
  press(window, "open", damaged);
  ks_test_answer("alert", "close");
  g_assert_true(shows(window, "lesson"));

  g_autofree char *other =
      put("other.kscope", "{'version': 1, 'view': {'data': 'iris', 'panels': ['pca']}}");
  press(window, "open", other);
  ks_test_answer("save-changes", "discard");
  KS_TEST_WAIT(g_strcmp0(ks_document_get_path(ks_window_get_document(window)), other) == 0);
  g_assert_false(shows(window, "lesson"));

  g_autofree char *path = put_lesson();
  press(window, "lesson", path);
  await_lesson(window);
  g_free(put("class.csv", ""));
  act(window, "lesson-next", NULL);
  ks_test_answer("alert", "close");
  g_assert_true(shows(window, "lesson-retry"));
  g_free(put("class.csv", TABLE));
  act(window, "lesson-retry", NULL);
  g_assert_true(!shows(window, "lesson-retry") && shows(window, "explain"));
  press(window, "lesson", path);
  ks_test_close_window(window);
}

/* Made-up scans, with the class counts that USPS's test file is known by. */
static char *put_scans(void) {
  static const int counts[] = {359, 264, 198, 166, 200, 160, 170, 147, 166, 177};
  g_autoptr(GString) text = g_string_new(NULL);
  for (int digit = 0; digit < 10; digit++)
    for (int row = 0; row < counts[digit]; row++) {
      g_string_append_printf(text, "%d", digit);
      for (int pixel = 0; pixel < 256; pixel++)
        g_string_append(text, pixel == digit || pixel == row ? " 1" : " -1");
      g_string_append_c(text, '\n');
    }
  return put("zip.test.gz", text->str);
}

/* A file is put in place before each press of Download, so that nothing is fetched. */
static void test_missing_data(void) {
  g_autofree char *path = put("download.kslesson", DOWNLOADING_LESSON);
  KsWindow *window = ks_test_start_window(path);
  await_lesson(window);
  g_assert_null(ks_session_get_options(ks_window_get_session(window))->source);
  g_assert_true(g_str_has_suffix(text_of(window, "lesson-notice"), "is not on this computer."));
  KS_TEST_WAIT(gtk_widget_get_mapped(ks_test_find(window, "lesson-download")));
  act(window, "lesson-next", NULL);
  g_assert_cmpstr(text_of(window, "lesson-notice"), ==, "Showing Iris in place of USPS-2007.");

  g_free(put("zip.test.gz", "damaged"));
  act(window, "lesson-download", NULL);
  ks_test_answer("alert", "close");
  g_autofree char *scans = put_scans();
  press(window, "lesson-download", NULL);
  g_assert_false(can(window, "lesson-download"));
  act(window, "cancel-load", NULL);
  g_assert_cmpstr(text_of(window, "step-text"), ==, "substitute");
  g_assert_cmpstr(source_of(window), ==, "iris");

  act(window, "lesson-download", NULL);
  g_assert_cmpstr(text_of(window, "step-text"), ==, "real");
  g_assert_cmpstr(source_of(window), ==, "usps-2007");
  g_assert_false(shows(window, "lesson-notice") || can(window, "lesson-download"));
  g_assert_cmpint(g_unlink(scans), ==, 0);
  ks_test_close_window(window);
}

static void click_focus(KsWindow *window) {
  g_signal_emit_by_name(gtk_window_get_focus(GTK_WINDOW(window)), "clicked");
  ks_test_settle(window);
}

/* GTK drops the focus of a button that has just disabled itself. */
static void test_keyboard_keeps_its_place(void) {
  g_autofree char *path = put_lesson();
  KsWindow *window = ks_test_open_window("iris --method pca");
  press(window, "open", path);
  await_lesson(window);
  GtkWidget *next = ks_test_find(window, "lesson-next");
  g_assert_true(gtk_widget_grab_focus(next));
  click_focus(window);
  click_focus(window);
  g_assert_true(gtk_widget_is_focus(ks_test_find(window, "lesson-finish")));
  g_assert_true(gtk_widget_grab_focus(gtk_widget_get_first_child(gtk_widget_get_parent(next))));
  click_focus(window);
  click_focus(window);
  g_assert_true(gtk_widget_is_focus(next));
  ks_test_close_window(window);
}

/* The text is given the height that it needs at the pane's width, neither less nor more. */
static void assert_text_fits(KsWindow *window) {
  GtkWidget *pane = ks_test_find(window, "KsLessonPane");
  GtkWidget *scroller = ks_test_find(pane, "GtkScrolledWindow");
  int needed, asked;
  KS_TEST_WAIT(gtk_widget_get_width(pane) > 0);
  gtk_widget_measure(gtk_widget_get_parent(ks_test_find(pane, "step-text")),
                     GTK_ORIENTATION_VERTICAL, gtk_widget_get_width(pane), &needed, NULL, NULL,
                     NULL);
  gtk_widget_measure(scroller, GTK_ORIENTATION_VERTICAL, -1, NULL, &asked, NULL, NULL);
  g_assert_cmpint(asked, ==, needed);
}

/* It does not wait for the fits: tests/lessons checks those. */
static void test_bundled(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  g_auto(GStrv) names = ks_lesson_list_bundled();
  press(window, "lesson", names[0]);
  for (gsize i = 0; names[i]; i++) {
    g_autoptr(KsLesson) lesson = ks_lesson_load_bundled(names[i], NULL);
    g_assert_cmpstr(text_of(window, "lesson-title"), ==, lesson->title);
    for (gsize k = 0; k < lesson->count; k++) {
      const KsLessonStep *step = ks_lesson_get_step(lesson, k);
      KS_TEST_WAIT(!ks_session_is_loading(ks_window_get_session(window)));
      g_test_message("%s, step %zu", names[i], k + 1);
      g_assert_cmpstr(source_of(window), ==, step->view->options.source);
      g_assert_cmpuint(count_outlines(GTK_WIDGET(window)), ==, step->try_parameter != NULL);
      GtkRequisition least;
      gtk_widget_get_preferred_size(GTK_WIDGET(window), &least, NULL);
      g_assert_cmpint(least.width, <=, 1280);
      g_assert_cmpint(least.height, <=, 720);
      assert_text_fits(window);
      if (k + 1 < lesson->count)
        press(window, "lesson-next", NULL);
    }
    g_assert_true(shows(window, "lesson-sequel") == (names[i + 1] != NULL));
    g_signal_emit_by_name(ks_test_find(window, names[i + 1] ? "lesson-sequel" : "lesson-finish"),
                          "clicked");
  }
  g_assert_cmpstr(source_of(window), ==, "iris");
  ks_test_close_window(window);
}

static void test_questions_and_progress(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  press(window, "lesson", "01-variance");
  await_lesson(window);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.lesson-step", "i", 2);
  await_lesson(window);
  GtkLabel *answer = ks_test_find(window, "look-for");
  g_assert_true(g_str_has_suffix(gtk_label_get_text(answer), "?"));
  g_signal_emit_by_name(ks_test_find(window, "lesson-reveal"), "clicked");
  g_assert_true(g_str_has_prefix(gtk_label_get_text(answer), "A little"));
  g_assert_true(gtk_widget_is_visible(ks_test_find(window, "legend-strip")));
  g_assert_cmpuint(ks_lesson_progress_get("01-variance"), ==, 2);
  press(window, "lesson-resume", "01-variance");
  await_lesson(window);
  g_assert_cmpstr(gtk_label_get_text(ks_test_find(window, "lesson-position")), ==, "Step 3 of 6");
  ks_test_close_window(window);
}

static void test_mechanisms(void) {
  KsWindow *window = ks_test_open_window(
      "rings --features x,y --sample 80 --holdout 0 --method tsne --method ukdr:map=rsf");
  for (KsShows shows = KS_SHOWS_KERNEL; ks_shows_names[shows]; shows++) {
    GtkWidget *view = ks_test_get_panel_view(window, shows == KS_SHOWS_FEATURES);
    gtk_widget_activate_action(view, "panel.show", "s", ks_shows_names[shows]);
    KsPlot plot;
    KS_TEST_WAIT(ks_plot_view_get_plot(ks_test_find(view, "KsPlotView"), &plot) && plot.mechanism &&
                 plot.mechanism->kind == shows);
    g_assert_null(plot.mechanism->refusal);
    ks_highlights_set_hovered(ks_session_get_highlights(ks_window_get_session(window)), 7);
    ks_plot_view_get_plot(ks_test_find(view, "KsPlotView"), &plot);
    g_assert_cmpuint(plot.focus, ==, 7);
    ks_highlights_set_hovered(ks_session_get_highlights(ks_window_get_session(window)), -1);
    KS_TEST_WAIT(!ks_plot_view_is_drawing(ks_test_find(view, "KsPlotView")));
  }
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  /* No data set that the developer has downloaded may be found. */
  g_autofree char *cache = g_dir_make_tmp("kernelscope-cache-XXXXXX", NULL);
  g_setenv("XDG_CACHE_HOME", cache, TRUE);
  ks_test_window_init(&argc, &argv);
  g_setenv("KERNELSCOPE_DATA", g_get_user_data_dir(), TRUE);
  g_test_add_func("/lessons/steps", test_steps);
  g_test_add_func("/lessons/keyboard", test_keyboard_keeps_its_place);
  g_test_add_func("/lessons/leaving", test_leaving);
  g_test_add_func("/lessons/leaving-for-a-subset", test_leaving_for_a_subset);
  g_test_add_func("/lessons/saving-and-closing", test_saving_and_closing);
  g_test_add_func("/lessons/opening-other-files", test_opening_other_files);
  g_test_add_func("/lessons/missing-data", test_missing_data);
  g_test_add_func("/lessons/questions-and-progress", test_questions_and_progress);
  g_test_add_func("/lessons/mechanisms", test_mechanisms);
  g_test_add_func("/lessons/bundled", test_bundled);
  int status = ks_test_window_run();
  g_rmdir(cache);
  return status;
}
