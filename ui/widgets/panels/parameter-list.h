/* The controls of a spec's parameters, made from their declarations.
 *
 * Signal "changed" (the new KsSpec, and a KsFitMode). */
#pragma once

#include "ui/study/panel.h"

#include <gtk/gtk.h>

#define KS_TYPE_PARAMETER_LIST (ks_parameter_list_get_type())
G_DECLARE_FINAL_TYPE(KsParameterList, ks_parameter_list, KS, PARAMETER_LIST, GtkBox)

typedef enum {
  KS_LIST_MAIN, /* The one or two main sliders. */
  KS_LIST_ALL,  /* Every parameter that applies. */
  KS_LIST_ALL_WITH_HELP,
} KsListStyle;

KsParameterList *ks_parameter_list_new(KsListStyle style);

/* Shows a spec, with sliders that suit the problem. `fitted`, which may be NULL, supplies the
 * values that a fit worked out. */
void ks_parameter_list_show(KsParameterList *self, const KsSpec *spec, const KsProblem *problem,
                            const KsEmbedding *fitted);

/* The row that holds a parameter's control, or NULL. */
GtkWidget *ks_parameter_list_get_row(KsParameterList *self, const char *name);

/* Outlines a parameter's control, or none, and shows it even if it is not a main one. The list must
 * show a spec already. */
void ks_parameter_list_highlight(KsParameterList *self, const char *name);

/* Says that a change has been answered, which lets a playing slider go on. */
void ks_parameter_list_note_result(KsParameterList *self);

/* A list that shows and changes a panel's spec. */
GtkWidget *ks_parameter_list_new_for_panel(KsPanel *panel, KsListStyle style);
