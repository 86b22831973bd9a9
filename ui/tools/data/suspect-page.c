/* The queue of rows whose label their neighbours doubt. */
#include "datasets/table/local-numbers.h"
#include "engine/groups/suspects.h"
#include "ui/study/editing.h"
#include "ui/study/group-tasks.h"
#include "ui/tools/data/data-pane.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/row-card.h"

#define ROW_IMAGE_SIZE 112
#define NEIGHBOUR_IMAGE_SIZE 48

G_DECLARE_FINAL_TYPE(KsSuspectPage, ks_suspect_page, KS, SUSPECT_PAGE, KsDataPage)
struct _KsSuspectPage {
  KsDataPage parent_instance;
  GtkWidget *position, *row, *verdict, *buttons, *accept, *neighbours;
  KsPrepared *ranked; /* The data as it was ranked. Corrections do not move the queue. */
  KsSuspects *suspects;
  gsize index;
};
G_DEFINE_FINAL_TYPE(KsSuspectPage, ks_suspect_page, KS_TYPE_DATA_PAGE)

static const KsSuspect *get_suspect(KsSuspectPage *self) {
  return self->suspects && self->index < self->suspects->count
             ? &self->suspects->entries[self->index]
             : NULL;
}

static KsSelection *select_point(KsSuspectPage *self, gsize point) {
  guint8 *flags = g_new0(guint8, self->ranked->split->points);
  flags[point] = TRUE;
  return ks_selection_new_take(flags, self->ranked->split->points);
}

static GtkWidget *new_neighbour(KsSession *session, gsize point, gboolean as_tile) {
  const KsPrepared *prepared = ks_session_get_prepared(session);
  g_autofree char *label = ks_split_format_label(prepared->split, point),
                  *description = ks_row_describe(prepared, point);
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4),
            *name = ks_label_new(label, "caption-heading", 0);
  gtk_label_set_max_width_chars(GTK_LABEL(name), as_tile ? 6 : 22);
  gtk_box_append(GTK_BOX(line), ks_point_swatch_new(session, point));
  gtk_box_append(GTK_BOX(line), name);
  if (!as_tile) {
    GtkWidget *text = ks_label_new(description, "caption dim-label", 0);
    g_object_set(text, "hexpand", TRUE, "max-width-chars", 1, NULL);
    gtk_box_append(GTK_BOX(line), text);
    return line;
  }
  GtkWidget *tile = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  gtk_widget_set_halign(line, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(tile),
                 ks_thumbnail_new(prepared->split->dataset, prepared->split->source_rows[point],
                                  NEIGHBOUR_IMAGE_SIZE));
  gtk_box_append(GTK_BOX(tile), line);
  return tile;
}

static void show_rows(KsSuspectPage *self, const KsSuspect *suspect) {
  KsSession *session = ks_data_page_get_session(self);
  const KsSplit *split = self->ranked->split;
  gboolean has_pictures = ks_dataset_has_pictures(split->dataset);
  GtkWidget *grid =
      g_object_new(GTK_TYPE_GRID, "column-spacing", 10, "row-spacing", has_pictures ? 4 : 1, NULL);
  for (int k = 0, across = has_pictures ? KS_SUSPECT_NEIGHBOURS / 2 : 1;
       k < (int)self->suspects->neighbour_count; k++)
    gtk_grid_attach(GTK_GRID(grid), new_neighbour(session, suspect->neighbours[k], has_pictures),
                    k % across, k / across, 1, 1);
  adw_bin_set_child(ADW_BIN(self->neighbours), grid);
  adw_bin_set_child(
      ADW_BIN(self->row),
      has_pictures
          ? ks_thumbnail_new(split->dataset, split->source_rows[suspect->point], ROW_IMAGE_SIZE)
          : ks_row_card_new(session, suspect->point, 6));
}

/* With no suspect to show, it says `message`. */
static void show(KsSuspectPage *self, const char *message) {
  KsSession *session = ks_data_page_get_session(self);
  const KsSuspect *suspect = get_suspect(self);
  ks_highlights_point_out(ks_session_get_highlights(session),
                          suspect ? (gssize)suspect->point : -1);
  gtk_widget_set_visible(self->buttons, self->suspects && self->suspects->count > 0);
  gtk_widget_set_visible(self->row, suspect != NULL);
  gtk_widget_set_visible(self->neighbours, suspect != NULL);
  gtk_widget_set_visible(self->position, suspect != NULL);
  if (!suspect) {
    gtk_label_set_text(GTK_LABEL(self->verdict), message);
    return;
  }
  const KsSplit *split = self->ranked->split;
  const char *suggested = split->class_names[suspect->suggested];
  g_autofree char *now =
      ks_split_format_label(ks_session_get_prepared(session)->split, suspect->point);
  g_autofree char *count = ks_count_format(self->suspects->count);
  g_autofree char *position =
      g_strdup_printf("%zu of %s, the most doubtful first", self->index + 1, count);
  guint row = split->source_rows[suspect->point] + 1;
  g_autofree char *verdict =
      g_strcmp0(now, suggested) == 0
          ? g_strdup_printf("Row %u is now labelled “%s”.", row, now)
          : g_strdup_printf("Row %u is labelled “%s”, but %.0f%% of its neighbourhood is “%s”. "
                            "Change it to that?",
                            row, now ? now : "", 100 * suspect->share, suggested);
  gtk_label_set_text(GTK_LABEL(self->position), position);
  gtk_label_set_text(GTK_LABEL(self->verdict), verdict);
  show_rows(self, suspect);
}

static void show_queue(KsSuspectPage *self) {
  show(self,
       self->suspects->count ? "That was the last." : "Every row’s neighbours share its label.");
}

static void on_update(const KsUpdate *update, gpointer page) {
  KsSuspectPage *self = page;
  if (update->error)
    show(self, update->error->message);
  if (update->result) {
    KS_SHARED_SET(self->suspects, update->result);
    show_queue(self);
    gtk_widget_grab_focus(self->accept);
  }
}

/* Whether the label is the same, or a correction of it. */
static gboolean has_same_label(const KsSplit *a, const KsSplit *b) {
  return a->read_label == b->read_label && a->labels->kind == b->labels->kind &&
         (a->read_label || g_strcmp0(a->label_name, b->label_name) == 0);
}

static void follow_data(KsSuspectPage *self) {
  KsSession *session = ks_data_page_get_session(self);
  const KsPrepared *prepared = ks_session_get_prepared(session);
  if (self->suspects && ks_prepared_shares_points(prepared, self->ranked) &&
      has_same_label(prepared->split, self->ranked->split)) {
    show_queue(self);
    return;
  }
  KS_SHARED_SET(self->ranked, prepared);
  g_clear_pointer(&self->suspects, ks_shared_unref);
  self->index = 0;
  ks_lane_cancel(ks_data_page_get_lane(self));
  show(self, ks_session_can_correct(session)
                 ? "Asking every row’s neighbours…"
                 : "This needs a label with classes, and not shuffled.");
  if (ks_session_can_correct(session))
    ks_lane_find_suspects(ks_data_page_get_lane(self), prepared);
}

static void on_skip(KsSuspectPage *self) {
  if (get_suspect(self)) {
    self->index++;
    show_queue(self);
  }
}

static void on_back(KsSuspectPage *self) {
  if (self->suspects && self->index > 0) {
    self->index--;
    show_queue(self);
  }
}

static void on_accept(KsSuspectPage *self) {
  const KsSuspect *suspect = get_suspect(self);
  g_autoptr(KsSelection) point = suspect ? select_point(self, suspect->point) : NULL;
  if (suspect)
    ks_session_correct_label(ks_data_page_get_session(self), point,
                             self->ranked->split->class_names[suspect->suggested]);
  on_skip(self);
}

/* Its key works wherever the focus is, unless that takes text. */
static GtkWidget *add_button(KsSuspectPage *self, const char *name, const char *label, guint key,
                             GCallback handler) {
  GtkWidget *button = ks_data_page_new_button(self, name, label, NULL, handler);
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_GLOBAL);
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_keyval_trigger_new(key, 0), gtk_signal_action_new("clicked")));
  gtk_widget_add_controller(button, keys);
  gtk_box_append(GTK_BOX(self->buttons), button);
  return button;
}

static GtkWidget *new_question(KsSuspectPage *self) {
  self->verdict = ks_label_new(NULL, NULL, 34);
  gtk_widget_set_name(self->verdict, "verdict");
  self->buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  self->accept = add_button(self, "accept-suspect", "Accept (A)", GDK_KEY_a, G_CALLBACK(on_accept));
  gtk_widget_add_css_class(self->accept, "suggested-action");
  add_button(self, "skip-suspect", "Skip (S)", GDK_KEY_s, G_CALLBACK(on_skip));
  add_button(self, "last-suspect", "Back (B)", GDK_KEY_b, G_CALLBACK(on_back));
  GtkWidget *question =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "valign",
                   GTK_ALIGN_CENTER, "width-request", 270, NULL);
  gtk_box_append(GTK_BOX(question), self->verdict);
  gtk_box_append(GTK_BOX(question), self->buttons);
  return question;
}

GtkWidget *ks_suspect_page_new(KsSession *session) {
  KsSuspectPage *self = g_object_new(ks_suspect_page_get_type(), NULL);
  ks_data_page_start(self, session, on_update);
  self->position = ks_data_page_add_control(self, ks_label_new(NULL, "dim-label", 0));
  self->row = g_object_new(ADW_TYPE_BIN, "valign", GTK_ALIGN_CENTER, NULL);
  self->neighbours = g_object_new(ADW_TYPE_BIN, "valign", GTK_ALIGN_CENTER, "hexpand", TRUE,
                                  "tooltip-text", "Its nearest labelled rows in the data", NULL);
  GtkBox *page =
      g_object_new(GTK_TYPE_BOX, "spacing", 24, "margin-start", 16, "margin-end", 12, NULL);
  gtk_box_append(page, new_question(self));
  gtk_box_append(page, self->row);
  gtk_box_append(page, self->neighbours);
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", page, NULL));
  KS_FOLLOW(session, "data-changed", follow_data, self);
  follow_data(self);
  return GTK_WIDGET(self);
}

static void ks_suspect_page_dispose(GObject *object) {
  ks_highlights_point_out(ks_session_get_highlights(ks_data_page_get_session(object)), -1);
  G_OBJECT_CLASS(ks_suspect_page_parent_class)->dispose(object);
}

static void ks_suspect_page_finalize(GObject *object) {
  ks_shared_unref(KS_SUSPECT_PAGE(object)->ranked);
  ks_shared_unref(KS_SUSPECT_PAGE(object)->suspects);
  G_OBJECT_CLASS(ks_suspect_page_parent_class)->finalize(object);
}

static void ks_suspect_page_class_init(KsSuspectPageClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_suspect_page_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_suspect_page_finalize;
}

static void ks_suspect_page_init(KsSuspectPage *self) {}
