/* A band under the header that says what is on show, with a few buttons. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  const char *label, *action, *tooltip;
} KsNoticeButton;

/* It is hidden at first. The list of buttons ends with one that has no label. */
GtkWidget *ks_notice_bar_new(const char *name, const KsNoticeButton *buttons);

/* Shows plain text, or hides the bar for NULL. The label's widget name is the bar's and "-text". */
void ks_notice_bar_show(GtkWidget *bar, const char *text);
