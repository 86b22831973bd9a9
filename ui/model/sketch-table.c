#include "ui/model/sketch-table.h"

#include "datasets/checks/canvas.h"
#include "engine/core/random.h"
#include "ui/plot/colouring.h"

#include <stdlib.h>

#define ID_PREFIX "p"

typedef struct {
  KsSketchPoint point;
  guint64 lot; /* Within a class, the lowest are held out. */
} Entry;

static int compare_entries(const void *first, const void *second) {
  const Entry *a = first, *b = second;
  if (a->point.class_index != b->point.class_index)
    return a->point.class_index < b->point.class_index ? -1 : 1;
  return (a->lot > b->lot) - (a->lot < b->lot);
}

/* Each class has a run of rows, and fills it by lot in the order that the hold-out visits it. */
static KsSketchPoint *order_rows(const GArray *points, guint64 seed) {
  g_autofree Entry *entries = g_new(Entry, points->len + 1);
  for (guint i = 0; i < points->len; i++) {
    KsSketchPoint point = g_array_index(points, KsSketchPoint, i);
    KsRandom random = ks_random_new(seed, "painted point", point.id);
    entries[i] = (Entry){point, ks_random_bits(&random)};
  }
  qsort(entries, points->len, sizeof *entries, compare_entries);
  guint next[KS_SKETCH_CLASSES] = {0};
  for (guint i = points->len; i-- > 0;)
    next[entries[i].point.class_index] = i;
  g_autofree guint32 *visits = ks_holdout_order(seed, points->len);
  KsSketchPoint *rows = g_new0(KsSketchPoint, points->len);
  for (guint i = 0; i < points->len; i++)
    rows[visits[i]] = entries[next[entries[visits[i]].point.class_index]++].point;
  return rows;
}

static GBytes *format_table(const GArray *points, guint64 seed) {
  g_autofree KsSketchPoint *rows = order_rows(points, seed);
  GString *text = g_string_new("point," KS_CANVAS_X "," KS_CANVAS_Y ",class\n");
  for (guint i = 0; i < points->len; i++) {
    char x[G_ASCII_DTOSTR_BUF_SIZE], y[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(text, ID_PREFIX "%u,%s,%s," KS_NUMBERED_CLASS "%u\n", rows[i].id,
                           g_ascii_formatd(x, sizeof x, "%.4f", rows[i].x),
                           g_ascii_formatd(y, sizeof y, "%.4f", rows[i].y),
                           rows[i].class_index + 1);
  }
  return g_string_free_to_bytes(text);
}

void ks_sketch_fill_options(KsSketch *sketch, KsDataOptions *options) {
  g_free(options->source);
  options->source = g_strdup("Painting");
  g_clear_pointer(&options->content, g_bytes_unref);
  options->content = format_table(ks_sketch_get_points(sketch), options->seed);
  /* These speak of rows and classes that may be gone. */
  g_clear_pointer(&options->rows, g_free);
  g_clear_pointer(&options->classes, g_strfreev);
  g_free(options->import.row_names);
  options->import.row_names = g_strdup("point");
  if (!options->label)
    options->label = g_strdup("class");
}

/* The number from 1 that follows `prefix` in a cell, or 0. */
static guint read_numbered(const KsDataset *dataset, const KsColumn *column, gsize row,
                           const char *prefix, guint maximum) {
  g_autofree char *cell = ks_dataset_format_cell(dataset, column, row);
  guint64 number = 0;
  if (cell && g_str_has_prefix(cell, prefix))
    g_ascii_string_to_unsigned(cell + strlen(prefix), 10, 1, maximum, &number, NULL);
  return (guint)number;
}

GArray *ks_sketch_read_table(const KsDataset *dataset) {
  const KsColumn *ids = ks_dataset_find_column(dataset, "point");
  const KsColumn *x = ks_dataset_find_column(dataset, KS_CANVAS_X);
  const KsColumn *y = ks_dataset_find_column(dataset, KS_CANVAS_Y);
  const KsColumn *classes = ks_dataset_find_column(dataset, "class");
  if (dataset->columns->len != 4 || !ids || !x || !y || !classes || x->codes || y->codes ||
      dataset->rows > KS_SKETCH_MAXIMUM_POINTS)
    return NULL;
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(KsSketchPoint));
  for (gsize row = 0; row < dataset->rows; row++) {
    guint number = read_numbered(dataset, classes, row, KS_NUMBERED_CLASS, KS_SKETCH_CLASSES);
    KsSketchPoint point = {ks_dataset_get_number(dataset, x, row),
                           ks_dataset_get_number(dataset, y, row), number - 1,
                           read_numbered(dataset, ids, row, ID_PREFIX, G_MAXINT)};
    if (!number || !point.id || !(point.x >= 0 && point.x <= 1 && point.y >= 0 && point.y <= 1))
      return NULL;
    g_array_append_val(points, point);
  }
  return g_steal_pointer(&points);
}
