/* Lines of prose below a table, and headings within it. */
#include "datasets/checks/steps.h"

static const KsNoteKind kind = {"footnotes", NULL, "skip-checks", "keep such rows", TRUE};

/* An id or a name has fewer words, and no such marks. */
static gboolean reads_as_prose(const char *text) {
  const char *space = strchr(text, ' ');
  return g_str_has_suffix(text, ":") || strstr(text, ": ") || (space && strchr(space + 1, ' ')) ||
         (space && !g_unichar_isalnum(g_utf8_get_char(text)));
}

/* A row with no measurements is still data if it has a name and no more, or fills its text columns.
 */
static gboolean is_footnote(const KsDataset *dataset, const guint8 *numeric, gsize row,
                            gboolean at_end) {
  guint width = dataset->columns->len, filled = 0, first = 0;
  for (guint k = 0; k < width; k++) {
    const KsCells *cells = ks_check_column(dataset, k)->cells;
    if (ks_cells_is_empty(cells, row))
      continue;
    first = filled++ ? first : k;
    if (ks_cells_get(cells, row).kind != KS_CELL_TEXT || filled > (at_end ? 2 : 1))
      return FALSE;
  }
  if (filled == 0 || filled == width)
    return FALSE;
  const KsCells *cells = ks_check_column(dataset, first)->cells;
  g_autofree char *text = ks_cells_spell(cells, row);
  gboolean stands_apart =
      ks_packed_get(&dataset->line_gaps, row) > ks_packed_get(&dataset->line_gaps, row - 1);
  return numeric[first] || (at_end && (stands_apart || (first == 0 && reads_as_prose(text) &&
                                                        !ks_cells_equal(cells, row, row - 1))));
}

/* Where the prose at the end starts. Short lines between longer ones go with them. */
static gsize find_end(const KsDataset *dataset, const guint8 *numeric) {
  gsize end = dataset->rows - dataset->ragged_rows;
  for (gsize row = end; row-- > 1;) {
    guint filled = 0;
    for (guint k = 0; k < dataset->columns->len; k++)
      filled += !ks_cells_is_empty(ks_check_column(dataset, k)->cells, row);
    if (is_footnote(dataset, numeric, row, TRUE))
      end = row;
    else if (filled > 1 ||
             ks_cells_get(ks_check_column(dataset, 0)->cells, row).kind != KS_CELL_TEXT)
      break;
  }
  return end;
}

void ks_check_footnotes(KsDataset *dataset, const KsImport *import) {
  if (!ks_check_is_on(import, kind.name))
    return;
  guint width = dataset->columns->len, numeric_count = 0;
  g_autofree guint8 *numeric = g_new0(guint8, width);
  for (guint k = 0; k < width; k++)
    numeric_count += numeric[k] = ks_column_leans_to_numbers(dataset, ks_check_column(dataset, k));
  gsize end = numeric_count ? find_end(dataset, numeric) : dataset->rows - dataset->ragged_rows;
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize row = 1; row < dataset->rows; row++)
    if (!ks_dataset_skips(dataset, row) &&
        (row >= end || (numeric_count > 1 && is_footnote(dataset, numeric, row, FALSE))))
      g_array_append_val(rows, row);
  ks_check_skip_rows(dataset, rows, &kind, "a footnote or a heading", "footnotes or headings");
}
