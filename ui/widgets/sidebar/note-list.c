#include "ui/widgets/sidebar/note-list.h"

#include "datasets/options/remedy.h"
#include "ui/widgets/common/support.h"

struct _KsNoteList {
  GtkBox parent_instance;
  GPtrArray *notes;
};

G_DEFINE_FINAL_TYPE(KsNoteList, ks_note_list, GTK_TYPE_BOX)

static void on_clicked(KsNoteList *self, GObject *button) {
  G_GNUC_UNUSED g_autoptr(GPtrArray) notes =
      g_ptr_array_ref(self->notes); /* A handler may show others. */
  g_signal_emit_by_name(self, "remedy", g_object_get_data(button, "note"));
}

static GtkWidget *new_button(KsNoteList *self, KsNote *note) {
  const char *action = note->kind->action;
  g_autofree char *title = g_strdup_printf("%c%s%s", g_ascii_toupper(*action), action + 1,
                                           ks_note_has_ready_remedy(note) ? "" : "…");
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", title, "wrap", TRUE, "xalign", 0.0, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "halign", GTK_ALIGN_START,
                                   "name", note->kind->name, NULL);
  gtk_widget_add_css_class(button, "remedy");
  g_object_set_data(G_OBJECT(button), "note", note);
  KS_FOLLOW(button, "clicked", on_clicked, self);
  return button;
}

void ks_note_list_show(KsNoteList *self, const KsPrepared *prepared, gboolean offers_choices) {
  ks_box_clear(GTK_BOX(self));
  g_clear_pointer(&self->notes, g_ptr_array_unref);
  self->notes = prepared ? g_ptr_array_ref(prepared->findings) : NULL;
  for (guint i = 0; self->notes && i < self->notes->len; i++) {
    KsNote *note = self->notes->pdata[i];
    GtkBox *item = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    GtkWidget *text = g_object_new(GTK_TYPE_LABEL, "label", note->text, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(text, "dim-label");
    gtk_box_append(item, text);
    if (ks_note_has_ready_remedy(note) || (note->kind->option && offers_choices))
      gtk_box_append(item, new_button(self, note));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(item));
  }
}

static void ks_note_list_finalize(GObject *object) {
  g_clear_pointer(&KS_NOTE_LIST(object)->notes, g_ptr_array_unref);
  G_OBJECT_CLASS(ks_note_list_parent_class)->finalize(object);
}

static void ks_note_list_class_init(KsNoteListClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_note_list_finalize;
  g_signal_new("remedy", KS_TYPE_NOTE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_POINTER);
}

static void ks_note_list_init(KsNoteList *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 9, NULL);
}
