#include "ui/tools/parameter-menu.h"

#include "ui/widgets/common/support.h"

typedef struct {
  guint count;
  const KsParameter *at[KS_MAXIMUM_PARAMETERS + 1]; /* NULL for the seed. */
} Entries;

struct _KsParameterMenu {
  AdwBin parent_instance;
  KsSession *session;
  KsOffer offer;
  GSignalGroup *panel_signals;
  GtkDropDown *drop_down;
  Entries entries;
  const KsParameter *chosen;
  gboolean seed_chosen, filling;
};

G_DEFINE_FINAL_TYPE(KsParameterMenu, ks_parameter_menu, ADW_TYPE_BIN)

enum { RANK_SMOOTHING, RANK_MAIN, RANK_OTHER };

static int rank(const KsParameter *parameter) {
  if (!parameter->main || parameter->type == KS_PARAMETER_CHOICE)
    return RANK_OTHER;
  return g_str_equal(parameter->name, "bandwidth") || g_str_equal(parameter->name, "sparsity")
             ? RANK_SMOOTHING
             : RANK_MAIN;
}

static Entries list_entries(const KsSpec *spec, KsOffer offer) {
  Entries entries = {0};
  for (int wanted = 0; wanted <= (offer == KS_OFFER_ALL ? RANK_OTHER : RANK_MAIN); wanted++)
    for (const KsParameter *const *each = spec->method->parameters; *each; each++)
      if (rank(*each) == wanted && *each != &ks_parameter_dims && ks_spec_applies(spec, *each))
        entries.at[entries.count++] = *each;
  if (offer == KS_OFFER_ALL) {
    entries.at[entries.count++] = NULL;
    /* Last, for more axes seldom change the two on show. */
    if (ks_spec_find(spec, "dims") == &ks_parameter_dims)
      entries.at[entries.count++] = &ks_parameter_dims;
  }
  return entries;
}

static void fill(KsParameterMenu *self, const Entries *entries) {
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  guint selected = 0;
  for (guint i = 0; i < entries->count; i++) {
    gtk_string_list_append(titles, entries->at[i] ? entries->at[i]->title : "Seed");
    if (entries->at[i] ? entries->at[i] == self->chosen : self->seed_chosen)
      selected = i;
  }
  self->entries = *entries;
  self->chosen = entries->at[selected];
  self->filling = TRUE;
  g_object_set(self->drop_down, "model", titles, "selected", selected, NULL);
  self->filling = FALSE;
}

static void refresh(KsParameterMenu *self) {
  g_signal_group_set_target(self->panel_signals, ks_session_get_active(self->session));
  KsPanel *panel = ks_parameter_menu_get_panel(self);
  Entries entries = panel ? list_entries(ks_panel_get_spec(panel), self->offer) : (Entries){0};
  if (entries.count != self->entries.count ||
      memcmp(entries.at, self->entries.at, sizeof entries.at) != 0)
    fill(self, &entries);
  gtk_widget_set_visible(GTK_WIDGET(self), entries.count > 0);
  g_signal_emit_by_name(self, "changed");
}

static void on_selected(KsParameterMenu *self) {
  guint selected = gtk_drop_down_get_selected(self->drop_down);
  if (self->filling || selected >= self->entries.count)
    return;
  self->chosen = self->entries.at[selected];
  self->seed_chosen = !self->chosen;
  g_signal_emit_by_name(self, "chosen");
}

KsParameterMenu *ks_parameter_menu_new(KsSession *session, KsOffer offer, const char *name) {
  KsParameterMenu *self = g_object_new(KS_TYPE_PARAMETER_MENU, NULL);
  self->session = g_object_ref(session);
  self->offer = offer;
  self->drop_down = GTK_DROP_DOWN(gtk_drop_down_new(NULL, NULL));
  ks_drop_down_shorten(self->drop_down);
  ks_widget_describe(GTK_WIDGET(self->drop_down), name);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->drop_down));
  self->panel_signals = g_signal_group_new(KS_TYPE_PANEL);
  g_signal_group_connect_swapped(self->panel_signals, "spec-changed", G_CALLBACK(refresh), self);
  KS_FOLLOW(self->drop_down, "notify::selected", on_selected, self);
  KS_FOLLOW(session, "active-changed", refresh, self);
  KS_FOLLOW(session, "data-changed", refresh, self);
  refresh(self);
  return self;
}

const KsParameter *ks_parameter_menu_get_chosen(KsParameterMenu *self) {
  return self->chosen;
}

KsPanel *ks_parameter_menu_get_panel(KsParameterMenu *self) {
  KsPanel *panel = ks_session_get_active(self->session);
  return panel && ks_panel_get_problem(panel) && !ks_panel_get_file(panel) ? panel : NULL;
}

static void ks_parameter_menu_dispose(GObject *object) {
  KsParameterMenu *self = KS_PARAMETER_MENU(object);
  g_clear_object(&self->panel_signals);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ks_parameter_menu_parent_class)->dispose(object);
}

static void ks_parameter_menu_class_init(KsParameterMenuClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_parameter_menu_dispose;
  static const char *const signals[] = {"chosen", "changed"};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], KS_TYPE_PARAMETER_MENU, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void ks_parameter_menu_init(KsParameterMenu *self) {}
