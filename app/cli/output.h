/* Results on standard output, as JSON or as aligned text. */
#pragma once

#include "datasets/json/json.h"
#include "engine/core/parameter.h"

/* Sets a parameter's value as its type asks: a word, a whole number, a number, or null for NaN. */
void ks_json_set_value(JsonObject *object, const char *key, const KsParameter *parameter,
                       double value);

void ks_json_print(JsonObject *object);

/* A table is its cells, row after row. */
typedef GPtrArray KsTextTable;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsTextTable, g_ptr_array_unref)

KsTextTable *ks_text_table_new(void);

/* Appends a cell. */
void ks_text_table_add(KsTextTable *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints it. `alignments` has a letter a column: l for left or r for right. */
void ks_text_table_print(const KsTextTable *table, const char *alignments);
