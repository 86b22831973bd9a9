#include "ui/plot/region.h"

#include <math.h>
#include <string.h>

/* The outline's edges, filed by the level bands that they cross. A point meets only its band's. */
#define BANDS 256
/* A band is cut into cells. All the points in a cell that no edge touches have one answer. */
#define CELLS 256

typedef enum { CELL_OUTSIDE, CELL_INSIDE, CELL_UNKNOWN, CELL_CROSSED } Cell;

typedef struct {
  KsPoint from, to;
} Edge;

typedef struct {
  KsPoint low, high;
  GArray *bands[BANDS];
  KsPoint density;                    /* Cells to the unit. */
  guint8 cells[BANDS + 3][CELLS + 3]; /* With a rim, for all that lies beyond. */
} Region;

static gsize find_band(const Region *region, float y) {
  float position = (y - region->low.y) / fmaxf(region->high.y - region->low.y, 1);
  return MIN((gsize)(position * BANDS), BANDS - 1);
}

static void index_edges(Region *region, const KsPoint *outline, gsize corners) {
  region->low = region->high = outline[0];
  for (gsize i = 1; i < corners; i++) {
    region->low = (KsPoint){fminf(region->low.x, outline[i].x), fminf(region->low.y, outline[i].y)};
    region->high =
        (KsPoint){fmaxf(region->high.x, outline[i].x), fmaxf(region->high.y, outline[i].y)};
  }
  for (gsize band = 0; band < BANDS; band++)
    region->bands[band] = g_array_new(FALSE, FALSE, sizeof(Edge));
  for (gsize i = 0; i < corners; i++) {
    Edge edge = {outline[i], outline[(i + 1) % corners]};
    gsize last = find_band(region, fmaxf(edge.from.y, edge.to.y));
    for (gsize band = find_band(region, fminf(edge.from.y, edge.to.y)); band <= last; band++)
      g_array_append_val(region->bands[band], edge);
  }
}

static gboolean contains(const Region *region, KsPoint at) {
  if (!(at.x >= region->low.x && at.x <= region->high.x && at.y >= region->low.y &&
        at.y <= region->high.y))
    return FALSE;
  const GArray *edges = region->bands[find_band(region, at.y)];
  int winding = 0;
  for (guint i = 0; i < edges->len; i++) {
    Edge edge = g_array_index(edges, Edge, i);
    int direction = (edge.from.y <= at.y) - (edge.to.y <= at.y);
    float side = (edge.to.x - edge.from.x) * (at.y - edge.from.y) -
                 (edge.to.y - edge.from.y) * (at.x - edge.from.x);
    winding += (float)direction * side > 0 ? direction : 0;
  }
  return winding != 0;
}

static inline int find_cell(float offset, float density, float count) {
  float position = offset * density + 1;
  position = position > 0 ? position : 0;
  return (int)(position < count + 2 ? position : count + 2);
}

static inline int find_column(const Region *region, float x) {
  return find_cell(x - region->low.x, region->density.x, CELLS);
}

static inline int find_row(const Region *region, float y) {
  return find_cell(y - region->low.y, region->density.y, BANDS);
}

/* Walks the edge a cell at a time at most, and marks the cells around each step. */
static void cross_cells(Region *region, KsPoint from, KsPoint to) {
  int steps = 1 + (int)fmaxf(fabsf(to.x - from.x) * region->density.x,
                             fabsf(to.y - from.y) * region->density.y);
  for (int step = 0; step <= steps; step++) {
    float along = (float)step / (float)steps;
    int column = find_column(region, from.x + along * (to.x - from.x));
    int row = find_row(region, from.y + along * (to.y - from.y));
    for (int y = MAX(row - 1, 0); y <= MIN(row + 1, BANDS + 2); y++)
      for (int x = MAX(column - 1, 0); x <= MIN(column + 1, CELLS + 2); x++)
        region->cells[y][x] = CELL_CROSSED;
  }
}

static void index_cells(Region *region, const KsPoint *outline, gsize corners) {
  region->density = (KsPoint){CELLS / fmaxf(region->high.x - region->low.x, 1),
                              BANDS / fmaxf(region->high.y - region->low.y, 1)};
  memset(region->cells, CELL_UNKNOWN, sizeof region->cells);
  for (gsize i = 0; i < corners; i++)
    cross_cells(region, outline[i], outline[(i + 1) % corners]);
}

static inline gboolean look_up(Region *region, KsPoint at) {
  guint8 *cell = &region->cells[find_row(region, at.y)][find_column(region, at.x)];
  if (*cell <= CELL_INSIDE)
    return *cell;
  gboolean inside = contains(region, at);
  if (*cell == CELL_UNKNOWN)
    *cell = inside ? CELL_INSIDE : CELL_OUTSIDE;
  return inside;
}

KsSelection *ks_region_select(const KsPlot *plot, const KsPoint *outline, gsize corners) {
  if (corners < 3)
    return NULL;
  Region region;
  index_edges(&region, outline, corners);
  index_cells(&region, outline, corners);
  KsMapping mapping = ks_plot_get_mapping(plot);
  gsize count = plot->positions->count;
  guint8 *flags = g_new(guint8, count);
  for (gsize point = 0; point < count; point++)
    flags[point] = look_up(&region, ks_mapping_apply(mapping, plot->positions->points[point])) &
                   ks_plot_shows(plot, point);
  for (gsize band = 0; band < BANDS; band++)
    g_array_unref(region.bands[band]);
  return ks_selection_new_take(flags, count);
}

void ks_region_draw(const KsPoint *outline, gsize corners, gboolean dark, cairo_t *cr) {
  cairo_save(cr);
  cairo_new_path(cr);
  for (gsize i = 0; i < corners; i++)
    cairo_line_to(cr, outline[i].x, outline[i].y);
  cairo_close_path(cr);
  ks_colour_use(ks_palette_ink(dark), 0.07, cr);
  cairo_fill_preserve(cr);
  ks_colour_use(ks_palette_ink(dark), 0.8, cr);
  cairo_set_line_width(cr, 1.25);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash(cr, (const double[]){5, 3}, 2, 0);
  cairo_stroke(cr);
  cairo_restore(cr);
}

KsSelection *ks_selection_combine(const KsSelection *old, const KsSelection *picked,
                                  KsCombine how) {
  if (how == KS_COMBINE_REPLACE || (how == KS_COMBINE_ADD && !old))
    return ks_shared_ref(picked);
  if (!old || !picked)
    return ks_shared_ref(old);
  guint8 *flags = g_new(guint8, old->count);
  for (gsize point = 0; point < old->count; point++)
    flags[point] = picked->flags[point] ? how == KS_COMBINE_ADD : old->flags[point];
  return ks_selection_new_take(flags, old->count);
}
