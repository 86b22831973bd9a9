/* A table built from JSON values, a row each. */
#pragma once

#include "datasets/table/dataset.h"

#include <json-c/json.h>

typedef struct KsRecords KsRecords;

/* `file_name` must outlive it. */
KsRecords *ks_records_new(const char *file_name);

/* Adds a row from an object, a list or a single value. `name` names the row, and may be NULL. */
gboolean ks_records_add(KsRecords *records, const char *name, json_object *value, gsize line,
                        GError **error);

/* The data set, whose columns have `cells` or `lists`. Call it once. */
KsDataset *ks_records_finish(KsRecords *records, GError **error);

/* Whether a value is a list with a number, and nothing else but nulls. */
gboolean ks_json_is_vector(json_object *value);

void ks_records_free(KsRecords *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsRecords, ks_records_free)
