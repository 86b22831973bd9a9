#include "ui/widgets/sidebar/legend-strip.h"

#include "ui/plot/captions.h"
#include "ui/plot/rich-text.h"
#include "ui/widgets/common/support.h"

#define RAMP_BLOCKS 12
#define MOST_ENTRIES 40

static void append_ramp(GString *markup, const KsColouring *colouring) {
  g_autofree char *low = ks_caption_number(colouring->range.minimum),
                  *high = ks_caption_number(colouring->range.maximum);
  g_string_append_printf(markup, "%s ", low);
  for (int i = 0; i < RAMP_BLOCKS; i++)
    g_string_append_printf(markup, "<span background='#%06x'>\u00a0\u00a0</span>",
                           ks_palette_ramp((double)i / (RAMP_BLOCKS - 1), ks_is_dark()));
  g_string_append_printf(markup, " %s\u2003", high);
}

static void refresh(GtkWidget *label) {
  KsSession *session = g_object_get_data(G_OBJECT(label), "session");
  KsPlot plot = {.colouring = ks_session_get_colouring(session)};
  if (!plot.colouring)
    return;
  if (ks_session_get_active(session))
    ks_session_get_plot(session, ks_session_get_active(session), &plot);
  const KsColouring *colouring = plot.has_own_colours ? plot.classes : plot.colouring;
  g_autofree char *title =
      g_markup_printf_escaped("<b>%s</b>\u2003", colouring->title ? colouring->title : "");
  g_autoptr(GString) markup = g_string_new(title);
  if (colouring->kind == KS_LABELS_NUMBER)
    append_ramp(markup, colouring);
  for (gsize group = 0, entries = 0; group < colouring->group_count && entries <= MOST_ENTRIES;
       group++) {
    const char *name = ks_colouring_get_entry(colouring, group);
    if (!name)
      continue;
    g_autofree char *marker = ks_marker_to_markup(
                        ks_colouring_get_marker(colouring, group, ks_is_dark())),
                    *text = g_markup_escape_text(name, -1);
    entries++;
    g_string_append_printf(markup, "%s\u00a0%s\u2003", entries > MOST_ENTRIES ? "and" : marker,
                           entries > MOST_ENTRIES ? "more" : text);
  }
  if (colouring->training < colouring->count)
    g_string_append(markup, "○\u00a0Held\u00a0out");
  gtk_label_set_markup(GTK_LABEL(label), markup->str);
}

GtkWidget *ks_legend_strip_new(KsSession *session) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "name", "legend-strip", "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "visible", FALSE, NULL);
  gtk_widget_add_css_class(label, "legend-strip");
  g_object_set_data(G_OBJECT(label), "session", session);
  KS_FOLLOW(session, "data-changed", refresh, label);
  KS_FOLLOW(session, "style-changed", refresh, label);
  KS_FOLLOW(ks_session_get_colours(session), "changed", refresh, label);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", refresh, label);
  refresh(label);
  return label;
}
