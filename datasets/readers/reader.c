#include "datasets/readers/reader.h"

static const KsReader *const readers[] = {
    &ks_reader_csv,
};

KsDataset *ks_read_file(const char *path, const KsReadOptions *options, const KsMonitor *monitor,
                        GError **error) {
  g_autoptr(KsInput) input = ks_input_open(path, monitor, error);
  if (!input)
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
    if (readers[i]->recognises(input))
      return readers[i]->read(input, options ? options : &(KsReadOptions){0}, error);
  ks_data_fail(error, KS_ERROR_DATA, "%s is not UTF-8 text. Save it as “CSV UTF-8”.", input->name);
  return NULL;
}
