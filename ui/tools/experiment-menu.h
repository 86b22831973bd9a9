/* The menu of experiments. */
#pragma once

#include <gio/gio.h>

/* An item for each registered experiment, which activates "win.experiment". */
GMenuModel *ks_experiment_menu_new(void);
