#include "datasets/readers/roles.h"

#include "datasets/build.h"

#include <math.h>

#define MAXIMUM_NUMBERED_CLASSES 20

/* The likeliest first. */
static const char *const label_names[] = {"label",    "labels", "class",   "classes",   "target",
                                          "species",  "digit",  "outcome", "diagnosis", "category",
                                          "response", "y",      NULL};
static const char *const class_names[] = {"class", "classes", "species", "digit", "category", NULL};
static const char *const id_names[] = {"id",       "index",     "row",        "rowid",
                                       "rownames", "row.names", "unnamed: 0", NULL};

static gboolean is_among(const char *name, const char *const *names) {
  for (; *names; names++)
    if (g_ascii_strcasecmp(name, *names) == 0)
      return TRUE;
  return FALSE;
}

gboolean ks_name_suggests_label(const char *name) {
  return is_among(name, label_names);
}

gboolean ks_name_suggests_classes(const char *name) {
  return is_among(name, class_names);
}

/* How many distinct whole numbers there are; more than `limit` if any is not whole. */
static gsize count_whole_numbers(const KsDataset *dataset, const KsColumn *column, gsize limit) {
  double seen[KS_MAXIMUM_CLASSES + 1];
  gsize count = 0;
  for (gsize row = 0; row < dataset->rows && count <= limit; row++) {
    double number = ks_dataset_get_number(dataset, column, row);
    if (isnan(number))
      continue;
    if (number != rint(number))
      return G_MAXSIZE;
    gsize k = 0;
    while (k < count && seen[k] != number)
      k++;
    if (k == count)
      seen[count++] = number;
  }
  return count;
}

static gboolean repeats(const KsDataset *dataset, gsize distinct) {
  return distinct >= 2 && distinct <= MAX(2, dataset->rows / 2);
}

static gboolean has_few_whole_numbers(const KsDataset *dataset, const KsColumn *column) {
  gboolean called_label = g_ascii_strncasecmp(column->name, "label", 5) == 0;
  gsize limit = called_label ? KS_MAXIMUM_CLASSES : MAXIMUM_NUMBERED_CLASSES;
  gsize distinct = count_whole_numbers(dataset, column, limit);
  return distinct <= limit && repeats(dataset, distinct);
}

gboolean ks_column_holds_classes(const KsDataset *dataset, const KsColumn *column) {
  return column->codes || column->categorical || has_few_whole_numbers(dataset, column);
}

static gboolean counts_rows(const KsDataset *dataset, const KsColumn *column) {
  double first = ks_dataset_get_number(dataset, column, 0);
  for (gsize row = 1; row < dataset->rows; row++)
    if (ks_dataset_get_number(dataset, column, row) != first + (double)row)
      return FALSE;
  return first == 0 || first == 1;
}

static gboolean names_rows(const KsDataset *dataset, const KsColumn *column, guint position) {
  if (ks_name_suggests_label(column->name))
    return FALSE;
  if (column->codes)
    return column->levels->len == dataset->rows && dataset->rows > 2;
  if (is_among(column->name, id_names))
    return TRUE;
  /* pandas and R leave the name of their index empty. */
  gboolean unnamed = position == 0 && g_str_equal(column->name, "column 1");
  return unnamed && (dataset->has_header || (dataset->rows > 9 && counts_rows(dataset, column)));
}

static KsColumn *find_by_name(const KsDataset *dataset) {
  for (const char *const *name = label_names; *name; name++) {
    KsColumn *column = ks_dataset_find_column(dataset, *name);
    if (!column)
      continue;
    gboolean is_coordinate = g_str_equal(*name, "y") && ks_dataset_find_column(dataset, "x");
    if (!is_coordinate || column->codes)
      return column;
  }
  return NULL;
}

static KsColumn *find_label(KsDataset *dataset) {
  KsColumn *label = find_by_name(dataset);
  dataset->label_reason = "because of its name";
  if (label)
    return label;

  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (column->codes && repeats(dataset, column->levels->len) &&
        column->levels->len <= KS_MAXIMUM_CLASSES) {
      dataset->label_reason = label ? "the last text column whose values repeat"
                                    : "the only text column whose values repeat";
      label = column;
    }
  }
  if (label || dataset->matrix->columns < 3)
    return label;

  dataset->label_reason = "which holds a few whole numbers";
  KsColumn *last = dataset->columns->pdata[dataset->columns->len - 1];
  KsColumn *first = dataset->columns->pdata[0];
  if (last->role == KS_ROLE_FEATURE && has_few_whole_numbers(dataset, last))
    return last;
  if (!dataset->has_header && first->role == KS_ROLE_FEATURE &&
      has_few_whole_numbers(dataset, first))
    return first;
  return NULL;
}

void ks_dataset_pick_roles(KsDataset *dataset) {
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (names_rows(dataset, column, i))
      column->role = ks_dataset_find_role(dataset, KS_ROLE_NAME) ? KS_ROLE_EXTRA : KS_ROLE_NAME;
  }
  KsColumn *label = find_label(dataset);
  if (label)
    label->role = KS_ROLE_LABEL;
  else
    dataset->label_reason = NULL;
  ks_dataset_compact(dataset);
}
