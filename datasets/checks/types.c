/* Tells columns of numbers from columns of text, and says which cells are not taken at face value.
 */
#include "datasets/checks/checks.h"
#include "datasets/checks/roles.h"
#include "datasets/checks/steps.h"
#include "datasets/table/text.h"

/* Text in at most one cell of this many is taken for typing mistakes. */
#define CELLS_PER_MISTAKE 20

static const KsNoteKind mistakes = {
    "not-a-number", "Cells that are not numbers count as missing in", NULL, NULL, FALSE};
static const KsNoteKind mixed = {"mixed-column",
                                 "These have text among their numbers, so they are read as text",
                                 NULL, NULL, TRUE};
static const KsNoteKind placeholders = {
    "placeholder", "Marks such as “.”, “-” and “Inf” count as missing in", NULL, NULL, TRUE};
static const KsNoteKind amounts = {"amount", "Percent and currency signs are dropped in", NULL,
                                   NULL, TRUE};
static const KsNoteKind bounds = {"bound", "Bounds such as “<5” count as their number in", NULL,
                                  NULL, TRUE};
static const KsNoteKind missing_words = {"missing-word", "Words such as “NA” count as missing in",
                                         "missing", "read them as text", FALSE};

/* The first cell of a kind that is not empty, and its place; or NULL. */
static char *find_example(const KsDataset *dataset, const KsColumn *column, KsCellKind kind,
                          char **place) {
  for (gsize row = 0; row < dataset->rows; row++)
    if (ks_cells_get(column->cells, row).kind == kind && !ks_dataset_skips(dataset, row) &&
        !ks_cells_is_empty(column->cells, row)) {
      *place = ks_dataset_locate(dataset, row);
      return ks_cells_spell(column->cells, row);
    }
  return NULL;
}

static void report(KsDataset *dataset, const KsColumn *column, const gsize *counts, KsCellKind kind,
                   const KsNoteKind *note, const char *verdict) {
  g_autofree char *place = NULL;
  g_autofree char *example = counts[kind] ? find_example(dataset, column, kind, &place) : NULL;
  if (example)
    ks_notes_report(dataset->notes, note, column->name, note->option ? "" : NULL,
                    "“%s” in column “%s”, on %s, %s.", example, column->name, place, verdict);
}

static void make_text(const KsDataset *dataset, KsColumn *column, const KsImport *import) {
  g_auto(KsLevels) levels = {0};
  column->codes = g_new(gint32, dataset->rows);
  for (gsize row = 0; row < dataset->rows; row++) {
    gboolean is_missing =
        ks_dataset_skips(dataset, row) || ks_cells_get(column->cells, row).kind == KS_CELL_MISSING;
    g_autofree char *text = is_missing ? NULL : ks_cells_spell(column->cells, row);
    gboolean is_named =
        text && import->missing && g_strv_contains((const char *const *)import->missing, text);
    column->codes[row] = text && !is_named ? ks_levels_add(&levels, text) : -1;
  }
  column->levels = ks_levels_steal(&levels);
  column->role = column->role == KS_ROLE_FEATURE ? KS_ROLE_EXTRA : column->role;
}

static void settle(KsDataset *dataset, KsColumn *column, const KsImport *import) {
  gsize counts[KS_CELL_KINDS];
  ks_cells_count_kinds(column->cells, dataset->skipped, counts);
  gsize exact = counts[KS_CELL_NUMBER] + counts[KS_CELL_AMOUNT], texts = counts[KS_CELL_TEXT];
  gboolean are_few = texts <= MAX(1, ks_dataset_count_rows(dataset) / CELLS_PER_MISTAKE);
  /* Bounds with no exact number beside them are the names of bands, as in <30 and >30. */
  gboolean has_words =
      exact == 0 && texts + counts[KS_CELL_BOUND] + counts[KS_CELL_PLACEHOLDER] > 0;
  if (has_words || texts > exact || !are_few || column->role == KS_ROLE_NAME) {
    if (texts <= exact && !column->categorical && column->role != KS_ROLE_NAME)
      report(dataset, column, counts, KS_CELL_TEXT, &mixed,
             "is not a number, nor are others, so the column is read as text");
    make_text(dataset, column, import);
    if (!import->missing)
      report(dataset, column, counts, KS_CELL_MISSING, &missing_words,
             "counts as missing, as do others like it");
    return;
  }
  if (exact == 0 && !ks_values_are_pairwise(dataset->values))
    column->role = KS_ROLE_EXTRA;
  report(dataset, column, counts, KS_CELL_TEXT, &mistakes,
         "is not a number; such a cell counts as missing");
  report(dataset, column, counts, KS_CELL_PLACEHOLDER, &placeholders,
         "counts as missing, as do others like it");
  report(dataset, column, counts, KS_CELL_AMOUNT, &amounts,
         "and others like it are read without their sign");
  report(dataset, column, counts, KS_CELL_BOUND, &bounds,
         "and others like it count as their number");
}

gboolean ks_check_types(KsDataset *dataset, const KsImport *import, KsContext *context,
                        GError **error) {
  KsForms *forms = NULL;
  gboolean is_table = g_strcmp0(dataset->reading.format, "parquet") == 0;
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = ks_check_column(dataset, i);
    if (column->cells && column->cells->forms != forms && import->missing)
      ks_forms_set_missing(forms = column->cells->forms, (const char *const *)import->missing);
    if (!ks_progress_check(context, "Checking", (double)i / dataset->columns->len, error))
      return FALSE;
    column->categorical |= (column->cells || is_table) && ks_name_suggests_classes(column->name);
    if (column->cells && column->role != KS_ROLE_LISTS)
      settle(dataset, column, import);
    for (gsize row = 0; !column->cells && column->codes && dataset->skipped && row < dataset->rows;
         row++)
      column->codes[row] = dataset->skipped[row] ? -1 : column->codes[row];
  }
  return TRUE;
}

gboolean ks_note_concerns_numbers(const KsNote *note) {
  return note->kind == &mistakes || note->kind == &amounts || note->kind == &bounds;
}
