#include "ui/plot/thumbnails.h"

#include "ui/plot/row-picture.h"

#include <math.h>

#define GAP 2.0
/* Unzoomed, this many candidates fill a plot. */
#define CANDIDATES 8000

/* A grid fixed to the points, whose cells are a thumbnail's size and so hold one at most. */
typedef struct {
  const KsPoint *points;
  double across, up; /* Cells to the layout's unit. */
  GHashTable *cells; /* To one more than the point there. */
} Grid;

/* Cells that are 65,536 apart share a key, which at worst costs a thumbnail. */
static gpointer get_key(int column, int row) {
  return GUINT_TO_POINTER((guint)column << 16 | ((guint)row & 0xffff));
}

static gboolean claim_room(Grid *grid, guint32 point) {
  double x = grid->points[point].x * grid->across, y = grid->points[point].y * grid->up;
  int column = (int)floor(x), row = (int)floor(y);
  if (g_hash_table_contains(grid->cells, get_key(column, row)))
    return FALSE;
  for (int i = 0; i < 9; i++) {
    guint held = GPOINTER_TO_UINT(
        g_hash_table_lookup(grid->cells, get_key(column + i % 3 - 1, row + i / 3 - 1)));
    if (held && fabs(grid->points[held - 1].x * grid->across - x) < 1 &&
        fabs(grid->points[held - 1].y * grid->up - y) < 1)
      return FALSE;
  }
  g_hash_table_insert(grid->cells, get_key(column, row), GUINT_TO_POINTER(point + 1));
  return TRUE;
}

/* The selected go first, then the marked, then the rest. */
static int get_priority(const KsPlot *plot, gsize point) {
  if (!plot->selection || plot->selection->flags[point])
    return 0;
  return ks_selection_has(plot->marks, point) ? 1 : 2;
}

GArray *ks_thumbnails_choose(const KsPlot *plot) {
  KsPoint size = ks_plot_get_thumbnail_size(plot);
  double scale = ks_plot_get_mapping(plot).scale;
  g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
  Grid grid = {plot->positions->points, scale / (size.x + GAP), scale / (size.y + GAP), cells};
  GArray *chosen = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (int priority = 0; priority <= (plot->selection ? 2 : 0); priority++) {
    gsize left = (gsize)(CANDIDATES * plot->viewport.zoom * plot->viewport.zoom);
    for (gsize i = 0; i < plot->colouring->count && left > 0; i++) {
      guint32 point = plot->colouring->order[i];
      if (get_priority(plot, point) != priority || !ks_plot_shows(plot, point))
        continue;
      left--;
      if (claim_room(&grid, point))
        g_array_append_val(chosen, point);
    }
  }
  return chosen;
}

static GArray *get_chosen(const KsPlot *plot) {
  return plot->thumbnails ? g_array_ref((GArray *)plot->thumbnails) : ks_thumbnails_choose(plot);
}

static void paint_image(cairo_surface_t *image, KsPoint size, double opacity, cairo_t *cr) {
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  cairo_save(cr);
  cairo_scale(cr, (double)size.x / width, (double)size.y / height);
  cairo_rectangle(cr, 0, 0, width, height);
  cairo_clip(cr);
  cairo_set_source_surface(cr, image, 0, 0);
  /* Padding keeps the edges crisp, but vector surfaces would resample the image for it. */
  if (cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_IMAGE)
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
  cairo_paint_with_alpha(cr, opacity);
  cairo_restore(cr);
}

/* Past the palette's colours, only the shape tells classes apart. */
static void draw_badge(const KsPlot *plot, KsMarker marker, KsPoint size, double opacity,
                       cairo_t *cr) {
  if (plot->colouring->kind != KS_LABELS_CLASS ||
      plot->colouring->group_count <= KS_CLASS_COLOURS + 1)
    return;
  double side = MIN(MIN(size.x, size.y) / 2.6, 11);
  cairo_rectangle(cr, size.x - side, size.y - side, side, side);
  ks_colour_use(marker.colour, opacity, cr);
  cairo_fill(cr);
  ks_colour_use(ks_palette_paper(plot->dark), opacity, cr);
  ks_marker_draw(marker.shape, FALSE, size.x - side / 2, size.y - side / 2, side * 0.31, cr);
}

static void draw_thumbnail(const KsPlot *plot, gsize point, KsPoint size, cairo_t *cr) {
  const KsColouring *colouring = plot->colouring;
  KsMarker marker = ks_colouring_get_marker(colouring, colouring->groups[point], plot->dark);
  double opacity = ks_plot_dims(plot, point) ? KS_PLOT_DIMMING : 1;
  cairo_surface_t *image =
      ks_row_picture_new(plot->prepared->split->dataset, plot->prepared->split->source_rows[point],
                         marker.colour, ks_palette_paper(plot->dark));
  paint_image(image, size, opacity, cr);
  cairo_surface_destroy(image);

  gboolean tinted = plot->prepared->split->dataset->image.ink_is_high;
  gboolean held_out = point >= colouring->training;
  double border = tinted ? 1 : 2;
  cairo_set_line_width(cr, border);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_MITER);
  cairo_rectangle(cr, border / 2, border / 2, size.x - border, size.y - border);
  if (held_out) {
    ks_colour_use(ks_palette_paper(plot->dark), opacity, cr);
    cairo_stroke_preserve(cr);
    cairo_set_dash(cr, (double[]){border + 1}, 1, 0);
  }
  ks_colour_use(marker.colour, opacity * (tinted && !held_out ? 0.45 : 1), cr);
  cairo_stroke(cr);
  draw_badge(plot, marker, size, opacity, cr);
}

/* On whole units, so that frames are sharp. */
static KsPoint find_corner(KsMapping mapping, KsPoint point, KsPoint size) {
  KsPoint at = ks_mapping_apply(mapping, point);
  return (KsPoint){roundf(at.x - size.x / 2), roundf(at.y - size.y / 2)};
}

void ks_thumbnails_draw(const KsPlot *plot, cairo_t *cr) {
  KsPoint size = ks_plot_get_thumbnail_size(plot);
  KsMapping mapping = ks_plot_get_mapping(plot);
  g_autoptr(GArray) chosen = get_chosen(plot);
  for (guint i = 0; i < chosen->len; i++) {
    guint32 point = g_array_index(chosen, guint32, i);
    KsPoint corner = find_corner(mapping, plot->positions->points[point], size);
    if (corner.x < -size.x || corner.y < -size.y || corner.x > plot->width ||
        corner.y > plot->height)
      continue;
    cairo_save(cr);
    cairo_translate(cr, corner.x, corner.y);
    draw_thumbnail(plot, point, size, cr);
    cairo_restore(cr);
  }
}

gssize ks_thumbnails_pick(const KsPlot *plot, double x, double y) {
  KsPoint size = ks_plot_get_thumbnail_size(plot);
  KsMapping mapping = ks_plot_get_mapping(plot);
  g_autoptr(GArray) chosen = get_chosen(plot);
  for (guint i = 0; i < chosen->len; i++) {
    guint32 point = g_array_index(chosen, guint32, i);
    KsPoint corner = find_corner(mapping, plot->positions->points[point], size);
    if (x >= corner.x && x < corner.x + size.x && y >= corner.y && y < corner.y + size.y)
      return point;
  }
  return -1;
}
