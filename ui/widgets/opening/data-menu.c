#include "ui/widgets/opening/data-menu.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/table/local-numbers.h"
#include "ui/plot/captions.h"
#include "ui/widgets/common/choice-menu.h"
#include "ui/widgets/opening/recent-files.h"

static char *describe_entry(const KsCatalogueEntry *entry) {
  gboolean available = ks_catalogue_is_available(entry);
  if (entry->package && !available)
    return g_strdup_printf("install %s", entry->package->name);
  g_autofree char *rows = ks_count_format(entry->rows);
  return g_strdup_printf("%s rows%s", rows, available ? "" : " · download");
}

GtkWidget *ks_data_menu_new(void) {
  static const char *const groups[] = {
      [KS_ORIGIN_BUNDLED] = "Bundled",
      [KS_ORIGIN_GENERATED] = "Generated",
      [KS_ORIGIN_DOWNLOADED] = "From the papers",
      [KS_ORIGIN_PACKAGED] = "From a system package",
  };
  GtkWidget *menu = ks_choice_menu_new();
  ks_choice_menu_add(menu,
                     &(KsChoice){.title = "Open a File…",
                                 .description =
                                     "CSV and other text, Excel, NumPy, MATLAB, ARFF, LIBSVM, IDX, "
                                     "an archive or a model.",
                                 .action = "win.open-file"});
  ks_choice_menu_add(menu,
                     &(KsChoice){.title = "Open a Folder…",
                                 .description = "Texts or images, with a subfolder for each class.",
                                 .action = "win.open-folder"});
  ks_choice_menu_add(
      menu,
      &(KsChoice){.title = "Paint Points",
                  .description = "Spray classes on a blank canvas, and watch the panels follow.",
                  .action = "win.paint"});
  ks_recent_files_fill_menu(menu);
  for (const KsCatalogueEntry *entry = ks_catalogue(); entry->name; entry++) {
    g_autofree char *badge = describe_entry(entry);
    ks_choice_menu_add(menu, &(KsChoice){groups[entry->origin], entry->title, badge,
                                         entry->description, NULL, "win.open", entry->name});
  }
  return menu;
}
