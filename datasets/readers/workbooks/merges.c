#include "datasets/readers/workbooks/merges.h"

struct KsMergeFiller {
  GHashTable *last_rows; /* By the merge's first cell. */
  struct {
    char *text;
    gsize last_row;
  } open[KS_SHEET_COLUMNS];
};

static gpointer name_cell(gsize row, guint column) {
  return GSIZE_TO_POINTER(row * KS_SHEET_COLUMNS + column);
}

KsMergeFiller *ks_merge_filler_new(const GArray *merges, gsize first_row) {
  g_autoptr(GHashTable) last_rows = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < merges->len; i++) {
    KsSheetMerge merge = g_array_index(merges, KsSheetMerge, i);
    if (merge.first_row >= first_row)
      g_hash_table_insert(last_rows, name_cell(merge.first_row, merge.column),
                          GSIZE_TO_POINTER(merge.last_row));
  }
  if (g_hash_table_size(last_rows) == 0)
    return NULL;
  KsMergeFiller *filler = g_new0(KsMergeFiller, 1);
  filler->last_rows = g_steal_pointer(&last_rows);
  return filler;
}

void ks_merge_filler_fill(KsMergeFiller *filler, gsize row, guint column, const char **cell) {
  gsize last_row = GPOINTER_TO_SIZE(g_hash_table_lookup(filler->last_rows, name_cell(row, column)));
  if (last_row) {
    g_free(filler->open[column].text);
    filler->open[column].text = g_strdup(*cell);
    filler->open[column].last_row = last_row;
  } else if (!**cell && row <= filler->open[column].last_row) {
    *cell = filler->open[column].text;
  }
}

void ks_merge_filler_free(KsMergeFiller *filler) {
  for (guint column = 0; column < KS_SHEET_COLUMNS; column++)
    g_free(filler->open[column].text);
  g_hash_table_unref(filler->last_rows);
  g_free(filler);
}
