#include "ui/tools/score-pane.h"

#include "ui/tools/confusion-page.h"
#include "ui/tools/score-table.h"
#include "ui/tools/trial-page.h"
#include "ui/widgets/common/support.h"

#include <string.h>

#define PAGE_HEIGHT 150
#define PREFIX "page-"

static const KsTrial trials[] = {
    {"repeat", "Repeat", ks_trial_repeat, "Splits", 10, 4, FALSE},
    {"axes", "More Axes", ks_trial_add_axes, NULL, 0, 0, FALSE},
    {"real", "Is This Real?", ks_trial_permute, "Shuffles", 99, 19, TRUE},
};

static void on_toggled(GtkStack *stack, GtkToggleButton *button) {
  if (gtk_toggle_button_get_active(button))
    gtk_stack_set_visible_child_name(stack,
                                     gtk_widget_get_name(GTK_WIDGET(button)) + strlen(PREFIX));
}

/* GTK's own switcher would hold the stack, which holds the heading, and neither would ever go. */
static GtkWidget *new_switcher(GtkStack *stack) {
  GtkWidget *buttons = g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, "spacing", 2, NULL);
  for (GtkWidget *page = gtk_widget_get_first_child(GTK_WIDGET(stack)); page;
       page = gtk_widget_get_next_sibling(page)) {
    GtkStackPage *about = gtk_stack_get_page(stack, page);
    g_autofree char *name = g_strconcat(PREFIX, gtk_stack_page_get_name(about), NULL);
    GtkWidget *first = gtk_widget_get_first_child(buttons);
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", gtk_stack_page_get_title(about), "name", name,
                     "has-frame", FALSE, "group", first, "active", !first, NULL);
    KS_FOLLOW(button, "toggled", on_toggled, stack);
    gtk_box_append(GTK_BOX(buttons), button);
  }
  return buttons;
}

static GtkWidget *new_heading(GtkStack *stack) {
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_widget_add_css_class(line, "data-heading");
  gtk_box_append(GTK_BOX(line), new_switcher(stack));
  gtk_box_append(GTK_BOX(line),
                 g_object_new(GTK_TYPE_BUTTON, "label", "Export Table…", "action-name",
                              "win.export-scores", "has-frame", FALSE, "tooltip-text",
                              "Save the Scores as CSV, Markdown or LaTeX", NULL));
  /* In a narrow pane it scrolls, so that the plots are never squeezed for it. */
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", line, "hexpand", TRUE, "hscrollbar-policy",
                      GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

static void add_page(GtkStack *stack, GtkWidget *page, const char *title) {
  gtk_widget_set_size_request(page, -1, PAGE_HEIGHT);
  gtk_stack_add_titled(stack, page, gtk_widget_get_name(page), title);
}

GtkWidget *ks_score_pane_new(KsSession *session) {
  GtkStack *stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, NULL);
  gtk_stack_add_titled(stack, ks_score_table_new(session), "table", "Scores");
  for (gsize i = 0; i < G_N_ELEMENTS(trials); i++)
    add_page(stack, ks_trial_page_new(session, &trials[i]), trials[i].title);
  add_page(stack, ks_confusion_page_new(session), "Confusion");
  g_object_set_data_full(G_OBJECT(stack), "dock-heading", g_object_ref_sink(new_heading(stack)),
                         g_object_unref);
  return GTK_WIDGET(stack);
}

KsScoreSheet *ks_score_pane_make_sheet(GtkWidget *pane) {
  return ks_score_table_make_sheet(
      KS_SCORE_TABLE(gtk_stack_get_child_by_name(GTK_STACK(pane), "table")));
}
