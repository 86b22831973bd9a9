#include "datasets/table/fingerprint.h"

#include <math.h>
#include <string.h>

void ks_fingerprint_add_text(GChecksum *sum, const char *text) {
  g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* The same bytes on every machine, and for every NaN. */
static guint64 encode(double number) {
  guint64 bits = G_MAXUINT64;
  if (!isnan(number))
    memcpy(&bits, &number, sizeof bits);
  return GUINT64_TO_LE(bits);
}

void ks_fingerprint_add_number(GChecksum *sum, double number) {
  guint64 bits = encode(number);
  g_checksum_update(sum, (const guchar *)&bits, sizeof bits);
}

static void add_as_read(GChecksum *sum, const KsDataset *dataset, guint position) {
  const KsColumn *column = dataset->columns->pdata[position];
  gboolean is_in_matrix =
      column->matrix_column >= 0 && !column->cells && !column->codes && !column->numbers;
  if (is_in_matrix && (ks_matrix_is_sparse(dataset->matrix) || dataset->is_assay))
    return;
  for (gsize row = 0; row < dataset->rows; row++) {
    if (column->cells || column->codes) {
      g_autofree char *text = ks_dataset_spell_cell(dataset, column, row);
      ks_fingerprint_add_text(sum, text);
    } else if (column->numbers) {
      ks_fingerprint_add_number(sum, column->numbers[row]);
    } else if (is_in_matrix) {
      ks_fingerprint_add_number(sum,
                                ks_matrix_row(dataset->matrix, row).values[column->matrix_column]);
    }
  }
}

/* Each row's count of entries that are not zero, and their columns and values. */
static void add_matrix(GChecksum *sum, const KsMatrix *matrix) {
  for (gsize i = 0; i < matrix->rows; i++) {
    KsRow row = ks_matrix_row(matrix, i);
    g_autofree guint64 *words = g_new(guint64, 2 * row.count + 1);
    gsize count = 1;
    for (gsize entry = 0; entry < row.count; entry++) {
      if (row.values[entry] != 0) {
        words[count++] = encode((double)ks_row_column(row, entry));
        words[count++] = encode(row.values[entry]);
      }
    }
    words[0] = encode((double)(count - 1) / 2);
    g_checksum_update(sum, (const guchar *)words, (gssize)(count * sizeof *words));
  }
}

char *ks_dataset_fingerprint_by(const KsDataset *dataset, KsFingerprintFunc add_values) {
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
  ks_fingerprint_add_number(sum, (double)dataset->rows);
  for (guint i = 0; i < dataset->columns->len; i++) {
    ks_fingerprint_add_text(sum, ((KsColumn *)dataset->columns->pdata[i])->name);
    add_values(sum, dataset, i);
  }
  if (dataset->documents)
    for (gsize row = 0; row < dataset->rows; row++)
      ks_fingerprint_add_text(sum, dataset->documents[row]);
  else if (ks_dataset_has_nameless_features(dataset) || ks_matrix_is_sparse(dataset->matrix) ||
           dataset->is_assay)
    add_matrix(sum, dataset->matrix);
  return g_strdup(g_checksum_get_string(sum));
}

char *ks_dataset_fingerprint(const KsDataset *dataset) {
  return ks_dataset_fingerprint_by(ks_dataset_get_loaded(dataset), add_as_read);
}
