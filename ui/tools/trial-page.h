/* A page of Scores that refits the panels in the background, and charts the outcome. It starts when
 * it is shown, and stops when it is hidden. */
#pragma once

#include "ui/study/trials.h"

#include <gtk/gtk.h>

typedef struct {
  const char *name, *title;
  KsTaskFunc run;
  const char *rounds_title; /* NULL if it has no rounds to choose. */
  int rounds, fewest_rounds;
  gboolean follows_active;
} KsTrial;

/* `trial` must outlast it. */
GtkWidget *ks_trial_page_new(KsSession *session, const KsTrial *trial);
