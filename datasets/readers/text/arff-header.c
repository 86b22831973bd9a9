#include "datasets/readers/text/arff-header.h"

#include "datasets/table/size-limits.h"

#include <string.h>

char ks_arff_peek(KsArffCursor *cursor) {
  cursor->rest += strspn(cursor->rest, KS_BLANKS);
  if (*cursor->rest == KS_ARFF_COMMENT)
    cursor->rest = "";
  return *cursor->rest;
}

gboolean ks_arff_skip(KsArffCursor *cursor, char mark) {
  if (ks_arff_peek(cursor) != mark)
    return FALSE;
  cursor->rest++;
  return TRUE;
}

/* Appends what the escape after a backslash stands for, and returns the text after it. */
static const char *unescape(const char *text, GString *word) {
  static const char letters[] = "nrt\\'\"%", meanings[] = "\n\r\t\\'\"%";
  const char *letter = *text ? strchr(letters, *text) : NULL;
  if (letter) {
    g_string_append_c(word, meanings[letter - letters]);
    return text + 1;
  }
  gunichar code = 0;
  gsize size = 1;
  for (; *text == 'u' && size < 5 && g_ascii_isxdigit(text[size]); size++)
    code = 16 * code + g_ascii_xdigit_value(text[size]);
  if (size == 5 && code != 0) {
    g_string_append_unichar(word, code);
    return text + size;
  }
  g_string_append_c(word, '\\'); /* As in a Windows path. */
  return text;
}

static gboolean read_quoted(KsArffCursor *cursor, GError **error) {
  const char *text = cursor->rest + 1;
  while (*text && *text != *cursor->rest)
    if (*text == '\\')
      text = unescape(text + 1, cursor->word);
    else
      g_string_append_c(cursor->word, *text++);
  if (!*text)
    return ks_lines_fail(cursor->lines, error, KS_ERROR_DATA,
                         "the quote that starts %.40s is never closed", cursor->rest);
  cursor->rest = text + 1;
  return TRUE;
}

gboolean ks_arff_read_word(KsArffCursor *cursor, GError **error) {
  char first = ks_arff_peek(cursor);
  g_string_truncate(cursor->word, 0);
  cursor->quoted = first == '\'' || first == '"';
  if (!cursor->quoted) {
    gsize size = strcspn(cursor->rest, KS_BLANKS ",{}");
    g_string_append_len(cursor->word, cursor->rest, (gssize)size);
    cursor->rest += size;
  } else if (!read_quoted(cursor, error)) {
    return FALSE;
  }
  return TRUE;
}

static gboolean starts_with(const char *text, const char *keyword) {
  gsize size = strlen(keyword);
  return g_ascii_strncasecmp(text, keyword, size) == 0 && strchr(KS_BLANKS "[%", text[size]);
}

gboolean ks_arff_starts_header(const char *line) {
  return starts_with(line, "@relation") || starts_with(line, "@attribute");
}

static void free_attribute(gpointer data) {
  KsAttribute *attribute = data;
  g_free(attribute->name);
  ks_levels_clear(&attribute->declared);
  g_free(attribute);
}

static gboolean read_values(KsArffCursor *cursor, KsAttribute *attribute, GError **error) {
  KsLevels *declared = &attribute->declared;
  while (!ks_arff_skip(cursor, '}')) {
    if (ks_arff_skip(cursor, ','))
      continue;
    if (!ks_arff_read_word(cursor, error))
      return FALSE;
    if (cursor->word->len == 0 && !cursor->quoted)
      return ks_lines_fail(cursor->lines, error, KS_ERROR_DATA,
                           "the values of attribute “%.80s” do not end with “}”", attribute->name);
    ks_levels_add(declared, cursor->word->str);
  }
  if (!declared->names)
    return ks_lines_fail(cursor->lines, error, KS_ERROR_DATA, "attribute “%.80s” lists no values",
                         attribute->name);
  gboolean binary = declared->names->len == 2 && g_hash_table_contains(declared->codes, "0") &&
                    g_hash_table_contains(declared->codes, "1");
  attribute->type = binary ? KS_ATTRIBUTE_BINARY : KS_ATTRIBUTE_NOMINAL;
  return TRUE;
}

/* A range after a numeric type, and a date's pattern, are passed over. */
static gboolean read_type(KsArffCursor *cursor, KsAttribute *attribute, GError **error) {
  if (ks_arff_skip(cursor, '{'))
    return read_values(cursor, attribute, error);
  const char *type = cursor->rest;
  if (starts_with(type, "numeric") || starts_with(type, "real") || starts_with(type, "integer"))
    attribute->type = KS_ATTRIBUTE_NUMERIC;
  else if (starts_with(type, "string") || starts_with(type, "date"))
    attribute->type = KS_ATTRIBUTE_TEXT;
  else if (starts_with(type, "relational"))
    return ks_lines_fail(cursor->lines, error, KS_ERROR_DATA,
                         "attribute “%.80s” is relational, which is not supported. Flatten it "
                         "first, as Weka’s MultiInstanceToPropositional filter does.",
                         attribute->name);
  else
    return ks_lines_fail(cursor->lines, error, KS_ERROR_DATA,
                         "attribute “%.80s” has the type “%.80s”, not numeric, string, date or a "
                         "{list}. A name with spaces needs quotes.",
                         attribute->name, type);
  return TRUE;
}

static gboolean read_attribute(KsArffCursor *cursor, GPtrArray *attributes, GError **error) {
  if (attributes->len == KS_MAXIMUM_COLUMNS)
    return ks_lines_fail(cursor->lines, error, KS_ERROR_TOO_LARGE,
                         "a file may have at most %d attributes", KS_MAXIMUM_COLUMNS);
  if (!ks_arff_read_word(cursor, error))
    return FALSE;
  KsAttribute *attribute = g_new0(KsAttribute, 1);
  g_ptr_array_add(attributes, attribute);
  attribute->name = cursor->word->len ? g_strdup(cursor->word->str)
                                      : g_strdup_printf("column %u", attributes->len);
  return read_type(cursor, attribute, error);
}

static gboolean read_declarations(KsLines *lines, KsArffCursor *cursor, GPtrArray *attributes,
                                  GError **error) {
  for (char *line = NULL; ks_lines_next(lines, KS_ARFF_COMMENT, &line, error);) {
    if (!line)
      return ks_data_fail(error, KS_ERROR_DATA, "%s ends before its @data line",
                          lines->input->name);
    if (starts_with(line, "@data"))
      return attributes->len > 0 ||
             ks_lines_fail(lines, error, KS_ERROR_DATA, "no @attribute comes before @data");
    if (!ks_arff_starts_header(line))
      return ks_lines_fail(lines, error, KS_ERROR_DATA,
                           "expected @relation, @attribute or @data, but found “%.40s”", line);
    cursor->rest = line + strcspn(line, KS_BLANKS);
    if (starts_with(line, "@attribute") && !read_attribute(cursor, attributes, error))
      break;
  }
  return FALSE;
}

GPtrArray *ks_arff_read_header(KsLines *lines, KsArffCursor *cursor, GError **error) {
  g_autoptr(GPtrArray) attributes = g_ptr_array_new_with_free_func(free_attribute);
  return read_declarations(lines, cursor, attributes, error) ? g_steal_pointer(&attributes) : NULL;
}
