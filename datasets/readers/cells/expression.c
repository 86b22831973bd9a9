/* Expression tables that say themselves that their samples are in columns: featureCounts' output,
 * GCT 1.2 and 1.3, and GEO's series matrices. Each line becomes a column. */
#include "datasets/readers/reader.h"
#include "datasets/readers/text/splitter.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"

#define HEAD_BYTES 65536
#define COUNTS_COLUMNS 6 /* Geneid, Chr, Start, End, Strand and Length. */
#define MOST_ANNOTATIONS 1000

typedef enum { NO_FORMAT, FEATURE_COUNTS, GCT, GEO } Format;

typedef struct {
  const char *file_name;
  Format format;
  KsDataset *dataset;
  KsForms *forms;
  gboolean has_header, has_sizes, has_ended;
  gsize first_sample;            /* Among a line's cells. */
  guint64 features, annotations; /* As a GCT file promises them. */
  guint64 samples;
  gsize features_read;
  GPtrArray *keys, *values; /* GEO's annotations: a name, and a GPtrArray of each sample's text. */
} Reading;

static Format find_format(const KsInput *input) {
  static const char *const patterns[] = {
      [FEATURE_COUNTS] =
          "(#[^\n]*\n)*Geneid\tChr\tStart\tEnd\tStrand\tLength\t|# Program:featureCounts",
      [GCT] = "#1\\.[23][\t ]*\r?\n\\d+\t\\d+",
      [GEO] = "\\s*!(Series|Sample|series_matrix)_"};
  gsize mark = ks_input_get_mark_size(input);
  for (Format format = FEATURE_COUNTS; format <= GEO; format++) {
    g_autoptr(GRegex) start =
        g_regex_new(patterns[format], G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
    if (g_regex_match_full(start, input->block + mark, (gssize)MIN(input->size - mark, HEAD_BYTES),
                           0, 0, NULL, NULL))
      return format;
  }
  return NO_FORMAT;
}

static gboolean recognises(const KsInput *input) {
  return find_format(input) != NO_FORMAT;
}

static gboolean fail(const Reading *reading, const KsCellRow *row, const char *cause,
                     GError **error) {
  return ks_data_fail(error, KS_ERROR_DATA, "%s, line %zu: %s", reading->file_name, row->line,
                      cause);
}

static gboolean add_column(Reading *reading, const char *name, KsRole role,
                           const char *const *cells, GError **error) {
  KsDataset *dataset = reading->dataset;
  if (dataset->columns->len >= KS_MAXIMUM_COLUMNS ||
      dataset->columns->len >= KS_MAXIMUM_CELLS / dataset->rows)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s passes the limit of %d features or %d cells",
                        reading->file_name, KS_MAXIMUM_COLUMNS, KS_MAXIMUM_CELLS);
  KsCells *column = ks_dataset_add_column(dataset, name, role)->cells =
      ks_cells_new(reading->forms);
  for (gsize i = 0; i < dataset->rows; i++)
    if (!ks_cells_add(column, cells[i] ? cells[i] : "", FALSE))
      return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s does not fit in memory",
                          reading->file_name);
  return TRUE;
}

static gboolean take_header(Reading *reading, const KsCellRow *row, GError **error) {
  gsize count = row->count;
  while (!*row->cells[count - 1])
    count--;
  if (count <= reading->first_sample)
    return fail(reading, row, "the header names no sample", error);
  gsize samples = reading->dataset->rows = count - reading->first_sample;
  if (reading->format == GCT && samples != reading->samples)
    return fail(reading, row, "the header does not have as many samples as line 2 promises", error);
  reading->has_header = TRUE;
  gboolean is_added =
      add_column(reading, "sample", KS_ROLE_NAME, row->cells + reading->first_sample, error);
  for (guint k = 0; is_added && k < reading->keys->len; k++) {
    GPtrArray *texts = reading->values->pdata[k];
    g_ptr_array_set_size(texts, (int)samples);
    is_added = add_column(reading, reading->keys->pdata[k], KS_ROLE_EXTRA,
                          (const char *const *)texts->pdata, error);
  }
  return is_added;
}

static void annotate(Reading *reading, const char *key, gsize sample, const char *text) {
  guint k = reading->keys->len;
  if (!g_ptr_array_find_with_equal_func(reading->keys, key, g_str_equal, &k)) {
    if (k == MOST_ANNOTATIONS)
      return;
    g_ptr_array_add(reading->keys, g_strdup(key));
    g_ptr_array_add(reading->values, g_ptr_array_new_with_free_func(g_free));
  }
  GPtrArray *texts = reading->values->pdata[k];
  g_ptr_array_set_size(texts, (int)MAX(texts->len, sample + 1));
  if (!texts->pdata[sample])
    texts->pdata[sample] = g_strdup(text);
}

/* A characteristic is written "key: value", and samples may list theirs in different orders. */
static void take_geo_line(Reading *reading, const KsCellRow *row) {
  const char *field = row->cells[0];
  const char *key = g_str_equal(field, "!Sample_title")                  ? "title"
                    : g_str_equal(field, "!Sample_source_name_ch1")      ? "source"
                    : g_str_has_prefix(field, "!Sample_characteristics") ? "characteristics"
                                                                         : NULL;
  reading->has_ended |= g_str_equal(field, "!series_matrix_table_end");
  for (gsize k = 1; key && k < MIN(row->count, KS_MAXIMUM_COLUMNS); k++) {
    const char *cell = row->cells[k], *colon = *key == 'c' ? strchr(cell, ':') : NULL;
    g_autofree char *own = colon && colon > cell ? g_strstrip(g_strndup(cell, colon - cell)) : NULL;
    if (*cell)
      annotate(reading, own ? own : key, k - 1, own ? colon + 1 + strspn(colon + 1, " ") : cell);
  }
}

/* Version 1.2 has a description for each feature, and no annotations of the samples. */
static gboolean take_gct_sizes(Reading *reading, const KsCellRow *row, GError **error) {
  guint64 described = 1,
          *sizes[] = {&reading->features, &reading->samples, &described, &reading->annotations};
  for (gsize k = 0; k < MIN(row->count, G_N_ELEMENTS(sizes)); k++)
    if ((k < 2 || *row->cells[k]) &&
        !g_ascii_string_to_unsigned(row->cells[k], 10, 0, G_MAXUINT32, sizes[k], NULL))
      return fail(reading, row, "this line should give the numbers of features and samples", error);
  reading->first_sample = 1 + described;
  reading->has_sizes = TRUE;
  return TRUE;
}

static gboolean take_row(const KsCellRow *row, gpointer data, GError **error) {
  Reading *reading = data;
  if (reading->format == GEO && *row->cells[0] == '!') {
    take_geo_line(reading, row);
    return TRUE;
  }
  if (!reading->has_header && *row->cells[0] == '#')
    return TRUE;
  if (reading->format == GCT && !reading->has_sizes)
    return take_gct_sizes(reading, row, error);
  if (!reading->has_header)
    return take_header(reading, row, error);
  gsize count = row->count, wanted = reading->first_sample + reading->dataset->rows;
  while (count > wanted && !*row->cells[count - 1])
    count--;
  if (count != wanted) {
    g_autofree char *cause =
        g_strdup_printf("this row has %zu cells, but the header has %zu", count, wanted);
    return fail(reading, row, cause, error);
  }
  gboolean is_annotation = reading->annotations > 0;
  reading->annotations -= is_annotation;
  reading->features_read += !is_annotation;
  return add_column(reading, row->cells[0], is_annotation ? KS_ROLE_EXTRA : KS_ROLE_FEATURE,
                    row->cells + reading->first_sample, error);
}

static gboolean read_lines(KsInput *input, Reading *reading, GError **error) {
  g_autoptr(KsSplitter) splitter =
      ks_splitter_new(input->name, (KsDialect){'\t', FALSE}, take_row, reading);
  for (gsize start = ks_input_get_mark_size(input); input->size > 0; start = 0)
    if (!ks_splitter_feed(splitter, input->block + start, input->size - start, error) ||
        !ks_input_advance(input, error))
      return FALSE;
  if (!ks_splitter_finish(splitter, error))
    return FALSE;
  if (reading->features_read == 0)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has no table of values.%s", input->name,
                        reading->format == GEO ? " GEO keeps those of a sequencing study in its "
                                                 "supplementary files: open one of those."
                                               : "");
  if (reading->format == GCT && reading->features_read != reading->features)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s is damaged or cut short: line 2 promises %" G_GUINT64_FORMAT
                        " features, and there are %zu",
                        input->name, reading->features, reading->features_read);
  return reading->format != GEO || reading->has_ended ||
         ks_data_fail(error, KS_ERROR_DATA,
                      "%s is cut short: it lacks the line “!series_matrix_table_end”", input->name);
}

static KsDataset *read_expression(KsInput *input, const KsImport *import, GError **error) {
  g_autofree char *name = g_path_get_basename(input->name);
  g_autoptr(KsDataset) dataset = ks_dataset_new(name, 0, KS_SCALE_NONE);
  g_autoptr(KsForms) forms = ks_forms_new(FALSE);
  g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  Reading reading = {input->name, find_format(input), dataset,
                     forms,       .keys = keys,       .values = values};
  reading.first_sample = reading.format == FEATURE_COUNTS ? COUNTS_COLUMNS : 1;
  if (reading.format == NO_FORMAT) {
    ks_data_fail(
        error, KS_ERROR_DATA,
        "%s does not start as featureCounts’ output, a GCT file or a GEO series matrix does",
        input->name);
    return NULL;
  }
  if (!read_lines(input, &reading, error))
    return NULL;
  dataset->matrix = ks_matrix_new(dataset->rows, 0);
  dataset->has_header = dataset->is_assay = TRUE;
  dataset->values = reading.format == FEATURE_COUNTS ? KS_VALUES_COUNTS : KS_VALUES_AUTO;
  dataset->reading.samples_in = KS_ORDER_COLUMNS;
  return g_steal_pointer(&dataset);
}

const KsReader ks_reader_expression = {
    .name = "expression",
    .title = "Expression table",
    .choices = KS_CHOOSES_ENCODING,
    .reads_text = TRUE,
    .holds_table = TRUE,
    .recognises = recognises,
    .read = read_expression,
};
