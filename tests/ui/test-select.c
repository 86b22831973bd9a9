/* Selecting by pointer and by search, and embedding only the selection. */
#include "tests/ui/window.h"
#include "ui/plot/region.h"
#include "ui/widgets/plots/plot-view.h"

#include <math.h>

static const KsSelection *get_selection(KsWindow *window) {
  return ks_highlights_get_selection(ks_session_get_highlights(ks_window_get_session(window)));
}

static void act(KsWindow *window, const char *action) {
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
  ks_test_settle(window);
}

static void drag(GtkWidget *plot, const KsPoint *path, gsize count) {
  gpointer gesture = ks_test_find_controller(plot, GTK_TYPE_GESTURE_DRAG);
  g_signal_emit_by_name(gesture, "drag-begin", (double)path->x, (double)path->y);
  for (gsize i = 1; i < count; i++)
    g_signal_emit_by_name(gesture, "drag-update", (double)(path[i].x - path->x),
                          (double)(path[i].y - path->y));
  g_signal_emit_by_name(gesture, "drag-end", 0.0, 0.0);
}

static void assert_found(KsWindow *window, const char *query, const char *count) {
  GtkLabel *label = ks_test_find(window, "search-count");
  gtk_label_set_text(label, "");
  ks_test_type(ks_test_find(window, "search"), query);
  KS_TEST_WAIT(*gtk_label_get_text(label));
  g_assert_cmpstr(gtk_label_get_text(label), ==, count);
}

static void test_pointer(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  GtkWidget *plot_view = ks_test_find(window, "KsPlotView");
  KsPlot plot;
  g_assert_true(ks_plot_view_get_plot(KS_PLOT_VIEW(plot_view), &plot));
  KsMapping mapping = ks_plot_get_mapping(&plot);
  KsPoint first = ks_mapping_apply(mapping, plot.positions->points[0]);
  drag(plot_view, &first, 1);
  g_assert_cmpuint(get_selection(window)->size, ==, 1);
  g_assert_true(get_selection(window)->flags[0]);
  drag(plot_view, &(KsPoint){1, 1}, 1);
  g_assert_null(get_selection(window));

  ks_session_set_hidden(ks_window_get_session(window), 1, TRUE);
  g_action_group_activate_action(G_ACTION_GROUP(window), "tool", g_variant_new_string("box"));
  drag(plot_view, (KsPoint[]){{1, 1}, {5000, 5000}}, 2);
  g_assert_cmpuint(get_selection(window)->size, ==, 100);

  /* A pentagram, whose middle is wound round twice, against Cairo's own test. */
  KsPoint star[5];
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create(surface);
  for (int i = 0; i < 5; i++) {
    star[i] = (KsPoint){(float)(plot.width / 2 * (1 + 0.9 * cos(0.8 * G_PI * i))),
                        (float)(plot.height / 2 * (1 + 0.9 * sin(0.8 * G_PI * i)))};
    cairo_line_to(cr, star[i].x, star[i].y);
  }
  g_action_group_activate_action(G_ACTION_GROUP(window), "tool", g_variant_new_string("lasso"));
  drag(plot_view, star, 5);
  for (gsize point = 0; point < 150; point++) {
    KsPoint at = ks_mapping_apply(mapping, plot.positions->points[point]);
    g_assert_cmpint(get_selection(window)->flags[point], ==,
                    cairo_in_fill(cr, at.x, at.y) && plot.colouring->groups[point] != 1);
  }
  cairo_destroy(cr);
  cairo_surface_destroy(surface);

  g_autoptr(KsSelection) inside = ks_shared_ref(get_selection(window));
  act(window, "select-inverse");
  g_assert_cmpuint(get_selection(window)->size, ==, 100 - inside->size);
  g_autoptr(KsSelection) both = ks_selection_combine(inside, get_selection(window), KS_COMBINE_ADD);
  g_autoptr(KsSelection) rest = ks_selection_combine(both, inside, KS_COMBINE_SUBTRACT);
  g_assert_cmpuint(both->size, ==, 100);
  g_assert_cmpmem(rest->flags, 150, get_selection(window)->flags, 150);
  act(window, "select-all");
  ks_session_set_hidden(ks_window_get_session(window), 0, TRUE);
  g_assert_cmpuint(get_selection(window)->size, ==, 50);
  act(window, "select-none");
  g_assert_null(get_selection(window));
  ks_test_close_window(window);
}

static void test_search(void) {
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "named.csv", NULL);
  g_assert_true(g_file_set_contents(path,
                                    "name,sex,x,y,class\nÉmu,male,1,2,cat\nÉmu II,female,2,1,cat\n"
                                    "a.b,female,4,4,bobcat\naxb,male,0,3,2\n",
                                    -1, NULL));
  g_autofree char *command =
      g_strconcat(path, " --row-names name --label class --holdout 0 --method pca", NULL);
  KsWindow *window = ks_test_open_window(command);
  act(window, "search");
  assert_found(window, "CAT", "2 rows with this label or name");
  assert_found(window, "ca", "3 rows containing this text");
  assert_found(window, "éMU", "1 row with this label or name");
  assert_found(window, "male", "2 rows with this value");
  assert_found(window, "a.", "1 row containing this text");
  assert_found(window, "2", "1 row with this label or name");
  g_assert_true(get_selection(window)->flags[3]);
  assert_found(window, "#2", "1 row by number");
  g_assert_true(get_selection(window)->flags[1]);
  assert_found(window, "dog", "No rows match");
  g_assert_null(get_selection(window));
  ks_test_close_window(window);
}

static void assert_showing(KsWindow *window, const char *text) {
  g_assert_true(gtk_revealer_get_reveal_child(ks_test_find(window, "subset-bar")));
  g_assert_cmpstr(gtk_label_get_text(ks_test_find(window, "subset-bar-text")), ==, text);
}

static void test_levels(void) {
  KsWindow *window = ks_test_open_window("iris --method pca --rows 41-150 --shuffle-labels");
  KsSession *session = ks_window_get_session(window);
  g_autoptr(KsPrepared) outer = ks_shared_ref(ks_session_get_prepared(session));
  assert_showing(window, "Showing 110 of 150 rows");
  act(window, "search");
  assert_found(window, "#41-42", "2 rows by number");
  act(window, "embed-selection");
  assert_showing(window, "Showing 110 of 150 rows");
  assert_found(window, "#51-100,120", "51 rows by number");
  g_autoptr(KsSelection) chosen = ks_shared_ref(get_selection(window));
  act(window, "embed-selection");
  const KsPrepared *inner = ks_session_get_prepared(session);
  g_assert_cmpstr(inner->split->options.rows, ==, "51-100,120");
  g_assert_null(get_selection(window));
  for (gsize point = 0, kept = 0; point < chosen->count; point++)
    if (chosen->flags[point]) {
      g_assert_cmpuint(inner->split->source_rows[kept], ==, outer->split->source_rows[point]);
      g_assert_cmpint(inner->problem->labels->classes[kept], ==,
                      outer->problem->labels->classes[point]);
      g_assert_cmpint(kept++ < inner->problem->train->rows, ==,
                      point < outer->problem->train->rows);
    }

  ks_test_type(ks_test_find(window, "search"), "virginica");
  KS_TEST_WAIT(get_selection(window));
  act(window, "embed-selection");
  g_assert_cmpuint(ks_session_get_colouring(session)->groups[0], ==, 2);
  g_autofree char *shape = ks_prepared_describe(ks_session_get_prepared(session));
  g_assert_true(g_str_has_suffix(shape, " 1 class"));
  act(window, "step-back");
  assert_showing(window, "Showing 51 of 150 rows");
  act(window, "step-back");
  g_assert_cmpmem(get_selection(window)->flags, 110, chosen->flags, 110);

  act(window, "embed-selection");
  g_action_group_activate_action(G_ACTION_GROUP(window), "open", g_variant_new_string("wine"));
  ks_test_settle(window);
  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "step-back"));
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/select/pointer", test_pointer);
  g_test_add_func("/select/search", test_search);
  g_test_add_func("/select/levels", test_levels);
  return ks_test_window_run();
}
