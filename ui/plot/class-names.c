#include "ui/plot/class-names.h"

#include "ui/plot/points.h"
#include "ui/plot/row-picture.h"
#include "ui/plot/text.h"

#include <math.h>

#define CELLS 20 /* Each way, in a class's histogram. */
#define MAXIMUM_NAMES 100
#define LINE 16.0

typedef struct {
  float count, x, y; /* The last two are sums. */
} Cell;

typedef struct {
  gsize group, size;
  Cell cells[CELLS][CELLS];
} Histogram;

static KsTextStyle get_style(const KsPlot *plot, KsColour colour) {
  return (KsTextStyle){13,
                       colour,
                       1,
                       .bold = TRUE,
                       .anchor_x = 0.5,
                       .anchor_y = 0.5,
                       .width = MIN(150, plot->width / 2)};
}

/* A column's values if they colour the points, and otherwise the label's classes. */
static const KsColouring *get_named(const KsPlot *plot) {
  gboolean by_values =
      plot->has_own_colours || (plot->appearance.colour_by == KS_COLOUR_BY_COLUMN &&
                                plot->colouring->kind == KS_LABELS_CLASS);
  return by_values || !plot->classes ? plot->colouring : plot->classes;
}

static double get_image_side(const KsPlot *plot) {
  return get_named(plot)->images && plot->prepared
             ? CLAMP(MIN(plot->width, plot->height) / 16, LINE, 2 * LINE)
             : 0;
}

static void draw_image(const KsPlot *plot, const KsClassName *name, cairo_t *cr) {
  const KsImageShape *shape = &plot->prepared->split->dataset->image;
  const guint8 *greys = get_named(plot)->images + name->group * shape->width * shape->height;
  cairo_surface_t *picture =
      ks_grey_picture_new(shape, greys, ks_palette_ink(plot->dark), ks_palette_paper(plot->dark));
  cairo_save(cr);
  cairo_translate(cr, name->box.x, name->box.y);
  ks_picture_paint(picture, name->box.height, cr);
  cairo_rectangle(cr, 0, 0, name->box.height, name->box.height);
  ks_colour_use(name->colour, 1, cr);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
  cairo_restore(cr);
  cairo_surface_destroy(picture);
}

static int compare_sizes(gconstpointer a, gconstpointer b, gpointer data) {
  const gsize *sizes = data;
  gsize first = sizes[*(const gsize *)a], second = sizes[*(const gsize *)b];
  return (first < second) - (first > second);
}

/* Counts the points in view of the `count` largest classes. */
static Histogram *count_points(const KsPlot *plot, cairo_rectangle_t area, gsize count) {
  const KsColouring *named = get_named(plot);
  g_autofree gsize *groups = g_new(gsize, named->group_count);
  for (gsize group = 0; group < named->group_count; group++)
    groups[group] = group;
  g_qsort_with_data(groups, (int)named->group_count - 1, sizeof *groups, compare_sizes,
                    named->sizes);
  Histogram *histograms = g_new0(Histogram, count);
  g_autofree Histogram **of_group = g_new0(Histogram *, named->group_count);
  for (gsize i = 0; i < count; i++) {
    histograms[i].group = groups[i];
    of_group[groups[i]] = &histograms[i];
  }
  KsMapping mapping = ks_plot_get_mapping(plot);
  gsize step = plot->draft ? ks_points_get_draft_step(plot) : 1;
  for (gsize block = 0; block < named->count / step; block++) {
    gsize point = ks_points_sample(block, step);
    Histogram *histogram = of_group[named->groups[point]];
    KsPoint at = ks_mapping_apply(mapping, plot->positions->points[point]);
    double across = (at.x - area.x) / area.width, down = (at.y - area.y) / area.height;
    if (!histogram || !ks_plot_shows(plot, point) ||
        !(across >= 0 && across < 1 && down >= 0 && down < 1))
      continue;
    Cell *cell = &histogram->cells[(int)(down * CELLS)][(int)(across * CELLS)];
    *cell = (Cell){cell->count + 1, cell->x + at.x, cell->y + at.y};
    histogram->size++;
  }
  return histograms;
}

/* The mean of the fullest block of three cells by three whose middle is not empty. */
static KsPoint find_densest(const Histogram *histogram) {
  Cell best = {0};
  for (int i = 0; i < CELLS * CELLS; i++) {
    int row = i / CELLS, column = i % CELLS;
    if (histogram->cells[row][column].count == 0)
      continue;
    Cell sum = histogram->cells[row][column]; /* The middle counts twice. */
    for (int y = MAX(row - 1, 0); y <= MIN(row + 1, CELLS - 1); y++)
      for (int x = MAX(column - 1, 0); x <= MIN(column + 1, CELLS - 1); x++) {
        Cell cell = histogram->cells[y][x];
        sum = (Cell){sum.count + cell.count, sum.x + cell.x, sum.y + cell.y};
      }
    if (sum.count > best.count)
      best = sum;
  }
  return (KsPoint){best.x / best.count, best.y / best.count};
}

static gboolean collides(const GArray *names, cairo_rectangle_t box) {
  for (guint i = 0; i < names->len; i++) {
    cairo_rectangle_t other = g_array_index(names, KsClassName, i).box;
    if (box.x < other.x + other.width && other.x < box.x + box.width &&
        box.y < other.y + other.height && other.y < box.y + box.height)
      return TRUE;
  }
  return FALSE;
}

static gboolean find_room(const GArray *names, cairo_rectangle_t area, KsPoint wanted,
                          cairo_rectangle_t *box) {
  /* In lines. Any further, and a name would seem to belong to other points. */
  static const KsPoint steps[] = {{0, 0}, {0, -0.5F}, {0, 0.5F}, {0, -1}, {0, 1}, {-1, 0},
                                  {1, 0}, {-1, -1},   {1, -1},   {-1, 1}, {1, 1}};
  for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
    box->x = CLAMP(wanted.x + steps[i].x * LINE - box->width / 2, area.x,
                   area.x + area.width - box->width);
    box->y = CLAMP(wanted.y + (steps[i].y - 0.5) * box->height, area.y,
                   area.y + area.height - box->height);
    if (!collides(names, *box))
      return TRUE;
  }
  return FALSE;
}

GArray *ks_class_names_place(const KsPlot *plot, cairo_rectangle_t area, cairo_t *cr) {
  const KsColouring *named = get_named(plot);
  GArray *names = g_array_new(FALSE, FALSE, sizeof(KsClassName));
  if (named->kind != KS_LABELS_CLASS || named->per_panel)
    return names;
  gsize count = MIN(named->group_count - 1, MAXIMUM_NAMES);
  g_autofree Histogram *histograms = count_points(plot, area, count);
  KsColour ink = ks_palette_ink(plot->dark);
  for (gsize i = 0; i < count; i++) {
    if (histograms[i].size == 0)
      continue;
    KsColour own = ks_colouring_get_marker(named, histograms[i].group, plot->dark).colour;
    KsClassName name = {named->names[histograms[i].group], histograms[i].group,
                        .colour = named == plot->colouring ? ks_colour_mix(own, ink, 0.4) : ink};
    name.box.width =
        ks_text_measure(name.text, get_style(plot, ink), cr) + 6 + get_image_side(plot);
    name.box.height = MAX(LINE, get_image_side(plot));
    /* An image would hide the very points that it stands for. */
    KsPoint wanted = find_densest(&histograms[i]);
    wanted.x += (float)(0.9 * get_image_side(plot));
    wanted.y -= (float)(0.6 * get_image_side(plot));
    if (find_room(names, area, wanted, &name.box))
      g_array_append_val(names, name);
  }
  return names;
}

void ks_class_names_draw(const KsPlot *plot, cairo_rectangle_t area, cairo_t *cr) {
  g_autoptr(GArray) names = ks_class_names_place(plot, area, cr);
  for (guint i = 0; i < names->len; i++) {
    const KsClassName *name = &g_array_index(names, KsClassName, i);
    KsTextStyle style = get_style(plot, name->colour);
    double radius = name->box.height / 2, middle = name->box.y + radius;
    /* On a plate, or a name would be lost among points of its own colour. */
    cairo_new_path(cr);
    cairo_arc(cr, name->box.x + MIN(radius, name->box.width / 2), middle, radius, G_PI_2, -G_PI_2);
    cairo_arc(cr, name->box.x + MAX(name->box.width - radius, name->box.width / 2), middle, radius,
              -G_PI_2, G_PI_2);
    ks_colour_use(ks_palette_paper(plot->dark), get_image_side(plot) > 0 ? 0.6 : 0.9, cr);
    cairo_fill(cr);
    ks_text_draw(name->text, style, name->box.x + (name->box.width + get_image_side(plot)) / 2,
                 middle, cr);
    if (get_image_side(plot) > 0)
      draw_image(plot, name, cr);
  }
}
