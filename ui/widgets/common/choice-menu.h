/* A popover of choices in groups, each with a title, a badge and a description. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  const char *group; /* A heading starts wherever this changes. */
  const char *title;
  const char *badge; /* It and the lines below may be NULL. */
  const char *description;
  const char *formula;
  const char *action, *target; /* Activated, with the string if there is one. */
} KsChoice;

/* An empty menu. */
GtkWidget *ks_choice_menu_new(void);

/* Adds a choice at the end. The row's widget name is its target. */
void ks_choice_menu_add(GtkWidget *menu, const KsChoice *choice);
