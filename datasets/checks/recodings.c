#include "datasets/checks/recodings.h"

#include "datasets/checks/steps.h"

#include <math.h>

/* With fewer rows to spare, an honest feature could agree by chance. */
#define LEAST_REPEATS 8
#define LEAST_NUMBERS 20
#define SAMPLED_ROWS 1000
#define LARGEST_RESIDUAL 1e-6

static const KsNoteKind kind = {"recoding",
                                "These are the label in another form, so they are not features",
                                "keep", "use as a feature", FALSE};

typedef struct {
  const KsDataset *dataset;
  const KsLabels *labels;
  GArray *rows;   /* The labelled ones, or for numbers a sample of them. */
  double *values; /* Room for one a class. */
} Search;

static double get(const Search *search, const KsColumn *column, guint index) {
  gsize row = g_array_index(search->rows, gsize, index);
  if (column->codes)
    return column->codes[row] < 0 ? NAN : (double)column->codes[row];
  return ks_dataset_get_number(search->dataset, column, row);
}

typedef enum { HONEST, RECODING, INDICATOR } Verdict;

static int compare(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* For a column that sets one class apart, sets `marked` to that class. */
static Verdict judge_for_classes(const Search *search, const KsColumn *column, gsize *marked) {
  gsize classes = search->labels->class_count, met = 0, repeats = 0;
  double *values = search->values;
  for (gsize k = 0; k < classes; k++)
    values[k] = NAN;
  for (guint i = 0; i < search->rows->len; i++) {
    double value = get(search, column, i);
    double *known = &values[search->labels->classes[g_array_index(search->rows, gsize, i)]];
    if (isnan(value))
      continue;
    if (!isnan(*known) && *known != value)
      return HONEST;
    repeats += !isnan(*known);
    met += isnan(*known) != 0;
    *known = value;
  }
  if (met < classes || repeats < MAX(LEAST_REPEATS, classes))
    return HONEST;
  g_autofree double *sorted = g_memdup2(values, classes * sizeof *values);
  qsort(sorted, classes, sizeof *sorted, compare);
  gsize distinct = 1;
  for (gsize k = 1; k < classes; k++)
    distinct += sorted[k] != sorted[k - 1];
  if (distinct == classes)
    return RECODING;
  for (*marked = 0; values[*marked] != sorted[classes - 1];)
    ++*marked;
  return distinct == 2 && sorted[classes - 2] == sorted[0] ? INDICATOR : HONEST;
}

static gboolean is_linear(const Search *search, const KsColumn *column, gboolean log_column,
                          gboolean log_label) {
  double count = 0, mean_x = 0, mean_y = 0, xx = 0, yy = 0, xy = 0;
  for (guint i = 0; i < search->rows->len; i++) {
    double x = get(search, column, i),
           y = search->labels->numbers[g_array_index(search->rows, gsize, i)];
    if (isnan(x))
      continue;
    x = log_column ? log(x) : x;
    y = log_label ? log(y) : y;
    double step_x = x - mean_x, step_y = y - mean_y;
    mean_x += step_x / ++count;
    mean_y += step_y / count;
    xx += step_x * (x - mean_x);
    yy += step_y * (y - mean_y);
    xy += step_x * (y - mean_y);
    if (count == LEAST_NUMBERS && !(xy * xy >= 0.99 * xx * yy))
      return FALSE;
  }
  return count >= LEAST_NUMBERS && xx > 0 && yy > 0 && xy / xx * xy / yy >= 1 - LARGEST_RESIDUAL;
}

static Verdict judge(const Search *search, const KsColumn *column, gsize *marked) {
  if (search->labels->classes)
    return judge_for_classes(search, column, marked);
  return !column->codes &&
                 (is_linear(search, column, FALSE, FALSE) ||
                  is_linear(search, column, TRUE, FALSE) || is_linear(search, column, FALSE, TRUE))
             ? RECODING
             : HONEST;
}

/* Rows come in strides, so that most columns are cleared after a few. */
static GArray *list_rows(const KsLabels *labels) {
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(gsize));
  gsize stride = labels->count / SAMPLED_ROWS + 1;
  for (gsize first = 0; first < (labels->classes ? stride : 1); first++)
    for (gsize row = first; row < labels->count; row += stride)
      if (ks_labels_has(labels, row))
        g_array_append_val(rows, row);
  return rows;
}

void ks_check_recodings(const KsDataset *dataset, const KsColumn *label, const KsLabels *labels,
                        guint8 *used, GPtrArray *notes) {
  if (dataset->image.width || (labels->classes && labels->class_count < 2))
    return;
  g_autoptr(GArray) rows = list_rows(labels);
  g_autofree double *values = g_new(double, labels->class_count + 1);
  g_autofree guint8 *verdicts = g_new0(guint8, dataset->columns->len);
  g_autofree guint8 *is_marked = g_new0(guint8, labels->class_count + 1);
  Search search = {dataset, labels, rows, values};
  gsize marked_classes = 0, honest = ks_dataset_has_nameless_features(dataset), indicators = 0;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = ks_check_column(dataset, i);
    gsize marked = 0;
    gboolean varies = column->codes || column->extent.maximum > column->extent.minimum;
    verdicts[i] = used[i] && varies && !column->kept ? judge(&search, column, &marked) : HONEST;
    honest += used[i] && verdicts[i] == HONEST;
    indicators += verdicts[i] == INDICATOR;
    marked_classes += verdicts[i] == INDICATOR && !is_marked[marked];
    is_marked[marked] |= verdicts[i] == INDICATOR;
  }
  /* One trait may be true of just one class; a column for each class is the label. */
  gboolean is_one_hot = marked_classes + 1 >= labels->class_count;
  for (guint i = 0; i < dataset->columns->len && honest + (is_one_hot ? 0 : indicators) > 0; i++) {
    if (verdicts[i] != RECODING && !(verdicts[i] == INDICATOR && is_one_hot))
      continue;
    const char *name = ks_check_column(dataset, i)->name;
    g_autofree char *item = ks_list_item_escape(name);
    used[i] = FALSE;
    ks_notes_report(notes, &kind, name, item,
                    "“%s” is “%s” in another form, so it is not a feature.", name, label->name);
  }
}
