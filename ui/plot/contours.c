#include "ui/plot/contours.h"

#include "ui/plot/facets.h"

#include <math.h>

#define SIDE 128
#define SPAN 2.4 /* Of the grid, among positions that reach from −1 to 1. */
#define FEWEST_POINTS 8
#define MOST_GROUPS 41
#define WIDEST 6 /* In cells. */

typedef struct {
  float cells[SIDE][SIDE];
  double count, squares; /* The second sums each point's squared distance from its cell's mean. */
  struct {
    double count, x, y;
  } facets[KS_MAXIMUM_FACETS + 1];
} Grid;

static double find_cell(float position) {
  return (position / SPAN + 0.5) * (SIDE - 1);
}

static void add_point(Grid *grid, KsPoint point, gsize facet) {
  double x = CLAMP(find_cell(point.x), 0, SIDE - 2), y = CLAMP(find_cell(point.y), 0, SIDE - 2);
  for (int corner = 0; corner < 4; corner++) {
    int column = (int)x + corner % 2, row = (int)y + corner / 2;
    grid->cells[row][column] += (float)((1 - fabs(x - column)) * (1 - fabs(y - row)));
  }
  double dx = x - grid->facets[facet].x, dy = y - grid->facets[facet].y,
         count = ++grid->facets[facet].count;
  grid->facets[facet].x += dx / count;
  grid->facets[facet].y += dy / count;
  grid->squares += (dx * dx + dy * dy) * (count - 1) / count;
  grid->count++;
}

/* Blurs along the rows and transposes, so twice does both ways. */
static void blur(Grid *grid, double width) {
  g_autofree Grid *blurred = g_new0(Grid, 1);
  for (int offset = -3 * WIDEST; offset <= 3 * WIDEST; offset++) {
    float weight = (float)exp(-offset * offset / (2 * width * width));
    for (int row = 0; weight > 0.005 && row < SIDE; row++)
      for (int k = MAX(-offset, 0); k < MIN(SIDE - offset, SIDE); k++)
        blurred->cells[row][k] += weight * grid->cells[row][k + offset];
  }
  for (int k = 0; k < SIDE * SIDE; k++)
    grid->cells[k % SIDE][k / SIDE] = blurred->cells[k / SIDE][k % SIDE];
}

/* The density above which `share` of the points lie. */
static float find_level(const Grid *points, const Grid *density, double share) {
  const float *counts = points->cells[0], *values = density->cells[0];
  float low = 0, high = (float)points->count;
  for (int round = 0; round < 24; round++) {
    float level = (low + high) / 2, above = 0;
    for (int k = 0; k < SIDE * SIDE; k++)
      above += values[k] >= level ? counts[k] : 0;
    *(above > share * points->count ? &low : &high) = level;
  }
  return low;
}

void ks_level_trace(KsField field, float level, KsMapping mapping, cairo_t *cr) {
  static const int corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
  for (int k = 0; k < (field.side - 1) * (field.side - 1); k++) {
    int row = k / (field.side - 1), column = k % (field.side - 1), crossings = 0;
    for (int edge = 0; edge < 4; edge++) {
      const int *a = corners[edge], *b = corners[edge + 1];
      float from = field.values[(row + a[1]) * field.side + column + a[0]],
            to = field.values[(row + b[1]) * field.side + column + b[0]];
      if ((from >= level) == (to >= level))
        continue;
      double share = (level - from) / (to - from);
      double x = column + a[0] + share * (b[0] - a[0]), y = row + a[1] + share * (b[1] - a[1]);
      KsPoint at =
          ks_mapping_apply(mapping, (KsPoint){(float)((x / (field.side - 1) - 0.5) * field.span),
                                              (float)((y / (field.side - 1) - 0.5) * field.span)});
      (crossings++ % 2 ? cairo_line_to : cairo_move_to)(cr, at.x, at.y);
    }
  }
}

static void draw_group(const KsPlot *plot, const Grid *points, KsColour colour, cairo_t *cr) {
  g_autofree Grid *density = g_memdup2(points, sizeof *points);
  /* Scott's rule. */
  double width = sqrt(points->squares / (2 * points->count)) * pow(points->count, -1.0 / 6);
  for (int pass = 0; pass < 2; pass++)
    blur(density, CLAMP(width, 1, WIDEST));
  for (int inner = 0; inner < 2; inner++) {
    ks_level_trace((KsField){density->cells[0], SIDE, SPAN},
                   find_level(points, density, inner ? 0.5 : 0.85), ks_plot_get_mapping(plot), cr);
    ks_colour_use(ks_palette_paper(plot->dark), 1, cr);
    cairo_set_line_width(cr, inner ? 3 : 1.8);
    cairo_stroke_preserve(cr);
    ks_colour_use(colour, 1, cr);
    cairo_set_line_width(cr, inner ? 1.8 : 0.9);
    cairo_stroke(cr);
  }
}

void ks_contours_draw(const KsPlot *plot, cairo_t *cr) {
  const KsColouring *colouring = plot->colouring;
  const KsFacets *facets = plot->positions->facets;
  gboolean by_class = colouring->kind == KS_LABELS_CLASS && colouring->group_count <= MOST_GROUPS;
  gsize count = by_class ? colouring->group_count : 1;
  g_autofree Grid *grids = g_new0(Grid, count);
  for (gsize point = 0; point < colouring->count; point++)
    if (ks_plot_shows(plot, point))
      add_point(&grids[by_class ? colouring->groups[point] : 0], plot->positions->points[point],
                facets ? facets->cells[point] : 0);
  cairo_save(cr);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  for (gsize group = 0; group < count; group++)
    if (grids[group].count >= FEWEST_POINTS)
      draw_group(plot, &grids[group],
                 by_class ? ks_colouring_get_marker(colouring, group, plot->dark).colour
                          : ks_palette_ink(plot->dark),
                 cr);
  cairo_restore(cr);
}
