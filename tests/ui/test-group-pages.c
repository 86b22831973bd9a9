/* Naming, clusters, the table of rows, markers and the queue of suspects, in the window. */
#include "datasets/edits/binding.h"
#include "datasets/groups/markers.h"
#include "datasets/writers/rows.h"
#include "tests/support/named-data.h"
#include "tests/ui/window.h"
#include "ui/study/editing.h"
#include "ui/study/recovery.h"
#include "ui/study/selecting.h"
#include "ui/tools/data/data-pane.h"

#include <glib/gstdio.h>

static void press(KsWindow *window, const char *action) {
  g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), action));
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
}

static void click(KsWindow *window, const char *name) {
  KS_TEST_WAIT(ks_test_find(window, name) && gtk_widget_is_visible(ks_test_find(window, name)));
  g_signal_emit_by_name(ks_test_find(window, name), "clicked");
}

static const KsSplit *get_split(KsWindow *window) {
  return ks_session_get_prepared(ks_window_get_session(window))->split;
}

static const KsOwnColumn *find_own(KsWindow *window, const char *name) {
  return ks_edits_find(ks_dataset_get_edits(get_split(window)->dataset), name);
}

static const KsSelection *get_selection(KsWindow *window) {
  return ks_highlights_get_selection(ks_session_get_highlights(ks_window_get_session(window)));
}

static char *place(const char *name) {
  return g_build_filename(g_get_user_data_dir(), name, NULL);
}

static GStrv export_lines(KsWindow *window) {
  g_autofree char *path = place("table.csv"), *text = NULL;
  g_unlink(path);
  ks_test_settle(window);
  press(window, "export-table");
  ks_test_choose_file(window, path);
  KS_TEST_WAIT(g_file_get_contents(path, &text, NULL, NULL));
  return g_strsplit(text, "\n", -1);
}

static void name_rows(KsWindow *window, const char *rows, const char *action, const char *name) {
  ks_session_select_take(ks_window_get_session(window),
                         ks_split_parse_rows(get_split(window), rows));
  press(window, action);
  GtkWidget *entry = ks_test_find(window, "selection-name");
  g_assert_true(gtk_widget_is_ancestor(gtk_root_get_focus(GTK_ROOT(window)), entry));
  ks_test_type(entry, name);
  ks_test_settle(window);
}

static void test_clusters_of_text(void) {
  g_autoptr(KsPrepared) present = ks_test_prepare_named("newsgroups-5", 0);
  if (!present)
    return;
  KsWindow *window = ks_test_open_window("newsgroups-5 --label none --method pca");
  press(window, "find-clusters");
  KS_TEST_WAIT(find_own(window, "cluster"));
  g_assert_cmpuint(find_own(window, "cluster")->groups->len, ==, 5);
  for (guint i = 0; i < 5; i++) {
    GtkWidget *entry = ks_test_find_nth(window, "group-name", i);
    g_auto(GStrv) words = g_strsplit_set(gtk_editable_get_text(GTK_EDITABLE(entry)), ":,", -1);
    KS_TEST_WAIT(gtk_widget_get_mapped(entry));
    ks_test_type(entry, words[1]);
    ks_test_settle(window);
  }
  g_autofree char *path = place("news.kscope");
  press(window, "save");
  ks_test_choose_file(window, path);
  KS_TEST_WAIT(ks_document_get_path(ks_window_get_document(window)));
  ks_test_close_window(window);

  window = ks_test_start_window(path);
  KS_TEST_WAIT(ks_document_get_path(ks_window_get_document(window)));
  g_assert_false(ks_document_is_modified(ks_window_get_document(window)));
  g_auto(GStrv) lines = export_lines(window);
  g_assert_cmpstr(lines[0], ==, "group,text,cluster,pca_1,pca_2");
  guint hockey = 0;
  for (GStrv line = lines; *line; line++)
    hockey += g_regex_match_simple(",(hockey|team),[-0-9.e]+,[-0-9.e]+$", *line, 0, 0);
  g_assert_cmpfloat_with_epsilon(hockey, 100, 6);
  ks_test_close_window(window);
}

static void test_resolution_is_one_step(void) {
  KsWindow *window = ks_test_open_window("digits --method pca");
  const KsScoredEmbedding *before = ks_panel_get_scored(ks_test_get_panel(window, 0));
  press(window, "find-clusters");
  KS_TEST_WAIT(find_own(window, "cluster"));
  guint count = find_own(window, "cluster")->groups->len;
  gtk_range_set_value(ks_test_find(window, "resolution"), 1);
  KS_TEST_WAIT(find_own(window, "cluster")->groups->len > count);
  g_assert_nonnull(ks_test_find(ks_test_find(window, "KsGroupCard"), "GtkDrawingArea"));
  g_assert_true(ks_panel_get_scored(ks_test_get_panel(window, 0)) == before);
  press(window, "undo");
  KS_TEST_WAIT(!find_own(window, "cluster"));
  ks_test_close_window(window);
}

static void test_mending_labels(void) {
  enum { EVERY = 180, PLANTED = 10 };
  g_autoptr(KsPrepared) digits = ks_test_prepare_named("digits", 0);
  g_autofree char *path = place("noisy.csv"), *text = NULL;
  g_assert_true(ks_table_write(digits->split->dataset, path, NULL) &&
                g_file_get_contents(path, &text, NULL, NULL));
  g_auto(GStrv) truth = g_strsplit(text, "\n", -1), noisy = g_strdupv(truth);
  g_assert_true(g_str_has_prefix(truth[0], "digit,"));
  for (int k = 0; k < PLANTED; k++)
    noisy[1 + k * EVERY][0] = (char)('0' + (truth[1 + k * EVERY][0] - '0' + 5) % 10);
  g_autofree char *planted = g_strjoinv("\n", noisy),
                  *line = g_strconcat(path, " --label digit --method pca", NULL), *after = NULL;
  g_assert_true(g_file_set_contents(path, planted, -1, NULL));

  KsWindow *window = ks_test_open_window(line);
  const KsDense *places = ks_panel_get_scored(ks_test_get_panel(window, 0))->embedding->coordinates;
  press(window, "suspects");
  for (int k = 0; k < 2 * PLANTED; k++) {
    KS_TEST_WAIT(g_str_has_prefix(gtk_label_get_text(ks_test_find(window, "verdict")), "Row "));
    guint64 row = g_ascii_strtoull(
        gtk_label_get_text(ks_test_find(window, "verdict")) + strlen("Row "), NULL, 10);
    click(window, (row - 1) % EVERY == 0 ? "accept-suspect" : "skip-suspect");
  }
  g_auto(GStrv) lines = export_lines(window);
  g_assert_cmpstr(get_split(window)->label_name, ==, "digit corrected");
  g_assert_true(ks_panel_get_scored(ks_test_get_panel(window, 0))->embedding->coordinates ==
                places);
  for (gsize row = 1; row <= digits->split->points; row++) {
    g_autofree char *start = g_strdup_printf("%s,%c,", noisy[row], truth[row][0]);
    g_assert_true(g_str_has_prefix(lines[row], start));
  }
  g_assert_true(g_file_get_contents(path, &after, NULL, NULL));
  g_assert_cmpstr(after, ==, planted);
  ks_test_close_window(window);
}

static void test_names_steer_and_spread(void) {
  KsWindow *window =
      ks_test_open_window("wine --label none --method pca --method spca --method kspca");
  name_rows(window, "1-20", "name-selection", "<b>one");
  name_rows(window, "81-100", "name-selection", "two");
  name_rows(window, "141-160", "name-selection", "three");
  g_assert_null(get_selection(window));
  press(window, "groups");
  click(window, "use-as-label");
  ks_test_settle(window);
  g_assert_cmpuint(get_split(window)->unlabelled, ==, 178 - 60);
  for (guint i = 0; i < 3; i++)
    KS_TEST_WAIT(ks_panel_get_scored(ks_test_get_panel(window, i))->errors.training < 0.1);

  click(window, "suggest");
  click(window, "reject");
  KS_TEST_WAIT(!find_own(window, "group suggested"));
  click(window, "suggest");
  click(window, "accept");
  ks_test_settle(window);
  g_assert_cmpuint(get_split(window)->unlabelled, <, 40);
  g_assert_cmpuint(ks_dataset_get_edits(get_split(window)->dataset)->columns->len, ==, 1);
  g_assert_cmpint(find_own(window, "group")->codes[177], ==, 2);

  ks_test_type(ks_test_find_nth(window, "group-name", 2), "Two");
  KS_TEST_WAIT(get_split(window)->labels->class_count == 2);
  press(window, "undo");
  KS_TEST_WAIT(get_split(window)->labels->class_count == 3);
  click(window, "delete-column");
  KS_TEST_WAIT(!get_split(window)->label);
  g_assert_null(ks_test_find_anywhere("alert"));
  ks_test_close_window(window);
}

static void press_in_table(KsWindow *window, double x, double y) {
  GtkWidget *cells = ks_test_find(window, "cells");
  KS_TEST_WAIT(gtk_widget_get_height(cells) > 0);
  g_signal_emit_by_name(ks_test_find_controller(cells, GTK_TYPE_GESTURE_CLICK), "pressed", 1, x, y);
}

static gboolean first_listed_is(KsWindow *window, guint32 row) {
  press_in_table(window, 20, 30);
  const KsSelection *selection = get_selection(window);
  return selection &&
         get_split(window)->source_rows[(guint8 *)memchr(selection->flags, 1, selection->count) -
                                        selection->flags] == row - 1;
}

static void test_rows(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  KsSession *session = ks_window_get_session(window);
  press(window, "rows");
  KS_TEST_WAIT(first_listed_is(window, 1));
  press_in_table(window, 240, 10);
  KS_TEST_WAIT(first_listed_is(window, 14));
  press_in_table(window, 240, 10);
  KS_TEST_WAIT(first_listed_is(window, 132));

  GtkWidget *filter = ks_test_find(window, "filter");
  ks_test_type(filter, "species = versicolor and sepal lenght > 6");
  int start, end;
  g_assert_true(gtk_editable_get_selection_bounds(GTK_EDITABLE(filter), &start, &end) &&
                start == 25 && end == 37);
  ks_test_type(filter, "species = versicolor and sepal length > 6");
  KS_TEST_WAIT(first_listed_is(window, 51));
  ks_session_select_all(session);
  g_assert_cmpuint(get_selection(window)->size, ==, 20);
  ks_session_select_inverse(session);
  gtk_toggle_button_set_active(ks_test_find(window, "filter-selects"), TRUE);
  g_assert_null(ks_session_get_filtered(session));
  g_assert_cmpuint(get_selection(window)->size, ==, 20);
  ks_test_close_window(window);
}

static const KsMarkers *await_markers(KsWindow *window) {
  KS_TEST_WAIT(ks_marker_page_get_markers(ks_test_find(window, "markers")));
  return ks_marker_page_get_markers(ks_test_find(window, "markers"));
}

static const char *get_colours_title(KsWindow *window, guint index) {
  KsPlot plot;
  return ks_session_get_plot(ks_window_get_session(window), ks_test_get_panel(window, index), &plot)
             ? plot.colouring->title
             : "";
}

static void test_markers_beside_classes(void) {
  KsWindow *window = ks_test_open_window("iris --method pca --method pca");
  press(window, "keep-colours");
  press(window, "markers");
  g_assert_cmpuint(await_markers(window)->count, ==, 12);
  ks_test_choose(ks_test_find(window, "markers-of"), "virginica");
  ks_test_choose(ks_test_find(window, "markers-against"), "versicolor");
  g_assert_cmpfloat_with_epsilon(await_markers(window)->rows[0].auc, 0.9822, 1e-4);
  press_in_table(window, 20, 30);
  KS_TEST_WAIT(g_str_equal(get_colours_title(window, 1), "petal length"));
  KS_TEST_WAIT(g_str_equal(get_colours_title(window, 0), "species"));
  ks_session_select_take(ks_window_get_session(window),
                         ks_split_parse_rows(get_split(window), "1-50"));
  g_assert_false(await_markers(window)->comparison.has_p_values);
  ks_test_close_window(window);
}

static void test_enter_picks_a_colour(void) {
  KsWindow *window = ks_test_open_window("breast-cancer --method pca");
  GtkWidget *colour = ks_test_find(window, "colour");
  g_assert_cmpstr(gtk_string_list_get_string(
                      GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(colour))), 5),
                  ==, get_split(window)->label_name);
  ks_test_type(ks_test_find(colour, "GtkSearchEntry"), "WORST ar");
  KS_TEST_WAIT(g_str_equal(get_colours_title(window, 0), "worst area"));
  ks_test_close_window(window);
}

static char *find_journal(void) {
  g_autofree char *folder =
      g_build_filename(g_get_user_state_dir(), "kernelscope", "recovery", NULL);
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  for (const char *name; files && (name = g_dir_read_name(files));)
    if (g_str_has_suffix(name, ".kscope"))
      return g_build_filename(folder, name, NULL);
  return NULL;
}

/* A crash leaves the file that closing deletes. */
static void test_recovery(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  name_rows(window, "3-5", "correct-label", "Virginica");
  g_assert_true(ks_document_has_unsaved_work(ks_window_get_document(window), FALSE));
  g_autofree char *path = NULL, *text = NULL;
  KS_TEST_WAIT((path = find_journal()));
  g_assert_null(ks_recovery_find());
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  ks_test_close_window(window);
  g_assert_null(find_journal());
  g_assert_true(g_file_set_contents(path, text, -1, NULL));

  window = ks_test_open_window("wine --method pca");
  ks_test_answer("recover-edits", "recover");
  KS_TEST_WAIT(find_own(window, "species corrected") && !g_file_test(path, G_FILE_TEST_EXISTS));
  g_assert_cmpuint(get_split(window)->class_sizes[2], ==, 53);
  g_assert_null(ks_document_get_path(ks_window_get_document(window)));
  g_assert_true(ks_document_has_unsaved_work(ks_window_get_document(window), FALSE));
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/group-pages/rows", test_rows);
  g_test_add_func("/group-pages/markers-beside-classes", test_markers_beside_classes);
  g_test_add_func("/group-pages/enter-picks-a-colour", test_enter_picks_a_colour);
  g_test_add_func("/group-pages/names-steer-and-spread", test_names_steer_and_spread);
  g_test_add_func("/group-pages/resolution-is-one-step", test_resolution_is_one_step);
  g_test_add_func("/group-pages/clusters-of-text", test_clusters_of_text);
  g_test_add_func("/group-pages/mending-labels", test_mending_labels);
  g_test_add_func("/group-pages/recovery", test_recovery);
  return ks_test_window_run();
}
