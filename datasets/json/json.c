#include "datasets/json/json.h"

#include <math.h>
#include <string.h>

JsonNode *ks_json_new_number(double value) {
  /* json-glib 1.6 would write 1e-08 as "1e-08.0". The next double has a point of its own. */
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (strchr(g_ascii_dtostr(text, sizeof text, value), 'e') && !strchr(text, '.'))
    value = nextafter(value, value * 2);
  return isfinite(value) ? json_node_init_double(json_node_alloc(), value)
                         : json_node_init_null(json_node_alloc());
}

void ks_json_set_number(JsonObject *object, const char *key, double value) {
  json_object_set_member(object, key, ks_json_new_number(value));
}

void ks_json_set_strings(JsonObject *object, const char *key, const char *const *strings) {
  JsonArray *array = ks_json_add_array(object, key);
  for (; strings && *strings; strings++)
    json_array_add_string_element(array, *strings);
}

JsonArray *ks_json_add_array(JsonObject *object, const char *key) {
  JsonArray *array = json_array_new();
  json_object_set_array_member(object, key, array);
  return array;
}

JsonObject *ks_json_add_object(JsonObject *object, const char *key) {
  JsonObject *member = json_object_new();
  json_object_set_object_member(object, key, member);
  return member;
}

JsonObject *ks_json_add_element(JsonArray *array) {
  JsonObject *element = json_object_new();
  json_array_add_object_element(array, element);
  return element;
}
