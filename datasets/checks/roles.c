/* Finds the label. */
#include "datasets/checks/roles.h"

#include "datasets/checks/image.h"
#include "datasets/checks/split.h"
#include "datasets/table/build.h"

#include "datasets/table/text.h"

#include <math.h>

#define MAXIMUM_NUMBERED_CLASSES 20

/* The likeliest first. */
static const char *const label_names[] = {
    "label",     "labels",   "class",    "classes",  "target",    "species", "digit", "outcome",
    "diagnosis", "category", "response", "survived", "sentiment", "y",       NULL};
static const char *const class_names[] = {"class", "classes", "species", "digit", "category", NULL};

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

gboolean ks_column_tally(const KsDataset *dataset, const KsColumn *column, gsize limit,
                         KsTally *tally) {
  g_autofree gint64 *seen = g_new(gint64, MIN(limit, dataset->rows) + 1);
  g_autoptr(GHashTable) counts = g_hash_table_new(g_int64_hash, g_int64_equal);
  *tally = (KsTally){0};
  for (gsize row = 0; row < dataset->rows && tally->distinct <= limit; row++) {
    double number = ks_dataset_get_number(dataset, column, row);
    if (isnan(number))
      continue;
    if (number != rint(number))
      return FALSE;
    /* Typed digits tell long ids apart where doubles cannot. */
    gint64 *key = &seen[tally->distinct];
    *key = fabs(number) < 0x1p53 ? (gint64)number
           : column->cells       ? (gint64)ks_cells_get(column->cells, row).digits
                                 : (gint64)fmod(number, 0x1p63);
    gsize count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key)) + 1;
    tally->distinct += g_hash_table_insert(counts, key, GSIZE_TO_POINTER(count));
    tally->commonest = MAX(tally->commonest, count);
  }
  return tally->distinct <= limit;
}

static gboolean repeats(const KsDataset *dataset, gsize distinct) {
  return distinct >= 2 && distinct <= MAX(2, ks_dataset_count_rows(dataset) / 2);
}

/* 1 for classes of one size, less as they differ, and 0 for numbers that are not classes. */
static double measure_evenness(const KsDataset *dataset, const KsColumn *column, gsize limit) {
  KsTally tally;
  if (column->codes || column->role == KS_ROLE_NAME ||
      !ks_column_tally(dataset, column, limit, &tally) || !repeats(dataset, tally.distinct))
    return 0;
  return (double)dataset->rows / (double)(tally.distinct * tally.commonest);
}

static gboolean has_few_whole_numbers(const KsDataset *dataset, const KsColumn *column) {
  gboolean called_label = g_ascii_strncasecmp(column->name, "label", 5) == 0;
  return measure_evenness(dataset, column,
                          called_label ? KS_MAXIMUM_CLASSES : MAXIMUM_NUMBERED_CLASSES) > 0;
}

/* A few codes of which two are the same as numbers, such as 007 and 7, or 1.1 and 1.10. */
static gboolean has_twin_codes(const KsDataset *dataset, const KsColumn *column) {
  gsize firsts[MAXIMUM_NUMBERED_CLASSES], count = 0;
  gboolean has_twins = FALSE;
  for (gsize row = 0; column->cells && row < dataset->rows; row++) {
    double number = ks_dataset_get_number(dataset, column, row);
    gsize known = 0;
    while (known < count && !ks_cells_equal(column->cells, firsts[known], row))
      known++;
    if (known < count || isnan(number))
      continue;
    if (count == MAXIMUM_NUMBERED_CLASSES)
      return FALSE;
    for (known = 0; known < count; known++)
      has_twins |= ks_dataset_get_number(dataset, column, firsts[known]) == number &&
                   (number != rint(number) || ks_cells_has_leading_zero(column->cells, row) ||
                    ks_cells_has_leading_zero(column->cells, firsts[known]));
    firsts[count++] = row;
  }
  return has_twins && repeats(dataset, count);
}

gboolean ks_column_holds_classes(const KsDataset *dataset, const KsColumn *column) {
  return column->codes || column->categorical || has_few_whole_numbers(dataset, column) ||
         has_twin_codes(dataset, column);
}

static KsColumn *find_by_name(KsDataset *dataset) {
  dataset->label_reason = "because of its name";
  for (const char *const *name = label_names; dataset->has_header && *name; name++) {
    KsColumn *column = ks_dataset_find_column(dataset, *name);
    if (!column || column->role == KS_ROLE_LISTS ||
        (dataset->is_assay && column->role == KS_ROLE_FEATURE) ||
        (ks_column_holds_prose(column) && ks_column_holds_names(dataset, column)))
      continue;
    gboolean is_coordinate = g_str_equal(*name, "y") && ks_dataset_find_column(dataset, "x");
    if (!is_coordinate || column->codes)
      return column;
  }
  return NULL;
}

static gboolean share_values(const KsColumn *a, const KsColumn *b) {
  for (guint k = 0; k < a->levels->len; k++)
    if (!g_ptr_array_find_with_equal_func(b->levels, a->levels->pdata[k], g_str_equal, NULL))
      return FALSE;
  return TRUE;
}

/* As when a party comes before its members' votes. */
static gboolean first_stands_out(const GPtrArray *columns) {
  for (guint i = 2; i < columns->len; i++)
    if (!share_values(columns->pdata[i], columns->pdata[1]))
      return FALSE;
  return columns->len > 3 && !share_values(columns->pdata[0], columns->pdata[1]);
}

static gboolean is_flag(const KsColumn *column) {
  static const char *const words[] = {"true", "false", "yes", "no", "t", "f", "y", "n", NULL};
  for (guint k = 0; k < column->levels->len; k++)
    if (!is_among(column->levels->pdata[k], words))
      return FALSE;
  return TRUE;
}

static KsColumn *find_by_text(KsDataset *dataset) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (column->codes && repeats(dataset, column->levels->len) &&
        column->levels->len <= KS_MAXIMUM_CLASSES && !ks_name_suggests_id(column->name) &&
        !ks_column_holds_split(column) && column->role != KS_ROLE_NAME &&
        (column->levels->len <= MAXIMUM_NUMBERED_CLASSES || !ks_column_holds_prose(column)))
      g_ptr_array_add(found, column);
  }
  if (first_stands_out(found)) {
    dataset->label_reason = "the only text column with values of its own";
    return found->pdata[0];
  }
  for (guint i = found->len; i-- > 0;)
    if (!is_flag(found->pdata[i]) && i + 1 < found->len) {
      dataset->label_reason = "the last text column whose values repeat and are not yes or no";
      return found->pdata[i];
    } else if (!is_flag(found->pdata[i])) {
      break;
    }
  dataset->label_reason = found->len > 1 ? "the last text column whose values repeat"
                                         : "the only text column whose values repeat";
  return found->len ? found->pdata[found->len - 1] : NULL;
}

/* A corner pixel may hold a few whole numbers too, but not evenly. */
static KsColumn *find_beside_pixels(KsDataset *dataset, KsColumn *first, KsColumn *last) {
  KsColumn *label = measure_evenness(dataset, first, KS_MAXIMUM_CLASSES) >
                            measure_evenness(dataset, last, KS_MAXIMUM_CLASSES)
                        ? first
                        : last;
  if (label->role != KS_ROLE_FEATURE || measure_evenness(dataset, label, KS_MAXIMUM_CLASSES) == 0)
    return NULL;
  label->role = KS_ROLE_LABEL;
  gboolean leaves_image = ks_dataset_guess_image_side(dataset) > 0;
  label->role = KS_ROLE_FEATURE;
  label->categorical |= leaves_image;
  return leaves_image ? label : NULL;
}

static gboolean has_prose(const KsDataset *dataset) {
  for (guint i = 0; i < dataset->columns->len; i++)
    if (ks_column_holds_prose(dataset->columns->pdata[i]))
      return TRUE;
  return FALSE;
}

static KsColumn *find_by_numbers(KsDataset *dataset) {
  dataset->label_reason = "which holds a few whole numbers";
  KsColumn *first = ks_dataset_find_role(dataset, KS_ROLE_FEATURE);
  KsColumn *last = dataset->columns->pdata[dataset->columns->len - 1];
  gsize features = ks_dataset_count_features(dataset);
  if (!first)
    return NULL;
  if (features == 1 && has_prose(dataset))
    return has_few_whole_numbers(dataset, first) ? first : NULL;
  if (features + (last->role != KS_ROLE_FEATURE) < 3 || ks_dataset_guess_image_side(dataset) > 0)
    return NULL;
  KsColumn *label = find_beside_pixels(dataset, first, last);
  if (label)
    return label;
  if (has_few_whole_numbers(dataset, last))
    return last;
  return !dataset->has_header && has_few_whole_numbers(dataset, first) ? first : NULL;
}

void ks_dataset_pick_label(KsDataset *dataset, gboolean by_numbers) {
  KsColumn *label = find_by_name(dataset);
  if (!label)
    label = find_by_text(dataset);
  if (!label && by_numbers) {
    label = find_by_numbers(dataset);
    dataset->label_is_weak = label && label->role == KS_ROLE_FEATURE && !label->categorical;
  }
  if (label)
    label->role = KS_ROLE_LABEL;
  else
    dataset->label_reason = NULL;
}
