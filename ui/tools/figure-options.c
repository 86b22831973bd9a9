#include "ui/tools/figure-options.h"

#include "ui/study/repeats.h"
#include "ui/widgets/common/support.h"

#include <math.h>

#define MOST_COLOURS 40

enum { HEADING, SCORES, INTERVALS, LETTERS, TICKS, CLASS_NAMES, POINT_NAMES, CONTOURS, CHECKS };

G_DECLARE_FINAL_TYPE(KsFigureOptions, ks_figure_options, KS, FIGURE_OPTIONS, GtkGrid)
struct _KsFigureOptions {
  GtkGrid parent_instance;
  KsSession *session;
  GtkWidget *sizes[KS_FIGURE_SIZES], *checks[CHECKS], *title, *palette, *colours;
  int line;
};
G_DEFINE_FINAL_TYPE(KsFigureOptions, ks_figure_options, GTK_TYPE_GRID)

static const char *read_title(GtkWidget *entry) {
  const char *text = gtk_editable_get_text(GTK_EDITABLE(entry));
  return *text ? g_intern_string(text) : NULL;
}

static gboolean is_ticked(KsFigureOptions *self, int check) {
  return gtk_check_button_get_active(GTK_CHECK_BUTTON(self->checks[check]));
}

static void apply(KsFigureOptions *self) {
  KsAppearance appearance = ks_session_get_appearance(self->session);
  KsFigureStyle *style = &appearance.figure;
  const KsRepeats *repeats = ks_session_get_repeats(self->session);
  for (int size = 0; size < KS_FIGURE_SIZES; size++)
    *ks_figure_style_locate(style, size) =
        gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->sizes[size]));
  style->omits_heading = !is_ticked(self, HEADING);
  style->omits_scores = !is_ticked(self, SCORES);
  if (repeats)
    style->repeats = is_ticked(self, INTERVALS) ? (guint)repeats->contest->rounds : 0;
  style->letters = is_ticked(self, LETTERS);
  style->ticks = is_ticked(self, TICKS);
  style->title = read_title(self->title);
  appearance.class_names = is_ticked(self, CLASS_NAMES);
  appearance.point_names = is_ticked(self, POINT_NAMES);
  appearance.contours = is_ticked(self, CONTOURS);
  ks_session_set_appearance(self->session, appearance);
}

void ks_figure_options_commit(GtkWidget *options) {
  for (int size = 0; size < KS_FIGURE_SIZES; size++)
    gtk_spin_button_update(GTK_SPIN_BUTTON(KS_FIGURE_OPTIONS(options)->sizes[size]));
  apply(KS_FIGURE_OPTIONS(options));
}

static void on_panel_title(KsPanel *panel, GtkWidget *entry) {
  KsPanelState state = ks_panel_get_state(panel);
  state.title = read_title(entry);
  ks_panel_set_state(panel, &state);
}

static void on_colour(KsFigureOptions *self, GtkColorChooser *button) {
  GdkRGBA rgba;
  gtk_color_chooser_get_rgba(button, &rgba);
  KsAppearance appearance = ks_session_get_appearance(self->session);
  ks_figure_style_set_colour(&appearance.figure, g_object_get_data(G_OBJECT(button), "class"),
                             (KsColour)(lroundf(255 * rgba.red) << 16 |
                                        lroundf(255 * rgba.green) << 8 | lroundf(255 * rgba.blue)));
  ks_session_set_appearance(self->session, appearance);
}

static void list_colours(KsFigureOptions *self) {
  KsPlot plot = {.colouring = ks_session_get_colouring(self->session)};
  ks_session_get_plot(self->session, ks_session_get_active(self->session), &plot);
  const KsColouring *colouring = plot.colouring;
  KsFigureStyle style = ks_session_get_appearance(self->session).figure;
  ks_box_clear(GTK_BOX(self->colours));
  for (gsize group = 0;
       colouring->kind == KS_LABELS_CLASS && group < MIN(colouring->group_count - 1, MOST_COLOURS);
       group++) {
    const char *name = colouring->names[group];
    KsColour colour = ks_figure_style_get_colour(
        &style, name, colouring->looks ? colouring->looks[group] : group);
    GtkWidget *button = gtk_color_button_new_with_rgba(&(GdkRGBA){(float)(colour >> 16) / 255,
                                                                  (float)(colour >> 8 & 0xff) / 255,
                                                                  (float)(colour & 0xff) / 255, 1});
    g_object_set(button, "modal", TRUE, "name", "figure-colour", NULL);
    g_object_set_data_full(G_OBJECT(button), "class", g_strdup(name), g_free);
    ks_widget_set_accessible_name(button, name);
    KS_FOLLOW(button, "color-set", on_colour, self);
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    gtk_box_append(line, button);
    gtk_box_append(line,
                   g_object_new(GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_END,
                                "max-width-chars", 1, "hexpand", TRUE, "xalign", 0.0, NULL));
    gtk_box_append(GTK_BOX(self->colours), GTK_WIDGET(line));
  }
}

static void on_palette(KsFigureOptions *self) {
  KsAppearance appearance = ks_session_get_appearance(self->session);
  appearance.figure.palette = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->palette));
  appearance.figure.colours = NULL;
  ks_session_set_appearance(self->session, appearance);
  list_colours(self);
}

void ks_figure_options_attach(GtkWidget *options, int line, const char *title, const char *name,
                              GtkWidget *control) {
  g_object_set(control, "name", name, "hexpand", TRUE, NULL);
  ks_widget_set_accessible_name(control, title);
  gtk_grid_attach(GTK_GRID(options),
                  g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL), 0, line, 1, 1);
  gtk_grid_attach(GTK_GRID(options), control, 1, line, 1, 1);
}

static gboolean show_height(GtkSpinButton *height) {
  if (gtk_spin_button_get_value(height) == 0)
    gtk_editable_set_text(GTK_EDITABLE(height), "auto");
  return gtk_spin_button_get_value(height) == 0;
}

static void add_sizes(KsFigureOptions *self, KsFigureStyle style) {
  for (int size = 0; size < KS_FIGURE_SIZES; size++) {
    const KsParameter *limits = &ks_figure_sizes[size];
    g_autofree char *name = g_strconcat("figure-", limits->name, NULL);
    GtkWidget *spin = self->sizes[size] =
        gtk_spin_button_new_with_range(limits->allowed.minimum, limits->allowed.maximum,
                                       size == KS_FIGURE_FONT  ? 0.5
                                       : size == KS_FIGURE_DPI ? 50
                                                               : 5);
    g_object_set(spin, "value", ks_figure_style_get(style, size), "numeric",
                 size != KS_FIGURE_HEIGHT, NULL);
    g_signal_connect(spin, "output", G_CALLBACK(show_height), NULL);
    KS_FOLLOW(spin, "value-changed", apply, self);
    ks_figure_options_attach(GTK_WIDGET(self), self->line++, limits->title, name, spin);
  }
}

static void add_checks(KsFigureOptions *self, const KsAppearance *appearance) {
  static const char *const titles[CHECKS][2] = {
      {"figure-heading", "Heading, with the file’s name"},
      {"figure-scores", "Scores"},
      {"figure-intervals", "Intervals from Scores → Repeat"},
      {"figure-letters", "Panel letters"},
      {"figure-ticks", "Axis ticks"},
      {"figure-class-names", "Class names on the plot"},
      {"figure-point-names", "Names on selected points"},
      {"figure-contours", "Density contours"}};
  const KsFigureStyle *style = &appearance->figure;
  gboolean has_repeats = ks_session_get_repeats(self->session) != NULL;
  const gboolean ticked[CHECKS] = {
      !style->omits_heading,   !style->omits_scores, has_repeats && style->repeats,
      style->letters,          style->ticks,         appearance->class_names,
      appearance->point_names, appearance->contours};
  GtkBox *list = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  for (int check = 0; check < CHECKS; check++) {
    self->checks[check] =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "name", titles[check][0], "label", titles[check][1],
                     "active", ticked[check], "sensitive", check != INTERVALS || has_repeats, NULL);
    KS_FOLLOW(self->checks[check], "toggled", apply, self);
    gtk_box_append(list, self->checks[check]);
  }
  gtk_grid_attach(GTK_GRID(self), GTK_WIDGET(list), 0, self->line++, 2, 1);
}

static GtkWidget *add_entry(KsFigureOptions *self, const char *title, const char *name,
                            const char *text, const char *usual) {
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text ? text : "", "placeholder-text",
                                  usual, "width-chars", 8, NULL);
  ks_figure_options_attach(GTK_WIDGET(self), self->line++, title, name, entry);
  return entry;
}

GtkWidget *ks_figure_options_new(KsSession *session, int free_lines) {
  KsFigureOptions *self =
      g_object_new(ks_figure_options_get_type(), "row-spacing", 4, "column-spacing", 10, NULL);
  KsAppearance appearance = ks_session_get_appearance(session);
  self->session = session;
  self->line = free_lines;
  add_sizes(self, appearance.figure);
  add_checks(self, &appearance);
  self->title = add_entry(self, "Heading", "figure-title", appearance.figure.title,
                          ks_session_get_prepared(session)->split->dataset->name);
  KS_FOLLOW(self->title, "changed", apply, self);
  for (guint i = 0; i < ks_session_count_panels(session); i++) {
    KsPanel *panel = ks_session_get_panel(session, i);
    g_autofree char *title = g_strdup_printf("Title %c", 'a' + i),
                    *name = g_strdup_printf("figure-title-%u", i + 1);
    KS_FOLLOW(add_entry(self, title, name, ks_panel_get_state(panel).title,
                        ks_panel_get_spec(panel)->method->title),
              "changed", on_panel_title, panel);
  }
  self->palette = gtk_drop_down_new_from_strings(
      (const char *const[]){"Usual", "Muted", "Tableau", "Greys", NULL});
  gtk_drop_down_set_selected(GTK_DROP_DOWN(self->palette), appearance.figure.palette);
  KS_FOLLOW(self->palette, "notify::selected", on_palette, self);
  ks_figure_options_attach(GTK_WIDGET(self), self->line++, "Palette", "figure-palette",
                           self->palette);
  self->colours = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  gtk_grid_attach(GTK_GRID(self), self->colours, 0, self->line++, 2, 1);
  list_colours(self);
  return GTK_WIDGET(self);
}

static void ks_figure_options_class_init(KsFigureOptionsClass *class) {}

static void ks_figure_options_init(KsFigureOptions *self) {}
