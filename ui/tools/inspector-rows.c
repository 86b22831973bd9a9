/* The inspector's page for several rows. */
#include "datasets/table/local-numbers.h"
#include "ui/plot/captions.h"
#include "ui/tools/inspector.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/row-card.h"

#include <math.h>

#define SHOWN_CLASSES 6
#define IMAGE_SIZE 104

typedef struct {
  double share;
  KsColour light, dark;
} Bar;

static void draw_bar(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  const Bar *bar = data;
  ks_colour_use(ks_is_dark() ? bar->dark : bar->light, 0.9, cr);
  cairo_rectangle(cr, 0, height / 2.0 - 5, MAX(bar->share * width, 1), 10);
  cairo_fill(cr);
}

static void attach_text(GtkGrid *grid, const char *text, const char *classes, int column,
                        int line) {
  GtkWidget *label = ks_label_new(text, classes, 0);
  if (column == 0)
    g_object_set(label, "max-width-chars", 1, "hexpand", TRUE, "tooltip-text", text, NULL);
  else
    g_object_set(label, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  gtk_grid_attach(grid, label, column, line, 1, 1);
}

static GtkGrid *add_grid(GtkBox *page, const char *name) {
  GtkGrid *grid =
      g_object_new(GTK_TYPE_GRID, "name", name, "column-spacing", 10, "row-spacing", 2, NULL);
  gtk_box_append(page, GTK_WIDGET(grid));
  return grid;
}

static void add_class_mix(GtkBox *page, const KsSummary *summary) {
  g_autoptr(KsColouring) colouring = ks_colouring_new_for_label(summary->prepared);
  gsize groups = colouring->group_count, rest = summary->size;
  g_autofree gsize *sizes = g_memdup2(summary->class_sizes, groups * sizeof *sizes);
  ks_inspector_add_heading(page, "Class mix", NULL);
  GtkGrid *grid = add_grid(page, "class-mix");
  for (int line = 0; line <= SHOWN_CLASSES && rest > 0; line++) {
    gsize largest = 0;
    for (gsize group = 1; group < groups; group++)
      largest = sizes[group] > sizes[largest] ? group : largest;
    gboolean lumped = line == SHOWN_CLASSES && rest > sizes[largest];
    gsize size = lumped ? rest : sizes[largest], group = lumped ? groups - 1 : largest;
    Bar bar = {(double)size / (double)summary->size,
               ks_colouring_get_marker(colouring, group, FALSE).colour,
               ks_colouring_get_marker(colouring, group, TRUE).colour};
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 84, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_bar, g_memdup2(&bar, sizeof bar),
                                   g_free);
    g_autofree char *count = ks_count_format(size);
    attach_text(grid, lumped ? "Others" : ks_colouring_get_entry(colouring, group), NULL, 0, line);
    gtk_grid_attach(grid, area, 1, line, 1, 1);
    attach_text(grid, count, "numeric", 2, line);
    rest -= size;
    sizes[largest] = 0;
  }
}

static GtkGrid *add_comparison(GtkBox *page, const char *name) {
  GtkGrid *grid = add_grid(page, name);
  attach_text(grid, "these", "caption dim-label", 1, 0);
  attach_text(grid, "the rest", "caption dim-label", 2, 0);
  return grid;
}

/* Two years would look alike in the usual four digits. */
static int count_digits(const double means[2]) {
  double share = fabs(means[0] - means[1]) / fmax(fabs(means[0]), fabs(means[1]));
  return share > 0 ? (int)CLAMP(ceil(-log10(share)) + 1, 4, 8) : 4;
}

static void attach_means(GtkGrid *grid, int line, const char *name, const double means[2],
                         gboolean shares) {
  attach_text(grid, name, NULL, 0, line);
  int digits = count_digits(means);
  for (int side = 0; side < 2; side++) {
    g_autofree char *text = isnan(means[side]) ? g_strdup("–")
                            : shares           ? g_strdup_printf("%.0f%%", 100 * means[side])
                                               : g_strdup_printf("%.*g", digits, means[side]);
    attach_text(grid, text, side ? "numeric" : "numeric dim-label", 2 - side, line);
  }
}

static void add_contrasts(GtkBox *page, const KsSummary *summary) {
  const KsPrepared *prepared = summary->prepared;
  gboolean words = prepared->recipe->words != NULL;
  ks_inspector_add_heading(page,
                           words ? "Words that set them apart" : "Features that set them apart",
                           words ? "The share of documents that have the word."
                                 : "Means, ranked by their difference in standard deviations.");
  GtkGrid *grid = add_comparison(page, "contrasts");
  for (gsize i = 0; i < summary->contrast_count; i++) {
    const KsContrast *contrast = &summary->contrasts[i];
    g_autofree char *number = g_strdup_printf("feature %zu", contrast->feature + 1);
    g_autofree char *name = g_strconcat(words                  ? ""
                                        : contrast->effect > 0 ? "↑ "
                                                               : "↓ ",
                                        prepared->recipe->feature_names
                                            ? prepared->recipe->feature_names[contrast->feature]
                                            : number,
                                        NULL);
    attach_means(grid, (int)i + 1, name, contrast->means, words);
  }
}

static void add_images(GtkBox *page, const KsSummary *summary) {
  ks_inspector_add_heading(page, "Mean image", NULL);
  GtkGrid *grid = add_grid(page, "mean-images");
  for (int side = 1; side >= 0 && summary->images[side]; side--) {
    gtk_grid_attach(
        grid,
        ks_image_new(&summary->prepared->split->dataset->image, summary->images[side], IMAGE_SIZE),
        1 - side, 0, 1, 1);
    gtk_grid_attach(grid, ks_label_new(side ? "these" : "the rest", "caption dim-label", 0),
                    1 - side, 1, 1, 1);
  }
}

static void add_buttons(GtkBox *page) {
  static const char *const buttons[][3] = {
      {"Embed", "win.embed-selection", "Embed Only These Rows"},
      {"Markers", "win.markers", "Rank Every Feature That Sets Them Apart"},
      {"Export…", "win.export-selection", "Export These Rows"},
      {"Clear", "win.select-none", "Select None"}};
  GtkBox *line = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-top", 4, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(buttons); i++)
    gtk_box_append(line, g_object_new(GTK_TYPE_BUTTON, "label", buttons[i][0], "action-name",
                                      buttons[i][1], "tooltip-text", buttons[i][2], "hexpand", TRUE,
                                      NULL));
  gtk_box_append(page, GTK_WIDGET(line));
}

void ks_inspector_describe_rows(GtkBox *page, const KsSummary *summary) {
  const KsPrepared *prepared = summary->prepared;
  g_autofree char *size = ks_count_format(summary->size);
  g_autofree char *held_out = ks_count_format(summary->held_out);
  g_autofree char *title = summary->held_out
                               ? g_strdup_printf("%s rows · %s held out", size, held_out)
                               : g_strdup_printf("%s rows", size);
  gtk_box_append(page, ks_label_new(title, NULL, 0));
  add_buttons(page);
  if (prepared->problem->labels->kind == KS_LABELS_CLASS)
    add_class_mix(page, summary);
  if (prepared->problem->labels->kind == KS_LABELS_NUMBER) {
    ks_inspector_add_heading(page, "Mean of the target", NULL);
    attach_means(add_comparison(page, "target"), 1, prepared->split->label_name, summary->targets,
                 FALSE);
  }
  if (summary->images[1])
    add_images(page, summary);
  if (summary->contrast_count > 0)
    add_contrasts(page, summary);
}
