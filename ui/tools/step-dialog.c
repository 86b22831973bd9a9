#include "ui/tools/step-dialog.h"

#include "ui/study/lessons/authoring.h"
#include "ui/study/restore.h"
#include "ui/tools/figure-options.h"
#include "ui/widgets/common/file-chooser.h"
#include "ui/widgets/common/support.h"

/* On the window, so that words which could not be saved are offered again. */
#define DRAFT "step-draft"

static const char *const fields[][2] = {
    {"title", "Title"}, {"text", "Text"}, {"ask", "Question"}, {"look-for", "Look for"}};

static void on_chosen(GtkWindow *parent, const char *typed, gpointer unused) {
  KsWindow *window = KS_WINDOW(parent);
  JsonObject *words = g_object_get_data(G_OBJECT(window), DRAFT);
  if (!words)
    return;
  for (int tool = KS_LESSON_TOOL_SCORES; tool < KS_LESSON_TOOL_COUNT; tool++)
    for (KsDockPlace place = KS_DOCK_BESIDE; place <= KS_DOCK_BELOW; place++)
      if (ks_dock_get_tool(ks_window_get_dock(window, place), ks_lesson_tool_names[tool]))
        json_object_set_string_member(words, "tool", ks_lesson_tool_names[tool]);
  g_autofree char *path =
      g_strconcat(typed, ks_lesson_is_path(typed) ? "" : KS_LESSON_SUFFIX, NULL);
  g_autoptr(KsView) view = ks_session_capture(ks_window_get_session(window));
  g_autoptr(GError) error = NULL;
  if (!ks_lesson_append_step(path, words, view, &error)) {
    ks_window_alert(window, "Could Not Add the Step", error->message);
    return;
  }
  g_object_set_data(G_OBJECT(window), DRAFT, NULL);
  ks_window_toast(window, "Added the step");
}

static void on_response(KsWindow *window, const char *response, AdwMessageDialog *dialog) {
  GtkGrid *grid = GTK_GRID(adw_message_dialog_get_extra_child(dialog));
  JsonObject *words = json_object_new();
  for (int i = 0; i < (int)G_N_ELEMENTS(fields); i++)
    json_object_set_string_member(
        words, fields[i][0],
        gtk_editable_get_text(GTK_EDITABLE(gtk_grid_get_child_at(grid, 1, i))));
  g_object_set_data_full(G_OBJECT(window), DRAFT, words, (GDestroyNotify)json_object_unref);
  gboolean is_new = g_str_equal(response, "new");
  KsFileRequest request = {.title = "Add the Step to a Lesson",
                           .action =
                               is_new ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
                           .suggested_name = is_new ? "lesson" KS_LESSON_SUFFIX : NULL};
  if (!g_str_equal(response, "cancel"))
    ks_choose_file(GTK_WINDOW(window), &request, on_chosen, NULL);
}

void ks_step_dialog_present(KsWindow *window) {
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
      GTK_WINDOW(window), "Add This View as a Step",
      "The step keeps the data, the panels and the open tool. It needs a title and a text."));
  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  JsonObject *draft = g_object_get_data(G_OBJECT(window), DRAFT);
  for (int i = 0; i < (int)G_N_ELEMENTS(fields); i++) {
    g_autofree char *name = g_strconcat("new-step-", fields[i][0], NULL);
    ks_figure_options_attach(
        grid, i, fields[i][1], name,
        g_object_new(GTK_TYPE_ENTRY, "width-chars", 40, "text",
                     draft ? json_object_get_string_member(draft, fields[i][0]) : "", NULL));
  }
  adw_message_dialog_set_extra_child(dialog, grid);
  adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "new", "_New Lesson…", "add",
                                   "_Add to a Lesson…", NULL);
  adw_message_dialog_set_close_response(dialog, "cancel");
  KS_FOLLOW(dialog, "response", on_response, window);
  gtk_window_present(GTK_WINDOW(dialog));
}
