/* A column of equally long lists of numbers, such as a language model's vectors, is the features.
 */
#include "datasets/checks/steps.h"
#include "datasets/table/text.h"

#include <math.h>

#define TRIED_ROWS 20
#define SHORTEST 2
/* "(40.7, -74.0)" is a place. */
#define SHORTEST_IN_PARENTHESES 4
#define SEPARATORS " \t\r\n,;"

static const KsNoteKind used = {"lists", NULL, "skip-checks", "use the other columns instead",
                                FALSE};
static const KsNoteKind others = {"other-lists", NULL, "array", "use other lists", FALSE};

/* Adds a row, which is empty unless the text is such a list. FALSE if there is no memory. */
static gboolean parse(char *text, KsLists *lists) {
  const char *brackets = *text ? strchr("[]{}()", *text) : NULL;
  gsize length = strlen(text), start = lists->count;
  gboolean is_list = brackets && strchr("[{(", *text) && text[length - 1] == brackets[1];
  gsize shortest = *text == '(' ? SHORTEST_IN_PARENTHESES : 1;
  if (is_list)
    text[length - 1] = '\0';
  for (char *rest = text + 1, *word; is_list && (word = strsep(&rest, SEPARATORS));) {
    double number = NAN;
    if (!*word)
      continue;
    is_list = ks_number_parse(word, &number) || g_str_equal(word, "None") ||
              g_ascii_strcasecmp(word, "null") == 0;
    if (is_list && !ks_lists_add(lists, number))
      return FALSE;
  }
  if (!is_list || lists->count - start < shortest)
    lists->count = start;
  ks_lists_end_row(lists);
  return TRUE;
}

static gboolean starts_with_lists(KsDataset *dataset, const KsColumn *column) {
  g_autoptr(KsLists) lists = ks_lists_new();
  gsize shortened = 0;
  for (gsize row = 0; row < MIN(dataset->rows, TRIED_ROWS); row++) {
    g_autofree char *text = ks_cells_get(column->cells, row).kind == KS_CELL_TEXT
                                ? ks_cells_spell(column->cells, row)
                                : NULL;
    shortened += text && *text == '[' && strstr(text, " ... ") && g_str_has_suffix(text, "]");
    if (text)
      parse(text, lists);
  }
  if (shortened > 1)
    ks_notes_add(dataset->notes,
                 "The lists in “%s” were shortened with “...” when they were saved, so they cannot "
                 "be the features. Save them whole, as with tolist().",
                 column->name);
  return lists->count > 0;
}

static gboolean parse_column(const KsDataset *dataset, KsColumn *column, KsContext *context,
                             GError **error) {
  column->lists = ks_lists_new();
  for (gsize row = 0; row < dataset->rows; row++) {
    g_autofree char *text = ks_cells_spell(column->cells, row);
    if (!ks_progress_check_row(context, "Reading lists", row, dataset->rows, error))
      return FALSE;
    if (!parse(text, column->lists))
      return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                          "%s: the lists in column “%s” do not fit in memory", dataset->name,
                          column->name);
  }
  return TRUE;
}

/* The length that three lists in four have, or 0. It is found by Boyer and Moore's vote. */
static gsize find_usual_length(const KsLists *lists) {
  gsize usual = 0, lead = 0, agreeing = 0, present = 0;
  for (gsize row = 0; row < lists->rows; row++) {
    gsize length = ks_lists_get_length(lists, row);
    if (length == 0)
      continue;
    usual = lead ? usual : length;
    lead += length == usual ? 1 : -1;
  }
  for (gsize row = 0; row < lists->rows; row++) {
    agreeing += ks_lists_get_length(lists, row) == usual;
    present += ks_lists_get_length(lists, row) > 0;
  }
  return usual >= SHORTEST && 4 * agreeing >= 3 * present && 2 * agreeing > lists->rows ? usual : 0;
}

static gboolean is_among(const char *name, GStrv names) {
  while (names && *names && !ks_text_equal_any_case(name, *names))
    names++;
  return names && *names;
}

/* 0 if it is not to be used. Tokens' numbers are whole, and an embedding's are not. */
static gsize rate(const KsColumn *column, const KsImport *import) {
  gsize length = find_usual_length(column->lists);
  if (length == 0 || !ks_check_is_on(import, used.name) || import->text_column ||
      is_among(column->name, import->ignore) ||
      (import->features && !is_among(column->name, import->features)) ||
      (import->array && !ks_text_equal_any_case(column->name, import->array)))
    return 0;
  gboolean has_fractions = FALSE;
  for (gsize k = 0; k < column->lists->count && !has_fractions; k++)
    has_fractions = fabsf(column->lists->values[k] - rintf(column->lists->values[k])) > 0;
  return length + (has_fractions ? G_MAXUINT32 : 0);
}

static void make_matrix(KsDataset *dataset, KsColumn *column) {
  KsLists *lists = column->lists;
  gsize length = find_usual_length(lists);
  g_autoptr(GArray) odd = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize row = 0; row < dataset->rows; row++)
    if (ks_lists_get_length(lists, row) != length)
      g_array_append_val(odd, row);
  ks_shared_unref(dataset->matrix);
  dataset->matrix =
      odd->len ? ks_matrix_new(dataset->rows, length)
               : ks_matrix_new_take(dataset->rows, length,
                                    g_renew(float, g_steal_pointer(&lists->values), lists->count),
                                    NULL, NULL);
  for (gsize row = 0; odd->len && row < dataset->rows; row++)
    if (ks_lists_get_length(lists, row) == length)
      memcpy(dataset->matrix->values + row * length, lists->values + ks_lists_get_start(lists, row),
             length * sizeof(float));
  if (!odd->len || column->cells)
    g_clear_pointer(&column->lists, ks_lists_free);
  for (guint i = 0; i < dataset->columns->len; i++)
    if (ks_check_column(dataset, i)->role == KS_ROLE_FEATURE)
      ks_check_column(dataset, i)->role = KS_ROLE_EXTRA;
  column->role = KS_ROLE_LISTS;
  dataset->default_scale = KS_SCALE_NONE;
  if (dataset->columns->len > 2)
    ks_notes_report(dataset->notes, &used, column->name, used.name,
                    "The lists of %zu numbers in “%s” are the features.", length, column->name);
  static const KsNoteKind uneven = {"list-length", .alters_cells = TRUE};
  g_autofree char *fault = g_strdup_printf("without a list of %zu numbers", length);
  ks_check_skip_rows(dataset, odd, &uneven, fault, fault);
}

/* Typed ones stay as text. */
static void drop_other_lists(KsDataset *dataset, const KsColumn *chosen) {
  for (guint i = dataset->columns->len; i-- > 0;) {
    KsColumn *column = ks_check_column(dataset, i);
    if (!column->lists || column == chosen)
      continue;
    gsize length = find_usual_length(column->lists);
    if (length && chosen)
      ks_notes_report(dataset->notes, &others, column->name, column->name,
                      "“%s” holds lists of %zu numbers too.", column->name, length);
    else if (!length)
      ks_notes_add(dataset->notes,
                   "The lists in “%s” differ in length or are too short, so they are passed over.",
                   column->name);
    g_clear_pointer(&column->lists, ks_lists_free);
    if (!column->cells)
      g_ptr_array_remove_index(dataset->columns, i);
  }
}

gboolean ks_check_lists(KsDataset *dataset, const KsImport *import, KsContext *context,
                        GError **error) {
  KsColumn *chosen = NULL;
  gsize best = 0;
  gboolean has_lists = FALSE;
  for (guint i = 0; i < dataset->columns->len && dataset->matrix->columns == 0; i++) {
    KsColumn *column = ks_check_column(dataset, i);
    if (column->cells && ks_check_is_on(import, used.name) && starts_with_lists(dataset, column) &&
        !parse_column(dataset, column, context, error))
      return FALSE;
    gsize rating = column->lists ? rate(column, import) : 0;
    has_lists |= column->lists != NULL;
    chosen = rating > best ? column : chosen;
    best = MAX(best, rating);
  }
  if (has_lists && import->array && !chosen)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s has no column “%s” of equally long lists of numbers", dataset->name,
                        import->array);
  if (chosen)
    make_matrix(dataset, chosen);
  drop_other_lists(dataset, chosen);
  return dataset->columns->len > 0 || dataset->matrix->columns > 0 || !has_lists ||
         ks_data_fail(error, KS_ERROR_DATA,
                      "%s holds only lists of numbers, and they differ in length", dataset->name);
}
