#include "ui/widgets/panels/panel-grid.h"

#include "ui/plot/figure.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/panels/panel-view.h"
#include "ui/widgets/window/magnifier.h"

#include <math.h>

#define GAP 8
/* What a heading, axes and a slider take from a plot. */
#define FRAME_WIDTH 40.0
#define FRAME_HEIGHT 90.0
/* A panel needs this width for its controls, however tall its plot. */
#define ROOMY_WIDTH 280.0
/* Panels leave their usual places only for this much more room. */
#define WORTH_MOVING 1.1

struct _KsPanelGrid {
  GtkWidget parent_instance;
  KsSession *session;
  GPtrArray *views; /* In the order of the panels. */
};

G_DEFINE_FINAL_TYPE(KsPanelGrid, ks_panel_grid, GTK_TYPE_WIDGET)

static int count_shown(KsPanelGrid *self) {
  return ks_session_get_maximised(self->session) ? 1 : MAX((int)self->views->len, 1);
}

static int count_rows(KsPanelGrid *self, int columns) {
  return (count_shown(self) + columns - 1) / columns;
}

static int divide(int length, int cells) {
  return (length + GAP) / cells - GAP;
}

static int measure_cell(KsPanelGrid *self, GtkOrientation orientation, int other) {
  int least = 0;
  for (guint i = 0; i < self->views->len; i++)
    least = MAX(least, ks_widget_measure_least(self->views->pdata[i], orientation, other));
  return least;
}

static int count_usual_columns(KsPanelGrid *self) {
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
  int count = count_shown(self);
  if (ks_is_magnified(GTK_WIDGET(self)))
    /* Three abreast would make a presentation's type smaller. */
    return count == 3 ? 2 : (int)ks_figure_count_columns(count);
  if (window && gtk_widget_has_css_class(window, "narrow"))
    return count <= 2 ? 1 : 2;
  return (int)ks_figure_count_columns(count);
}

/* It asks for the usual arrangement at its tightest, so that one is always possible. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int other, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  KsPanelGrid *self = KS_PANEL_GRID(widget);
  int columns = count_usual_columns(self);
  int width = measure_cell(self, GTK_ORIENTATION_HORIZONTAL, -1);
  *minimum = *natural =
      orientation == GTK_ORIENTATION_HORIZONTAL
          ? columns * (width + GAP) - GAP
          : count_rows(self, columns) * (measure_cell(self, orientation, width) + GAP) - GAP;
}

/* The side of a square plot in each panel, or 0 if the panels do not fit. */
static double rate(KsPanelGrid *self, int columns, int width, int height) {
  int cell_width = divide(width, columns), cell_height = divide(height, count_rows(self, columns));
  if (cell_width < measure_cell(self, GTK_ORIENTATION_HORIZONTAL, -1) ||
      cell_height < measure_cell(self, GTK_ORIENTATION_VERTICAL, cell_width))
    return 0;
  return fmax(fmin(cell_width - FRAME_WIDTH, cell_height - FRAME_HEIGHT), 1) *
         fmin(cell_width / ROOMY_WIDTH, 1);
}

static int choose_columns(KsPanelGrid *self, int width, int height) {
  int best = count_usual_columns(self);
  double to_beat = WORTH_MOVING * rate(self, best, width, height);
  for (int columns = 1; columns <= count_shown(self); columns++) {
    double rating = rate(self, columns, width, height);
    if (rating > to_beat) {
      to_beat = rating;
      best = columns;
    }
  }
  return best;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  KsPanelGrid *self = KS_PANEL_GRID(widget);
  int columns = choose_columns(self, width, height), rows = count_rows(self, columns);
  gboolean mirrored = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL;
  for (int i = 0, cell = 0; i < (int)self->views->len; i++) {
    if (!gtk_widget_get_visible(self->views->pdata[i]))
      continue;
    int column = mirrored ? columns - 1 - cell % columns : cell % columns, row = cell / columns;
    GtkAllocation place = {column * (width + GAP) / columns, row * (height + GAP) / rows,
                           divide(width, columns), divide(height, rows)};
    gtk_widget_size_allocate(self->views->pdata[i], &place, -1);
    cell++;
  }
}

static void arrange(KsPanelGrid *self) {
  KsPanel *alone = ks_session_get_maximised(self->session);
  for (guint i = 0; i < self->views->len; i++)
    gtk_widget_set_visible(self->views->pdata[i],
                           !alone || ks_session_get_panel(self->session, i) == alone);
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

/* In GTK 4.22 a closing popover hands the focus to its button, which would keep the view alive. */
static void remove_view(GtkWidget *view) {
  gtk_widget_set_child_visible(view, FALSE);
  GtkRoot *root = gtk_widget_get_root(view);
  GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
  if (focus && gtk_widget_is_ancestor(focus, view))
    gtk_root_set_focus(root, NULL);
  gtk_widget_unparent(view);
}

static void on_panels_changed(KsPanelGrid *self, guint position, guint removed, guint added) {
  for (guint i = 0; i < removed; i++)
    remove_view(g_ptr_array_steal_index(self->views, position));
  for (guint i = position; i < position + added; i++) {
    GtkWidget *view = ks_panel_view_new(self->session, ks_session_get_panel(self->session, i));
    /* Screen readers go by the children's order. */
    gtk_widget_insert_after(view, GTK_WIDGET(self), i ? self->views->pdata[i - 1] : NULL);
    g_ptr_array_insert(self->views, (int)i, view);
  }
  arrange(self);
}

GtkWidget *ks_panel_grid_new(KsSession *session) {
  KsPanelGrid *self = g_object_new(KS_TYPE_PANEL_GRID, "hexpand", TRUE, "vexpand", TRUE, NULL);
  self->session = g_object_ref(session);
  gtk_widget_add_css_class(GTK_WIDGET(self), "panels");
  KS_FOLLOW(ks_session_get_panels(session), "items-changed", on_panels_changed, self);
  KS_FOLLOW(session, "arrangement-changed", arrange, self);
  on_panels_changed(self, 0, 0, ks_session_count_panels(session));
  return GTK_WIDGET(self);
}

static void ks_panel_grid_dispose(GObject *object) {
  g_ptr_array_set_size(KS_PANEL_GRID(object)->views, 0);
  ks_widget_remove_children(GTK_WIDGET(object));
  G_OBJECT_CLASS(ks_panel_grid_parent_class)->dispose(object);
}

static void ks_panel_grid_finalize(GObject *object) {
  KsPanelGrid *self = KS_PANEL_GRID(object);
  g_object_unref(self->session);
  g_ptr_array_unref(self->views);
  G_OBJECT_CLASS(ks_panel_grid_parent_class)->finalize(object);
}

static void ks_panel_grid_class_init(KsPanelGridClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_panel_grid_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_panel_grid_finalize;
  GTK_WIDGET_CLASS(class)->measure = measure;
  GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void ks_panel_grid_init(KsPanelGrid *self) {
  self->views = g_ptr_array_new();
}
