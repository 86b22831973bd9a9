/* The header again, where files were joined end to end. */
#include "datasets/checks/steps.h"
#include "datasets/table/text.h"

#define BYTE_ORDER_MARK "\ufeff"

static const KsNoteKind kind = {"headers", NULL, "skip-checks", "keep such rows", TRUE};

static char *spell(const KsDataset *dataset, guint position, gsize row) {
  g_autofree char *text = ks_cells_spell(ks_check_column(dataset, position)->cells, row);
  const char *name = text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
  return *name ? g_utf8_casefold(name, -1) : g_strdup_printf("column %u", position + 1);
}

typedef enum { DATA, HEADER, REORDERED_HEADER } Verdict;

static Verdict judge(const KsDataset *dataset, GHashTable *names, gsize row) {
  Verdict verdict = HEADER;
  for (guint k = 0; k < dataset->columns->len; k++) {
    g_autofree char *cell = spell(dataset, k, row);
    if (!g_hash_table_contains(names, cell))
      return DATA;
    if (!ks_text_equal_any_case(cell, ks_check_column(dataset, k)->name))
      verdict = REORDERED_HEADER;
  }
  return verdict;
}

/* A column of numbers under a word shows at a glance which rows cannot be the header. */
static const KsCells *find_telltale(const KsDataset *dataset) {
  for (guint k = 0; k < dataset->columns->len; k++) {
    const KsColumn *column = ks_check_column(dataset, k);
    if (ks_cell_parse(column->name, FALSE).kind == KS_CELL_TEXT &&
        ks_column_leans_to_numbers(dataset, column))
      return column->cells;
  }
  return NULL;
}

gboolean ks_check_repeated_headers(KsDataset *dataset, const KsImport *import, GError **error) {
  if (!dataset->has_header || !ks_check_is_on(import, kind.name))
    return TRUE;
  const KsCells *telltale = find_telltale(dataset);
  if (!telltale && dataset->columns->len == 1)
    return TRUE;
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint k = 0; k < dataset->columns->len; k++)
    g_hash_table_add(names, g_utf8_casefold(ks_check_column(dataset, k)->name, -1));
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize row = 0; row < dataset->rows; row++) {
    Verdict verdict = telltale && ks_cell_kind_has_number(ks_cells_get(telltale, row).kind)
                          ? DATA
                          : judge(dataset, names, row);
    if (verdict == HEADER)
      g_array_append_val(rows, row);
    if (verdict == REORDERED_HEADER && telltale) {
      g_autofree char *place = ks_dataset_locate(dataset, row);
      return ks_data_fail(error, KS_ERROR_DATA,
                          "%s, %s: the header comes again with its columns in another order. Put "
                          "both parts of the file in the same order.",
                          dataset->name, place);
    }
  }
  ks_check_skip_rows(dataset, rows, &kind, "the header again", "the header again");
  return TRUE;
}
