#include "ui/widgets/panels/method-menu.h"

#include "engine/methods/registry.h"
#include "ui/widgets/common/choice-menu.h"

GtkWidget *ks_method_menu_new(const char *action) {
  GtkWidget *menu = ks_choice_menu_new();
  for (const KsMethod *const *each = ks_methods(); *each; each++) {
    const KsMethod *method = *each;
    g_autofree char *title = g_strcmp0(method->title, method->full_name) == 0
                                 ? g_strdup(method->title)
                                 : g_strdup_printf("%s · %s", method->title, method->full_name);
    ks_choice_menu_add(menu, &(KsChoice){ks_family_get_title(method->family), title,
                                         method->supervised ? "uses labels" : NULL, method->summary,
                                         method->objective, action, method->name});
  }
  return menu;
}
