/* Names that differ only in letter case, spaces or Unicode composition. They become the commonest.
 */
#include "datasets/checks/roles.h"
#include "datasets/checks/steps.h"
#include "datasets/table/text.h"

static const KsNoteKind kind = {"spellings",
                                "Names that differ only in letter case or spaces count as one in",
                                "skip-checks", "keep them apart", TRUE};

/* In AaBb and aaBB, case is the meaning. */
static gboolean is_genotype(const char *name) {
  gsize size = strlen(name);
  for (gsize at = 0; at < size; at += 2)
    if (!g_ascii_isalpha(name[at]) || g_ascii_tolower(name[at]) != g_ascii_tolower(name[at + 1]))
      return FALSE;
  return TRUE;
}

static void keep_as_typed(const KsDataset *dataset, KsColumn *column) {
  g_autoptr(KsForms) forms = ks_forms_new(FALSE);
  KsCells *cells = ks_cells_new(forms);
  for (gsize row = 0; row < dataset->rows; row++) {
    gint32 code = column->codes[row];
    ks_cells_add(cells, code < 0 ? "" : column->levels->pdata[code], TRUE);
  }
  column->cells = cells;
}

static void merge(KsDataset *dataset, KsColumn *column) {
  const GPtrArray *levels = column->levels;
  g_auto(KsLevels) folded = {0};
  g_autofree gint32 *groups = g_new0(gint32, levels->len);
  for (guint k = 0; k < levels->len; k++) {
    const char *name = levels->pdata[k];
    g_autofree char *key = is_genotype(name) ? g_strdup(name) : ks_text_fold(name);
    groups[k] = ks_levels_add(&folded, key);
  }
  if (folded.names->len == levels->len)
    return;
  if (!column->cells)
    keep_as_typed(dataset, column);
  g_autofree gsize *counts = g_new0(gsize, levels->len);
  for (gsize row = 0; row < dataset->rows; row++)
    if (column->codes[row] >= 0) {
      counts[column->codes[row]]++;
      column->codes[row] = groups[column->codes[row]];
    }
  g_autofree guint *commonest = g_new0(guint, folded.names->len);
  for (guint k = levels->len; k-- > 0;)
    if (groups[commonest[groups[k]]] != groups[k] || counts[k] >= counts[commonest[groups[k]]])
      commonest[groups[k]] = k;
  guint odd = 0;
  while (commonest[groups[odd]] == odd)
    odd++;
  ks_notes_report(dataset->notes, &kind, column->name, kind.name,
                  "In column “%s”, names that differ only in letter case or spaces count as one, "
                  "such as “%s” and “%s”.",
                  column->name, (char *)levels->pdata[commonest[groups[odd]]],
                  (char *)levels->pdata[odd]);
  GPtrArray *merged = g_ptr_array_new_with_free_func(g_free);
  for (guint group = 0; group < folded.names->len; group++)
    g_ptr_array_add(merged, g_strdup(levels->pdata[commonest[group]]));
  g_ptr_array_unref(column->levels);
  column->levels = merged;
}

void ks_check_spellings(KsDataset *dataset, const KsImport *import) {
  for (guint i = 0; ks_check_is_on(import, kind.name) && i < dataset->columns->len; i++) {
    KsColumn *column = ks_check_column(dataset, i);
    if (column->codes && column->levels->len > 1 && column->role != KS_ROLE_NAME &&
        column->role != KS_ROLE_TEXT && column->levels->len <= 4 * KS_MAXIMUM_CLASSES &&
        (column->role == KS_ROLE_LABEL || !ks_column_holds_names(dataset, column)))
      merge(dataset, column);
  }
}
