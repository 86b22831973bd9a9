#include "ui/widgets/panels/caution-icon.h"

#include "ui/widgets/common/support.h"

void ks_caution_icon_show(GtkWidget *image, KsCaution caution) {
  gboolean overfit = caution == KS_CAUTION_OVERFIT;
  const char *icon = overfit ? "dialog-warning-symbolic" : "view-conceal-symbolic";
  gtk_widget_set_visible(image, caution != KS_CAUTION_NONE);
  const char *shown = gtk_widget_get_tooltip_text(image);
  if (caution == KS_CAUTION_NONE || g_strcmp0(shown, ks_caution_explain(caution)) == 0)
    return;
  gtk_image_set_from_icon_name(GTK_IMAGE(image), icon);
  ks_widget_describe(image, ks_caution_explain(caution));
  ks_widget_set_class(image, "warning", overfit);
  ks_widget_set_class(image, "dim-label", !overfit);
}
