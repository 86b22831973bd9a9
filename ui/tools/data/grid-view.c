#include "ui/tools/data/grid-view.h"

#include "ui/plot/text.h"
#include "ui/widgets/common/support.h"

#include <adwaita.h>
#include <math.h>

#define HEADER 24
#define PADDING 8
#define TEXT_SIZE 12.5
#define ACCENT 0x3584e4
#define WHEEL_PIXELS 60

struct _KsGridView {
  GtkGrid parent_instance;
  const KsGridSource *source;
  gpointer owner;
  GtkWidget *area;
  GtkAdjustment *across, *down; /* In pixels. */
  GArray *columns;
  gsize rows;
  int row_height;
  gssize sorted;
  gboolean descending;
  gsize row, column, anchor; /* The cursor, and where a range starts. */
  char *message;
};
G_DEFINE_FINAL_TYPE(KsGridView, ks_grid_view, GTK_TYPE_GRID)

static KsGridColumn get_column(KsGridView *self, gsize column) {
  return g_array_index(self->columns, KsGridColumn, column);
}

static double find_left(KsGridView *self, gsize column) {
  double left = 0;
  for (gsize k = 0; k < column; k++)
    left += get_column(self, k).width;
  return left;
}

static void draw_text(const char *text, KsGridColumn column, double indent, double height,
                      gboolean bold, cairo_t *cr) {
  KsTextStyle style = {TEXT_SIZE,
                       ks_palette_ink(ks_is_dark()),
                       bold ? 0.7 : 1,
                       bold,
                       column.is_numeric,
                       0.5,
                       .width = column.width - 2 * PADDING - indent};
  if (text && *text && style.width > 0)
    ks_text_draw(text, style, column.is_numeric ? column.width - 2 * PADDING : indent, height / 2,
                 cr);
}

static void fill(KsColour colour, double opacity, cairo_rectangle_t box, cairo_t *cr) {
  ks_colour_use(colour, opacity, cr);
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  cairo_fill(cr);
}

/* Row -1 is the header. */
static void draw_row(KsGridView *self, gssize row, double top, int width, cairo_t *cr) {
  int left = -(int)gtk_adjustment_get_value(self->across);
  for (gsize k = 0; k < self->columns->len && left < width; left += get_column(self, k++).width) {
    KsGridColumn column = get_column(self, k);
    if (left + column.width < 0)
      continue;
    cairo_save(cr);
    cairo_translate(cr, left + PADDING, top);
    g_autofree char *text = row < 0 ? self->source->get_heading(self->owner, k)
                                    : self->source->get_text(self->owner, row, k);
    if (row < 0) {
      g_autofree char *marked = g_strconcat(self->sorted != (gssize)k ? ""
                                            : self->descending        ? "▾ "
                                                                      : "▴ ",
                                            text, NULL);
      draw_text(marked, column, 0, HEADER, TRUE, cr);
      if (k == self->column && gtk_widget_has_visible_focus(self->area))
        fill(ACCENT, 1, (cairo_rectangle_t){-PADDING, HEADER - 2, column.width, 2}, cr);
    } else {
      double indent =
          self->source->draw(self->owner, row, k, column.width - 2 * PADDING, self->row_height, cr);
      draw_text(text, column, indent, self->row_height, FALSE, cr);
    }
    cairo_restore(cr);
  }
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  KsGridView *self = data;
  KsColour ink = ks_palette_ink(ks_is_dark());
  double offset = round(gtk_adjustment_get_value(self->down));
  for (gsize row = (gsize)(offset / self->row_height); row < self->rows; row++) {
    cairo_rectangle_t box = {0, HEADER + (double)row * self->row_height - offset, width,
                             self->row_height};
    if (box.y >= height)
      break;
    if (self->source->is_selected(self->owner, row))
      fill(ACCENT, 0.22, box, cr);
    else if (row % 2)
      fill(ink, 0.035, box, cr);
    if (row == self->row && gtk_widget_has_visible_focus(self->area))
      fill(ACCENT, 1, (cairo_rectangle_t){0, box.y, 3, box.height}, cr);
    draw_row(self, (gssize)row, box.y, width, cr);
  }
  fill(ks_palette_paper(ks_is_dark()), 1, (cairo_rectangle_t){0, 0, width, HEADER}, cr);
  fill(ink, 0.15, (cairo_rectangle_t){0, HEADER - 1, width, 1}, cr);
  draw_row(self, -1, 0, width, cr);
  if (self->rows == 0 && self->message)
    ks_text_draw(self->message,
                 (KsTextStyle){14, ink, 0.6, .anchor_x = 0.5, .anchor_y = 0.5,
                               .width = width - 2 * HEADER, .lines = 3},
                 width / 2.0, (height + HEADER) / 2.0, cr);
}

static void set_extent(GtkAdjustment *adjustment, double whole, double page) {
  page = MAX(page, 1);
  gtk_adjustment_configure(adjustment,
                           MIN(gtk_adjustment_get_value(adjustment), MAX(whole - page, 0)), 0,
                           MAX(whole, page), WHEEL_PIXELS, page, page);
}

static void fit(KsGridView *self) {
  set_extent(self->across, find_left(self, self->columns->len), gtk_widget_get_width(self->area));
  set_extent(self->down, (double)self->rows * self->row_height,
             gtk_widget_get_height(self->area) - HEADER);
  ks_grid_view_redraw(self);
}

static gssize find_row(KsGridView *self, double y) {
  double row = floor((y - HEADER + gtk_adjustment_get_value(self->down)) / self->row_height);
  return y >= HEADER && row < (double)self->rows ? (gssize)row : -1;
}

static void sort(KsGridView *self) {
  g_autofree char *heading = self->column < self->columns->len
                                 ? self->source->get_heading(self->owner, self->column)
                                 : NULL;
  if (!heading || !*heading)
    return;
  gtk_adjustment_set_value(self->down, 0);
  self->source->sort(self->owner, self->column,
                     self->sorted == (gssize)self->column && !self->descending);
}

static void pick(KsGridView *self, gsize row, GdkModifierType keys) {
  KsPick how = keys & GDK_SHIFT_MASK     ? KS_PICK_RANGE
               : keys & GDK_CONTROL_MASK ? KS_PICK_TOGGLE
                                         : KS_PICK_ONE;
  self->row = row;
  self->anchor = how == KS_PICK_RANGE ? MIN(self->anchor, self->rows - 1) : row;
  ks_grid_view_scroll_to(self, row);
  g_autofree char *text = self->source->get_text(self->owner, row, self->column);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 text ? text : "", -1);
  self->source->pick(self->owner, row, how, self->anchor);
  ks_grid_view_redraw(self);
}

static void on_pressed(KsGridView *self, int presses, double x, double y,
                       GtkEventController *click) {
  gtk_widget_grab_focus(self->area);
  int right = -(int)gtk_adjustment_get_value(self->across);
  for (gsize k = 0; k < self->columns->len && right <= x; right += get_column(self, k++).width)
    self->column = k;
  if (y < HEADER && right > x)
    sort(self);
  else if (find_row(self, y) >= 0)
    pick(self, find_row(self, y), gtk_event_controller_get_current_event_state(click));
}

static gboolean on_key(KsGridView *self, guint key, guint code, GdkModifierType keys) {
  gssize page = MAX(1, (gtk_widget_get_height(self->area) - HEADER) / self->row_height),
         rows = (gssize)self->rows;
  const struct {
    guint key;
    gssize step;
  } moves[] = {{GDK_KEY_Up, -1},          {GDK_KEY_Down, 1},     {GDK_KEY_Page_Up, -page},
               {GDK_KEY_Page_Down, page}, {GDK_KEY_Home, -rows}, {GDK_KEY_End, rows},
               {GDK_KEY_space, 0}};
  for (gsize i = 0; rows > 0 && i < G_N_ELEMENTS(moves); i++)
    if (key == moves[i].key) {
      pick(self, CLAMP((gssize)self->row + moves[i].step, 0, rows - 1), keys);
      return TRUE;
    }
  if (self->columns->len == 0 || keys & (GDK_ALT_MASK | GDK_CONTROL_MASK))
    return FALSE;
  if (key == GDK_KEY_Return)
    sort(self);
  if (key != GDK_KEY_Left && key != GDK_KEY_Right)
    return key == GDK_KEY_Return;
  self->column = CLAMP((gssize)self->column + (key == GDK_KEY_Left ? -1 : 1), 0,
                       (gssize)self->columns->len - 1);
  gtk_adjustment_clamp_page(self->across, find_left(self, self->column),
                            find_left(self, self->column + 1));
  ks_grid_view_redraw(self);
  return TRUE;
}

static gboolean on_scroll(KsGridView *self, double across, double down,
                          GtkEventControllerScroll *wheel) {
  double step =
      gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PIXELS : 1;
  gboolean turned = (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(wheel)) &
                     GDK_SHIFT_MASK) != 0;
  gtk_adjustment_set_value(self->across, gtk_adjustment_get_value(self->across) +
                                             step * (turned ? down : across));
  gtk_adjustment_set_value(self->down,
                           gtk_adjustment_get_value(self->down) + step * (turned ? across : down));
  return TRUE;
}

static void on_motion(KsGridView *self, double x, double y) {
  if (self->source->hover)
    self->source->hover(self->owner, find_row(self, y));
}

static void on_leave(KsGridView *self) {
  on_motion(self, 0, 0);
}

static void add_controllers(KsGridView *self) {
  GtkEventController *controllers[] = {
      GTK_EVENT_CONTROLLER(gtk_gesture_click_new()), gtk_event_controller_key_new(),
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
      gtk_event_controller_motion_new()};
  KS_FOLLOW(controllers[0], "pressed", on_pressed, self);
  KS_FOLLOW(controllers[1], "key-pressed", on_key, self);
  KS_FOLLOW(controllers[2], "scroll", on_scroll, self);
  KS_FOLLOW(controllers[3], "motion", on_motion, self);
  KS_FOLLOW(controllers[3], "leave", on_leave, self);
  for (gsize i = 0; i < G_N_ELEMENTS(controllers); i++)
    gtk_widget_add_controller(self->area, controllers[i]);
}

/* It keeps its place, for showing it would change the size that it depends on. */
static void show_if_needed(GtkWidget *bar, GtkAdjustment *adjustment) {
  gtk_widget_set_opacity(bar, gtk_adjustment_get_upper(adjustment) >
                                  gtk_adjustment_get_page_size(adjustment));
}

static GtkAdjustment *add_scrollbar(KsGridView *self, GtkOrientation orientation) {
  GtkWidget *bar = gtk_scrollbar_new(orientation, gtk_adjustment_new(0, 0, 1, 1, 1, 1));
  GtkAdjustment *adjustment = gtk_scrollbar_get_adjustment(GTK_SCROLLBAR(bar));
  gtk_grid_attach(GTK_GRID(self), bar, orientation == GTK_ORIENTATION_VERTICAL,
                  orientation != GTK_ORIENTATION_VERTICAL, 1, 1);
  KS_FOLLOW(adjustment, "changed", show_if_needed, bar);
  KS_FOLLOW(adjustment, "value-changed", gtk_widget_queue_draw, self->area);
  return adjustment;
}

KsGridView *ks_grid_view_new(const KsGridSource *source, gpointer owner, const char *name) {
  KsGridView *self = g_object_new(KS_TYPE_GRID_VIEW, "hexpand", TRUE, "vexpand", TRUE, NULL);
  self->source = source;
  self->owner = owner;
  self->area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "cells", "hexpand", TRUE, "vexpand",
                            TRUE, "focusable", TRUE, NULL);
  ks_widget_set_accessible_name(self->area, name);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
  gtk_grid_attach(GTK_GRID(self), self->area, 0, 0, 1, 1);
  self->across = add_scrollbar(self, GTK_ORIENTATION_HORIZONTAL);
  self->down = add_scrollbar(self, GTK_ORIENTATION_VERTICAL);
  add_controllers(self);
  KS_FOLLOW(self->area, "resize", fit, self);
  KS_FOLLOW(self->area, "state-flags-changed", gtk_widget_queue_draw, self->area);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, self->area);
  return self;
}

void ks_grid_view_show(KsGridView *self, gsize rows, int row_height, GArray *columns, gssize sorted,
                       gboolean descending) {
  g_array_unref(self->columns);
  self->columns = columns;
  self->rows = rows;
  self->row_height = row_height;
  self->sorted = sorted;
  self->descending = descending;
  self->row = MIN(self->row, MAX(rows, 1) - 1);
  self->column = MIN(self->column, MAX(columns->len, 1) - 1);
  fit(self);
}

void ks_grid_view_set_message(KsGridView *self, const char *message) {
  g_free(self->message);
  self->message = g_strdup(message);
  ks_grid_view_redraw(self);
}

void ks_grid_view_scroll_to(KsGridView *self, gsize row) {
  self->row = row;
  gtk_adjustment_clamp_page(self->down, (double)row * self->row_height,
                            (double)(row + 1) * self->row_height);
}

void ks_grid_view_redraw(KsGridView *self) {
  gtk_widget_queue_draw(self->area);
}

static void ks_grid_view_finalize(GObject *object) {
  KsGridView *self = KS_GRID_VIEW(object);
  g_array_unref(self->columns);
  g_free(self->message);
  G_OBJECT_CLASS(ks_grid_view_parent_class)->finalize(object);
}

static void ks_grid_view_class_init(KsGridViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_grid_view_finalize;
}

static void ks_grid_view_init(KsGridView *self) {
  self->columns = g_array_new(FALSE, FALSE, sizeof(KsGridColumn));
  self->row_height = HEADER;
}
