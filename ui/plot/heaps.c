#include "ui/plot/heaps.h"

#include "datasets/table/local-numbers.h"
#include "ui/plot/captions.h"
#include "ui/plot/points.h"
#include "ui/plot/text.h"

#include <math.h>

/* Points coincide if they share a cell of this many to the unit. A heap of them is mentioned if it
 * holds √n over RARITY, of n points in view: a pair among 200. */
#define FINENESS 64
#define RARITY 6
/* A crowd that only looks like one point, being within a unit of it, must be far larger. */
#define CROWD_SHARE 0.04
#define LEAST_CROWD 6
#define MOST_LABELS 100
#define TEXT_SIZE 10.0

typedef struct {
  guint32 x, y, count;
} Cell;

/* A hash table, at most half full. */
typedef struct {
  Cell *cells;
  gsize size, seen;
  float fineness;
} Grid;

/* The cell at that place, or an empty one that is ready for it. */
static Cell *find_cell(const Grid *grid, guint32 x, guint32 y) {
  gsize slot = (gsize)((((guint64)x << 32 | y) * 0x9e3779b97f4a7c15U) >> 40) & (grid->size - 1);
  while (grid->cells[slot].count && (grid->cells[slot].x != x || grid->cells[slot].y != y))
    slot = (slot + 1) & (grid->size - 1);
  grid->cells[slot].x = x;
  grid->cells[slot].y = y;
  return &grid->cells[slot];
}

static int compare_heaps(gconstpointer first, gconstpointer second) {
  const KsHeap *a = first, *b = second;
  return (a->count < b->count) - (a->count > b->count);
}

static gboolean locate(const KsPlot *plot, KsMapping mapping, gsize point, KsPoint *at) {
  *at = ks_mapping_apply(mapping, plot->positions->points[point]);
  return at->x >= KS_PLOT_GUTTER && at->x <= plot->width && at->y >= 0 &&
         at->y <= plot->height - KS_PLOT_GUTTER && ks_plot_shows(plot, point);
}

/* Counts the points of each cell. None is `seen` if they are in so many that they are shaded. */
static Grid count_points(const KsPlot *plot, float fineness) {
  gsize size = (gsize)2 << g_bit_storage(MIN(plot->positions->count, KS_POINTS_MOST_MARKERS));
  Grid grid = {g_new0(Cell, size), size, 0, fineness};
  KsMapping mapping = ks_plot_get_mapping(plot);
  for (gsize point = 0, places = 0; point < plot->positions->count; point++) {
    KsPoint at;
    if (!locate(plot, mapping, point, &at))
      continue;
    Cell *cell = find_cell(&grid, (guint32)(at.x * fineness), (guint32)(at.y * fineness));
    places += cell->count++ == 0;
    grid.seen = places > KS_POINTS_MOST_MARKERS ? 0 : grid.seen + 1;
    if (!grid.seen)
      break;
  }
  return grid;
}

/* The cells that hold at least so many with those within `reach` cells, largest first. */
static GArray *list_heaps(const Grid *grid, double least, guint32 reach) {
  GArray *heaps = g_array_new(FALSE, FALSE, sizeof(KsHeap));
  for (const Cell *cell = grid->cells; grid->seen && cell < grid->cells + grid->size; cell++) {
    if (cell->count < (reach ? least / 4 : least))
      continue;
    KsHeap heap = {
        {((float)cell->x + 0.5F) / grid->fineness, ((float)cell->y + 0.5F) / grid->fineness}, 0};
    for (guint32 dx = 0; dx <= 2 * reach; dx++)
      for (guint32 dy = 0; dy <= 2 * reach; dy++)
        heap.count += find_cell(grid, cell->x + dx - reach, cell->y + dy - reach)->count;
    if (heap.count >= least)
      g_array_append_val(heaps, heap);
  }
  g_array_sort(heaps, compare_heaps);
  return heaps;
}

static void add_distinct(GArray *heaps, const GArray *candidates) {
  for (guint i = 0; i < candidates->len && heaps->len < MOST_LABELS; i++) {
    KsHeap heap = g_array_index(candidates, KsHeap, i);
    gboolean distinct = TRUE;
    for (guint k = 0; k < heaps->len; k++) {
      KsPoint other = g_array_index(heaps, KsHeap, k).at;
      distinct = distinct && hypotf(heap.at.x - other.x, heap.at.y - other.y) > 3;
    }
    if (distinct)
      g_array_append_val(heaps, heap);
  }
}

GArray *ks_heaps_find(const KsPlot *plot) {
  GArray *heaps = g_array_new(FALSE, FALSE, sizeof(KsHeap));
  Grid fine = count_points(plot, FINENESS);
  if (fine.seen) {
    Grid coarse = count_points(plot, 1);
    double seen = (double)fine.seen;
    g_autoptr(GArray) crowds = list_heaps(&coarse, fmax(LEAST_CROWD, CROWD_SHARE * seen), 1);
    g_autoptr(GArray) exact = list_heaps(&fine, fmax(2, round(sqrt(seen) / RARITY)), 0);
    add_distinct(heaps, crowds);
    add_distinct(heaps, exact);
    g_free(coarse.cells);
  }
  g_free(fine.cells);
  return heaps;
}

static gboolean overlaps(cairo_rectangle_t box, const cairo_rectangle_t *others, gsize count) {
  for (const cairo_rectangle_t *other = others; other < others + count; other++)
    if (box.x < other->x + other->width && other->x < box.x + box.width &&
        box.y < other->y + other->height && other->y < box.y + box.height)
      return TRUE;
  return FALSE;
}

void ks_heaps_draw(const KsPlot *plot, cairo_t *cr) {
  g_autoptr(GArray) heaps = ks_heaps_find(plot);
  KsTextStyle style = {TEXT_SIZE, ks_palette_ink(plot->dark), 0.85, .halo = 2.5,
                       .halo_colour = ks_palette_ink(!plot->dark)};
  double gap = ks_plot_get_radius(plot) + 2;
  cairo_rectangle_t taken[MOST_LABELS];
  gsize count = 0;
  for (guint i = 0; i < heaps->len; i++) {
    KsHeap heap = g_array_index(heaps, KsHeap, i);
    g_autofree char *number = ks_count_format(heap.count);
    g_autofree char *text = g_strconcat("×", number, NULL);
    double width = ks_text_measure(text, style, cr), height = 1.3 * TEXT_SIZE;
    double x = heap.at.x + gap + width < plot->width ? heap.at.x + gap : heap.at.x - gap - width;
    cairo_rectangle_t box = {x, fmax(heap.at.y - height, 0), width, height};
    if (overlaps(box, taken, count))
      continue;
    ks_text_draw(text, style, box.x, box.y, cr);
    taken[count++] = box;
  }
}
