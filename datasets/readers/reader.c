#include "datasets/readers/reader.h"

/* Formats with a signature first, and delimited text, which takes any text, last. */
static const KsReader *const readers[] = {
    &ks_reader_xlsx,   &ks_reader_npz,  &ks_reader_npy,    &ks_reader_mat, &ks_reader_idx,
    &ks_reader_folder, &ks_reader_arff, &ks_reader_libsvm, &ks_reader_csv,
};

GStrv ks_reader_list_names(void) {
  GStrv names = g_new0(char *, G_N_ELEMENTS(readers) + 1);
  for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
    names[i] = g_strdup(readers[i]->name);
  return names;
}

const KsReader *ks_reader_find_named(const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
    if (g_ascii_strcasecmp(name, readers[i]->name) == 0)
      return readers[i];
  return NULL;
}

const KsReader *ks_reader_find(const KsInput *input, const KsImport *import, GError **error) {
  const KsReader *reader = import->format ? ks_reader_find_named(import->format) : NULL;
  for (gsize i = 0; !import->format && !reader && i < G_N_ELEMENTS(readers); i++)
    if (readers[i]->recognises(input))
      reader = readers[i];
  /* The format is then that of the file inside. */
  if (reader && ks_reader_folder.recognises(input) && !reader->recognises(input))
    reader = &ks_reader_folder;
  g_auto(GStrv) names = ks_reader_list_names();
  g_autofree char *formats = g_strjoinv(", ", names);
  if (!reader && import->format)
    ks_data_fail(error, KS_ERROR_USAGE, "There is no format “%s”; choose from %s", import->format,
                 formats);
  else if (!reader)
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s is not in a supported format (%s). Text must be UTF-8: save a table as “CSV "
                 "UTF-8” or as .xlsx.",
                 input->name, formats);
  return reader;
}

KsDataset *ks_read_input(KsInput *input, const KsImport *import, GError **error) {
  static const KsImport automatic = {0};
  import = import ? import : &automatic;
  const KsReader *reader = ks_reader_find(input, import, error);
  KsDataset *dataset = reader ? reader->read(input, import, error) : NULL;
  if (dataset && !dataset->reading.format)
    dataset->reading.format = reader->name;
  return dataset;
}

KsDataset *ks_read_file(const char *path, const KsImport *import, const KsMonitor *monitor,
                        GError **error) {
  g_autoptr(KsInput) input = ks_input_open(path, monitor, error);
  return input ? ks_read_input(input, import, error) : NULL;
}
