#include "ui/study/painting-table.h"

#include "datasets/preparation/rows.h"
#include "datasets/table/build.h"
#include "engine/core/random.h"
#include "ui/plot/colouring.h"

#include <math.h>
#include <stdlib.h>

#define ID_PREFIX "p"
#define X_COLUMN "canvas_x"
#define Y_COLUMN "canvas_y"
/* Places are rounded to this share of the canvas, which keeps a saved table short. */
#define STEPS 1e4

typedef struct {
  KsPaintingPoint point;
  guint64 lot; /* Within a class, the lowest are held out. */
} Entry;

static int compare_entries(const void *first, const void *second) {
  const Entry *a = first, *b = second;
  if (a->point.class_index != b->point.class_index)
    return a->point.class_index < b->point.class_index ? -1 : 1;
  return (a->lot > b->lot) - (a->lot < b->lot);
}

/* Each class has a run of rows, and fills it by lot in the order that the hold-out visits it. */
static KsPaintingPoint *order_rows(const GArray *points, guint64 seed) {
  g_autofree Entry *entries = g_new(Entry, points->len + 1);
  for (guint i = 0; i < points->len; i++) {
    KsPaintingPoint point = g_array_index(points, KsPaintingPoint, i);
    KsRandom random = ks_random_new(seed, "painted point", point.id);
    entries[i] = (Entry){point, ks_random_bits(&random)};
  }
  qsort(entries, points->len, sizeof *entries, compare_entries);
  guint next[KS_PAINTING_CLASSES] = {0};
  for (guint i = points->len; i-- > 0;)
    next[entries[i].point.class_index] = i;
  g_autofree guint32 *visits = ks_holdout_order(seed, points->len);
  KsPaintingPoint *rows = g_new0(KsPaintingPoint, points->len);
  for (guint i = 0; i < points->len; i++)
    rows[visits[i]] = entries[next[entries[visits[i]].point.class_index]++].point;
  return rows;
}

static KsColumn *add_text(KsDataset *table, const char *name, KsRole role) {
  KsColumn *column = ks_dataset_add_column(table, name, role);
  column->codes = g_new(gint32, table->rows + 1);
  column->levels = g_ptr_array_new_with_free_func(g_free);
  return column;
}

static double *add_numbers(KsDataset *table, const char *name) {
  return ks_dataset_add_column(table, name, KS_ROLE_FEATURE)->numbers =
             g_new(double, table->rows + 1);
}

KsDataset *ks_painting_make_table(KsPainting *painting, guint64 seed) {
  const GArray *points = ks_painting_get_points(painting);
  g_autofree KsPaintingPoint *rows = order_rows(points, seed);
  KsDataset *table = ks_dataset_new("Painting", points->len, KS_SCALE_NONE);
  table->matrix = ks_matrix_new(table->rows, 0);
  table->has_header = TRUE;
  KsColumn *ids = add_text(table, "point", KS_ROLE_NAME);
  double *x = add_numbers(table, X_COLUMN), *y = add_numbers(table, Y_COLUMN);
  KsColumn *classes = add_text(table, "class", KS_ROLE_LABEL);
  /* A class looks like its brush, whichever other classes there are. */
  classes->looks = g_new(guint, KS_PAINTING_CLASSES);
  for (guint k = 0; k < KS_PAINTING_CLASSES; k++) {
    classes->looks[k] = k;
    g_ptr_array_add(classes->levels, g_strdup_printf(KS_PAINTING_CLASS_PREFIX "%u", k + 1));
  }
  for (guint i = 0; i < points->len; i++) {
    ids->codes[i] = (gint32)i;
    g_ptr_array_add(ids->levels, g_strdup_printf(ID_PREFIX "%u", rows[i].id));
    x[i] = round(rows[i].x * STEPS) / STEPS;
    y[i] = round(rows[i].y * STEPS) / STEPS;
    classes->codes[i] = (gint32)rows[i].class_index;
  }
  return table;
}

void ks_painting_fill_options(KsPainting *painting, KsDataOptions *options) {
  g_free(options->source);
  options->source = g_strdup("Painting");
  ks_shared_unref(options->table);
  options->table = ks_painting_make_table(painting, options->seed);
  /* Named, so that a workspace reads its copy of the table in the same way. */
  options->scale = options->scale ? options->scale : KS_SCALE_NONE;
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

GArray *ks_painting_read_table(const KsDataset *dataset) {
  const KsColumn *ids = ks_dataset_find_column(dataset, "point");
  const KsColumn *x = ks_dataset_find_column(dataset, X_COLUMN);
  const KsColumn *y = ks_dataset_find_column(dataset, Y_COLUMN);
  const KsColumn *classes = ks_dataset_find_column(dataset, "class");
  if (dataset->columns->len != 4 || !ids || !x || !y || !classes || x->codes || y->codes ||
      dataset->rows > KS_PAINTING_MAXIMUM_POINTS)
    return NULL;
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(KsPaintingPoint));
  for (gsize row = 0; row < dataset->rows; row++) {
    guint number =
        read_numbered(dataset, classes, row, KS_PAINTING_CLASS_PREFIX, KS_PAINTING_CLASSES);
    KsPaintingPoint point = {ks_dataset_get_number(dataset, x, row),
                             ks_dataset_get_number(dataset, y, row), number - 1,
                             read_numbered(dataset, ids, row, ID_PREFIX, G_MAXINT)};
    if (!number || !point.id || !(point.x >= 0 && point.x <= 1 && point.y >= 0 && point.y <= 1))
      return NULL;
    g_array_append_val(points, point);
  }
  return g_steal_pointer(&points);
}
