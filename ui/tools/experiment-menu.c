#include "ui/tools/experiment-menu.h"

#include "ui/study/experiments/experiment.h"

GMenuModel *ks_experiment_menu_new(void) {
  GMenu *menu = g_menu_new();
  for (const KsExperiment *const *each = ks_experiments(); *each; each++) {
    g_autofree char *action = g_strconcat("win.experiment::", (*each)->about.name, NULL);
    g_menu_append(menu, (*each)->about.title, action);
  }
  return G_MENU_MODEL(menu);
}
