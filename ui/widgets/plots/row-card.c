#include "ui/widgets/plots/row-card.h"

#include "ui/plot/captions.h"
#include "ui/plot/row-picture.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/sidebar/legend.h"

#include <math.h>

#define LINE_CHARACTERS 40
#define IMAGE_SIZE 96

static void draw_image(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer image) {
  int side = MAX(width, height);
  cairo_translate(cr, (width - side) / 2.0, (height - side) / 2.0);
  ks_picture_paint(image, side, cr);
}

/* It takes over the surface. */
static GtkWidget *new_picture(cairo_surface_t *image, int size) {
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", size * width / MAX(width, height),
                   "content-height", size * height / MAX(width, height), "halign", GTK_ALIGN_CENTER,
                   "valign", GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class(area, "thumbnail");
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_image, image,
                                 (GDestroyNotify)cairo_surface_destroy);
  return area;
}

GtkWidget *ks_image_new(const KsImageShape *shape, const guint8 *greys, int size) {
  return new_picture(ks_grey_picture_new(shape, greys, 0x000000, 0xffffff), size);
}

GtkWidget *ks_thumbnail_new(const KsDataset *dataset, gsize row, int size) {
  return new_picture(ks_row_picture_new(dataset, row, 0x000000, 0xffffff), size);
}

static char *flow(const char *document, glong characters) {
  g_autofree char *start =
      g_utf8_substring(document, 0, MIN(g_utf8_strlen(document, -1), characters));
  g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
  return g_regex_replace_literal(spaces, g_strstrip(start), -1, 0, " ", 0, NULL);
}

static GtkWidget *new_text(const char *document, int lines) {
  g_autofree char *flowed = flow(document, 2L * lines * LINE_CHARACTERS);
  GtkWidget *label = ks_label_new(flowed, "caption", LINE_CHARACTERS);
  g_object_set(label, "lines", lines, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  return label;
}

static char *find_name(const KsPrepared *prepared, gsize point) {
  const KsColumn *names = ks_dataset_find_role(prepared->split->dataset, KS_ROLE_NAME);
  return names && names->codes ? ks_dataset_format_cell(prepared->split->dataset, names,
                                                        prepared->split->source_rows[point])
                               : NULL;
}

char *ks_row_describe(const KsPrepared *prepared, gsize point) {
  guint32 row = prepared->split->source_rows[point];
  char *name = find_name(prepared, point);
  if (name)
    return name;
  if (prepared->split->dataset->documents)
    return flow(prepared->split->dataset->documents[row], 2L * LINE_CHARACTERS);
  g_autofree char *label = ks_caption_label(prepared->split, point);
  return g_strdup_printf("Row %u%s%s", row + 1, label ? " · " : "", label ? label : "");
}

static gboolean is_shown_elsewhere(const KsPrepared *prepared, const KsColumn *column) {
  return g_strcmp0(column->name, prepared->split->label_name) == 0 ||
         !ks_column_is_simple(column) || (column->role == KS_ROLE_NAME && column->codes) ||
         (column->role == KS_ROLE_FEATURE && prepared->split->dataset->image.width);
}

static char *format_briefly(const KsDataset *dataset, const KsColumn *column, gsize row) {
  gboolean is_measured = column->role == KS_ROLE_FEATURE || !column->extent.whole;
  double number = column->codes || (column->cells && !is_measured)
                      ? NAN
                      : ks_dataset_get_number(dataset, column, row);
  return isnan(number) ? ks_dataset_format_cell(dataset, column, row) : ks_caption_number(number);
}

static void attach_cell(GtkGrid *grid, const char *text, int column, int line) {
  GtkWidget *label = ks_label_new(text, column ? "caption numeric" : "caption dim-label", 0);
  gtk_label_set_max_width_chars(GTK_LABEL(label), LINE_CHARACTERS / 2 + 4);
  gtk_grid_attach(grid, label, column, line, 1, 1);
}

GtkWidget *ks_row_values_new(const KsPrepared *prepared, gsize row, int lines) {
  const GPtrArray *columns = prepared->split->dataset->columns;
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, NULL);
  int count = 0;
  /* Names and other text say more about a row than its features do. */
  for (int features = 0; features <= 1; features++) {
    for (guint i = 0; i < columns->len; i++) {
      const KsColumn *column = columns->pdata[i];
      if ((column->role == KS_ROLE_FEATURE) != features || is_shown_elsewhere(prepared, column) ||
          count++ >= lines)
        continue;
      g_autofree char *value = format_briefly(prepared->split->dataset, column, row);
      attach_cell(grid, column->name, 0, count);
      attach_cell(grid, value ? value : "missing", 1, count);
    }
  }
  if (count > lines) {
    g_autofree char *rest = g_strdup_printf("and %d more", count - lines);
    attach_cell(grid, rest, 0, count);
  }
  gtk_widget_set_visible(GTK_WIDGET(grid), count > 0);
  return GTK_WIDGET(grid);
}

GtkWidget *ks_point_swatch_new(KsSession *session, gsize point) {
  const KsColouring *colouring = ks_session_get_colouring(session);
  return ks_swatch_new(colouring, colouring->groups[point], point >= colouring->training);
}

GtkWidget *ks_row_heading_new(KsSession *session, gsize point) {
  const KsPrepared *prepared = ks_session_get_prepared(session);
  g_autofree char *name = find_name(prepared, point);
  g_autofree char *label = ks_caption_label(prepared->split, point);
  g_autofree char *title =
      name && label ? g_strconcat(name, " · ", label, NULL) : g_strdup(name ? name : label);
  g_autofree char *place =
      g_strdup_printf("Row %u%s%s", prepared->split->source_rows[point] + 1,
                      point >= prepared->problem->train->rows ? " · held out" : "",
                      prepared->split->options.shuffle_labels ? " · shuffled" : "");
  GtkBox *heading = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  gtk_box_append(heading, ks_point_swatch_new(session, point));
  if (title) {
    GtkWidget *text = ks_label_new(title, "heading", LINE_CHARACTERS / 2 + 4);
    g_object_set(text, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_box_append(heading, text);
  }
  gtk_box_append(heading, ks_label_new(place, "caption dim-label", 0));
  return GTK_WIDGET(heading);
}

GtkWidget *ks_row_card_new(KsSession *session, gsize point, int lines) {
  const KsPrepared *prepared = ks_session_get_prepared(session);
  const KsDataset *dataset = prepared->split->dataset;
  gsize row = prepared->split->source_rows[point];
  GtkBox *card = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  gtk_box_append(card, ks_row_heading_new(session, point));
  if (ks_dataset_has_pictures(dataset))
    gtk_box_append(card, ks_thumbnail_new(dataset, row, IMAGE_SIZE));
  if (dataset->documents)
    gtk_box_append(card, new_text(dataset->documents[row], lines));
  gtk_box_append(card, ks_row_values_new(prepared, row, dataset->image.width ? lines / 3 : lines));
  return GTK_WIDGET(card);
}

static char *describe_prediction(const KsNewRows *rows, gsize index) {
  KsPrediction prediction = rows->predictions[index];
  if (rows->saved->class_names) {
    g_autofree char *name = ks_new_rows_format_prediction(rows, index);
    return g_strdup_printf("Predicted %s: %s, %.0f%% sure", rows->saved->label_name, name,
                           100 * prediction.confidence);
  }
  g_autofree char *number = ks_caption_number(prediction.label);
  g_autofree char *low = ks_caption_number(prediction.low),
                  *high = ks_caption_number(prediction.high);
  return g_strdup_printf("Predicted %s: %s, and %.0f%% likely from %s to %s",
                         rows->saved->label_name, number, 100 * KS_PREDICTION_COVERAGE, low, high);
}

GtkWidget *ks_added_row_card_new(const KsNewRows *rows, gsize index) {
  const KsColumn *names = rows->names;
  gsize row = rows->rows[index];
  g_autofree char *name = names ? ks_dataset_format_cell(rows->dataset, names, row) : NULL;
  g_autofree char *title =
      g_strdup_printf("Added row %zu%s%s", row + 1, name ? " · " : "", name ? name : "");
  g_autofree char *prediction = rows->predictions ? describe_prediction(rows, index) : NULL;
  GtkBox *card = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  gtk_box_append(card, ks_label_new(title, "heading", LINE_CHARACTERS));
  if (ks_dataset_has_pictures(rows->dataset))
    gtk_box_append(card, ks_thumbnail_new(rows->dataset, row, IMAGE_SIZE));
  if (prediction)
    gtk_box_append(card, ks_label_new(prediction, "caption", LINE_CHARACTERS));
  if (rows->unusual[index])
    gtk_box_append(
        card,
        ks_label_new("It is unlike anything in training, so its place and prediction mean little.",
                     "caption warning", LINE_CHARACTERS));
  return GTK_WIDGET(card);
}
