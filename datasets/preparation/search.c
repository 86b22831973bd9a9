#include "datasets/preparation/search.h"

#include "datasets/options/row-ranges.h"
#include "datasets/table/text.h"

#include <math.h>
#include <string.h>

#define TEXTS_PER_CHECK 256

typedef struct {
  KsContext *context;
  const KsPrepared *prepared;
  gsize count;
  guint8 *flags;
  GRegex *pattern;
  double number; /* The query's value, or NaN. */
} Search;

static gboolean test_text(const Search *search, const char *text) {
  return text && g_regex_match(search->pattern, text, 0, NULL);
}

static gboolean keep_going(const Search *search, gsize done) {
  return done % TEXTS_PER_CHECK != 0 || ks_context_check(search->context);
}

static void search_labels(const Search *search) {
  const KsLabels *labels = search->prepared->problem->labels;
  g_autofree guint8 *classes = g_new0(guint8, labels->class_count + 1);
  for (gsize k = 0; k < labels->class_count; k++)
    classes[k] = test_text(search, search->prepared->split->class_names[k]);
  for (gsize point = 0; point < search->count; point++)
    if (ks_labels_has(labels, point))
      search->flags[point] |= labels->classes ? classes[labels->classes[point]]
                                              : labels->numbers[point] == search->number;
}

static gboolean search_column(const Search *search, const KsColumn *column) {
  const guint32 *rows = search->prepared->split->source_rows;
  if (!column->codes) {
    for (gsize point = 0; !isnan(search->number) && point < search->count; point++)
      search->flags[point] |= ks_dataset_get_number(search->prepared->split->dataset, column,
                                                    rows[point]) == search->number;
    return TRUE;
  }
  g_autofree guint8 *levels = g_new0(guint8, column->levels->len + 1);
  for (guint k = 0; k < column->levels->len; k++) {
    if (!keep_going(search, k))
      return FALSE;
    levels[k] = test_text(search, column->levels->pdata[k]);
  }
  for (gsize point = 0; point < search->count; point++)
    if (column->codes[rows[point]] >= 0)
      search->flags[point] |= levels[column->codes[rows[point]]];
  return TRUE;
}

/* The label's own column is left out, for the labels in use may be shuffled. */
static gboolean takes_part(const Search *search, const KsColumn *column, KsMatch match) {
  if (!ks_column_is_simple(column) ||
      g_strcmp0(column->name, search->prepared->split->label_name) == 0)
    return FALSE;
  return match == KS_MATCH_LABEL_OR_NAME ? column->role == KS_ROLE_NAME : column->codes != NULL;
}

static gboolean search_texts(const Search *search, KsMatch match) {
  const KsDataset *dataset = search->prepared->split->dataset;
  search_labels(search);
  for (guint i = 0; i < dataset->columns->len; i++)
    if (takes_part(search, dataset->columns->pdata[i], match) &&
        !search_column(search, dataset->columns->pdata[i]))
      return FALSE;
  if (match != KS_MATCH_PART || !dataset->documents)
    return TRUE;
  for (gsize point = 0; point < search->count; point++) {
    if (!keep_going(search, point))
      return FALSE;
    search->flags[point] |=
        test_text(search, dataset->documents[search->prepared->split->source_rows[point]]);
  }
  return TRUE;
}

static GRegex *compile(const char *query, gboolean whole) {
  g_autofree char *literal = g_regex_escape_string(query, -1);
  g_autofree char *pattern = g_strdup_printf(whole ? "\\A%s\\z" : "%s", literal);
  return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
}

static guint8 *find_marked_rows(const KsPrepared *prepared, const char *query) {
  static const char *const marks[] = {"#", "rows", "row"};
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
    if (g_ascii_strncasecmp(query, marks[i], strlen(marks[i])) == 0)
      return ks_split_parse_rows(prepared->split, query + strlen(marks[i]));
  return NULL;
}

guint8 *ks_search(KsContext *context, const KsPrepared *prepared, const char *query,
                  KsMatch *match) {
  gsize count = ks_problem_count_points(prepared->problem);
  double number;
  if (!ks_number_parse(query, &number))
    number = NAN;
  g_autoptr(GRegex) whole = compile(query, TRUE);
  g_autoptr(GRegex) part = compile(query, FALSE);
  for (*match = KS_MATCH_LABEL_OR_NAME;; (*match)++) {
    g_autofree guint8 *flags = NULL;
    if (*match == KS_MATCH_ROW_NUMBER) {
      flags = find_marked_rows(prepared, query);
      if (flags)
        return g_steal_pointer(&flags);
      flags = ks_split_parse_rows(prepared->split, query);
    } else {
      flags = g_new0(guint8, count);
      Search search = {context, prepared, count, flags, *match == KS_MATCH_PART ? part : whole,
                       number};
      /* A query too long to compile matches nothing. */
      if (search.pattern && !search_texts(&search, *match))
        return NULL;
    }
    if (*match == KS_MATCH_PART || (flags && memchr(flags, 1, count)))
      return g_steal_pointer(&flags);
  }
}
