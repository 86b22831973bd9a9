#include "ui/widgets/sidebar/pair-chooser.h"

#include "ui/plot/captions.h"
#include "ui/study/restore.h"
#include "ui/widgets/common/support.h"

struct _KsPairChooser {
  GtkBox parent_instance;
  KsSession *session;
  GtkDropDown *sides[2];
  gboolean showing; /* Changes come from the session, not the user. */
};

G_DEFINE_FINAL_TYPE(KsPairChooser, ks_pair_chooser, GTK_TYPE_BOX)

static KsFeatureChoice get_features(KsSession *session, guint index) {
  return ks_panel_get_state(ks_session_get_panel(session, index)).features;
}

void ks_pair_suggest(KsSession *session, guint pair[2]) {
  pair[0] = 0;
  pair[1] = 1;
  for (guint i = ks_session_count_panels(session); i-- > 1;)
    if (!ks_feature_choices_equal(get_features(session, 0), get_features(session, i)))
      pair[1] = i;
}

static void refresh(KsPairChooser *self) {
  KsAppearance appearance = ks_session_get_appearance(self->session);
  gboolean wanted = appearance.colour_by == KS_COLOUR_BY_DISAGREEMENT;
  gtk_widget_set_visible(GTK_WIDGET(self), wanted);
  if (!wanted || self->showing)
    return;
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  for (guint i = 0; i < ks_session_count_panels(self->session); i++) {
    g_autofree char *title =
        ks_caption_title(ks_panel_get_spec(ks_session_get_panel(self->session, i)));
    gtk_string_list_take(names, g_strdup_printf("%u %s", i + 1, title));
  }
  self->showing = TRUE;
  for (int k = 0; k < 2; k++) {
    ks_drop_down_offer(self->sides[k], names);
    gtk_drop_down_set_selected(self->sides[k], appearance.pair[k]);
  }
  self->showing = FALSE;
}

static void on_chosen(KsPairChooser *self) {
  if (self->showing)
    return;
  KsAppearance appearance = ks_session_get_appearance(self->session);
  for (int k = 0; k < 2; k++)
    appearance.pair[k] = MIN(gtk_drop_down_get_selected(self->sides[k]), KS_MAXIMUM_PANELS - 1);
  ks_session_set_appearance(self->session, appearance);
}

GtkWidget *ks_pair_chooser_new(KsSession *session) {
  KsPairChooser *self = g_object_new(KS_TYPE_PAIR_CHOOSER, "spacing", 4, "homogeneous", TRUE, NULL);
  self->session = g_object_ref(session);
  for (int k = 0; k < 2; k++) {
    self->sides[k] =
        g_object_new(GTK_TYPE_DROP_DOWN, "name", k ? "second-panel" : "first-panel", NULL);
    ks_drop_down_shorten(self->sides[k]);
    ks_widget_describe(GTK_WIDGET(self->sides[k]), k ? "The Other Panel" : "One Panel");
    KS_FOLLOW(self->sides[k], "notify::selected", on_chosen, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->sides[k]));
  }
  ks_session_follow_view(session, G_CALLBACK(refresh), self);
  refresh(self);
  return GTK_WIDGET(self);
}

static void ks_pair_chooser_dispose(GObject *object) {
  KS_PAIR_CHOOSER(object)->showing = TRUE;
  G_OBJECT_CLASS(ks_pair_chooser_parent_class)->dispose(object);
}

static void ks_pair_chooser_finalize(GObject *object) {
  g_object_unref(KS_PAIR_CHOOSER(object)->session);
  G_OBJECT_CLASS(ks_pair_chooser_parent_class)->finalize(object);
}

static void ks_pair_chooser_class_init(KsPairChooserClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_pair_chooser_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_pair_chooser_finalize;
}

static void ks_pair_chooser_init(KsPairChooser *self) {}
