#include "ui/tools/namer.h"

#include "datasets/edits/binding.h"
#include "ui/study/editing.h"
#include "ui/widgets/common/support.h"

G_DECLARE_FINAL_TYPE(KsNamer, ks_namer, KS, NAMER, GtkBox)
struct _KsNamer {
  GtkBox parent_instance;
  KsSession *session;
  GtkWidget *entry;
  GtkDropDown *target;
  /* The target's entries are these columns, then a new one, and then perhaps the label. */
  GPtrArray *columns;
  GtkWidget *focus_before; /* Weak. */
};
G_DEFINE_FINAL_TYPE(KsNamer, ks_namer, GTK_TYPE_BOX)

static gboolean corrects_label(KsNamer *self) {
  return gtk_drop_down_get_selected(self->target) == self->columns->len + 1;
}

static void show_prompt(KsNamer *self) {
  gtk_entry_set_placeholder_text(GTK_ENTRY(self->entry), corrects_label(self)
                                                             ? "Correct the label (L)"
                                                             : "Name the selection (N)");
}

static void choose_column(KsNamer *self) {
  const char *own = ks_session_find_own_column(self->session);
  guint place = self->columns->len;
  if (own)
    g_ptr_array_find_with_equal_func(self->columns, own, g_str_equal, &place);
  gtk_drop_down_set_selected(self->target, place);
}

static void list_targets(KsNamer *self) {
  const KsSplit *split = ks_session_get_prepared(self->session)->split;
  const KsEdits *edits = ks_dataset_get_edits(split->dataset);
  gboolean corrected = corrects_label(self) && ks_session_can_correct(self->session);
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  g_ptr_array_set_size(self->columns, 0);
  for (guint i = 0; edits && i < edits->columns->len; i++) {
    const KsOwnColumn *column = edits->columns->pdata[i];
    if (column->origin == KS_COLUMN_CORRECTED)
      continue;
    g_ptr_array_add(self->columns, g_strdup(column->name));
    gtk_string_list_take(titles, g_strdup_printf("in “%s”", column->name));
  }
  gtk_string_list_append(titles, "in a new column");
  if (ks_session_can_correct(self->session))
    gtk_string_list_append(titles, "as the label");
  ks_drop_down_offer(self->target, titles);
  if (corrected)
    gtk_drop_down_set_selected(self->target, self->columns->len + 1);
  else
    choose_column(self);
  show_prompt(self);
}

/* The selection is cleared, so that the new colours show. */
static void on_activate(KsNamer *self) {
  KsHighlights *highlights = ks_session_get_highlights(self->session);
  const KsSelection *selection = ks_highlights_get_selection(highlights);
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry))));
  guint target = gtk_drop_down_get_selected(self->target);
  if (!selection || !*name)
    return;
  if (corrects_label(self))
    ks_session_correct_label(self->session, selection, name);
  else
    ks_session_name_points(self->session,
                           target < self->columns->len ? self->columns->pdata[target] : NULL,
                           selection, name);
  gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
  if (!self->focus_before || !gtk_widget_grab_focus(self->focus_before))
    gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
  ks_highlights_set_selection(highlights, NULL);
}

static void follow_selection(KsNamer *self) {
  gtk_widget_set_visible(GTK_WIDGET(self), ks_highlights_get_selection(
                                               ks_session_get_highlights(self->session)) != NULL);
}

GtkWidget *ks_namer_new(KsSession *session) {
  KsNamer *self =
      g_object_new(ks_namer_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, "css-classes",
                   (const char *[]){"linked", "vertical", "namer", NULL}, NULL);
  self->session = g_object_ref(session);
  self->entry = g_object_new(GTK_TYPE_ENTRY, "name", "selection-name", "width-chars", 8, NULL);
  self->target = g_object_new(GTK_TYPE_DROP_DOWN, "name", "selection-target", NULL);
  ks_drop_down_shorten(self->target);
  ks_widget_set_accessible_name(self->entry, "Name for the selected rows");
  ks_widget_describe(GTK_WIDGET(self->target), "Where the name goes");
  gtk_box_append(GTK_BOX(self), self->entry);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->target));
  KS_FOLLOW(self->entry, "activate", on_activate, self);
  KS_FOLLOW(self->target, "notify::selected", show_prompt, self);
  KS_FOLLOW(session, "data-changed", list_targets, self);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", follow_selection, self);
  list_targets(self);
  follow_selection(self);
  return GTK_WIDGET(self);
}

void ks_namer_begin(GtkWidget *namer, gboolean corrects) {
  KsNamer *self = KS_NAMER(namer);
  if (corrects)
    gtk_drop_down_set_selected(self->target, self->columns->len + 1);
  else if (corrects_label(self))
    choose_column(self);
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(namer));
  g_set_weak_pointer(&self->focus_before,
                     focus && !gtk_widget_is_ancestor(focus, namer) ? focus : NULL);
  gtk_widget_grab_focus(self->entry);
}

static void ks_namer_finalize(GObject *object) {
  KsNamer *self = KS_NAMER(object);
  g_object_unref(self->session);
  g_ptr_array_unref(self->columns);
  g_clear_weak_pointer(&self->focus_before);
  G_OBJECT_CLASS(ks_namer_parent_class)->finalize(object);
}

static void ks_namer_class_init(KsNamerClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_namer_finalize;
}

static void ks_namer_init(KsNamer *self) {
  self->columns = g_ptr_array_new_with_free_func(g_free);
}
