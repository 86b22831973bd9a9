#include "datasets/readers/arrays/npy.h"

#include "datasets/readers/reader.h"

static gboolean take_item(const KsArrayFile *file, const KsArray *array, KsInput *input,
                          KsNpyHeader *header, void *item, GError **error) {
  gsize taken = 0;
  return ks_input_take_bytes(input, &header->offset, item, header->item_size, &taken, error) &&
         (taken == header->item_size ||
          ks_array_fail(file, array, error, KS_ERROR_DATA, "is cut short"));
}

char *ks_npy_read_string(const KsArrayFile *file, const KsArray *array, KsInput *input,
                         KsNpyHeader *header, GError **error) {
  g_autofree gunichar *item = g_malloc0(header->item_size + sizeof *item);
  if (!take_item(file, array, input, header, item, error))
    return NULL;
  if (header->character_size == 1)
    return (char *)g_steal_pointer(&item);
  for (gunichar *at = item; *at && header->byte_order != G_BYTE_ORDER; at++)
    *at = GUINT32_SWAP_LE_BE(*at);
  char *text = g_ucs4_to_utf8(item, -1, NULL, NULL, NULL);
  if (!text)
    ks_array_fail(file, array, error, KS_ERROR_DATA, "is damaged: a string is not Unicode");
  return text;
}

gboolean ks_npy_read_number(const KsArrayFile *file, const KsArray *array, KsInput *input,
                            KsNpyHeader *header, double *number, GError **error) {
  char item[sizeof(double)];
  if (!take_item(file, array, input, header, item, error))
    return FALSE;
  ks_elements_convert(item, header->type, header->byte_order, 1, number);
  return TRUE;
}

gboolean ks_npy_pour(const KsArrayFile *file, const KsArray *array, KsInput *input,
                     KsNpyHeader *header, KsArraySink *sink, GError **error) {
  if (array->kind == KS_ARRAY_DENSE)
    return ks_array_sink_add_input(sink, input, header->offset, header->type, header->byte_order,
                                   error);
  for (gsize left = ks_array_count(array); left > 0; left--) {
    g_autofree char *text = ks_npy_read_string(file, array, input, header, error);
    if (!text || !ks_array_sink_add_string(sink, text, error))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  KsArrayFile file;
  KsInput *input;
  KsNpyHeader header;
} Npy;

static gboolean load_array(const KsArray *array, KsArraySink *sink, gpointer data, GError **error) {
  Npy *npy = data;
  return ks_npy_pour(&npy->file, array, npy->input, &npy->header, sink, error);
}

static KsDataset *read_npy(KsInput *input, const KsImport *import, GError **error) {
  g_autoptr(GPtrArray) arrays = ks_arrays_new();
  Npy npy = {{input, arrays, load_array, .data = &npy}, .input = input};
  KsArray *array = ks_arrays_add(arrays, "", KS_ARRAY_DENSE);
  if (!ks_npy_read_header(&npy.file, input, array, &npy.header, error))
    return NULL;
  return ks_arrays_read(&npy.file, import, error);
}

const KsReader ks_reader_npy = {
    .name = "npy",
    .title = "NumPy array",
    .choices = KS_CHOOSES_SAMPLES_IN,
    .knows_roles = TRUE,
    .recognises = ks_npy_has_signature,
    .read = read_npy,
};
