#include "datasets/readers/reader.h"

#include "datasets/readers/unread.h"

/* Formats with a signature first. Text follows, and delimited text, which takes any, is last. */
static const KsReader *const readers[] = {
    &ks_reader_model,    &ks_reader_xlsx,       &ks_reader_xls,  &ks_reader_npz,
    &ks_reader_npy,      &ks_reader_mat,        &ks_reader_h5ad, &ks_reader_parquet,
    &ks_reader_idx,      &ks_reader_folder,     &ks_reader_10x,  &ks_reader_mtx,
    &ks_reader_json,     &ks_reader_expression, &ks_reader_arff, &ks_reader_libsvm,
    &ks_reader_triangle, &ks_reader_csv,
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

static const KsReader *recognise(const KsInput *input, gboolean as_text) {
  for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
    if (readers[i]->reads_text == as_text && readers[i]->recognises(input))
      return readers[i];
  return NULL;
}

static const KsReader *take_named(KsInput *input, const KsImport *import, GError **error) {
  const KsReader *reader = ks_reader_find_named(import->format);
  if (!reader) {
    g_auto(GStrv) names = ks_reader_list_names();
    g_autofree char *formats = g_strjoinv(", ", names);
    ks_data_fail(error, KS_ERROR_USAGE, "There is no format “%s”; choose from %s", import->format,
                 formats);
    return NULL;
  }
  /* The format is then that of the file inside. */
  if (ks_reader_folder.recognises(input) && !reader->recognises(input))
    return &ks_reader_folder;
  return !reader->reads_text || ks_input_decode(input, import->encoding, error) ? reader : NULL;
}

static void refuse_binary(const KsInput *input, const char *encoding, GError **error) {
  gsize line = 1;
  for (const char *at = input->block; *at; at++)
    line += *at == '\n';
  ks_data_fail(
      error, KS_ERROR_ENCODING,
      "%s, line %zu: there is a zero byte, so this is neither a supported format nor text in "
      "the encoding %s. If it is text, name its encoding (--encoding NAME): Excel’s "
      "“Unicode text” is UTF-16.",
      input->name, line, encoding);
}

const KsReader *ks_reader_find(KsInput *input, const KsImport *import, GError **error) {
  if (import->format)
    return take_named(input, import, error);
  const KsReader *reader = recognise(input, FALSE);
  if (reader || !ks_input_check_readable(input, error) ||
      !ks_input_decode(input, import->encoding, error))
    return reader;
  reader = recognise(input, TRUE);
  if (!reader)
    refuse_binary(input, import->encoding ? import->encoding : "UTF-8", error);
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
