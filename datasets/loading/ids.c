#include "datasets/loading/ids.h"

#include "datasets/checks/roles.h"
#include "datasets/checks/steps.h"
#include "datasets/table/text.h"

#define MOST_CANDIDATES 4
#define MOST_SEARCHED_COLUMNS 100
#define EXAMPLES 3
/* Fewer matches than one in this many are chance. */
#define ROWS_PER_MATCH 5

typedef struct {
  const KsDataset *data, *test, *second;
  gsize rows; /* The data's and the test file's. */
} Files;

/* One column of the data's ids, and the places of those that differ. */
typedef struct {
  GHashTable *exact, *folded; /* To a row, from 1. In `folded`, 0 stands for several. */
  GPtrArray *repeats;
} Index;

static void clear_index(Index *index) {
  g_hash_table_unref(index->exact);
  g_hash_table_unref(index->folded);
  g_ptr_array_unref(index->repeats);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Index, clear_index)

char *ks_ids_get(const KsDataset *data, const KsDataset *test, const KsColumn *own, gsize row) {
  if (row < data->rows)
    return ks_dataset_name_cell(data, own, row);
  const KsColumn *column = ks_dataset_find_column(test, own->name);
  return column ? ks_dataset_name_cell(test, column, row - data->rows) : NULL;
}

static char *fold(const char *id) {
  g_autofree char *folded = ks_text_fold(id);
  return g_utf8_casefold(folded, -1);
}

static Index make_index(const Files *files, const KsColumn *own) {
  Index index = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 g_ptr_array_new_with_free_func(g_free)};
  gboolean are_files = g_strcmp0(files->data->reading.format, "folder") == 0;
  for (gsize row = 0; row < files->rows; row++) {
    char *id = ks_ids_get(files->data, files->test, own, row);
    if (id && g_hash_table_contains(index.exact, id)) {
      g_ptr_array_add(index.repeats, id);
    } else if (id) {
      g_hash_table_insert(index.exact, id, GSIZE_TO_POINTER(row + 1));
      /* A sheet often names a file without its ending. */
      gboolean is_alignment = g_str_has_suffix(id, ".bam") || g_str_has_suffix(id, ".sam");
      const char *name = is_alignment && strchr(id, '/') ? strrchr(id, '/') + 1 : id;
      const char *ending = is_alignment ? strchr(name, '.') : are_files ? strrchr(name, '.') : NULL;
      g_autofree char *stem = g_strndup(name, ending ? (gsize)(ending - name) : strlen(name));
      char *key = fold(stem);
      g_hash_table_insert(index.folded, key,
                          GSIZE_TO_POINTER(g_hash_table_contains(index.folded, key) ? 0 : row + 1));
    }
  }
  return index;
}

/* The data's row with that id, in another letter case if need be; or KS_NO_MATCH. */
static gssize look_up(const Index *index, const char *id) {
  gpointer found = id ? g_hash_table_lookup(index->exact, id) : NULL;
  g_autofree char *key = id && !found ? fold(id) : NULL;
  return (gssize)GPOINTER_TO_SIZE(key ? g_hash_table_lookup(index->folded, key) : found) - 1;
}

static gboolean are_namesakes(const KsColumn *a, const KsColumn *b) {
  return !g_str_has_prefix(a->name, "column ") && ks_text_equal_any_case(a->name, b->name);
}

static gboolean looks_like_id(const KsDataset *dataset, const KsColumn *column) {
  return column->role == KS_ROLE_NAME ||
         ((column->codes || column->extent.whole) && ks_name_suggests_id(column->name)) ||
         (ks_column_holds_names(dataset, column) && !ks_column_holds_prose(column));
}

const KsColumn *ks_ids_find_column(const KsDataset *dataset) {
  const KsColumn *found = ks_dataset_find_role(dataset, KS_ROLE_NAME);
  for (guint i = 0; !found && i < dataset->columns->len; i++) {
    const KsColumn *column = ks_check_column(dataset, i);
    if (column->role != KS_ROLE_LABEL && ks_column_is_simple(column) &&
        column->origin == KS_COLUMN_READ && looks_like_id(dataset, column))
      found = column;
  }
  return found;
}

static gboolean are_distinct_numbers(const KsDataset *dataset, const KsColumn *column) {
  KsTally tally;
  return !column->codes && column->extent.whole && column->extent.count > 0 &&
         ks_column_tally(dataset, column, G_MAXSIZE, &tally) && tally.commonest == 1;
}

/* An id of any name may repeat, or be a number, if the second file starts with its namesake. */
static GPtrArray *list_candidates(const Files *files, const KsImport *import) {
  const KsDataset *data = files->data;
  GPtrArray *found = g_ptr_array_new();
  KsColumn *named =
      import->row_names ? ks_dataset_choose_column(data, import->row_names, NULL) : NULL;
  const KsColumn *first = ks_check_column(files->second, 0);
  if (named)
    g_ptr_array_add(found, named);
  for (guint i = 0; !named && i < data->columns->len && found->len < MOST_CANDIDATES; i++) {
    KsColumn *column = ks_check_column(data, i);
    if (looks_like_id(data, column) ||
        (are_namesakes(column, first) &&
         (looks_like_id(files->second, first) || are_distinct_numbers(files->second, first)) &&
         (column->codes || are_distinct_numbers(data, column))))
      g_ptr_array_add(found, column);
  }
  return found;
}

/* How many of the data's different ids the column has. */
static gsize count_matches(const Files *files, const Index *index, const KsColumn *other) {
  g_autofree guint8 *met = g_new0(guint8, files->rows);
  gsize count = 0;
  for (gsize i = 0; i < (other->codes ? other->levels->len : files->second->rows); i++) {
    g_autofree char *id = other->codes ? g_strdup(other->levels->pdata[i])
                                       : ks_dataset_name_cell(files->second, other, i);
    gssize row = look_up(index, id);
    count += row != KS_NO_MATCH && !met[row];
    if (row != KS_NO_MATCH)
      met[row] = TRUE;
  }
  return count;
}

typedef struct {
  const KsColumn *own;
  KsColumn *other;
  gsize matches;
  int counters; /* How many of the two only count their rows in order. */
  gboolean suffices;
} Pair;

/* A count of rows is an id only if it has all that the other side has, or shares its name. */
static Pair weigh(const Files *files, const Index *index, const KsColumn *own, KsColumn *other) {
  gboolean own_counts = ks_column_counts_rows(files->data, own);
  gboolean other_counts = ks_column_counts_rows(files->second, other);
  gsize own_ids = g_hash_table_size(index->exact),
        other_rows = ks_dataset_count_rows(files->second);
  Pair pair = {own, other, count_matches(files, index, other), own_counts + other_counts, FALSE};
  pair.suffices = pair.matches > 0 && pair.matches * ROWS_PER_MATCH >= MIN(own_ids, other_rows);
  if (pair.counters == 2)
    pair.suffices &= own->extent.minimum == other->extent.minimum && index->repeats->len == 0;
  else if (pair.counters == 1 && !are_namesakes(own, other))
    pair.suffices &= pair.matches == (own_counts ? MIN(own_ids, other_rows) : own_ids);
  return pair;
}

/* Real ids that fail to match outrank counters that do, for the counters would hide the fault. */
static gboolean outranks(Pair a, Pair b) {
  if (!b.own || (a.counters == 0) != (b.counters == 0))
    return !b.own || (a.counters == 0 ? a.suffices || b.counters == 2 || !b.suffices
                                      : !b.suffices && a.suffices && a.counters == 1);
  return a.suffices != b.suffices ? a.suffices : a.matches > b.matches;
}

static Pair choose_pair(const Files *files, const KsImport *import) {
  g_autoptr(GPtrArray) candidates = list_candidates(files, import);
  Pair best = {0};
  for (guint i = 0; i < candidates->len; i++) {
    const KsColumn *own = candidates->pdata[i];
    g_auto(Index) index = make_index(files, own);
    for (guint k = 0; k < MIN(files->second->columns->len, MOST_SEARCHED_COLUMNS); k++) {
      KsColumn *other = ks_check_column(files->second, k);
      gboolean is_id = looks_like_id(files->second, other) || are_namesakes(own, other);
      if (!is_id && !other->codes)
        continue;
      Pair pair = weigh(files, &index, own, other);
      if ((pair.suffices || (is_id && pair.counters == 0)) && outranks(pair, best))
        best = pair;
    }
  }
  return best;
}

static char *list_examples(const KsDataset *dataset, const KsColumn *column) {
  g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
  for (gsize row = 0; row < dataset->rows && ids->len < EXAMPLES; row++) {
    char *id = ks_dataset_name_cell(dataset, column, row);
    if (id)
      g_ptr_array_add(ids, id);
  }
  return ks_text_list(ids);
}

static gboolean fail_unmatched(const Files *files, Pair pair, GError **error) {
  g_autofree char *own = list_examples(files->data, pair.own);
  g_autofree char *other = list_examples(files->second, pair.other);
  return ks_data_fail(
      error, KS_ERROR_DATA,
      "%s and %s have hardly any ids in common: %zu. Column “%s” of the first starts "
      "%s, and column “%s” of the second %s. Give both the same ids, or match the "
      "rows by position (--skip-checks ids).",
      files->data->name, files->second->name, pair.matches, pair.own->name, own, pair.other->name,
      other);
}

static gboolean fail_repeated(const KsDataset *dataset, const KsColumn *column,
                              const GPtrArray *repeats, GError **error) {
  g_autofree char *list = ks_text_list_first(repeats, EXAMPLES);
  return ks_data_fail(error, KS_ERROR_DATA,
                      "%s: ids repeat in column “%s”, so the rows cannot be matched: %s. Give each "
                      "row its own id, or match the rows by position (--skip-checks ids).",
                      dataset->name, column->name, list);
}

gboolean ks_ids_match(const KsDataset *data, const KsDataset *test, const KsDataset *second,
                      const KsImport *import, KsIdMatch *match, GError **error) {
  Files files = {data, test, second, data->rows + (test ? test->rows : 0)};
  Pair pair = second->columns->len > 1 && ks_check_is_on(import, "ids")
                  ? choose_pair(&files, import)
                  : (Pair){0};
  if (!pair.own)
    return TRUE;
  if (!pair.suffices)
    return fail_unmatched(&files, pair, error);
  g_auto(Index) index = make_index(&files, pair.own);
  if (index.repeats->len > 0)
    return fail_repeated(data, pair.own, index.repeats, error);
  g_autofree gssize *rows = g_new(gssize, files.rows);
  for (gsize row = 0; row < files.rows; row++)
    rows[row] = KS_NO_MATCH;
  for (gsize line = 0; line < second->rows; line++) {
    g_autofree char *id = ks_dataset_name_cell(second, pair.other, line);
    gssize row = look_up(&index, id);
    if (row != KS_NO_MATCH && rows[row] != KS_NO_MATCH)
      g_ptr_array_add(index.repeats, g_steal_pointer(&id));
    else if (row != KS_NO_MATCH)
      rows[row] = (gssize)line;
  }
  if (index.repeats->len > 0)
    return fail_repeated(second, pair.other, index.repeats, error);
  *match = (KsIdMatch){g_steal_pointer(&rows), pair.own, pair.other};
  return TRUE;
}

gboolean ks_ids_contain(const KsDataset *data, const char *word) {
  const KsColumn *names = ks_dataset_find_role(data, KS_ROLE_NAME);
  return names && names->codes &&
         g_ptr_array_find_with_equal_func(names->levels, word, g_str_equal, NULL);
}

void ks_id_match_clear(KsIdMatch *match) {
  g_clear_pointer(&match->rows, g_free);
}
