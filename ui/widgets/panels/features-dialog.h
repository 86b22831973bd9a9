/* Choosing one panel's own file of features, columns or scale. */
#pragma once

#include "ui/study/panel.h"

#include <adwaita.h>

void ks_features_dialog_present(GtkWindow *parent, KsPanel *panel);
