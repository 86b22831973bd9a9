#include "ui/widgets/panels/variant-switch.h"

#include "engine/core/fairness.h"
#include "ui/widgets/common/support.h"

static void show_variant(GtkWidget *button, KsPanel *panel) {
  const KsSpec *spec = ks_panel_get_spec(panel);
  gboolean fair = ks_spec_is_fair(spec);
  const char *label = fair ? "Fair" : "Paper";
  gtk_widget_set_visible(button, ks_spec_find(spec, "variant") != NULL);
  if (g_strcmp0(label, gtk_button_get_label(GTK_BUTTON(button))) == 0)
    return;
  gtk_button_set_label(GTK_BUTTON(button), label);
  ks_widget_set_class(button, "paper", !fair);
  gtk_widget_set_tooltip_text(
      button, fair ? "No row is drawn by a fit that saw its label. Click for the published form."
                   : "The published form: the fit saw the label of every training row that it "
                     "draws. Click for the fair one.");
}

static void switch_variant(KsPanel *panel) {
  KsSpec spec = *ks_panel_get_spec(panel);
  ks_spec_set_published(&spec, !ks_spec_is_published(&spec));
  ks_panel_set_spec(panel, &spec, KS_FIT_SWITCH);
}

GtkWidget *ks_variant_switch_new(KsPanel *panel) {
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "name", "variant-switch", "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(button, "variant");
  KS_FOLLOW(button, "clicked", switch_variant, panel);
  KS_FOLLOW(panel, "spec-changed", show_variant, button);
  show_variant(button, panel);
  return button;
}
