#include "ui/widgets/opening/recent-files.h"

#include "ui/widgets/common/choice-menu.h"

/* GTK's file chooser lists whatever it picks under “Kernelscope”, exports and files that fail to
 * load too, so opened files have a name of their own. GTK 4.8 sometimes drops a file's groups. */
#define APPLICATION "Kernelscope viewer"
#define SHOWN_FILES 5

void ks_recent_files_add(const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *uri = g_file_get_uri(file);
  g_autofree char *type = g_content_type_guess(path, NULL, 0, NULL);
  GtkRecentData data = {
      .mime_type = type, .app_name = (char *)APPLICATION, .app_exec = (char *)"kernelscope %f"};
  gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

static int compare_newest_first(gconstpointer a, gconstpointer b) {
  return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                             gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

void ks_recent_files_fill_menu(GtkWidget *menu) {
  GList *items = g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()),
                             compare_newest_first);
  int shown = 0;
  for (const GList *each = items; each && shown < SHOWN_FILES; each = each->next) {
    GtkRecentInfo *item = each->data;
    if (!gtk_recent_info_has_application(item, APPLICATION) || !gtk_recent_info_exists(item))
      continue;
    g_autofree char *place = gtk_recent_info_get_uri_display(item);
    g_autofree char *name = g_path_get_basename(place);
    g_autofree char *folder = g_path_get_dirname(place);
    ks_choice_menu_add(menu, &(KsChoice){"Recent", name, .description = folder,
                                         .action = "win.open", gtk_recent_info_get_uri(item)});
    shown++;
  }
  g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
}
