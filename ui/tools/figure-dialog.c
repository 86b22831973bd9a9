#include "ui/tools/figure-dialog.h"

#include "ui/plot/captions.h"
#include "ui/tools/figure-options.h"
#include "ui/tools/figure-texture.h"
#include "ui/widgets/common/support.h"

#define PREVIEW_WIDTH 1400

#define KS_TYPE_FIGURE_DIALOG (ks_figure_dialog_get_type())
G_DECLARE_FINAL_TYPE(KsFigureDialog, ks_figure_dialog, KS, FIGURE_DIALOG, AdwWindow)

struct _KsFigureDialog {
  AdwWindow parent;
  KsSession *session; /* The parent window's, which outlives the dialog. */
  KsFigureChosenFunc chosen;
  GtkWidget *preview, *panels, *format, *options, *note, *export;
  GCancellable *cancellable;
  gboolean drawing, stale;
};

G_DEFINE_FINAL_TYPE(KsFigureDialog, ks_figure_dialog, ADW_TYPE_WINDOW)

static const char *const endings[] = {".png", ".svg", ".pdf"};

static guint get_choice(GtkWidget *drop_down) {
  return gtk_drop_down_get_selected(GTK_DROP_DOWN(drop_down));
}

static void redraw(KsFigureDialog *self);

static void on_drawn(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkTexture) texture = ks_captured_figure_draw_finish(result, &error);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  KsFigureDialog *self = data;
  gtk_picture_set_paintable(GTK_PICTURE(self->preview), GDK_PAINTABLE(texture));
  gtk_label_set_text(GTK_LABEL(self->note), error ? error->message : "");
  gtk_widget_set_sensitive(self->export, !error);
  self->drawing = FALSE;
  if (self->stale)
    redraw(self);
}

/* One drawing at a time, however fast the panels change. */
static void redraw(KsFigureDialog *self) {
  self->stale = self->drawing;
  if (self->drawing || !self->cancellable || !ks_session_count_panels(self->session))
    return;
  self->drawing = TRUE;
  g_autoptr(KsCapturedFigure) picture =
      ks_captured_figure_new(self->session, get_choice(self->panels) == 1, PREVIEW_WIDTH);
  picture->appearance.figure.width =
      ks_figure_style_get(picture->appearance.figure, KS_FIGURE_WIDTH);
  ks_captured_figure_draw_async(picture, self->cancellable, on_drawn, self);
}

static void on_export(KsFigureDialog *self) {
  ks_figure_options_commit(self->options);
  g_autoptr(KsCapturedFigure) picture =
      ks_captured_figure_new(self->session, get_choice(self->panels) == 1, 0);
  const char *ending = endings[get_choice(self->format)];
  GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(self));
  KsFigureChosenFunc chosen = self->chosen;
  gtk_window_destroy(GTK_WINDOW(self));
  chosen(parent, picture, ending);
}

static GtkWidget *make_header(KsFigureDialog *self) {
  AdwHeaderBar *header = g_object_new(ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE,
                                      "show-end-title-buttons", FALSE, NULL);
  GtkWidget *cancel = gtk_button_new_with_mnemonic("_Close");
  gtk_actionable_set_action_name(GTK_ACTIONABLE(cancel), "window.close");
  adw_header_bar_pack_start(header, cancel);
  GtkWidget *export = self->export = gtk_button_new_with_mnemonic("_Export…");
  gtk_widget_set_name(export, "export");
  gtk_widget_add_css_class(export, "suggested-action");
  KS_FOLLOW(export, "clicked", on_export, self);
  adw_header_bar_pack_end(header, export);
  gtk_window_set_default_widget(GTK_WINDOW(self), export);
  return GTK_WIDGET(header);
}

static GtkWidget *make_choices(KsFigureDialog *self) {
  g_autofree char *title =
      ks_caption_title(ks_panel_get_spec(ks_session_get_active(self->session)));
  g_autofree char *only = g_strconcat("Only ", title, NULL);
  self->panels = gtk_drop_down_new_from_strings((const char *const[]){"All", only, NULL});
  self->format = gtk_drop_down_new_from_strings((const char *const[]){"PNG", "SVG", "PDF", NULL});
  self->options = ks_figure_options_new(self->session, 2);
  g_object_set(self->options, "margin-end", 16, "margin-top", 2, NULL);
  ks_figure_options_attach(self->options, 0, "Panels", "figure-panels", self->panels);
  ks_figure_options_attach(self->options, 1, "Format", "figure-format", self->format);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->options, "hscrollbar-policy",
                      GTK_POLICY_NEVER, "vscrollbar-policy", GTK_POLICY_ALWAYS, "overlay-scrolling",
                      FALSE, "hexpand", FALSE, NULL);
}

static GtkWidget *make_preview(KsFigureDialog *self) {
  self->preview = g_object_new(GTK_TYPE_PICTURE, "name", "figure-preview", "alternative-text",
                               "Preview of the figure", NULL);
  /* An overlay's child has no say in its size, so the dialog keeps still as the figure changes. */
  GtkWidget *frame = g_object_new(GTK_TYPE_OVERLAY, "vexpand", TRUE, "height-request", 200,
                                  "width-request", 200, "hexpand", TRUE, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(frame), self->preview);
  self->note = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "can-target", FALSE, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(frame), self->note);
  return frame;
}

static void ks_figure_dialog_dispose(GObject *object) {
  KsFigureDialog *self = KS_FIGURE_DIALOG(object);
  g_cancellable_cancel(self->cancellable);
  g_clear_object(&self->cancellable);
  G_OBJECT_CLASS(ks_figure_dialog_parent_class)->dispose(object);
}

static void ks_figure_dialog_class_init(KsFigureDialogClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_figure_dialog_dispose;
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close",
                                      NULL);
}

static void ks_figure_dialog_init(KsFigureDialog *self) {
  self->cancellable = g_cancellable_new();
}

void ks_figure_dialog_present(GtkWindow *parent, KsSession *session, gboolean only_active,
                              KsFigureChosenFunc chosen) {
  KsFigureDialog *self = g_object_new(KS_TYPE_FIGURE_DIALOG, "title", "Export Figure",
                                      "transient-for", parent, "modal", TRUE, "destroy-with-parent",
                                      TRUE, "default-width", 1040, "default-height", 660, NULL);
  self->session = session;
  self->chosen = chosen;
  GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 12));
  adw_window_set_content(ADW_WINDOW(self), GTK_WIDGET(content));
  gtk_box_append(content, make_header(self));
  GtkBox *body =
      g_object_new(GTK_TYPE_BOX, "spacing", 16, "margin-start", 12, "margin-bottom", 12, NULL);
  gtk_box_append(body, make_preview(self));
  gtk_box_append(body, make_choices(self));
  gtk_box_append(content, GTK_WIDGET(body));
  gtk_drop_down_set_selected(GTK_DROP_DOWN(self->panels), only_active ? 1 : 0);
  KS_FOLLOW(self->panels, "notify::selected", redraw, self);

  KS_FOLLOW(session, "style-changed", redraw, self);
  KS_FOLLOW(ks_session_get_colours(session), "changed", redraw, self);
  for (guint i = 0; i < ks_session_count_panels(session); i++)
    KS_FOLLOW(ks_session_get_panel(session, i), "picture-changed", redraw, self);
  redraw(self);
  gtk_window_set_focus(GTK_WINDOW(self), gtk_window_get_default_widget(GTK_WINDOW(self)));
  gtk_window_present(GTK_WINDOW(self));
}
