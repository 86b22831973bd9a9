/* The user's own columns in a workspace, as docs/workspaces.md describes. */
#pragma once

#include "datasets/edits/edits.h"
#include "datasets/json/json.h"

void ks_edits_write(const KsEdits *edits, JsonArray *array);

/* Sets a KS_ERROR_DATA that names the column and the key. */
KsEdits *ks_edits_read(JsonArray *array, GError **error);
