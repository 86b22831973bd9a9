#include "ui/widgets/legend.h"

#include "ui/plot/captions.h"
#include "ui/plot/key.h"
#include "ui/widgets/support.h"

/* A label with more values than this names rows, and listing them would only stall the window. */
#define MAXIMUM_ENTRIES 100

struct _KsLegend {
  GtkBox parent_instance;
  KsSession *session;
  KsColouring *colouring; /* What the entries were made for. */
  GPtrArray *entries;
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
  g_autofree char *rows = ks_caption_count(count);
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

static void on_toggled(KsLegend *self, GtkToggleButton *entry) {
  ks_session_set_hidden(self->session, get_group(entry), !gtk_toggle_button_get_active(entry));
}

static void add_entry(KsLegend *self, gsize group, const char *name) {
  GtkWidget *line =
      new_line(ks_swatch_new(self->colouring, group, FALSE), name, self->colouring->sizes[group]);
  GtkWidget *entry = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", line, "has-frame", FALSE,
                                  "active", !ks_session_get_hidden(self->session)[group], NULL);
  g_autofree char *description = g_strdup_printf("Show or hide %s", name);
  ks_widget_describe(entry, description);
  g_object_set_data(G_OBJECT(entry), "group", GSIZE_TO_POINTER(group));
  KS_FOLLOW(entry, "toggled", on_toggled, self);
  g_ptr_array_add(self->entries, entry);
  gtk_box_append(GTK_BOX(self), entry);
}

static void add_inset(KsLegend *self, GtkWidget *widget) {
  gtk_widget_add_css_class(widget, "inset");
  gtk_box_append(GTK_BOX(self), widget);
}

static void make_entries(KsLegend *self) {
  const KsColouring *colouring = self->colouring;
  if (colouring->title)
    add_inset(self, ks_label_new(colouring->title, "heading", 0));
  if (colouring->kind == KS_LABELS_NUMBER)
    add_inset(self, new_drawing(0, KS_COLOUR_BAR_HEIGHT, draw_bar, ks_shared_ref(colouring),
                                ks_shared_unref));
  gsize entries = 0;
  for (gsize group = 0; group < colouring->group_count; group++) {
    const char *name = ks_colouring_get_entry(colouring, group);
    if (name && ++entries <= MAXIMUM_ENTRIES)
      add_entry(self, group, name);
  }
  if (entries > MAXIMUM_ENTRIES) {
    g_autofree char *rest = g_strdup_printf("and %zu more", entries - MAXIMUM_ENTRIES);
    add_inset(self, ks_label_new(rest, "dim-label", 0));
  }
  if (colouring->training < colouring->count) {
    Swatch ring = {{ks_palette_ink(FALSE), 0}, {ks_palette_ink(TRUE), 0}, TRUE};
    add_inset(self, new_line(new_swatch(ring), "Held out", colouring->count - colouring->training));
  }
}

static void refresh(KsLegend *self) {
  if (self->colouring != ks_session_get_colouring(self->session)) {
    KS_SHARED_SET(self->colouring, ks_session_get_colouring(self->session));
    g_ptr_array_set_size(self->entries, 0);
    ks_box_clear(GTK_BOX(self));
    make_entries(self);
  }
  for (guint i = 0; i < self->entries->len; i++)
    gtk_toggle_button_set_active(
        self->entries->pdata[i],
        !ks_session_get_hidden(self->session)[get_group(self->entries->pdata[i])]);
}

GtkWidget *ks_legend_new(KsSession *session) {
  KsLegend *self = g_object_new(KS_TYPE_LEGEND, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->session = g_object_ref(session);
  gtk_widget_add_css_class(GTK_WIDGET(self), "legend");
  KS_FOLLOW(session, "data-changed", refresh, self);
  KS_FOLLOW(session, "style-changed", refresh, self);
  refresh(self);
  return GTK_WIDGET(self);
}

static void ks_legend_finalize(GObject *object) {
  KsLegend *self = KS_LEGEND(object);
  g_object_unref(self->session);
  ks_shared_unref(self->colouring);
  g_ptr_array_unref(self->entries);
  G_OBJECT_CLASS(ks_legend_parent_class)->finalize(object);
}

static void ks_legend_class_init(KsLegendClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_legend_finalize;
}

static void ks_legend_init(KsLegend *self) {
  self->entries = g_ptr_array_new();
}
