/* JSON and JSON Lines. The outermost list or object is walked here, so that json-c holds only one
 * row at a time. */
#include "datasets/readers/json/records.h"
#include "datasets/readers/reader.h"

#define HEAD_BYTES 4096
#define MAXIMUM_ROW_MIB 64
#define SPACES " \t\r\n"
#define AS_RECORDS "Save it as records, as pandas does with to_json(orient=\"records\")."

typedef json_object Value;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Value, json_object_put)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

typedef struct {
  KsInput *input;
  json_tokener *tokener;
  gsize offset, line;
  KsRecords *records;
  gboolean has_list; /* A member was a list of records, so the others only describe it. */
} Reading;

static gboolean recognises(const KsInput *input) {
  gsize mark = ks_input_get_mark_size(input);
  g_autoptr(GRegex) start =
      g_regex_new("\\s*(\\{\\s*[\"}]|\\[\\s*([{\\[\"\\]]|-?\\d[\\d.eE+-]*\\s*,))",
                  G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
  return g_regex_match_full(start, input->block + mark, (gssize)MIN(input->size - mark, HEAD_BYTES),
                            0, 0, NULL, NULL);
}

static gboolean fail(const Reading *reading, const char *cause, GError **error) {
  return ks_data_fail(error, KS_ERROR_DATA, "%s, line %zu: %s", reading->input->name, reading->line,
                      cause);
}

static gboolean fail_syntax(const Reading *reading, const char *cause, GError **error) {
  g_autofree char *text = g_strconcat("this is not valid JSON: ", cause, NULL);
  return fail(reading, reading->input->size ? text : "the JSON is cut short", error);
}

static gboolean pass(Reading *reading, gsize count, GError **error) {
  const char *at = reading->input->block + reading->offset, *end = at + count;
  for (; (at = memchr(at, '\n', end - at)); at++)
    reading->line++;
  reading->offset += count;
  if (reading->offset < reading->input->size)
    return TRUE;
  reading->offset = 0;
  return ks_input_advance(reading->input, error);
}

/* Passes spaces, and sets `next` to the character after them, or to 0 at the end. */
static gboolean peek(Reading *reading, char *next, GError **error) {
  for (gsize spaces; (spaces = strspn(reading->input->block + reading->offset, SPACES));)
    if (!pass(reading, spaces, error))
      return FALSE;
  *next = reading->input->block[reading->offset];
  return *next || reading->input->size == 0 || fail_syntax(reading, "there is a zero byte", error);
}

/* `opening` is what has been passed of the value already. A null leaves `value` NULL. */
static gboolean read_value(Reading *reading, const char *opening, Value **value, GError **error) {
  const KsInput *input = reading->input;
  json_tokener_reset(reading->tokener);
  if (*opening)
    json_tokener_parse_ex(reading->tokener, opening, (int)strlen(opening));
  for (gsize size = 0; size <= (gsize)MAXIMUM_ROW_MIB << 20;) {
    /* The zero after the last block tells json-c that there is no more. */
    gsize length = input->size ? input->size - reading->offset : 1;
    *value = json_tokener_parse_ex(reading->tokener, input->block + reading->offset, (int)length);
    enum json_tokener_error outcome = json_tokener_get_error(reading->tokener);
    gsize used = MIN(json_tokener_get_parse_end(reading->tokener), length);
    gboolean is_fault =
        outcome != json_tokener_success && (outcome != json_tokener_continue || !input->size);
    if (input->size && !pass(reading, is_fault ? MIN(used, length - 1) : used, error))
      return FALSE;
    if (is_fault)
      return fail_syntax(reading, json_tokener_error_desc(outcome), error);
    if (outcome == json_tokener_success)
      return TRUE;
    size += length;
  }
  return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s, line %zu: a record may be at most %d MiB",
                      input->name, reading->line, MAXIMUM_ROW_MIB);
}

static gboolean read_row(Reading *reading, GError **error) {
  g_autoptr(Value) value = NULL;
  gsize line = reading->line;
  return read_value(reading, "", &value, error) &&
         ks_records_add(reading->records, NULL, value, line, error);
}

/* Reads items up to `closing`, after their opening bracket. */
static gboolean read_items(Reading *reading, char closing,
                           gboolean (*read_item)(Reading *, GError **), GError **error) {
  char next = 0;
  while (peek(reading, &next, error)) {
    if (next == closing)
      return pass(reading, 1, error);
    if (!read_item(reading, error) || !peek(reading, &next, error))
      return FALSE;
    if (next != ',' && next != closing)
      return fail_syntax(reading, "a comma is missing", error);
    if (next == ',' && !pass(reading, 1, error))
      return FALSE;
  }
  return FALSE;
}

/* As pandas saves a table by default: each column is an object, from "0", "1" and so on. */
static gboolean is_column(Value *value) {
  if (json_object_is_type(value, json_type_array))
    return json_object_array_length(value) > 0 && !ks_json_is_vector(value);
  return json_object_object_get_ex(value, "0", NULL) && json_object_object_get_ex(value, "1", NULL);
}

static gboolean take_member(Reading *reading, const char *name, Value *value, gsize line,
                            GError **error) {
  if (reading->has_list || !(json_object_is_type(value, json_type_array) ||
                             json_object_is_type(value, json_type_object)))
    return TRUE;
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  if (is_column(value))
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s, line %zu: “%.80s” is neither a vector nor a record, so the table "
                        "seems to be stored column by column. " AS_RECORDS,
                        reading->input->name, line, valid);
  return ks_records_add(reading->records, name, value, line, error);
}

static gboolean read_member(Reading *reading, GError **error) {
  g_autoptr(Value) key = NULL, value = NULL;
  gsize line = reading->line;
  char next = 0;
  if (!read_value(reading, "", &key, error) || !peek(reading, &next, error))
    return FALSE;
  if (!json_object_is_type(key, json_type_string) || next != ':')
    return fail_syntax(reading, "a name and a colon are missing", error);
  if (!pass(reading, 1, error) || !peek(reading, &next, error))
    return FALSE;
  gboolean is_list = next == '[';
  if (is_list && (!pass(reading, 1, error) || !peek(reading, &next, error)))
    return FALSE;
  if (is_list && next == '{' && !reading->has_list) {
    reading->has_list = TRUE;
    ks_records_free(reading->records);
    reading->records = ks_records_new(reading->input->name);
    return read_items(reading, ']', read_row, error);
  }
  return read_value(reading, is_list ? "[" : "", &value, error) &&
         take_member(reading, json_object_get_string(key), value, line, error);
}

static gboolean holds_lines(const Reading *reading) {
  const KsInput *input = reading->input;
  const char *start = input->block + reading->offset;
  g_autoptr(Value) first =
      json_tokener_parse_ex(reading->tokener, start, (int)(input->size - reading->offset));
  const char *rest = first ? start + json_tokener_get_parse_end(reading->tokener) : "";
  return rest[strspn(rest, SPACES)] || g_regex_match_simple("\\.(jsonl|ndjson)(\\.gz|\\.bz2)?$",
                                                            input->name, G_REGEX_CASELESS, 0);
}

static gboolean read_all(Reading *reading, GError **error) {
  char next = 0;
  if (!peek(reading, &next, error))
    return FALSE;
  if (next && !holds_lines(reading)) {
    gboolean is_list = next == '[';
    if (!is_list && next != '{')
      return fail_syntax(reading, "it should start with a bracket or a brace", error);
    return pass(reading, 1, error) &&
           read_items(reading, is_list ? ']' : '}', is_list ? read_row : read_member, error) &&
           peek(reading, &next, error) &&
           (!next || fail_syntax(reading, "there is more after its end", error));
  }
  while (next)
    if (!read_row(reading, error) || !peek(reading, &next, error))
      return FALSE;
  return TRUE;
}

static KsDataset *read_json(KsInput *input, const KsImport *import, GError **error) {
  g_autoptr(json_tokener) tokener = json_tokener_new();
  Reading reading = {input, tokener, ks_input_get_mark_size(input), 1, ks_records_new(input->name),
                     FALSE};
  gboolean is_read = read_all(&reading, error);
  g_autoptr(KsRecords) records = reading.records;
  return is_read ? ks_records_finish(records, error) : NULL;
}

const KsReader ks_reader_json = {
    .name = "json",
    .title = "JSON",
    .choices = KS_CHOOSES_ENCODING,
    .reads_text = TRUE,
    .holds_table = TRUE,
    .recognises = recognises,
    .read = read_json,
};
