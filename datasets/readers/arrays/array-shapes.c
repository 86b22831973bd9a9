#include "datasets/readers/arrays/array-shapes.h"

static guint count_long_axes(const KsArray *array) {
  guint count = 0;
  for (guint k = 0; k < array->rank; k++)
    count += array->shape[k] > 1;
  return array->kind == KS_ARRAY_UNREADABLE || ks_array_count(array) == 0 ? 0 : count;
}

gboolean ks_array_is_vector(const KsArray *array) {
  return count_long_axes(array) == 1;
}

gboolean ks_array_is_matrix(const KsArray *array) {
  return array->kind != KS_ARRAY_STRINGS && count_long_axes(array) > 1;
}

static gboolean could_be_channels(gsize size) {
  return size == 1 || size == 3;
}

guint ks_array_guess_sample_axis(const KsArrayFile *file, const KsArray *array) {
  const gsize *shape = array->shape;
  guint last = array->rank - 1;
  if (array->rank < 3)
    return 0;
  /* Images tend to be square. */
  if (!file->images_last)
    return shape[0] == shape[1] && shape[last] > shape[0] && shape[1] != shape[2] ? last : 0;
  if (array->rank == 4 && could_be_channels(shape[3]) && !could_be_channels(shape[2]))
    return 0;
  return shape[1] == shape[2] && shape[0] != shape[1] ? 0 : last;
}

KsArrayLayout ks_array_find_layout(const KsArray *array, guint sample_axis) {
  KsArrayLayout layout = {sample_axis, .colour_axis = -1};
  guint axes[KS_ARRAY_MAXIMUM_RANK] = {0}, count = 0;
  for (guint k = 0; k < array->rank; k++)
    if (k != sample_axis && array->shape[k] > 1)
      axes[count++] = k;
  const guint *sides = axes;
  if (count == 3 && array->shape[axes[2]] == 3)
    layout.colour_axis = (int)axes[2];
  else if (count == 3 && array->shape[axes[0]] == 3)
    layout.colour_axis = (int)*sides++;
  else if (count != 2)
    return layout;
  layout.height = array->shape[sides[0]];
  layout.width = array->shape[sides[1]];
  return layout;
}
