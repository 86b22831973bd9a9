#include "ui/plot/colouring.h"

#include "engine/core/random.h"

#include <math.h>

#define RAMP_STEPS 128
#define MOST_AVERAGED 100

static void clear_colouring(gpointer data) {
  KsColouring *colouring = data;
  g_free(colouring->title);
  g_free(colouring->groups);
  g_free(colouring->sizes);
  g_strfreev(colouring->names);
  g_free(colouring->order);
  g_free(colouring->looks);
  g_free(colouring->images);
}

static KsRange find_range(const KsLabels *labels) {
  KsRange range = {NAN, NAN};
  for (gsize i = 0; labels->numbers && i < labels->count; i++)
    range =
        (KsRange){fmin(range.minimum, labels->numbers[i]), fmax(range.maximum, labels->numbers[i])};
  return range;
}

static guint32 find_group(const KsColouring *colouring, const KsLabels *labels, gsize point) {
  if (!ks_labels_has(labels, point))
    return colouring->group_count - 1;
  if (labels->classes)
    return labels->classes[point];
  g_assert(labels->numbers);
  return (guint32)ks_colouring_find_step(colouring, labels->numbers[point]);
}

static KsColouring *new_colouring(const KsLabels *labels, const char *title, GStrv names,
                                  KsRange range, gsize training) {
  KsRandom random = ks_random_new(0, "draw order", 0);
  gsize group_count = 1 + (labels->numbers ? RAMP_STEPS : labels->class_count);
  KsColouring *colouring = ks_shared_new(sizeof *colouring, clear_colouring);
  *colouring = (KsColouring){
      .kind = labels->kind,
      .title = g_strdup(title),
      .count = labels->count,
      .training = training,
      .group_count = group_count,
      .groups = g_new(guint32, labels->count),
      .sizes = g_new0(gsize, group_count),
      .names = g_strdupv(names),
      .range = range,
      .rest = "No label",
      .order = ks_random_permutation(&random, labels->count),
  };
  for (gsize point = 0; point < labels->count; point++) {
    colouring->groups[point] = find_group(colouring, labels, point);
    colouring->sizes[colouring->groups[point]]++;
  }
  return colouring;
}

KsColouring *ks_colouring_new(const KsLabels *labels, const char *title, GStrv names,
                              gsize training) {
  return new_colouring(labels, title, names, find_range(labels), training);
}

KsColouring *ks_colouring_new_in_range(const KsLabels *labels, const char *title, KsRange range,
                                       gsize training) {
  return new_colouring(labels, title, NULL, range, training);
}

static guint8 *average_images(const KsColouring *colouring, const KsSplit *split) {
  gsize pixels = split->dataset->image.width * split->dataset->image.height,
        count = colouring->group_count * pixels;
  g_autofree guint *sums = g_new0(guint, count), *seen = g_new0(guint, colouring->group_count);
  guint8 *images = g_malloc0(count);
  for (gsize i = 0; i < colouring->count; i++) {
    guint32 point = colouring->order[i], group = colouring->groups[point];
    if (seen[group] == MOST_AVERAGED)
      continue;
    seen[group]++;
    ks_dataset_read_image(split->dataset, split->source_rows[point], images);
    for (gsize k = 0; k < pixels; k++)
      sums[group * pixels + k] += images[k];
  }
  for (gsize k = 0; k < count; k++)
    images[k] = sums[k] / MAX(seen[k / pixels], 1);
  return images;
}

void ks_colouring_take_looks(KsColouring *colouring, const KsSplit *split, const KsColumn *column) {
  if (!column || !column->looks || colouring->kind != KS_LABELS_CLASS)
    return;
  if (column->origin == KS_COLUMN_CLUSTERED && split->dataset->image.width)
    colouring->images = average_images(colouring, split);
  colouring->looks = g_new0(guint, colouring->group_count);
  for (guint k = 0, level; k + 1 < colouring->group_count; k++)
    if (g_ptr_array_find_with_equal_func(column->levels, colouring->names[k], g_str_equal, &level))
      colouring->looks[k] = column->looks[level];
}

KsColouring *ks_colouring_new_for_label(const KsPrepared *prepared) {
  const KsSplit *split = prepared->split;
  KsColouring *colouring =
      ks_colouring_new(split->labels, split->label_name, split->class_names, split->train_points);
  ks_colouring_take_looks(colouring, split, split->label);
  /* While each can have its own colour, a class looks the same whichever others are chosen. */
  if (!colouring->looks && split->labels->class_count < split->column_classes &&
      split->column_classes <= KS_CLASS_COLOURS)
    colouring->looks = g_memdup2(split->class_ranks, colouring->group_count * sizeof(guint));
  return colouring;
}

gsize ks_colouring_find_step(const KsColouring *colouring, double number) {
  double position =
      (number - colouring->range.minimum) / (colouring->range.maximum - colouring->range.minimum);
  return isfinite(position) ? (gsize)lround(CLAMP(position, 0, 1) * (RAMP_STEPS - 1))
                            : RAMP_STEPS / 2;
}

KsMarker ks_colouring_get_marker(const KsColouring *colouring, gsize group, gboolean dark) {
  if (colouring->kind != KS_LABELS_NONE && group == colouring->group_count - 1)
    return (KsMarker){ks_palette_neutral(dark), 0};
  if (colouring->kind == KS_LABELS_NUMBER)
    return (KsMarker){ks_palette_ramp((double)group / (RAMP_STEPS - 1), dark), 0};
  gsize look = colouring->looks ? colouring->looks[group] : group;
  return (KsMarker){colouring->colours ? colouring->colours[group] : ks_palette_class(look, dark),
                    look % KS_SHAPE_COUNT};
}

const char *ks_colouring_get_entry(const KsColouring *colouring, gsize group) {
  if (colouring->kind == KS_LABELS_NONE || (colouring->sizes[group] == 0 && !colouring->per_panel))
    return NULL;
  if (group == colouring->group_count - 1)
    return colouring->rest;
  return colouring->kind == KS_LABELS_CLASS ? colouring->names[group] : NULL;
}
