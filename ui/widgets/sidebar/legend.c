#include "ui/widgets/sidebar/legend.h"

#include "datasets/table/local-numbers.h"
#include "engine/scores/distortion.h"
#include "ui/plot/captions.h"
#include "ui/plot/key.h"
#include "ui/widgets/common/support.h"

/* A label with more values than this names rows, and listing them would only stall the window. */
#define MAXIMUM_ENTRIES 100

struct _KsLegend {
  GtkBox parent_instance;
  KsSession *session;
  KsColouring *classes, *colours; /* What the entries were made for. The second may be NULL. */
  GPtrArray *entries;
  GtkWidget *held_out; /* Its line, or NULL. */
};

G_DEFINE_FINAL_TYPE(KsLegend, ks_legend, GTK_TYPE_BOX)

typedef struct {
  KsMarker light, dark;
  gboolean hollow;
} Swatch;

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  const Swatch *swatch = data;
  KsMarker marker = ks_is_dark() ? swatch->dark : swatch->light;
  ks_colour_use(marker.colour, 1, cr);
  ks_marker_draw(marker.shape, swatch->hollow, width / 2.0, height / 2.0, 5, cr);
}

static GtkWidget *new_drawing(int width, int height, GtkDrawingAreaDrawFunc draw, gpointer data,
                              GDestroyNotify destroy) {
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", width, "content-height", height, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, data, destroy);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, area);
  return area;
}

static GtkWidget *new_swatch(Swatch swatch) {
  return new_drawing(16, 16, draw_swatch, g_memdup2(&swatch, sizeof swatch), g_free);
}

GtkWidget *ks_swatch_new(const KsColouring *colouring, gsize group, gboolean hollow) {
  return new_swatch((Swatch){ks_colouring_get_marker(colouring, group, FALSE),
                             ks_colouring_get_marker(colouring, group, TRUE), hollow});
}

static void draw_bar(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer colouring) {
  ks_key_draw_colour_bar(colouring, width, ks_is_dark(), cr);
}

static GtkWidget *new_line(GtkWidget *swatch, const char *name, gsize count) {
  GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *label = ks_label_new(name, NULL, 0);
  g_object_set(label, "hexpand", TRUE, "max-width-chars", 1, NULL);
  g_autofree char *rows = count ? ks_count_format(count) : NULL;
  gtk_box_append(line, swatch);
  gtk_box_append(line, label);
  gtk_box_append(line,
                 g_object_new(GTK_TYPE_LABEL, "label", rows, "css-classes",
                              (const char *[]){"caption", "dim-label", "numeric", NULL}, NULL));
  return GTK_WIDGET(line);
}

static gsize get_group(gpointer entry) {
  return GPOINTER_TO_SIZE(g_object_get_data(entry, "group"));
}

static gboolean is_class(KsLegend *self, gpointer entry) {
  return g_object_get_data(entry, "colouring") == self->classes;
}

static gboolean is_awaiting(KsLegend *self) {
  return ks_colours_is_awaited(ks_session_get_colours(self->session), NULL);
}

static void on_toggled(KsLegend *self, GtkWidget *entry) {
  /* The entry is of the last data, and about to be replaced. */
  if (self->colours && is_awaiting(self))
    return;
  gboolean shown;
  g_object_get(entry, "active", &shown, NULL);
  if (is_class(self, entry))
    ks_session_set_hidden(self->session, get_group(entry), !shown);
  else
    ks_colours_set_hidden(ks_session_get_colours(self->session), get_group(entry), !shown);
}

static gboolean is_shown(KsLegend *self, gpointer entry) {
  const guint8 *hidden = is_class(self, entry)
                             ? ks_session_get_hidden(self->session)
                             : ks_colours_get_hidden(ks_session_get_colours(self->session));
  return !hidden[get_group(entry)];
}

static GtkWidget *new_entry(KsLegend *self, const KsColouring *colouring, gsize group,
                            const char *name) {
  /* Classes that do not colour the points get no swatch, which would mislead. */
  if (self->colours && colouring == self->classes) {
    GtkWidget *label = ks_label_new(name, NULL, 0);
    g_object_set(label, "hexpand", TRUE, "max-width-chars", 1, "margin-start", 4, NULL);
    return g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, NULL);
  }
  GtkWidget *line = new_line(ks_swatch_new(colouring, group, FALSE), name,
                             colouring->per_panel ? 0 : colouring->sizes[group]);
  return g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", line, "has-frame", FALSE, NULL);
}

static void add_entry(KsLegend *self, KsColouring *colouring, gsize group, const char *name) {
  GtkWidget *entry = new_entry(self, colouring, group, name);
  g_autofree char *description = g_strdup_printf("Show or hide %s", name);
  ks_widget_describe(entry, description);
  g_object_set_data(G_OBJECT(entry), "group", GSIZE_TO_POINTER(group));
  g_object_set_data(G_OBJECT(entry), "colouring", colouring);
  g_object_set(entry, "active", is_shown(self, entry), NULL);
  KS_FOLLOW(entry, "toggled", on_toggled, self);
  g_ptr_array_add(self->entries, entry);
  gtk_box_append(GTK_BOX(self), entry);
}

static void add_inset(KsLegend *self, GtkWidget *widget) {
  gtk_widget_add_css_class(widget, "inset");
  gtk_box_append(GTK_BOX(self), widget);
}

static void add_entries(KsLegend *self, KsColouring *colouring) {
  gsize entries = 0;
  for (gsize group = 0; group < colouring->group_count; group++) {
    const char *name = ks_colouring_get_entry(colouring, group);
    if (name && ++entries <= MAXIMUM_ENTRIES)
      add_entry(self, colouring, group, name);
  }
  if (entries > MAXIMUM_ENTRIES) {
    g_autofree char *rest = g_strdup_printf("and %zu more", entries - MAXIMUM_ENTRIES);
    add_inset(self, ks_label_new(rest, "dim-label", 0));
  }
}

static char *explain_score(const KsColouring *colouring) {
  if (colouring->kind == KS_LABELS_CLASS)
    return g_strdup("Whether the nearest training point in the plot has the same class.");
  if (colouring->open_ended)
    return g_strdup(
        "How far the target is from the mean of the ten nearest training points in the plot.");
  g_autofree char *sample = ks_count_format(KS_DISTORTION_ROWS);
  g_autofree char *note = g_strdup_printf(" They come from a sample of %s rows.", sample);
  return g_strconcat(
      "The share of a point’s neighbours in the plot that are not near it in the data.",
      colouring->training > KS_DISTORTION_ROWS ? note : NULL, NULL);
}

static void make_entries(KsLegend *self) {
  self->held_out = NULL;
  KsColouring *colouring = self->colours ? self->colours : self->classes;
  if (colouring->title)
    add_inset(self, ks_label_new(colouring->title, "heading", 0));
  if (colouring->kind == KS_LABELS_NUMBER)
    add_inset(self, new_drawing(0, KS_COLOUR_BAR_HEIGHT, draw_bar, ks_shared_ref(colouring),
                                ks_shared_unref));
  add_entries(self, colouring);
  if (colouring->per_panel) {
    g_autofree char *explanation = explain_score(colouring);
    add_inset(self, ks_label_new(explanation, "caption dim-label", 1));
  }
  if (colouring->explanation)
    add_inset(self, ks_label_new(colouring->explanation, "caption dim-label", 1));
  if (colouring->training < colouring->count) {
    Swatch ring = {{ks_palette_ink(FALSE), 0}, {ks_palette_ink(TRUE), 0}, TRUE};
    self->held_out = new_line(new_swatch(ring), "Held out", colouring->count - colouring->training);
    add_inset(self, self->held_out);
  }
  if (self->colours && self->classes->kind != KS_LABELS_NONE &&
      (self->classes->kind == KS_LABELS_CLASS ||
       self->classes->sizes[self->classes->group_count - 1])) {
    GtkWidget *heading = ks_label_new(self->classes->title, "heading", 0);
    gtk_widget_set_margin_top(heading, 10);
    add_inset(self, heading);
    add_entries(self, self->classes);
  }
}

static gboolean differ_only_in_counts(const KsColouring *a, const KsColouring *b) {
  if (a->kind != KS_LABELS_CLASS || b->kind != KS_LABELS_CLASS ||
      a->group_count != b->group_count || g_strcmp0(a->title, b->title) != 0 ||
      (a->training < a->count) != (b->training < b->count) ||
      !g_strv_equal((const char *const *)a->names, (const char *const *)b->names))
    return FALSE;
  for (gsize group = 0; group < a->group_count; group++)
    if (!a->sizes[group] != !b->sizes[group])
      return FALSE;
  return TRUE;
}

static void show_count(GtkWidget *line, gsize count) {
  g_autofree char *rows = ks_count_format(count);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(line)), rows);
}

static void recount(KsLegend *self, const KsColouring *classes) {
  KS_SHARED_SET(self->classes, classes);
  for (guint i = 0; i < self->entries->len; i++) {
    gpointer entry = self->entries->pdata[i];
    g_object_set_data(entry, "colouring", self->classes);
    show_count(gtk_button_get_child(entry), classes->sizes[get_group(entry)]);
  }
  if (self->held_out)
    show_count(self->held_out, classes->count - classes->training);
}

static void refresh(KsLegend *self) {
  const KsColouring *classes = ks_session_get_colouring(self->session);
  const KsColouring *colours = ks_colours_get(ks_session_get_colours(self->session), NULL);
  /* The label's entries would flash by at each stroke of a painting. */
  if (self->colours && is_awaiting(self))
    return;
  if (self->classes && self->classes != classes && !self->colours && !colours &&
      differ_only_in_counts(self->classes, classes))
    recount(self, classes);
  if (self->classes != classes || self->colours != colours) {
    KS_SHARED_SET(self->classes, classes);
    KS_SHARED_SET(self->colours, colours);
    g_ptr_array_set_size(self->entries, 0);
    ks_box_clear(GTK_BOX(self));
    make_entries(self);
  }
  for (guint i = 0; i < self->entries->len; i++)
    g_object_set(self->entries->pdata[i], "active", is_shown(self, self->entries->pdata[i]), NULL);
}

GtkWidget *ks_legend_new(KsSession *session) {
  KsLegend *self = g_object_new(KS_TYPE_LEGEND, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->session = g_object_ref(session);
  gtk_widget_add_css_class(GTK_WIDGET(self), "legend");
  KS_FOLLOW(session, "data-changed", refresh, self);
  KS_FOLLOW(session, "style-changed", refresh, self);
  KS_FOLLOW(ks_session_get_colours(session), "changed", refresh, self);
  refresh(self);
  return GTK_WIDGET(self);
}

static void ks_legend_finalize(GObject *object) {
  KsLegend *self = KS_LEGEND(object);
  g_object_unref(self->session);
  ks_shared_unref(self->classes);
  ks_shared_unref(self->colours);
  g_ptr_array_unref(self->entries);
  G_OBJECT_CLASS(ks_legend_parent_class)->finalize(object);
}

static void ks_legend_class_init(KsLegendClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_legend_finalize;
}

static void ks_legend_init(KsLegend *self) {
  self->entries = g_ptr_array_new();
}
