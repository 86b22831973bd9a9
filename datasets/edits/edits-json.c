#include "datasets/edits/edits-json.h"

#include "datasets/edits/binding.h"
#include "datasets/table/reporting.h"

#define MOST_COLUMNS 1000
#define MOST_GROUPS (4 * KS_MAXIMUM_CLASSES)
#define HIGHEST_LOOK 1000000

static const char *const origins[] = {[KS_COLUMN_NAMED] = "named",
                                      [KS_COLUMN_CORRECTED] = "corrected",
                                      [KS_COLUMN_CLUSTERED] = "clustered",
                                      [KS_COLUMN_SUGGESTED] = "suggested"};

static void free_text(gpointer text) {
  g_string_free(text, TRUE);
}

/* A group's keys are one text, since a million strings would be too many values to read. */
static void write_groups(const KsOwnColumn *column, JsonArray *groups) {
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_text);
  for (guint k = 0; k <= column->groups->len; k++)
    g_ptr_array_add(rows, g_string_new(NULL));
  for (guint i = 0; i < column->unmatched->len; i++) {
    GString *keys = rows->pdata[column->codes[i] == KS_NO_GROUP ? column->groups->len
                                                                : (guint)column->codes[i]];
    g_string_append(g_string_append(keys, keys->len ? "\n" : ""), column->unmatched->pdata[i]);
  }
  for (guint k = 0; k <= column->groups->len; k++) {
    const GString *keys = rows->pdata[k];
    gboolean is_named = k < column->groups->len;
    if (!is_named && keys->len == 0)
      break;
    JsonObject *group = ks_json_add_element(groups);
    json_object_set_string_member(group, "name", is_named ? column->groups->pdata[k] : "");
    if (is_named)
      json_object_set_int_member(group, "look", g_array_index(column->looks, guint, k) + 1);
    json_object_set_string_member(group, "rows", keys->str);
  }
}

void ks_edits_write(const KsEdits *edits, JsonArray *array) {
  g_autoptr(KsEdits) unbound = ks_edits_unbind(edits);
  for (guint i = 0; i < unbound->columns->len; i++) {
    const KsOwnColumn *column = unbound->columns->pdata[i];
    JsonObject *object = ks_json_add_element(array);
    json_object_set_string_member(object, "name", column->name);
    json_object_set_string_member(object, "origin", origins[column->origin]);
    if (column->basis)
      json_object_set_string_member(object, "basis", column->basis);
    if (column->id_column)
      json_object_set_string_member(object, "ids", column->id_column);
    write_groups(column, ks_json_add_array(object, "groups"));
  }
}

static JsonObject *get_object(JsonArray *array, guint index, const char *keys, GError **error) {
  JsonNode *node = json_array_get_element(array, index);
  if (!JSON_NODE_HOLDS_OBJECT(node) ||
      !json_object_has_member(json_node_get_object(node), "name")) {
    ks_data_fail(error, KS_ERROR_DATA, "it must be an object with a “name”");
    return NULL;
  }
  return ks_json_check_keys(json_node_get_object(node), keys, error) ? json_node_get_object(node)
                                                                     : NULL;
}

static gboolean read_group(JsonArray *groups, guint index, KsOwnColumn *column, GArray *codes,
                           GError **error) {
  JsonObject *object = get_object(groups, index, "name look rows", error);
  g_autofree char *name = NULL, *rows = NULL;
  double number = index + 1;
  if (!object || !ks_json_read_text(object, "name", &name, error) ||
      !ks_json_read_text(object, "rows", &rows, error) ||
      !ks_json_read_number(object, "look", (KsJsonRange){1, HIGHEST_LOOK, TRUE}, &number, error))
    return FALSE;
  if (index > MOST_GROUPS ||
      g_ptr_array_find_with_equal_func(column->groups, name, g_str_equal, NULL))
    return ks_data_fail(error, KS_ERROR_DATA, "it may have %d groups, each with its own name",
                        MOST_GROUPS);
  gint32 code = *name ? (gint32)column->groups->len : KS_NO_GROUP;
  guint look = (guint)number - 1;
  if (*name) {
    g_ptr_array_add(column->groups, g_steal_pointer(&name));
    g_array_append_val(column->looks, look);
  }
  for (const char *at = rows ? rows : ""; *at;) {
    gsize length = strcspn(at, "\n");
    g_ptr_array_add(column->unmatched, g_strndup(at, length));
    g_array_append_val(codes, code);
    at += length + (at[length] != 0);
  }
  return TRUE;
}

static gboolean read_origin(JsonObject *object, KsOwnColumn *column, GError **error) {
  g_autofree char *origin = g_strdup(origins[KS_COLUMN_NAMED]);
  if (!ks_json_read_text(object, "origin", &origin, error))
    return FALSE;
  while (column->origin < G_N_ELEMENTS(origins) && !g_str_equal(origins[column->origin], origin))
    column->origin++;
  gboolean needs_basis =
      column->origin == KS_COLUMN_CORRECTED || column->origin == KS_COLUMN_SUGGESTED;
  return (column->origin < G_N_ELEMENTS(origins) && needs_basis == (column->basis != NULL)) ||
         ks_data_fail(
             error, KS_ERROR_DATA,
             "“origin” must be named or clustered, or else corrected or suggested with a “basis”");
}

static KsOwnColumn *read_column(JsonArray *array, guint index, GError **error) {
  JsonObject *object = get_object(array, index, "name origin basis ids groups", error);
  g_autoptr(KsOwnColumn) column = ks_own_column_new(NULL, KS_COLUMN_NAMED, NULL, 0);
  JsonArray *groups = NULL;
  if (!object || !ks_json_read_text(object, "name", &column->name, error) ||
      !ks_json_read_text(object, "basis", &column->basis, error) ||
      !ks_json_read_text(object, "ids", &column->id_column, error) ||
      !read_origin(object, column, error) || !ks_json_read_array(object, "groups", &groups, error))
    return NULL;
  g_autoptr(GArray) codes = g_array_new(TRUE, FALSE, sizeof(gint32));
  for (guint k = 0; groups && k < json_array_get_length(groups); k++)
    if (!read_group(groups, k, column, codes, error))
      return NULL;
  g_free(column->codes);
  column->codes = g_array_steal(codes, NULL);
  return g_steal_pointer(&column);
}

KsEdits *ks_edits_read(JsonArray *array, GError **error) {
  g_autoptr(KsEdits) edits = ks_edits_new(NULL);
  if (json_array_get_length(array) > MOST_COLUMNS) {
    ks_data_fail(error, KS_ERROR_DATA, "it has more than %d “columns”", MOST_COLUMNS);
    return NULL;
  }
  for (guint i = 0; i < json_array_get_length(array); i++) {
    KsOwnColumn *column = read_column(array, i, error);
    if (!column) {
      g_prefix_error(error, "column %u: ", i + 1);
      return NULL;
    }
    g_ptr_array_add(edits->columns, column);
  }
  return g_steal_pointer(&edits);
}
