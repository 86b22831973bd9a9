#include "ui/plot/kernel-map.h"

#include "datasets/table/local-numbers.h"
#include "engine/routines/spectral/kernel-sample.h"
#include "ui/plot/captions.h"

#include <float.h>
#include <math.h>

#define SIDE KS_KERNEL_MAP_ROWS
#define MARGIN (KS_KERNEL_MAP_WIDTH - SIDE)
#define BAND 7
/* The share of the entries, off the diagonal and not zero, that the scale reaches. */
#define COVERED 0.95

static void clear_map(gpointer data) {
  KsKernelMap *map = data;
  ks_shared_unref(map->prepared);
  ks_shared_unref(map->colouring);
  ks_shared_unref(map->values);
  g_free(map->points);
}

static int compare_doubles(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Ones on the diagonal fix the scale, so that a change of bandwidth shows. */
static KsHeatScale choose_scale(const KsDense *values) {
  g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(double));
  gboolean unit = TRUE, negative = FALSE;
  for (gsize i = 0; i < values->rows; i++) {
    const double *row = ks_dense_row(values, i);
    unit = unit && row[i] == 1;
    for (gsize j = 0; j < i; j++) {
      double size = fabs(row[j]);
      negative = negative || row[j] < -FLT_EPSILON * fabs(row[i]);
      if (size > 0)
        g_array_append_val(sizes, size);
    }
  }
  if (unit || sizes->len == 0)
    return (KsHeatScale){1, negative};
  g_array_sort(sizes, compare_doubles);
  double limit = g_array_index(sizes, double, (guint)(COVERED * sizes->len));
  double digit = pow(10, floor(log10(limit)) - 1);
  return (KsHeatScale){digit * round(limit / digit), negative};
}

KsKernelMap *ks_kernel_map_new(KsContext *context, const KsPrepared *prepared, const KsSpec *spec) {
  g_autoptr(KsKernelMap) map = ks_shared_new(sizeof *map, clear_map);
  gsize count;
  map->points = ks_sample_sorted_rows(context, prepared->problem, SIDE, &count);
  if (map->points)
    map->values =
        ks_fit_sample_kernel(context, prepared->problem, spec, (KsChosen){map->points, count});
  if (!map->values)
    return NULL;
  map->prepared = ks_shared_ref(prepared);
  map->colouring = ks_colouring_new_for_label(prepared);
  map->scale = choose_scale(map->values);
  return g_steal_pointer(&map);
}

char *ks_kernel_map_describe(const KsKernelMap *map) {
  const KsShape *shape = &map->prepared->problem->shape;
  g_autofree char *all = ks_count_format(shape->rows);
  const char *order = shape->label_kind == KS_LABELS_CLASS    ? "class"
                      : shape->label_kind == KS_LABELS_NUMBER ? "label"
                                                              : "their first principal component";
  if (map->values->rows == shape->rows)
    return g_strdup_printf("All %s training rows, sorted by %s.", all, order);
  return g_strdup_printf("A stratified sample of %zu of the %s training rows, sorted by %s.",
                         map->values->rows, all, order);
}

static char *describe_row(const KsKernelMap *map, gsize index) {
  g_autofree char *label = ks_caption_label(map->prepared->split, map->points[index]);
  guint32 row = map->prepared->split->source_rows[map->points[index]] + 1;
  return label ? g_strdup_printf("%u (%s)", row, label) : g_strdup_printf("%u", row);
}

char *ks_kernel_map_describe_cell(const KsKernelMap *map, double x, double y) {
  if (fmin(x, y) < MARGIN || fmax(x, y) >= MARGIN + SIDE)
    return NULL;
  double density = (double)map->values->rows / SIDE;
  gsize i = (gsize)((y - MARGIN) * density), j = (gsize)((x - MARGIN) * density);
  g_autofree char *first = describe_row(map, i);
  g_autofree char *second = describe_row(map, j);
  return g_strdup_printf("Rows %s and %s: %.3g", first, second, ks_dense_row(map->values, i)[j]);
}

static void draw_bands(const KsKernelMap *map, gboolean dark, cairo_t *cr) {
  double cell = SIDE / (double)map->values->rows;
  for (gsize i = 0; i < map->values->rows; i++) {
    double from = round((double)i * cell), length = round((double)(i + 1) * cell) - from;
    gsize group = map->colouring->groups[map->points[i]];
    ks_colour_use(ks_colouring_get_marker(map->colouring, group, dark).colour, 1, cr);
    cairo_rectangle(cr, MARGIN + from, 0, length, BAND);
    cairo_rectangle(cr, 0, MARGIN + from, BAND, length);
    cairo_fill(cr);
  }
}

void ks_kernel_map_draw(const KsKernelMap *map, gboolean dark, cairo_t *cr) {
  if (map->prepared->problem->shape.label_kind != KS_LABELS_NONE)
    draw_bands(map, dark, cr);
  ks_heat_draw(map->values, map->scale, (cairo_rectangle_t){MARGIN, MARGIN, SIDE, SIDE}, dark, cr);
  g_autofree char *high = g_strdup_printf("%g", map->scale.limit);
  g_autofree char *low = map->scale.diverging ? g_strconcat("−", high, NULL) : g_strdup("0");
  ks_heat_draw_key(map->scale, low, high, (cairo_rectangle_t){MARGIN, MARGIN + SIDE, SIDE, 0}, dark,
                   cr);
}
