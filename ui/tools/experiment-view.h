/* The tool that runs an experiment: its controls, and its charts as they fill in. */
#pragma once

#include "ui/study/experiments/experiment.h"
#include "ui/study/session.h"

#include <gtk/gtk.h>

#define KS_TYPE_EXPERIMENT_VIEW (ks_experiment_view_get_type())
G_DECLARE_FINAL_TYPE(KsExperimentView, ks_experiment_view, KS, EXPERIMENT_VIEW, GtkBox)

/* Starts the experiment that `settings` belong to. The session must have data. */
GtkWidget *ks_experiment_view_new(KsSession *session, const KsSpec *settings);

/* Where its controls stand. */
const KsSpec *ks_experiment_view_get_settings(KsExperimentView *self);

/* What it shows, or NULL. */
const KsFindings *ks_experiment_view_get_findings(KsExperimentView *self);

/* Whether more findings are to come. */
gboolean ks_experiment_view_is_busy(KsExperimentView *self);

/* The row of a parameter's slider or drop-down, or NULL. New data replaces the rows. */
GtkWidget *ks_experiment_view_get_control(KsExperimentView *self, const char *parameter);
