#include "ui/tools/data/group-list.h"

#include "ui/tools/data/group-card.h"
#include "ui/widgets/common/support.h"

#define MOST_CARDS 60

GtkWidget *ks_group_list_new(void) {
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hexpand", TRUE, "hscrollbar-policy",
                      GTK_POLICY_EXTERNAL, "child",
                      g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, NULL), NULL);
}

/* With the groups in the column's own order. */
static KsColouring *new_colouring(const KsSplit *split, const KsOwnColumn *column) {
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, split->points, column->groups->len);
  for (gsize point = 0; point < split->points; point++)
    labels->classes[point] = column->codes[split->source_rows[point]];
  g_autofree GStrv names = g_new0(char *, column->groups->len + 1);
  for (guint k = 0; k < column->groups->len; k++)
    names[k] = column->groups->pdata[k];
  KsColouring *colouring = ks_colouring_new(labels, column->name, names, split->points);
  ks_colouring_take_looks(colouring, split, ks_dataset_find_column(split->dataset, column->name));
  return colouring;
}

static char *describe_card(const KsOwnColumn *column, guint group, const KsColouring *colouring) {
  return g_strdup_printf("%s\n%s\n%u %zu", column->name, colouring->names[group],
                         g_array_index(column->looks, guint, group), colouring->sizes[group]);
}

/* Cards that would look the same are kept, with the focus and whatever is being typed. */
static void show_cards(GtkFlowBox *flow, KsSession *session, const KsOwnColumn *column) {
  g_autoptr(KsColouring) colouring = new_colouring(ks_session_get_prepared(session)->split, column);
  guint count = MIN(column->groups->len, MOST_CARDS);
  g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func(g_free);
  for (guint group = 0; group < count; group++)
    g_ptr_array_add(wanted, describe_card(column, group, colouring));
  GtkFlowBoxChild *child;
  for (guint group = 0;
       (child = gtk_flow_box_get_child_at_index(flow, (int)group)) || group < count;) {
    const char *shown = child ? g_object_get_data(G_OBJECT(child), "shows") : NULL;
    guint place = 0;
    if (child &&
        !(g_ptr_array_find_with_equal_func(wanted, shown, g_str_equal, &place) && place >= group)) {
      gtk_flow_box_remove(flow, GTK_WIDGET(child));
      continue;
    }
    if (!child || place > group) {
      GObject *added = g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child",
                                    ks_group_card_new(session, column, group, colouring),
                                    "focusable", FALSE, NULL);
      g_object_set_data_full(added, "shows", g_strdup(wanted->pdata[group]), g_free);
      gtk_flow_box_insert(flow, GTK_WIDGET(added), (int)group);
    }
    group++;
  }
}

void ks_group_list_show(GtkWidget *list, KsSession *session, const KsOwnColumn *column) {
  GtkViewport *viewport = GTK_VIEWPORT(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(list)));
  GtkWidget *child = gtk_viewport_get_child(viewport);
  if (!column) {
    GtkWidget *hint =
        ks_label_new("Select points and press N to name them, or let Find Clusters propose groups. "
                     "They become a column of your own, and the data’s file is never changed.",
                     "dim-label", 60);
    g_object_set(hint, "halign", GTK_ALIGN_CENTER, "justify", GTK_JUSTIFY_CENTER, NULL);
    gtk_viewport_set_child(viewport, hint);
    return;
  }
  if (!GTK_IS_FLOW_BOX(child)) {
    child = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous",
                         TRUE, "valign", GTK_ALIGN_START, "column-spacing", 8, NULL);
    gtk_viewport_set_child(viewport, child);
  }
  show_cards(GTK_FLOW_BOX(child), session, column);
}
