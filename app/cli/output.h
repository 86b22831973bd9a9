/* Results on standard output, as JSON or as aligned text. */
#pragma once

#include "engine/core/parameter.h"

#include <json-glib/json-glib.h>

/* Sets a number, or null for NaN. */
void ks_json_set_number(JsonObject *object, const char *key, double value);

/* Sets a parameter's value as its type asks: a word, a whole number, a number, or null for NaN. */
void ks_json_set_value(JsonObject *object, const char *key, const KsParameter *parameter,
                       double value);

/* Sets an array of strings from a NULL-terminated list, which may be NULL. */
void ks_json_set_strings(JsonObject *object, const char *key, const char *const *strings);

/* Adds an empty array, an empty object, or an empty element. Its parent owns it. */
JsonArray *ks_json_add_array(JsonObject *object, const char *key);
JsonObject *ks_json_add_object(JsonObject *object, const char *key);
JsonObject *ks_json_add_element(JsonArray *array);

void ks_json_print(JsonObject *object);

/* A table is its cells, row after row. */
typedef GPtrArray KsTextTable;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsTextTable, g_ptr_array_unref)

KsTextTable *ks_text_table_new(void);

/* Appends a cell. */
void ks_text_table_add(KsTextTable *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints it. `alignments` has a letter a column: l for left or r for right. */
void ks_text_table_print(const KsTextTable *table, const char *alignments);
