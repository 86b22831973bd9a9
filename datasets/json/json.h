/* Building JSON, and reading JSON that may be wrong. Errors are KS_ERROR_DATA. */
#pragma once

#include <json-glib/json-glib.h>

/* A number, or null for NaN and the infinities, which JSON cannot hold. */
JsonNode *ks_json_new_number(double value);
void ks_json_set_number(JsonObject *object, const char *key, double value);

/* Sets an array from a NULL-terminated list, which may be NULL. */
void ks_json_set_strings(JsonObject *object, const char *key, const char *const *strings);

/* Each adds an empty container and returns it, still owned by its parent. */
JsonArray *ks_json_add_array(JsonObject *object, const char *key);
JsonObject *ks_json_add_object(JsonObject *object, const char *key);
JsonObject *ks_json_add_element(JsonArray *array);

#define KS_JSON_MAXIMUM_DEPTH 16
#define KS_JSON_MAXIMUM_VALUES 200000

/* Parses text that holds one object, no deeper than that and with at most `most_values`. */
JsonObject *ks_json_parse(const char *text, gsize length, int most_values, GError **error);

/* Fails on a key that is not among the space-separated `keys`. */
gboolean ks_json_check_keys(JsonObject *object, const char *keys, GError **error);

/* A string or a number as text, true and false as "yes" and "no"; otherwise NULL. */
char *ks_json_get_text(JsonNode *node);

typedef struct {
  double minimum, maximum;
  gboolean whole;
} KsJsonRange;

/* Each leaves its result as it was if the key is absent, and fails if the value is unfit.
 * Objects and arrays are borrowed. */
gboolean ks_json_read_text(JsonObject *object, const char *key, char **text, GError **error);
gboolean ks_json_read_strings(JsonObject *object, const char *key, GStrv *strings, GError **error);
gboolean ks_json_read_flag(JsonObject *object, const char *key, gboolean *flag, GError **error);
gboolean ks_json_read_number(JsonObject *object, const char *key, KsJsonRange range, double *number,
                             GError **error);
gboolean ks_json_read_pair(JsonObject *object, const char *key, KsJsonRange range, double pair[2],
                           GError **error);
gboolean ks_json_read_object(JsonObject *object, const char *key, JsonObject **member,
                             GError **error);
gboolean ks_json_read_array(JsonObject *object, const char *key, JsonArray **member,
                            GError **error);
