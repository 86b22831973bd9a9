#include "datasets/json/json.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"

#include <math.h>
#include <string.h>

/* Moves from a string's opening quote to its closing one, or returns NULL. json-glib 1.6 aborts on
 * half a surrogate pair. */
static const char *skip_string(const char *at) {
  gboolean wants_low = FALSE;
  for (at++; *at; at++) {
    gboolean surrogate = at[0] == '\\' && at[1] == 'u' && g_ascii_tolower(at[2]) == 'd';
    int digit = surrogate ? g_ascii_xdigit_value(at[3]) : 0;
    if (wants_low != (digit >= 0xc))
      return NULL;
    wants_low = digit >= 8 && digit < 0xc;
    if (*at == '"')
      return at;
    if (*at != '\\')
      continue;
    if (!*++at || (*at == 'u' && strspn(at + 1, "0123456789abcdefABCDEF") < 4))
      return NULL;
    at += *at == 'u' ? 4 : 0;
  }
  return NULL;
}

/* json-glib recurses and allocates without limit. Its comments and single quotes, which could hide
 * a bracket from this count, are not JSON. Given several values, it would keep the last and leak
 * the others. */
static gboolean check_bulk(const char *text, int most_values, GError **error) {
  int depth = 0, values = 0, line = 1;
  for (const char *at = text; *at; at++) {
    gboolean outside = depth == 0 && !g_ascii_isspace(*at);
    if (outside && values > 0)
      return ks_data_fail(error, KS_ERROR_DATA, "line %d goes on after the last bracket", line);
    if ((outside && *at != '{' && *at != '[') || strchr("'/#", *at) ||
        (*at == '"' && !(at = skip_string(at))))
      return ks_data_fail(error, KS_ERROR_DATA, "line %d is not valid JSON", line);
    line += *at == '\n';
    values += strchr(",[{", *at) != NULL;
    depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    if (depth > KS_JSON_MAXIMUM_DEPTH)
      return ks_data_fail(error, KS_ERROR_DATA, "line %d is nested more than %d deep", line,
                          KS_JSON_MAXIMUM_DEPTH);
    if (values > most_values)
      return ks_data_fail(error, KS_ERROR_DATA, "it holds more than %d values", most_values);
  }
  return depth <= 0 || ks_data_fail(error, KS_ERROR_DATA, "it is cut short at line %d", line);
}

JsonObject *ks_json_parse(const char *text, gsize length, int most_values, GError **error) {
  if (!g_utf8_validate_len(text, length, NULL)) {
    ks_data_fail(error, KS_ERROR_DATA, "it is not UTF-8 text");
    return NULL;
  }
  g_autofree char *whole = g_strndup(text, length);
  const char *start = whole + (g_str_has_prefix(whole, "\ufeff") ? strlen("\ufeff") : 0);
  if (!check_bulk(start, most_values, error))
    return NULL;
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autoptr(GError) cause = NULL;
  if (!json_parser_load_from_data(parser, start, -1, &cause)) {
    const char *place = cause->message + (g_str_has_prefix(cause->message, "<data>:") ? 7 : 0);
    ks_data_fail(error, KS_ERROR_DATA, "it is not valid JSON at line %s", place);
    return NULL;
  }
  JsonNode *root = json_parser_get_root(parser);
  if (root && JSON_NODE_HOLDS_OBJECT(root))
    return json_node_dup_object(root);
  ks_data_fail(error, KS_ERROR_DATA, "it holds no JSON object");
  return NULL;
}

gboolean ks_json_check_keys(JsonObject *object, const char *keys, GError **error) {
  g_auto(GStrv) known = g_strsplit(keys, " ", -1);
  g_autoptr(GList) members = json_object_get_members(object);
  for (const GList *each = members; each; each = each->next) {
    if (g_strv_contains((const char *const *)known, each->data))
      continue;
    g_autofree char *list = g_strjoinv(", ", known);
    return ks_data_fail(error, KS_ERROR_DATA, "“%s” is not one of the keys %s",
                        (const char *)each->data, list);
  }
  return TRUE;
}

char *ks_json_get_text(JsonNode *node) {
  switch (json_node_get_value_type(node)) {
  case G_TYPE_STRING:
    return g_utf8_make_valid(json_node_get_string(node), -1);
  case G_TYPE_INT64:
    return g_strdup_printf("%" G_GINT64_FORMAT, json_node_get_int(node));
  case G_TYPE_DOUBLE:
    return ks_number_format(json_node_get_double(node));
  case G_TYPE_BOOLEAN:
    return g_strdup(json_node_get_boolean(node) ? "yes" : "no");
  default:
    return NULL;
  }
}

static gboolean refuse(const char *key, const char *wanted, GError **error) {
  return ks_data_fail(error, KS_ERROR_DATA, "“%s” must be %s", key, wanted);
}

gboolean ks_json_read_text(JsonObject *object, const char *key, char **text, GError **error) {
  JsonNode *node = json_object_get_member(object, key);
  if (!node)
    return TRUE;
  char *found = ks_json_get_text(node);
  if (!found)
    return refuse(key, "text", error);
  g_free(*text);
  *text = found;
  return TRUE;
}

gboolean ks_json_read_strings(JsonObject *object, const char *key, GStrv *strings, GError **error) {
  JsonArray *array = NULL;
  if (!ks_json_read_array(object, key, &array, error))
    return FALSE;
  if (!array)
    return TRUE;
  g_auto(GStrv) found = g_new0(char *, json_array_get_length(array) + 1);
  for (guint i = 0; i < json_array_get_length(array); i++)
    if (!(found[i] = ks_json_get_text(json_array_get_element(array, i))))
      return refuse(key, "a list of names", error);
  g_strfreev(*strings);
  *strings = g_steal_pointer(&found);
  return TRUE;
}

gboolean ks_json_read_flag(JsonObject *object, const char *key, gboolean *flag, GError **error) {
  JsonNode *node = json_object_get_member(object, key);
  if (node && json_node_get_value_type(node) != G_TYPE_BOOLEAN)
    return refuse(key, "true or false", error);
  if (node)
    *flag = json_node_get_boolean(node);
  return TRUE;
}

static gboolean get_number(JsonNode *node, KsJsonRange range, double *number) {
  GType type = json_node_get_value_type(node);
  if (type != G_TYPE_INT64 && type != G_TYPE_DOUBLE)
    return FALSE;
  *number = json_node_get_double(node);
  return *number >= range.minimum && *number <= range.maximum &&
         (!range.whole || *number == floor(*number));
}

static gboolean refuse_numbers(const char *key, KsJsonRange range, gboolean pair, GError **error) {
  return ks_data_fail(error, KS_ERROR_DATA, "“%s” must be %s %snumber%s from %.10g to %.10g", key,
                      pair ? "two" : "a", range.whole ? "whole " : "", pair ? "s" : "",
                      range.minimum, range.maximum);
}

gboolean ks_json_read_number(JsonObject *object, const char *key, KsJsonRange range, double *number,
                             GError **error) {
  JsonNode *node = json_object_get_member(object, key);
  return !node || get_number(node, range, number) || refuse_numbers(key, range, FALSE, error);
}

gboolean ks_json_read_pair(JsonObject *object, const char *key, KsJsonRange range, double pair[2],
                           GError **error) {
  JsonArray *array = NULL;
  gboolean fit = ks_json_read_array(object, key, &array, NULL) &&
                 (!array || (json_array_get_length(array) == 2 &&
                             get_number(json_array_get_element(array, 0), range, &pair[0]) &&
                             get_number(json_array_get_element(array, 1), range, &pair[1])));
  return fit || refuse_numbers(key, range, TRUE, error);
}

gboolean ks_json_read_object(JsonObject *object, const char *key, JsonObject **member,
                             GError **error) {
  JsonNode *node = json_object_get_member(object, key);
  if (node && !JSON_NODE_HOLDS_OBJECT(node))
    return refuse(key, "an object in { }", error);
  if (node)
    *member = json_node_get_object(node);
  return TRUE;
}

gboolean ks_json_read_array(JsonObject *object, const char *key, JsonArray **member,
                            GError **error) {
  JsonNode *node = json_object_get_member(object, key);
  if (node && !JSON_NODE_HOLDS_ARRAY(node))
    return refuse(key, "a list in [ ]", error);
  if (node)
    *member = json_node_get_array(node);
  return TRUE;
}
