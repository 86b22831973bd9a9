#include "ui/widgets/panels/method-menu.h"

#include "datasets/table/dataset.h"
#include "engine/methods/registry.h"
#include "ui/widgets/common/choice-menu.h"

GtkWidget *ks_method_menu_new(const char *action, const GArray *stored) {
  GtkWidget *menu = ks_choice_menu_new();
  for (guint i = 0; stored && i < stored->len; i++) {
    const char *name = g_array_index(stored, KsStoredEmbedding, i).name;
    ks_choice_menu_add(
        menu, &(KsChoice){"Stored in the file", name, NULL,
                          "Coordinates that another tool made, linked and scored like the rest.",
                          NULL, "win.add-stored", name});
  }
  for (const KsMethod *const *each = ks_methods(); *each; each++) {
    const KsMethod *method = *each;
    g_autofree char *title = g_strcmp0(method->title, method->full_name) == 0
                                 ? g_strdup(method->title)
                                 : g_strdup_printf("%s · %s", method->title, method->full_name);
    ks_choice_menu_add(menu, &(KsChoice){ks_family_get_title(method->family), title,
                                         method->supervised ? "uses labels" : NULL, method->summary,
                                         method->objective, action, method->name});
  }
  const KsMethod *features = &ks_method_features;
  ks_choice_menu_add(menu, &(KsChoice){"No reduction", features->title, NULL, features->summary,
                                       NULL, action, features->name});
  return menu;
}
