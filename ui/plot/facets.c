#include "ui/plot/facets.h"

#include "ui/plot/axis.h"
#include "ui/plot/colour-by.h"
#include "ui/plot/text.h"

#include <math.h>

#define QUARTERS 4
#define PLOT_ASPECT 1.5
/* Shares of a cell: its margin, and the band that holds its name. */
#define MARGIN 0.06
#define BAND 0.16

static void clear_facets(gpointer data) {
  KsFacets *facets = data;
  g_free(facets->title);
  g_strfreev(facets->names);
  g_free(facets->cells);
}

static char *name_steps(const KsColouring *colouring, gsize first, gsize last) {
  double step =
      (colouring->range.maximum - colouring->range.minimum) / (double)(colouring->group_count - 2);
  g_autofree char *low = ks_rounded_format(colouring->range.minimum + step * (double)first, 3);
  g_autofree char *high = ks_rounded_format(colouring->range.minimum + step * (double)last, 3);
  return g_strdup_printf("about %s to %s", low, high);
}

/* Gives each step of the ramp its cell, with about as many points in each. */
static void cut_quarters(const KsColouring *colouring, guint8 *cells, GPtrArray *names) {
  gsize steps = colouring->group_count - 1, known = colouring->count - colouring->sizes[steps];
  for (gsize step = 0, first = 0, seen = 0, cut = 0; step < steps && seen < known; step++) {
    cells[step] = (guint8)names->len;
    seen += colouring->sizes[step];
    if (seen * QUARTERS / known > cut) {
      g_ptr_array_add(names, name_steps(colouring, first, step));
      cut = seen * QUARTERS / known;
      first = step + 1;
    }
  }
}

KsFacets *ks_facets_new(const KsPrepared *prepared, const char *column) {
  KsAppearance by =
      ks_appearance_find_name((KsAppearance){.colour_by = KS_COLOUR_BY_COLUMN}, column, prepared);
  if (ks_appearance_get_colour_by(by, prepared) != KS_COLOUR_BY_COLUMN)
    return NULL;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsColouring) colouring = ks_colouring_new_for_appearance(context, by, prepared, NULL);
  if (!colouring)
    return NULL;
  gsize last = colouring->group_count - 1, others = 0;
  g_autofree guint8 *cells = g_new0(guint8, last + 1);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  if (colouring->kind == KS_LABELS_NUMBER)
    cut_quarters(colouring, cells, names);
  for (gsize group = 0; colouring->kind == KS_LABELS_CLASS && group < last; group++) {
    cells[group] = (guint8)names->len;
    if (names->len == KS_MAXIMUM_FACETS)
      others += colouring->sizes[group];
    else if (colouring->sizes[group])
      g_ptr_array_add(names, g_strdup(colouring->names[group]));
  }
  cells[last] = (guint8)names->len;
  if (others || colouring->sizes[last])
    g_ptr_array_add(names, g_strdup(others || !colouring->rest ? "The rest" : colouring->rest));
  KsFacets *facets = ks_shared_new(sizeof *facets, clear_facets);
  gsize count = names->len;
  gsize rows = (gsize)fmax(round(sqrt((double)count / PLOT_ASPECT)), 1);
  g_ptr_array_add(names, NULL);
  *facets = (KsFacets){
      g_strdup(colouring->title), (GStrv)g_ptr_array_steal(names, NULL), count,
      (count + rows - 1) / rows,  g_new(guint8, colouring->count),       colouring->count};
  for (gsize point = 0; point < colouring->count; point++)
    facets->cells[point] = cells[colouring->groups[point]];
  return facets;
}

static gsize count_rows(const KsFacets *facets) {
  return (facets->count + facets->columns - 1) / facets->columns;
}

/* Its top left corner and its size, among the positions. */
static cairo_rectangle_t find_cell(const KsPositions *positions, gsize cell) {
  const KsFacets *facets = positions->facets;
  gsize row = cell / facets->columns, column = cell % facets->columns;
  double width = 2 * positions->half_width / (double)facets->columns;
  double height = 2 * positions->half_height / (double)count_rows(facets);
  return (cairo_rectangle_t){(double)column * width - positions->half_width,
                             positions->half_height - (double)row * height, width, height};
}

KsPositions *ks_facets_arrange(const KsFacets *facets, const KsPositions *positions) {
  if (!facets || !positions || facets->points != positions->count)
    return ks_shared_ref(positions);
  KsPositions *split = ks_positions_copy(positions);
  double width = fmax(positions->half_width, 0.6) / (1 - 2 * MARGIN) * (double)facets->columns;
  double height =
      fmax(positions->half_height, 0.6) / (1 - 2 * MARGIN - BAND) * (double)count_rows(facets);
  double shrink = fmax(width, height);
  split->facets = ks_shared_ref(facets);
  split->half_width = width / shrink;
  split->half_height = height / shrink;
  split->unit *= shrink;
  for (gsize i = 0; i < split->count; i++) {
    cairo_rectangle_t cell = find_cell(split, facets->cells[i]);
    split->points[i] =
        (KsPoint){(float)(cell.x + cell.width / 2 + split->points[i].x / shrink),
                  (float)(cell.y - cell.height * (1 + BAND) / 2 + split->points[i].y / shrink)};
  }
  return split;
}

void ks_facets_draw(const KsPlot *plot, cairo_t *cr) {
  const KsFacets *facets = plot->positions->facets;
  KsMapping mapping = ks_plot_get_mapping(plot);
  for (gsize i = 0; facets && i < facets->count; i++) {
    cairo_rectangle_t cell = find_cell(plot->positions, i);
    KsPoint corner = ks_mapping_apply(mapping, (KsPoint){(float)cell.x, (float)cell.y});
    double width = cell.width * mapping.scale, height = cell.height * mapping.scale;
    cairo_rectangle(cr, corner.x + 1.5, corner.y + 1.5, width - 3, height - 3);
    ks_colour_use(ks_palette_ink(plot->dark), 0.045, cr);
    cairo_fill(cr);
    g_autofree char *full = g_strdup_printf("%s: %s", facets->title, facets->names[i]);
    KsTextStyle style = {
        .size = CLAMP(BAND * height * 0.8, 8, 11.5), ks_palette_ink(plot->dark), 0.8};
    gboolean fits = ks_text_measure(full, style, cr) < width - 10;
    style.width = fmax(width - 8, 10);
    ks_text_draw(i == 0 && fits ? full : facets->names[i], style, corner.x + 5, corner.y + 2, cr);
  }
}
