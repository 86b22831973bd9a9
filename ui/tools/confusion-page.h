/* The active panel's confusion matrix, on the plane that it shows. A click selects a cell's rows.
 */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

GtkWidget *ks_confusion_page_new(KsSession *session);
