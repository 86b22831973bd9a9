#include "datasets/readers/cells/tenx-folder.h"

#include "datasets/readers/cells/matrix-market.h"
#include "datasets/readers/cells/tenx.h"
#include "datasets/readers/text/lines.h"
#include "datasets/table/text.h"

#define FIELDS 3

GStrv ks_tenx_name_companions(const char *path, KsTenxFile file) {
  const char *ending = g_strrstr(path, "matrix.mtx");
  if (!ending || !(g_str_equal(ending, "matrix.mtx") || g_str_equal(ending, "matrix.mtx.gz")))
    return NULL;
  const char *const barcodes[] = {"barcodes", NULL}, *const features[] = {"features", "genes",
                                                                          NULL};
  g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (const char *const *stem = file == KS_TENX_BARCODES ? barcodes : features; *stem; stem++)
    for (int is_packed = 0; is_packed < 2; is_packed++)
      g_ptr_array_add(paths, g_strdup_printf("%.*s%s.tsv%s", (int)(ending - path), path, *stem,
                                             is_packed ? ".gz" : ""));
  return (GStrv)g_ptr_array_steal(paths, NULL);
}

/* Reads the first fields of `rows` lines. A line that lacks the second repeats the first. */
static gboolean read_fields(KsInput *input, gsize rows, KsColumn *columns[FIELDS], GError **error) {
  g_auto(KsLines) lines = ks_lines_open(input);
  KsLevels levels[FIELDS] = {{NULL, NULL}, {NULL, NULL}, {NULL, NULL}};
  for (int k = 0; k < FIELDS; k++) {
    columns[k] = ks_column_new("barcode", KS_ROLE_EXTRA);
    columns[k]->codes = g_new0(gint32, rows);
  }
  gsize count = 0;
  gboolean is_read;
  for (char *line = NULL; (is_read = ks_lines_next(&lines, '\0', &line, error)) && line; count++) {
    const char *first = line;
    for (int k = 0; k < FIELDS && count < rows; k++) {
      const char *field = strsep(&line, "\t");
      field = field || k == 2 ? field : first;
      columns[k]->codes[count] = field ? ks_levels_add(&levels[k], field) : -1;
    }
  }
  for (int k = 0; k < FIELDS; k++)
    columns[k]->levels = ks_levels_steal(&levels[k]);
  return is_read &&
         (count == rows ||
          ks_data_fail(error, KS_ERROR_DATA, "%s has %zu lines, but the matrix beside it needs %zu",
                       input->name, count, rows));
}

static gboolean read_barcodes(KsInput *input, KsTenx *parts, GError **error) {
  KsColumn *fields[FIELDS] = {NULL, NULL, NULL};
  gboolean is_read = read_fields(input, parts->counts->rows, fields, error);
  parts->barcodes = fields[0];
  ks_column_free(fields[1]);
  ks_column_free(fields[2]);
  return is_read;
}

static gboolean read_features(KsInput *input, KsTenx *parts, GError **error) {
  KsColumn *fields[FIELDS] = {NULL, NULL, NULL};
  gboolean is_read = read_fields(input, parts->counts->columns, fields, error);
  ks_column_free(fields[0]);
  parts->names = fields[1];
  parts->types = fields[2];
  return is_read;
}

KsDataset *ks_tenx_read_files(KsInput *const *inputs, const char *name, const KsImport *import,
                              GError **error) {
  g_auto(KsTenx) parts = {.counts =
                              ks_matrix_market_read(inputs[KS_TENX_MATRIX], TRUE, FALSE, error)};
  return parts.counts && read_barcodes(inputs[KS_TENX_BARCODES], &parts, error) &&
                 read_features(inputs[KS_TENX_FEATURES], &parts, error)
             ? ks_tenx_assemble(&parts, name, import->array, error)
             : NULL;
}
