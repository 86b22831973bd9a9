/* Taking results out of the window, checked against the real command line. */
#include "tests/ui/window.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

#define TABLE "x,=y,z,kind\n1,2,3,<b>&\n2,1,5,<b>&\n3,7,1,=1+1\n4,3,2,=1+1\n9,4,4,-1\n7,5,8,-1\n"

static char *locate(const char *name) {
  return g_build_filename(g_get_user_data_dir(), name, NULL);
}

static char *read_file(const char *name, gsize *size) {
  g_autofree char *path = locate(name);
  char *contents;
  g_assert_true(g_file_get_contents(path, &contents, size, NULL));
  return contents;
}

/* Runs a line that begins "kernelscope-cli" in a shell, and returns what it prints. */
static char *run(const char *line, int expected_status) {
  g_autofree char *folder = g_test_build_filename(G_TEST_BUILT, "..", "app", NULL);
  g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
  g_autofree char *script = g_strconcat("\"$0\"/", line, NULL), *notes = NULL;
  const char *argv[] = {"sh", "-c", script, absolute, NULL};
  char *output;
  int status;
  g_assert_true(g_spawn_sync(g_get_user_data_dir(), (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL,
                             NULL, &output, &notes, &status, NULL));
  g_test_message("%s\n%s", line, notes);
  g_assert_cmpint(WEXITSTATUS(status), ==, expected_status);
  return output;
}

static void act(KsWindow *window, const char *action) {
  g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), action));
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
}

static void choose(KsWindow *window, const char *name) {
  g_autofree char *path = locate(name);
  ks_test_choose_file(window, path);
}

static char *save(KsWindow *window, const char *name, gsize *size) {
  choose(window, name);
  g_autofree char *path = locate(name);
  KS_TEST_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
  return read_file(name, size);
}

static KsWindow *open_table(void) {
  g_autofree char *path = locate("it's a table.csv");
  g_assert_true(g_file_set_contents(path, TABLE, -1, NULL));
  g_autofree char *line = g_strdup_printf(
      "\"%s\" --label kind --classes '-1,<b>&,=1+1' --holdout 0 --method pca --method kpca", path);
  return ks_test_open_window(line);
}

static void get_clipboard(KsWindow *window, GType type, GValue *value) {
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(window));
  KS_TEST_WAIT(gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), type));
  g_assert_true(gdk_content_provider_get_value(gdk_clipboard_get_content(clipboard),
                                               g_value_init(value, type), NULL));
}

static void assert_error_is(JsonObject *result, const char *key, double shown) {
  if (json_object_get_null_member(result, key))
    g_assert_true(isnan(shown));
  else
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(result, key), shown, 1e-9);
}

/* Returns the copied command, once it has given the errors that the window shows. */
static char *check_command(KsWindow *window) {
  act(window, "copy-command");
  g_auto(GValue) text = G_VALUE_INIT;
  get_clipboard(window, G_TYPE_STRING, &text);
  g_autofree char *line = g_strconcat(g_value_get_string(&text), " --json", NULL);
  g_autofree char *output = run(line, 0);
  g_autoptr(JsonNode) root = json_from_string(output, NULL);
  JsonArray *results = json_object_get_array_member(json_node_get_object(root), "results");
  g_assert_cmpuint(json_array_get_length(results), ==,
                   ks_session_count_panels(ks_window_get_session(window)));
  for (guint i = 0; i < json_array_get_length(results); i++) {
    KsErrors shown = ks_panel_get_scored(ks_test_get_panel(window, i))->errors;
    assert_error_is(json_array_get_object_element(results, i), "knn_error", shown.training);
    assert_error_is(json_array_get_object_element(results, i), "holdout_error", shown.held_out);
  }
  return g_value_dup_string(&text);
}

static void test_command(void) {
  KsWindow *window = ks_test_open_window("wine --method pca --method kspca:bandwidth=0.3");
  g_autofree char *line = check_command(window);
  g_assert_cmpstr(line, ==,
                  "kernelscope-cli compare wine --method pca --method kspca:bandwidth=0.3 --scale "
                  "standard --holdout 0.2 --seed 0");
  ks_test_close_window(window);

  g_free(
      run("kernelscope-cli embed digits --sample 200 --seed 7 --method kpca -o 'my map.csv'", 0));
  g_autofree char *map = locate("my map.csv");
  g_autofree char *start = g_strdup_printf(
      "digits --sample 200 --seed 7 --shuffle-labels --method tsne --coordinates '%s'", map);
  window = ks_test_open_window(start);
  g_free(check_command(window));
  ks_test_close_window(window);

  window = open_table();
  g_free(check_command(window));
  ks_test_close_window(window);
}

static void test_coordinates_match_embed(void) {
  KsWindow *window = ks_test_open_window("iris --method pca --method tsne");
  KsSession *session = ks_window_get_session(window);
  ks_session_set_active(session, ks_test_get_panel(window, 0));
  act(window, "align");
  ks_session_set_active(session, ks_test_get_panel(window, 1));
  g_assert_cmpfloat(ks_panel_get_positions(ks_test_get_panel(window, 1))->orientation.xy, !=, 0);
  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "export-loadings"));
  static const char *const names[] = {"map.csv", "map.npy"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    gsize size, expected_size;
    act(window, "export-coordinates");
    g_autofree char *saved = save(window, names[i], &size);
    g_autofree char *line =
        g_strconcat("kernelscope-cli embed iris --holdout 0.2 --method tsne -o ", names[i], NULL);
    g_free(run(line, 0));
    g_autofree char *expected = read_file(names[i], &expected_size);
    g_assert_cmpmem(saved, size, expected, expected_size);
  }
  ks_test_close_window(window);
}

static void test_tables(void) {
  KsWindow *window = open_table();
  act(window, "export-loadings");
  g_autofree char *loadings = save(window, "loadings.csv", NULL);
  g_assert_true(
      g_pattern_match_simple("feature,dim1,dim2,mean,scale\nx,*\n'=y,*\nz,*\n", loadings));
  act(window, "export-eigenvalues");
  g_autofree char *eigenvalues = save(window, "eigenvalues.csv", NULL);
  g_assert_true(g_pattern_match_simple("dim,eigenvalue\n1,*\n2,*\n", eigenvalues));

  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "export-selection"));
  g_autoptr(KsSelection) selection =
      ks_selection_new_take(g_memdup2((guint8[]){0, 1, 1, 0, 0, 1}, 6), 6);
  ks_highlights_set_selection(ks_session_get_highlights(ks_window_get_session(window)), selection);
  act(window, "export-selection");
  g_autofree char *rows = save(window, "rows.csv", NULL);
  g_assert_cmpstr(rows, ==, "row,x,'=y,z,kind\n2,2,1,5,<b>&\n3,3,7,1,'=1+1\n6,7,5,8,-1\n");
  KS_TEST_WAIT(ks_test_find(window, "AdwToastWidget"));

  act(window, "export-selection");
  choose(window, "it's a table.csv");
  KS_TEST_WAIT(ks_test_find_anywhere("alert"));
  g_assert_nonnull(strstr(gtk_label_get_text(ks_test_find_anywhere("alert")), "is an input"));
  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(ks_test_find_anywhere("alert"))));
  g_autofree char *data = read_file("it's a table.csv", NULL);
  g_assert_cmpstr(data, ==, TABLE);
  ks_test_close_window(window);
}

static char *export_figure(KsWindow *window, const char *action, const char *format,
                           const char *name, gsize *size) {
  act(window, action);
  KS_TEST_WAIT(gtk_picture_get_paintable(ks_test_find_anywhere("figure-preview")));
  gtk_spin_button_set_value(ks_test_find_anywhere("figure-width"), 127);
  ks_test_choose(ks_test_find_anywhere("figure-format"), format);
  g_signal_emit_by_name(ks_test_find_anywhere("export"), "clicked");
  return save(window, name, size);
}

static void test_figures(void) {
  KsWindow *window = open_table();
  gsize size, expected_size;
  g_autofree char *png = export_figure(window, "export-figure", "PNG", "figure.png", &size);
  g_autoptr(GBytes) bytes = g_bytes_new(png, size);
  g_autoptr(GdkTexture) image = gdk_texture_new_from_bytes(bytes, NULL);
  g_assert_cmpint(gdk_texture_get_width(image), ==, 1500);
  g_autofree char *command = check_command(window);
  g_autofree char *line = g_strconcat(command, " --figure figure.png --figure-mm 127", NULL);
  g_free(run(line, 0));
  g_autofree char *expected = read_file("figure.png", &expected_size);
  g_assert_cmpmem(png, size, expected, expected_size);
  g_free(run("kernelscope-cli compare iris --figure a.png --figure-width 99999", 2));
  g_free(run("kernelscope-cli compare iris --figure-width 900", 2));

  ks_session_set_hidden(ks_window_get_session(window), 0, TRUE);
  g_autofree char *fewer =
      export_figure(window, "export-figure", "PNG", "fewer.png", &expected_size);
  g_assert_cmpuint(expected_size, !=, size);

  g_autofree char *svg = export_figure(window, "export-panel-figure", "SVG", "figure.svg", NULL);
  g_autoptr(GMarkupParseContext) parser =
      g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
  g_assert_true(g_markup_parse_context_parse(parser, svg, -1, NULL) &&
                g_markup_parse_context_end_parse(parser, NULL));
  g_assert_null(strstr(svg, "<b>"));
  g_autofree char *pdf = export_figure(window, "export-figure", "PDF", "figure.pdf", NULL);
  g_assert_true(g_str_has_prefix(pdf, "%PDF"));

  act(window, "copy-panel-picture");
  g_auto(GValue) copied = G_VALUE_INIT;
  get_clipboard(window, GDK_TYPE_TEXTURE, &copied);
  GdkPaintable *panel = g_value_get_object(&copied);
  g_assert_cmpfloat(gdk_paintable_get_intrinsic_aspect_ratio(panel), <,
                    0.7 * gdk_paintable_get_intrinsic_aspect_ratio(GDK_PAINTABLE(image)));

  /* The window may close while both are being drawn. */
  act(window, "copy-picture");
  act(window, "export-figure");
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/export/command", test_command);
  g_test_add_func("/export/coordinates-match-embed", test_coordinates_match_embed);
  g_test_add_func("/export/tables", test_tables);
  g_test_add_func("/export/figures", test_figures);
  return ks_test_window_run();
}
