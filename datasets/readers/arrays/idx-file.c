#include "datasets/readers/arrays/idx-file.h"

#include "datasets/table/size-limits.h"

#include <string.h>

static const struct {
  guint8 code;
  KsElementType type;
} types[] = {{0x08, KS_ELEMENT_UINT8}, {0x09, KS_ELEMENT_INT8},    {0x0B, KS_ELEMENT_INT16},
             {0x0C, KS_ELEMENT_INT32}, {0x0D, KS_ELEMENT_FLOAT32}, {0x0E, KS_ELEMENT_FLOAT64}};

static const KsElementType *find_type(guint8 code) {
  for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
    if (types[i].code == code)
      return &types[i].type;
  return NULL;
}

static gsize get_header_size(gsize rank) {
  return 4 + 4 * rank;
}

gboolean ks_idx_recognise(const KsInput *input) {
  const guint8 *bytes = (const guint8 *)input->block;
  return input->size >= 4 && !bytes[0] && !bytes[1] && find_type(bytes[2]) && bytes[3];
}

gboolean ks_idx_read_header(const KsInput *input, KsIdxHeader *header, GError **error) {
  const guint8 *bytes = (const guint8 *)input->block;
  *header = (KsIdxHeader){0};
  if (!ks_idx_recognise(input))
    return ks_data_fail(error, KS_ERROR_DATA, "%s is not an IDX file", input->name);
  if (bytes[3] > KS_IDX_MAXIMUM_RANK)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has %d dimensions; the limit is %d", input->name,
                        bytes[3], KS_IDX_MAXIMUM_RANK);
  header->type = *find_type(bytes[2]);
  header->rank = bytes[3];
  header->start = get_header_size(header->rank);
  if (input->size < header->start)
    return ks_data_fail(error, KS_ERROR_DATA, "%s is cut short in its header", input->name);
  double cells = 1; /* It cannot overflow, and is exact up to the limit. */
  for (gsize k = 0; k < header->rank; k++) {
    guint32 size = 0;
    memcpy(&size, bytes + get_header_size(k), sizeof size);
    header->shape[k] = GUINT32_FROM_BE(size);
    cells *= (double)header->shape[k];
  }
  if (cells == 0)
    return ks_data_fail(error, KS_ERROR_DATA, "%s is empty", input->name);
  if (cells > KS_MAXIMUM_CELLS)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s says that it holds %.0f numbers; the limit is %.0f", input->name, cells,
                        (double)KS_MAXIMUM_CELLS);
  header->size = (gsize)cells * ks_element_size(header->type);
  return TRUE;
}

gboolean ks_idx_read_body(KsInput *input, const KsIdxHeader *header, KsIdxFunc take, gpointer data,
                          GError **error) {
  gsize done = 0;
  for (gsize skip = header->start; input->size > 0; skip = 0) {
    gsize size = input->size - skip;
    if (size > header->size - done)
      return ks_data_fail(error, KS_ERROR_DATA,
                          "%s holds more than the %zu bytes of data that its header promises",
                          input->name, header->size);
    if (size > 0)
      take((const guint8 *)input->block + skip, done, size, data);
    done += size;
    if (!ks_input_advance(input, error))
      return FALSE;
  }
  return done == header->size ||
         ks_data_fail(error, KS_ERROR_DATA,
                      "%s is cut short: its header promises %zu bytes of data, and it holds %zu",
                      input->name, header->size, done);
}
