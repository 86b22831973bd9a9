#include "ui/plot/heaps.h"

#include "ui/plot/captions.h"
#include "ui/plot/points.h"
#include "ui/plot/text.h"

#include <math.h>

/* Points coincide if they share a cell of this many to the unit. */
#define FINENESS 64
/* A heap is mentioned if it holds one in this many of the points in view. */
#define LEAST_SHARE 400
#define MOST_LABELS 100
#define TEXT_SIZE 10.0

typedef struct {
  guint32 x, y, count;
} Cell;

static int compare_heaps(gconstpointer first, gconstpointer second) {
  const KsHeap *a = first, *b = second;
  return (a->count < b->count) - (a->count > b->count);
}

/* Returns the points in view, or 0 if they are in so many places that they are shaded. */
static gsize fill_cells(const KsScene *scene, Cell *cells, gsize mask) {
  KsMapping mapping = ks_scene_get_mapping(scene);
  gsize seen = 0, places = 0;
  for (gsize point = 0; point < scene->layout->count; point++) {
    KsPoint at = ks_mapping_apply(mapping, scene->layout->points[point]);
    if (!(at.x >= KS_SCENE_GUTTER && at.x <= scene->width && at.y >= 0 &&
          at.y <= scene->height - KS_SCENE_GUTTER && ks_scene_shows(scene, point)))
      continue;
    guint32 x = (guint32)(at.x * FINENESS), y = (guint32)(at.y * FINENESS);
    gsize slot = (gsize)((((guint64)x << 32 | y) * 0x9e3779b97f4a7c15U) >> 40) & mask;
    while (cells[slot].count && (cells[slot].x != x || cells[slot].y != y))
      slot = (slot + 1) & mask;
    places += cells[slot].count == 0;
    if (places > KS_POINTS_MOST_MARKERS)
      return 0;
    cells[slot] = (Cell){x, y, cells[slot].count + 1};
    seen++;
  }
  return seen;
}

GArray *ks_heaps_find(const KsScene *scene) {
  gsize size = (gsize)2 << g_bit_storage(MIN(scene->layout->count, KS_POINTS_MOST_MARKERS));
  g_autofree Cell *cells = g_new0(Cell, size);
  gsize seen = fill_cells(scene, cells, size - 1), least = MAX(2, seen / LEAST_SHARE);
  GArray *heaps = g_array_new(FALSE, FALSE, sizeof(KsHeap));
  for (const Cell *cell = cells; seen && cell < cells + size; cell++)
    if (cell->count >= least) {
      KsHeap heap = {{(float)cell->x / FINENESS, (float)cell->y / FINENESS}, cell->count};
      g_array_append_val(heaps, heap);
    }
  g_array_sort(heaps, compare_heaps);
  return heaps;
}

static gboolean overlaps(cairo_rectangle_t box, const cairo_rectangle_t *others, gsize count) {
  for (const cairo_rectangle_t *other = others; other < others + count; other++)
    if (box.x < other->x + other->width && other->x < box.x + box.width &&
        box.y < other->y + other->height && other->y < box.y + box.height)
      return TRUE;
  return FALSE;
}

void ks_heaps_draw(const KsScene *scene, cairo_t *cr) {
  g_autoptr(GArray) heaps = ks_heaps_find(scene);
  KsTextStyle style = {TEXT_SIZE, ks_palette_ink(scene->dark), 0.85, .halo = 2.5,
                       .halo_colour = ks_palette_ink(!scene->dark)};
  double gap = ks_scene_get_radius(scene) + 2;
  cairo_rectangle_t taken[MOST_LABELS];
  gsize count = 0;
  for (guint i = 0; i < heaps->len && count < MOST_LABELS; i++) {
    KsHeap heap = g_array_index(heaps, KsHeap, i);
    g_autofree char *number = ks_caption_count(heap.count);
    g_autofree char *text = g_strconcat("×", number, NULL);
    double width = ks_text_measure(text, style, cr), height = 1.3 * TEXT_SIZE;
    double x = heap.at.x + gap + width < scene->width ? heap.at.x + gap : heap.at.x - gap - width;
    cairo_rectangle_t box = {x, fmax(heap.at.y - height, 0), width, height};
    if (overlaps(box, taken, count))
      continue;
    ks_text_draw(text, style, box.x, box.y, cr);
    taken[count++] = box;
  }
}
