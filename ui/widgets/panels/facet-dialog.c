#include "ui/widgets/panels/facet-dialog.h"

#include "ui/widgets/common/support.h"

static void on_apply(KsPanel *panel, const char *response, AdwMessageDialog *dialog) {
  GtkDropDown *columns = GTK_DROP_DOWN(adw_message_dialog_get_extra_child(dialog));
  KsPanelState state = ks_panel_get_state(panel);
  state.facets =
      gtk_drop_down_get_selected(columns)
          ? g_intern_string(gtk_string_object_get_string(gtk_drop_down_get_selected_item(columns)))
          : NULL;
  state.viewport = KS_VIEWPORT_WHOLE;
  ks_panel_set_state(panel, &state);
}

/* The features come last, as they may be thousands. */
static GtkWidget *list_columns(const KsDataset *dataset, const char *chosen) {
  GtkStringList *names = gtk_string_list_new((const char *const[]){"Do not split", NULL});
  guint selected = 0;
  for (int features = 0; features < 2; features++)
    for (guint i = 0; i < dataset->columns->len; i++) {
      const KsColumn *column = dataset->columns->pdata[i];
      if (!ks_column_is_simple(column) || (column->role == KS_ROLE_FEATURE) != features)
        continue;
      if (g_strcmp0(column->name, chosen) == 0)
        selected = g_list_model_get_n_items(G_LIST_MODEL(names));
      gtk_string_list_append(names, column->name);
    }
  GtkWidget *list = gtk_drop_down_new(
      G_LIST_MODEL(names), gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
  g_object_set(list, "name", "facet-column", "enable-search", TRUE, "selected", selected, NULL);
  ks_drop_down_shorten(GTK_DROP_DOWN(list));
  ks_drop_down_pick_on_enter(GTK_DROP_DOWN(list));
  ks_widget_set_accessible_name(list, "Column");
  return list;
}

void ks_facet_dialog_present(GtkWindow *parent, KsSession *session, KsPanel *panel) {
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
      parent, "Split by a Column",
      "Each value gets a small plot, on the same axes. A numeric column is cut into quarters."));
  gtk_widget_set_name(GTK_WIDGET(dialog), "facets");
  adw_message_dialog_set_extra_child(dialog,
                                     list_columns(ks_session_get_prepared(session)->split->dataset,
                                                  ks_panel_get_state(panel).facets));
  adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "apply", "_Apply", NULL);
  adw_message_dialog_set_response_appearance(dialog, "apply", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "apply");
  adw_message_dialog_set_close_response(dialog, "cancel");
  KS_FOLLOW(dialog, "response::apply", on_apply, panel);
  gtk_window_present(GTK_WINDOW(dialog));
}
