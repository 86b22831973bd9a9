#include "datasets/checks/transposition.h"

#include "datasets/checks/steps.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#define MOST_ANNOTATION_ROWS 50
#define CELL_BYTES 4
#define COLUMN_BYTES 512

static const KsNoteKind annotation = {
    "annotation", "These rows stand among the annotations, so they are not features", "keep",
    "use as a feature", FALSE};

gboolean ks_name_suggests_features(const char *name) {
  return g_regex_match_simple(
      "^#?((ensembl[-_. ]?)?(gene|transcript|probe(set)?|feature|protein|otu|asv)s?([-_. "
      "]?(id|name|symbol)s?)?|symbol|id_ref|entrez.*)$",
      name, G_REGEX_CASELESS, 0);
}

typedef struct {
  const KsDataset *table;
  const KsColumn *names; /* Of the features, or NULL. */
  GPtrArray *samples, *passed_over;
} Parts;

static gboolean starts_with_names(const KsDataset *table) {
  const KsColumn *first = ks_check_column(table, 0);
  return first->role != KS_ROLE_FEATURE || !ks_column_leans_to_numbers(table, first) ||
         (table->has_header &&
          (g_str_equal(first->name, "column 1") || ks_name_suggests_features(first->name)));
}

static void sort_columns(Parts *parts) {
  const KsDataset *table = parts->table;
  g_autoptr(GRegex) places =
      g_regex_new("^(chr(om)?|start|end|stop|strand|(gene_?|eff(ective)?_?)?length|entrez.*)$",
                  G_REGEX_CASELESS, 0, NULL);
  parts->names = starts_with_names(table) ? ks_check_column(table, 0) : NULL;
  for (guint k = parts->names != NULL; k < table->columns->len; k++) {
    KsColumn *column = ks_check_column(table, k);
    if (column->role == KS_ROLE_FEATURE && !column->lists &&
        ks_column_leans_to_numbers(table, column) && !g_regex_match(places, column->name, 0, NULL))
      g_ptr_array_add(parts->samples, column);
    else
      g_ptr_array_add(parts->passed_over, column->name);
  }
}

static void add_sample_names(const Parts *parts, KsForms *forms, GPtrArray *columns) {
  const char *corner = parts->names ? parts->names->name : "column 1";
  gboolean is_unnamed = g_str_equal(corner, "column 1") || ks_name_suggests_features(corner);
  KsColumn *column = ks_column_new(is_unnamed ? "sample" : corner, KS_ROLE_NAME);
  g_ptr_array_add(columns, column);
  column->cells = ks_cells_new(forms);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint k = 0; k < parts->samples->len; k++) {
    char *name = ((KsColumn *)parts->samples->pdata[k])->name;
    ks_cells_add(column->cells, name, TRUE);
    g_hash_table_add(seen, name);
  }
  /* A header that repeats itself gives the samples' classes. */
  if (g_hash_table_size(seen) * 2 <= parts->samples->len)
    column->role = KS_ROLE_EXTRA;
}

static gboolean copy_cell(KsCells *to, const KsDataset *table, const KsColumn *from, gsize row) {
  if (from->cells)
    return ks_cells_add_copy(to, from->cells, row);
  g_autofree char *text = ks_dataset_spell_cell(table, from, row);
  return ks_cells_add(to, text, FALSE);
}

static gboolean add_features(const Parts *parts, KsForms *forms, GPtrArray *columns,
                             KsContext *context, GError **error) {
  const KsDataset *table = parts->table;
  guint first = columns->len;
  for (gsize row = 0; row < table->rows; row++) {
    if (ks_dataset_skips(table, row))
      continue;
    g_autofree char *name = parts->names ? ks_dataset_spell_cell(table, parts->names, row) : NULL;
    g_autofree char *numbered =
        name && *name ? NULL : g_strdup_printf("column %u", columns->len + 1);
    KsColumn *column = ks_column_new(numbered ? numbered : name, KS_ROLE_FEATURE);
    column->cells = ks_cells_new(forms);
    g_ptr_array_add(columns, column);
  }
  for (guint k = 0; k < parts->samples->len; k++) {
    if (!ks_progress_check(context, "Turning the table", (double)k / parts->samples->len, error))
      return FALSE;
    for (gsize row = 0, at = first; row < table->rows; row++)
      if (!ks_dataset_skips(table, row) && !copy_cell(((KsColumn *)columns->pdata[at++])->cells,
                                                      table, parts->samples->pdata[k], row))
        return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s does not fit in memory", table->name);
  }
  return TRUE;
}

/* Numbers that stand above a row of text, at the top, describe the samples as that row does. So do
 * the tallies of reads that HTSeq and STAR could not assign. */
static void set_annotations_aside(KsDataset *table, guint first) {
  g_autoptr(GRegex) tallies =
      g_regex_new("^(__[a-z_A-Z]+|N_(unmapped|multimapping|noFeature|ambiguous))$", 0, 0, NULL);
  gboolean is_above_text = FALSE;
  for (guint k = table->columns->len; k-- > first;) {
    KsColumn *column = ks_check_column(table, k);
    gsize kinds[KS_CELL_KINDS] = {0};
    if (k < MIN(MOST_ANNOTATION_ROWS, table->columns->len / 4))
      ks_cells_count_kinds(column->cells, NULL, kinds);
    if (kinds[KS_CELL_TEXT] > kinds[KS_CELL_NUMBER])
      is_above_text = TRUE;
    else if (is_above_text || g_regex_match(tallies, column->name, 0, NULL))
      ks_check_set_aside(table, column, &annotation, "stands among the annotations");
  }
}

static gboolean check_size(const Parts *parts, GError **error) {
  const KsDataset *table = parts->table;
  gsize features = ks_dataset_count_rows(table);
  if (parts->samples->len == 0 || features == 0)
    return ks_data_fail(
        error, KS_ERROR_DATA,
        "%s has no column of numbers, so its samples cannot be in columns (--samples-in)",
        table->name);
  if (features > KS_MAXIMUM_COLUMNS)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s has %zu rows. With the samples in columns those are features, of which "
                        "there may be %d.",
                        table->name, features, KS_MAXIMUM_COLUMNS);
  return ks_data_check_room(table->name, parts->samples->len,
                            features * (COLUMN_BYTES + (gsize)parts->samples->len * CELL_BYTES),
                            error);
}

gboolean ks_table_transpose(KsDataset *table, KsContext *context, GError **error) {
  g_autoptr(GPtrArray) samples = g_ptr_array_new(), passed_over = g_ptr_array_new();
  Parts parts = {table, NULL, samples, passed_over};
  if (table->columns->len > 0)
    sort_columns(&parts);
  if (!check_size(&parts, error))
    return FALSE;
  const KsCells *cells = ((KsColumn *)samples->pdata[0])->cells;
  g_autoptr(KsForms) forms = cells ? ks_shared_ref(cells->forms) : ks_forms_new(FALSE);
  g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func((GDestroyNotify)ks_column_free);
  if (table->has_header)
    add_sample_names(&parts, forms, columns);
  guint first = columns->len;
  if (!add_features(&parts, forms, columns, context, error))
    return FALSE;
  g_autofree char *list = ks_text_list(passed_over);
  if (passed_over->len > 0)
    ks_notes_add(table->notes, "These columns are not samples, and are left out: %s.", list);
  table->is_assay = parts.names && ks_name_suggests_features(parts.names->name);
  table->has_header = parts.names != NULL;
  table->values = KS_VALUES_AUTO;
  table->reading.samples_in =
      table->reading.samples_in == KS_ORDER_COLUMNS ? KS_ORDER_ROWS : KS_ORDER_COLUMNS;
  table->rows = samples->len;
  table->skipped_rows = table->ragged_rows = 0;
  g_clear_pointer(&table->skipped, g_free);
  ks_packed_clear(&table->line_gaps);
  table->line_gaps = (KsPacked){0};
  g_ptr_array_unref(table->columns);
  table->columns = g_steal_pointer(&columns);
  ks_shared_unref(table->matrix);
  table->matrix = ks_matrix_new(table->rows, 0);
  set_annotations_aside(table, first);
  return TRUE;
}
