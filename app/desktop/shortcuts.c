/* Every key, declared once for both the actions and the shortcuts window. */
#include "app/desktop/actions.h"
#include "ui/widgets/common/support.h"

typedef struct {
  const char *group; /* Set where a new one starts. */
  const char *title;
  const char *action; /* NULL for a key that a widget handles itself. */
  const char *keys;
} Shortcut;

static const Shortcut shortcuts[] = {
    {"Files", "Open data or a workspace", "win.open-file", "<Control>o"},
    {NULL, "Open a folder", "win.open-folder", "<Control><Shift>o"},
    {NULL, "Import options", "win.import", "<Control>i"},
    {NULL, "Save the workspace", "win.save", "<Control>s"},
    {NULL, "Save the workspace as", "win.save-as", "<Control><Shift>s"},
    {NULL, "Open the manual", "win.help", "F1"},
    {NULL, "Hide or show a lesson’s text", "win.lesson-text", "F6"},
    {NULL, "Export a figure", "win.export-figure", "<Control>e"},
    {NULL, "Copy the picture", "win.copy-picture", "<Control><Shift>c"},
    {NULL, "Copy the command line", "win.copy-command", "<Control><Alt>c"},

    {"Selection", "Drag to pan", "win.tool::pan", "<Control>1"},
    {NULL, "Drag a box", "win.tool::box", "<Control>2"},
    {NULL, "Draw a lasso", "win.tool::lasso", "<Control>3"},
    {NULL, "Search", "win.search", "<Control>f"},
    {NULL, "Select all, in a plot", NULL, "<Control>a"},
    {NULL, "Select none", "win.select-none", "<Control><Shift>a"},
    {NULL, "Invert the selection", "win.select-inverse", "<Control><Shift>i"},
    {NULL, "Embed only the selection", "win.embed-selection", "<Control>Return"},
    {NULL, "Step back", "win.step-back", "<Alt>Left"},

    {"The Active Panel", "Maximise", "win.maximise", "<Control>m"},
    {NULL, "Duplicate", "win.duplicate", "<Control>d"},
    {NULL, "Align the others to it", "win.align", "<Control>l"},
    {NULL, "Explain", "win.explain", "<Control>y"},
    {NULL, "Sweep a parameter", "win.sweep", "<Control>b"},
    {NULL, "Tune", "win.tune", "<Control>u"},
    {NULL, "Zoom in or out", NULL, "plus minus"},
    {NULL, "Show all points", NULL, "0"},

    {"General", "Undo", "win.undo", "<Control>z"},
    {NULL, "Redo", "win.redo", "<Control><Shift>z"},
    {NULL, "Scores", "win.scores", "<Control>t"},
    {NULL, "Inspector", "win.inspector", "<Alt>Return"},
    {NULL, "Side bar", "win.sidebar", "F9"},
    {NULL, "Keyboard shortcuts", "win.shortcuts", "<Control>question"},
    {NULL, "Close the window", "window.close", "<Control>w"},
    {NULL, "Quit", "app.quit", "<Control>q"},

    {"Rows and Groups", "Name the selection", "win.name-selection", "n"},
    {NULL, "Correct its label", "win.correct-label", "l"},
    {NULL, "Find clusters", "win.find-clusters", "<Control>k"},
    {NULL, "Table of rows", "win.rows", "<Control>r"},
    {NULL, "Groups", "win.groups", "<Control>g"},
    {NULL, "Markers", "win.markers", "<Control><Shift>m"},
    {NULL, "Suspect labels", "win.suspects", "<Control>j"},
    {NULL, "Accept, skip or go back there", NULL, "a s b"},
    {NULL, "Export the whole table", "win.export-table", "<Control><Shift>e"},
    {"Lessons and Presenting", "Next step of the lesson", NULL, "Page_Down"},
    {NULL, "Previous step", NULL, "Page_Up"},
    {NULL, "Start or stop presenting", "win.present", "F5 F11"},
    {NULL, "Step, while presenting", NULL, "Left Right"},
    {NULL, "Stop presenting", NULL, "Escape"},
};

/* The application's keys come before any widget's, but these must first reach a text entry. */
static gboolean yields_to_text(const Shortcut *shortcut) {
  return (shortcut->action && strlen(shortcut->keys) == 1) ||
         g_strcmp0(shortcut->action, "win.undo") == 0 ||
         g_strcmp0(shortcut->action, "win.redo") == 0;
}

void ks_actions_set_shortcuts(GtkApplication *application) {
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    if (shortcuts[i].action && !yields_to_text(&shortcuts[i])) {
      g_auto(GStrv) keys = g_strsplit(shortcuts[i].keys, " ", -1);
      gtk_application_set_accels_for_action(application, shortcuts[i].action,
                                            (const char *const *)keys);
    }
}

/* Not GtkShortcutsWindow, which in GTK 4.8 shows its pages in reverse. */
static GtkWidget *new_table(void) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "name", "shortcuts", "row-spacing", 6,
                               "column-spacing", 14, NULL);
  int lines[2] = {0}, side = 1;
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
    if (shortcuts[i].group) {
      side = !side;
      if (side == 0)
        lines[0] = lines[1] = MAX(lines[0], lines[1]);
      GtkWidget *heading = ks_label_new(shortcuts[i].group, "heading", 0);
      gtk_widget_set_margin_top(heading, 14);
      gtk_grid_attach(grid, heading, 2 * side, lines[side]++, 2, 1);
    }
    GtkWidget *title = ks_label_new(shortcuts[i].title, NULL, 0);
    gtk_widget_set_hexpand(title, TRUE);
    gtk_grid_attach(grid, gtk_shortcut_label_new(shortcuts[i].keys), 2 * side, lines[side], 1, 1);
    gtk_grid_attach(grid, title, 2 * side + 1, lines[side]++, 1, 1);
  }
  return GTK_WIDGET(grid);
}

static void on_shortcuts(GSimpleAction *action, GVariant *unused, gpointer parent) {
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", new_table(), "hscrollbar-policy",
                   GTK_POLICY_NEVER, "overlay-scrolling", FALSE, NULL);
  GtkWidget *window =
      g_object_new(GTK_TYPE_WINDOW, "title", "Keyboard Shortcuts", "titlebar", gtk_header_bar_new(),
                   "child", scroller, "transient-for", parent, "modal", TRUE, "destroy-with-parent",
                   TRUE, "default-width", 860, "default-height", 660, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                       gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                        gtk_named_action_new("window.close")));
  gtk_widget_add_controller(window, keys);
  gtk_window_present(GTK_WINDOW(window));
}

void ks_shortcut_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {{.name = "shortcuts", .activate = on_shortcuts}};
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  GtkEventController *keys = gtk_shortcut_controller_new();
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    if (yields_to_text(&shortcuts[i]))
      gtk_shortcut_controller_add_shortcut(
          GTK_SHORTCUT_CONTROLLER(keys),
          gtk_shortcut_new(gtk_shortcut_trigger_parse_string(shortcuts[i].keys),
                           gtk_named_action_new(shortcuts[i].action)));
  gtk_widget_add_controller(GTK_WIDGET(window), keys);
}
