#include "datasets/filter/filter.h"

#include "datasets/filter/condition.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"

#define DEEPEST 32
#define LONGEST 10000
#define SIGNS "<>=!(),&|"

typedef struct {
  const KsDataset *dataset;
  const char *text, *at;
  KsFilterPlace *place;
  GError **error;
  int depth;
} Parser;

static void skip_spaces(Parser *parser) {
  while (g_ascii_isspace(*parser->at))
    parser->at++;
}

/* The mistake runs from `start` to where the parser is. Returns NULL. */
G_GNUC_PRINTF(3, 4)
static gpointer fail(const Parser *parser, const char *start, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const char *end = parser->at > start ? parser->at : start + strcspn(start, " ");
  KsFilterPlace place = {(int)g_utf8_pointer_to_offset(parser->text, start),
                         (int)g_utf8_pointer_to_offset(parser->text, end)};
  if (parser->place)
    *parser->place = place;
  if (*start)
    ks_data_fail(parser->error, KS_ERROR_USAGE, "At character %d of the filter, “%.*s”: %s",
                 place.start + 1, (int)(end - start), start, cause);
  else
    ks_data_fail(parser->error, KS_ERROR_USAGE, "At the end of the filter: %s", cause);
  return NULL;
}

/* Whether a sign, or a whole word in any letter case, comes next. */
static gboolean starts_with(const char *at, const char *token) {
  gsize length = strlen(token);
  return g_ascii_strncasecmp(at, token, length) == 0 &&
         (!g_ascii_isalpha(*token) || !at[length] || g_ascii_isspace(at[length]) ||
          strchr("(\"'`", at[length]));
}

static gboolean take(Parser *parser, const char *token) {
  skip_spaces(parser);
  gboolean found = starts_with(parser->at, token);
  parser->at += found ? strlen(token) : 0;
  skip_spaces(parser);
  return found;
}

static gboolean starts_with_any(const char *at, const char *const *words) {
  while (*words && !starts_with(at, *words))
    words++;
  return *words != NULL;
}

/* Text in quotes, or else words up to a sign or one of `stops`. NULL after a mistake. */
static char *read_phrase(Parser *parser, const char *const *stops, const char *wanted) {
  static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"“", "”"}};
  const char *start = parser->at;
  for (gsize i = 0; i < G_N_ELEMENTS(quotes); i++) {
    if (!g_str_has_prefix(start, quotes[i][0]))
      continue;
    const char *inside = start + strlen(quotes[i][0]), *end = strstr(inside, quotes[i][1]);
    if (!end)
      return fail(parser, start, "this quote is never closed");
    parser->at = end + strlen(quotes[i][1]);
    return g_strndup(inside, end - inside);
  }
  for (const char *at = start; *at && !strchr(SIGNS, *at); at++) {
    if (g_ascii_isspace(*at) && starts_with_any(at + 1, stops))
      break;
    parser->at = g_ascii_isspace(*at) ? parser->at : at + 1;
  }
  return parser->at > start ? g_strndup(start, parser->at - start)
                            : fail(parser, start, "%s is needed here", wanted);
}

/* A name with brackets, such as "mass (g)", needs no quotes either. */
static const KsColumn *take_longest_name(Parser *parser) {
  const KsColumn *found = NULL;
  gsize longest = 0;
  for (guint i = 0; i < parser->dataset->columns->len; i++) {
    const KsColumn *column = parser->dataset->columns->pdata[i];
    gsize length = strlen(column->name);
    if (length > longest && strpbrk(column->name, SIGNS) &&
        g_str_has_prefix(parser->at, column->name)) {
      found = column;
      longest = length;
    }
  }
  parser->at += longest;
  return found;
}

static gboolean read_subject(Parser *parser, KsSubject *subject) {
  static const char *const stops[] = {"contains", "in", "is", "not", "and", "or", NULL};
  const KsDataset *dataset = parser->dataset;
  const char *start = parser->at;
  if ((subject->column = take_longest_name(parser)))
    return TRUE;
  g_autofree char *name = read_phrase(parser, stops, "a column’s name");
  if (!name)
    return FALSE;
  subject->column = ks_dataset_find_column(dataset, name);
  subject->documents =
      !subject->column && dataset->documents && g_ascii_strcasecmp(name, "text") == 0;
  if (subject->column || subject->documents || g_ascii_strcasecmp(name, "row") == 0)
    return TRUE;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_ptr_array_add(names, (gpointer) "row");
  for (guint i = 0; i < dataset->columns->len; i++)
    g_ptr_array_add(names, ((KsColumn *)dataset->columns->pdata[i])->name);
  g_autofree char *list = ks_text_list(names);
  fail(parser, start, "there is no such column. There are %s.", list);
  return FALSE;
}

static gboolean mark_value(Parser *parser, KsSubject subject, KsTest test, guint8 *flags) {
  static const char *const stops[] = {"and", "or", NULL};
  const char *start = parser->at;
  g_autofree char *value = read_phrase(parser, stops, "a value");
  if (value && !ks_condition_mark(parser->dataset, subject, test, value, flags))
    return fail(parser, start, "“%s” holds numbers, and this is not one",
                subject.column ? subject.column->name : "row") != NULL;
  return value != NULL;
}

static gboolean mark_list(Parser *parser, KsSubject subject, guint8 *flags) {
  if (!take(parser, "("))
    return fail(parser, parser->at, "“in” needs a list in brackets, as in (a, b)") != NULL;
  do {
    if (!mark_value(parser, subject, KS_TEST_EQUAL, flags))
      return FALSE;
  } while (take(parser, ","));
  return take(parser, ")") || fail(parser, parser->at, "a comma or “)” is needed here");
}

static void invert(const Parser *parser, guint8 *flags) {
  for (gsize row = 0; row < parser->dataset->rows; row++)
    flags[row] = !flags[row];
}

static gboolean mark_condition(Parser *parser, guint8 *flags) {
  static const struct {
    const char *token;
    KsTest test;
  } tests[] = {{"<=", KS_TEST_AT_MOST}, {">=", KS_TEST_AT_LEAST}, {"!=", KS_TEST_UNEQUAL},
               {"<>", KS_TEST_UNEQUAL}, {"==", KS_TEST_EQUAL},    {"=", KS_TEST_EQUAL},
               {"<", KS_TEST_LESS},     {">", KS_TEST_GREATER},   {"contains", KS_TEST_CONTAINS}};
  KsSubject subject = {0};
  if (!read_subject(parser, &subject))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
    if (take(parser, tests[i].token))
      return mark_value(parser, subject, tests[i].test, flags);
  gboolean is = take(parser, "is"), negated = take(parser, "not");
  if (is && !take(parser, "missing"))
    return mark_value(parser, subject, negated ? KS_TEST_UNEQUAL : KS_TEST_EQUAL, flags);
  if (!is && !take(parser, "in"))
    return fail(parser, parser->at,
                "a test is needed here: =, !=, <, <=, >, >=, contains, in or is missing") != NULL;
  /* A missing cell is in no list, but is not outside one either. */
  if ((!is && !mark_list(parser, subject, flags)))
    return FALSE;
  if (is || negated)
    ks_condition_mark(parser->dataset, subject, KS_TEST_MISSING, "", flags);
  if (negated)
    invert(parser, flags);
  return TRUE;
}

/* NOLINTBEGIN(misc-no-recursion): brackets nest, to at most DEEPEST. */
static guint8 *read_either(Parser *parser);

static guint8 *read_term(Parser *parser) {
  gboolean negated = FALSE;
  while (take(parser, "not") || take(parser, "!"))
    negated = !negated;
  const char *start = parser->at;
  g_autofree guint8 *flags = NULL;
  if (!take(parser, "(")) {
    flags = g_new0(guint8, parser->dataset->rows);
    if (!mark_condition(parser, flags))
      return NULL;
  } else if (++parser->depth > DEEPEST) {
    return fail(parser, start, "brackets may be %d deep", DEEPEST);
  } else if (!(flags = read_either(parser))) {
    return NULL;
  } else if (take(parser, ")")) {
    parser->depth--;
  } else {
    return fail(parser, start, "this bracket is never closed");
  }
  if (negated)
    invert(parser, flags);
  return g_steal_pointer(&flags);
}

static guint8 *read_both(Parser *parser) {
  g_autofree guint8 *flags = read_term(parser);
  while (flags && (take(parser, "and") || take(parser, "&&") || take(parser, "&"))) {
    g_autofree guint8 *more = read_term(parser);
    if (!more)
      return NULL;
    for (gsize row = 0; row < parser->dataset->rows; row++)
      flags[row] &= more[row];
  }
  return g_steal_pointer(&flags);
}

static guint8 *read_either(Parser *parser) {
  g_autofree guint8 *flags = read_both(parser);
  while (flags && (take(parser, "or") || take(parser, "||") || take(parser, "|"))) {
    g_autofree guint8 *more = read_both(parser);
    if (!more)
      return NULL;
    for (gsize row = 0; row < parser->dataset->rows; row++)
      flags[row] |= more[row];
  }
  return g_steal_pointer(&flags);
}
/* NOLINTEND(misc-no-recursion) */

guint8 *ks_filter_run(const KsDataset *dataset, const char *text, KsFilterPlace *place,
                      GError **error) {
  if (strlen(text) > LONGEST || !g_utf8_validate(text, -1, NULL)) {
    ks_data_fail(error, KS_ERROR_USAGE, "A filter must be UTF-8 text of at most %d bytes", LONGEST);
    return NULL;
  }
  Parser parser = {dataset, text, text, place, error, 0};
  g_autofree guint8 *flags = read_either(&parser);
  if (flags && *parser.at)
    return fail(&parser, parser.at,
                "“and” or “or” is needed here. Put quotes around a value that has signs.");
  return g_steal_pointer(&flags);
}
