#include "engine/core/copies.h"

#include "engine/core/random.h"

#include <string.h>

#define EMPTY G_MAXUINT32

static KsRow get_row(const KsMatrix *first, const KsMatrix *second, gsize row) {
  return row < first->rows ? ks_matrix_row(first, row) : ks_matrix_row(second, row - first->rows);
}

/* A zero adds nothing, whatever its sign and whether or not a sparse row stores it. */
static guint64 hash_row(KsRow row) {
  guint64 sum = 0;
  for (gsize entry = 0; entry < row.count; entry++) {
    float value = row.values[entry] + 0.0F;
    guint32 bits;
    memcpy(&bits, &value, sizeof bits);
    guint32 weight = ((guint32)ks_row_column(row, entry) + 1) * 0x9e3779b1U;
    sum += (guint64)(bits ^ bits >> 15) * (weight ^ weight >> 13);
  }
  return ks_random_bits(&(KsRandom){sum});
}

guint32 *ks_copies_find(const KsMatrix *first, const KsMatrix *second) {
  gsize count = first->rows + (second ? second->rows : 0);
  gsize mask = ((gsize)2 << g_bit_storage(count)) - 1;
  g_autofree guint32 *slots = memset(g_new(guint32, mask + 1), 0xff, (mask + 1) * sizeof *slots);
  g_autofree guint64 *hashes = g_new(guint64, count + 1);
  g_autofree guint32 *copies = g_new(guint32, count + 1);
  gboolean found = FALSE;
  for (gsize i = 0; i < count; i++) {
    KsRow row = get_row(first, second, i);
    hashes[i] = hash_row(row);
    gsize slot = hashes[i] & mask;
    while (slots[slot] != EMPTY &&
           (hashes[slots[slot]] != hashes[i] ||
            ks_row_squared_distance(row, get_row(first, second, slots[slot])) != 0))
      slot = (slot + 1) & mask;
    if (slots[slot] == EMPTY)
      slots[slot] = (guint32)i;
    copies[i] = slots[slot];
    found |= copies[i] != i;
  }
  return found ? g_steal_pointer(&copies) : NULL;
}

void ks_copies_gather(const guint32 *copies, gsize counted, KsDense *coordinates) {
  if (!copies)
    return;
  g_autofree guint32 *others = g_new0(guint32, coordinates->rows);
  /* A running mean leaves rows that already agree exactly where they are. */
  for (gsize i = 0; i < coordinates->rows; i++) {
    if (copies[i] == i || (i >= counted && copies[i] < counted))
      continue;
    double *mean = ks_dense_row(coordinates, copies[i]), members = ++others[copies[i]] + 1;
    for (gsize axis = 0; axis < coordinates->columns; axis++)
      mean[axis] += (ks_dense_row(coordinates, i)[axis] - mean[axis]) / members;
  }
  for (gsize i = 0; i < coordinates->rows; i++)
    if (copies[i] != i)
      memcpy(ks_dense_row(coordinates, i), ks_dense_row(coordinates, copies[i]),
             coordinates->columns * sizeof(double));
}
