/* Asks for the column that splits a panel into small multiples. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

void ks_facet_dialog_present(GtkWindow *parent, KsSession *session, KsPanel *panel);
