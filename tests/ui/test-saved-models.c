/* Save Model, Add Rows, and a panel's own features, in the window. */
#include "datasets/models/model-file.h"
#include "tests/ui/window.h"
#include "ui/study/editing.h"
#include "ui/study/selecting.h"

static void press(KsWindow *window, const char *action) {
  g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), action));
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
}

static const KsAddedRows *await_added(KsWindow *window, guint index) {
  const KsAddedRows *added = ks_panel_get_added(ks_test_get_panel(window, index));
  KS_TEST_WAIT(added->points || added->error);
  return added;
}

static void test_save_model(void) {
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "iris.ksmodel", NULL);
  KsWindow *window = ks_test_open_window("iris --holdout 0.2 --method kspca");
  press(window, "save-model");
  ks_test_answer("model-holds-rows", "save");
  ks_test_choose_file(window, path);
  KS_TEST_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
  g_autoptr(KsInput) input = ks_input_open(path, NULL, NULL);
  g_autoptr(KsSavedModel) saved = ks_model_file_read(input, NULL);
  g_assert_cmpstr(saved->method, ==, "kspca");
  g_assert_cmpstr(saved->class_names[2], ==, "virginica");
  ks_test_close_window(window);

  window = ks_test_open_window(path);
  KsSession *session = ks_window_get_session(window);
  g_assert_cmpuint(ks_session_count_panels(session), ==, 1);
  g_assert_cmpuint(ks_panel_get_positions(ks_test_get_panel(window, 0))->count, ==, 120);
  ks_session_set_added(session, "iris");
  g_autofree char *last = ks_new_rows_format_prediction(await_added(window, 0)->points->rows, 120);
  g_assert_cmpstr(last, ==, "virginica");
  press(window, "export-added");
  g_autofree char *table = g_strconcat(path, ".csv", NULL);
  ks_test_choose_file(window, table);
  KS_TEST_WAIT(g_file_test(table, G_FILE_TEST_EXISTS));
  ks_test_close_window(window);
}

/* The added file is the open data, so each held-out row must land on its own point. */
static void test_add_rows(void) {
  KsWindow *window = ks_test_open_window("wine --holdout 0.2 --method spca --method tsne");
  KsSession *session = ks_window_get_session(window);
  const KsSplit *split = ks_session_get_prepared(session)->split;
  g_autoptr(KsPositions) before =
      ks_shared_ref(ks_panel_get_positions(ks_test_get_panel(window, 1)));
  ks_session_set_added(session, "wine");
  for (guint i = 0; i < 2; i++) {
    const KsAddedPoints *added = await_added(window, i)->points;
    const KsPositions *positions = ks_panel_get_positions(ks_test_get_panel(window, i));
    for (gsize point = split->train_points; point < split->points; point++) {
      KsPoint place = added->points[split->source_rows[point]];
      g_assert_cmpfloat_with_epsilon(place.x, positions->points[point].x, 1e-3);
      g_assert_cmpfloat_with_epsilon(place.y, positions->points[point].y, 1e-3);
    }
  }
  g_assert_true(ks_panel_get_positions(ks_test_get_panel(window, 1)) == before);
  press(window, "remove-added");
  g_assert_null(ks_panel_get_added(ks_test_get_panel(window, 0))->points);

  ks_session_set_added(session, "iris");
  g_assert_nonnull(strstr(await_added(window, 0)->error->message, "alcohol"));
  ks_test_close_window(window);
}

static void test_own_features(void) {
  KsWindow *window = ks_test_open_window("iris --method pca --method pca");
  KsSession *session = ks_window_get_session(window);
  KsPanel *panel = ks_session_get_active(session);
  press(window, "panel-features");
  gtk_editable_set_text(ks_test_find_anywhere("panel-columns"), "sepal*");
  ks_test_answer("panel-features", "apply");
  ks_test_settle(window);
  g_assert_cmpuint(ks_panel_get_prepared(panel)->recipe->width, ==, 2);
  g_assert_cmpuint(ks_session_get_prepared(session)->recipe->width, ==, 4);
  g_assert_true(ks_panel_get_prepared(panel)->split == ks_session_get_prepared(session)->split);

  KsAppearance appearance = ks_session_get_appearance(session);
  appearance.colour_by = KS_COLOUR_BY_DISAGREEMENT;
  ks_session_set_appearance(session, appearance);
  KS_TEST_WAIT(ks_colours_get(ks_session_get_colours(session), panel));
  ks_session_set_added(session, "iris");
  ks_session_select_take(session,
                         ks_split_parse_rows(ks_session_get_prepared(session)->split, "1-3"));
  ks_session_correct_label(session, ks_highlights_get_selection(ks_session_get_highlights(session)),
                           "virginica");
  ks_test_settle(window);
  g_assert_cmpuint(ks_panel_get_prepared(panel)->split->class_sizes[2], ==, 53);
  g_assert_cmpuint(await_added(window, 0)->points->rows->count, ==, 150);
  while (ks_history_can_undo(ks_window_get_history(window))) {
    press(window, "undo");
    ks_test_settle(window);
  }
  g_assert_cmpuint(ks_panel_get_prepared(ks_session_get_active(session))->recipe->width, ==, 4);
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/window-models/save-model", test_save_model);
  g_test_add_func("/window-models/add-rows", test_add_rows);
  g_test_add_func("/window-models/own-features", test_own_features);
  return ks_test_window_run();
}
