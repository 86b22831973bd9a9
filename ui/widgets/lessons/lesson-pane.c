#include "ui/widgets/lessons/lesson-pane.h"

#include "datasets/catalogue/catalogue.h"
#include "ui/plot/rich-text.h"
#include "ui/widgets/common/support.h"

struct _KsLessonPane {
  GtkBox parent_instance;
  const KsLessonStep *shown; /* Only compared. */
  GtkWidget *lesson_title, *steps, *position, *next, *scroller, *page;
  GtkWidget *step_title, *text, *look_box, *look_for;
  GtkWidget *notice_box, *notice, *download, *retry, *sequel, *sequel_title, *finish;
  GtkWidget *step_list, *reveal, *recap;
  KsLessonPlayer *player; /* Weak. */
  gboolean revealed;
};

G_DEFINE_FINAL_TYPE(KsLessonPane, ks_lesson_pane, GTK_TYPE_BOX)

static const KsCatalogueEntry *find_lacking(const KsLessonPlayerState *state) {
  const KsView *view = state->lesson->steps[state->index].view;
  return state->lacks_data ? ks_catalogue_find(view->options.source) : NULL;
}

static char *describe_lack(const KsLessonPlayerState *state, const KsCatalogueEntry *lacking) {
  g_autoptr(GString) text = g_string_new(NULL);
  const char *source = state->step->view->options.source;
  const KsCatalogueEntry *substitute = ks_catalogue_find(source);
  g_autofree char *file = g_filename_display_basename(source);
  if (substitute == lacking)
    g_string_printf(text, "This step needs %s, which is not on this computer.", lacking->title);
  else
    g_string_printf(text, "Showing %s in place of %s.", substitute ? substitute->title : file,
                    lacking->title);
  if (lacking->package)
    g_string_append_printf(text, " Install the package %s.", lacking->package->name);
  return g_strdup(text->str);
}

static void show_notice(KsLessonPane *self, const KsLessonPlayerState *state) {
  const KsCatalogueEntry *lacking = find_lacking(state);
  gboolean failed = !lacking && !state->ready && !state->loading;
  g_autofree char *text =
      lacking ? describe_lack(state, lacking) : g_strdup("This step’s data was not loaded.");
  gtk_label_set_text(GTK_LABEL(self->notice), text);
  gtk_widget_set_visible(self->notice_box, lacking || failed);
  gtk_widget_set_visible(self->download, lacking && !lacking->package);
  gtk_widget_set_visible(self->retry, failed);
}

static void show_ending(KsLessonPane *self, const KsLessonPlayerState *state) {
  gboolean last = state->index + 1 == state->lesson->count;
  g_autoptr(KsLesson) sequel =
      last && state->sequel ? ks_lesson_load_bundled(state->sequel, NULL) : NULL;
  gtk_widget_set_visible(self->sequel, sequel != NULL);
  gtk_widget_set_visible(self->finish, last && !sequel);
  if (sequel) {
    g_autofree char *title = g_strconcat("Next Lesson: ", sequel->title, NULL);
    gtk_label_set_text(GTK_LABEL(self->sequel_title), title);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self->sequel), "s", state->sequel);
  }
}

static void show_text(KsLessonPane *self, GtkWidget *label, const KsLessonStep *step,
                      const char *text) {
  const KsColouring *classes = ks_session_get_colouring(ks_lesson_player_get_session(self->player));
  g_autofree char *markup = !text           ? g_strdup("")
                            : step->is_rich ? ks_rich_text_to_markup(text, classes, ks_is_dark())
                                            : g_markup_escape_text(text, -1);
  gtk_label_set_markup(GTK_LABEL(label), markup);
}

/* A question stands in for its answer until that is asked for. */
static void show_paragraphs(KsLessonPane *self) {
  const KsLessonPlayerState *state = self->player ? ks_lesson_player_get_state(self->player) : NULL;
  if (!state || !state->step)
    return;
  const KsLessonStep *step = state->step;
  gboolean asks = step->ask && !self->revealed;
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(self->look_box)),
                     asks ? "Predict" : "Look for");
  show_text(self, self->text, step, step->text);
  show_text(self, self->look_for, step, asks ? step->ask : step->look_for);
  gtk_widget_set_visible(self->look_box, asks || step->look_for);
  gtk_widget_set_visible(self->reveal, asks && step->look_for);
  g_autofree char *recap = state->lesson->recap && state->index + 1 == state->lesson->count && !asks
                               ? g_strconcat("*Recap.* ", state->lesson->recap, NULL)
                               : NULL;
  show_text(self, self->recap, step, recap);
  gtk_widget_set_visible(self->recap, recap != NULL);
}

static void on_reveal(KsLessonPane *self) {
  self->revealed = TRUE;
  show_paragraphs(self);
}

static void list_steps(GtkMenuButton *button, gpointer pane) {
  const KsLessonPlayerState *state = ks_lesson_player_get_state(KS_LESSON_PANE(pane)->player);
  g_autoptr(GMenu) menu = g_menu_new();
  for (gsize i = 0; i < state->lesson->count; i++) {
    g_autoptr(GString) title = g_string_new(NULL);
    g_string_printf(title, "%zu. %s", i + 1, ks_lesson_get_step(state->lesson, i)->title);
    g_string_replace(title, "_", "__", 0);
    g_autofree char *action = g_strdup_printf("win.lesson-step(%zu)", i);
    g_menu_append(menu, title->str, action);
  }
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void refresh(KsLessonPane *self, KsLessonPlayer *player) {
  const KsLessonPlayerState *state = ks_lesson_player_get_state(player);
  const KsLessonStep *step = state->step;
  g_autofree char *position =
      g_strdup_printf("Step %zu of %zu", state->index + 1, state->lesson->count);
  gtk_label_set_text(GTK_LABEL(self->lesson_title), state->lesson->title);
  gtk_label_set_text(GTK_LABEL(self->position), position);
  ks_widget_set_accessible_name(self->step_list, position);
  gtk_label_set_text(GTK_LABEL(self->step_title), step->title);
  self->revealed = self->revealed && step == self->shown;
  show_paragraphs(self);
  show_notice(self, state);
  show_ending(self, state);
  if (step != self->shown)
    gtk_adjustment_set_value(
        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)), 0);
  self->shown = step;
}

/* At the last step Next is disabled, and the way on is the button under the text. */
static void focus_ending(KsLessonPane *self) {
  if (!gtk_widget_get_sensitive(self->next))
    gtk_widget_grab_focus(gtk_widget_get_visible(self->sequel) ? self->sequel : self->finish);
}

static void focus_beginning(KsLessonPane *self, GtkWidget *back) {
  if (!gtk_widget_get_sensitive(back))
    gtk_widget_grab_focus(self->next);
}

static GtkSizeRequestMode get_page_mode(GtkWidget *page) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* The row of buttons sets the pane's width, unless the text needs more. */
static int measure_width(GtkWidget *content) {
  const KsLessonPane *self = KS_LESSON_PANE(gtk_widget_get_ancestor(content, KS_TYPE_LESSON_PANE));
  int buttons, text;
  gtk_widget_measure(self->steps, GTK_ORIENTATION_HORIZONTAL, -1, &buttons, NULL, NULL, NULL);
  gtk_widget_measure(content, GTK_ORIENTATION_HORIZONTAL, -1, &text, NULL, NULL, NULL);
  return MAX(buttons, text);
}

/* A scrolled window asks for a height without giving a width. Each label would answer for its own
 * best width, and a line too few brings a scroll bar. So answer for the pane's. */
static void measure_page(GtkWidget *page, GtkOrientation orientation, int size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline) {
  GtkWidget *content = gtk_widget_get_first_child(page);
  if (orientation == GTK_ORIENTATION_VERTICAL && size < 0)
    size = measure_width(content);
  else if (orientation == GTK_ORIENTATION_HORIZONTAL)
    size = -1;
  gtk_widget_measure(content, orientation, size, minimum, natural, NULL, NULL);
}

static void allocate_page(GtkWidget *page, int width, int height, int baseline) {
  gtk_widget_allocate(gtk_widget_get_first_child(page), width, height, baseline, NULL);
}

GtkWidget *ks_lesson_pane_new(KsLessonPlayer *player) {
  KsLessonPane *self = g_object_new(KS_TYPE_LESSON_PANE, NULL);
  g_set_weak_pointer(&self->player, player);
  self->reveal = g_object_new(GTK_TYPE_BUTTON, "label", "Show the Answer", "name", "lesson-reveal",
                              "halign", GTK_ALIGN_START, NULL);
  gtk_box_append(GTK_BOX(self->look_box), self->reveal);
  self->recap = ks_label_new(NULL, NULL, 32);
  gtk_box_insert_child_after(GTK_BOX(gtk_widget_get_parent(self->look_box)), self->recap,
                             self->look_box);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->step_list), list_steps, self, NULL);
  KS_FOLLOW(self->reveal, "clicked", on_reveal, self);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", show_paragraphs, self);
  KS_FOLLOW(player, "changed", refresh, self);
  return GTK_WIDGET(self);
}

static void ks_lesson_pane_dispose(GObject *object) {
  g_clear_weak_pointer(&KS_LESSON_PANE(object)->player);
  G_OBJECT_CLASS(ks_lesson_pane_parent_class)->dispose(object);
}

static void ks_lesson_pane_class_init(KsLessonPaneClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_lesson_pane_dispose;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class, KS_RESOURCE("lesson-pane.ui"));
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, lesson_title);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, steps);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, position);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, step_list);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, next);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, scroller);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, page);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, step_title);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, text);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, look_box);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, look_for);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, notice_box);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, notice);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, download);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, retry);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, sequel);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, sequel_title);
  gtk_widget_class_bind_template_child(widget_class, KsLessonPane, finish);
}

static void ks_lesson_pane_init(KsLessonPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(self->next, "clicked", G_CALLBACK(focus_ending), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object(gtk_widget_get_first_child(self->steps), "clicked",
                          G_CALLBACK(focus_beginning), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_widget_set_layout_manager(self->page,
                                gtk_custom_layout_new(get_page_mode, measure_page, allocate_page));
}
