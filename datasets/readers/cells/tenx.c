#include "datasets/readers/cells/tenx.h"

#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#define GENES "Gene Expression"

static const KsNoteKind other_types = {"array", NULL, "array", "read another type", FALSE};

void ks_tenx_clear(KsTenx *parts) {
  ks_shared_unref(parts->counts);
  g_clear_pointer(&parts->barcodes, ks_column_free);
  g_clear_pointer(&parts->names, ks_column_free);
  g_clear_pointer(&parts->types, ks_column_free);
}

static void keep_type(KsTenx *parts, gint32 type) {
  g_autofree gssize *places = g_new(gssize, parts->counts->columns);
  gssize count = 0;
  for (gsize k = 0; k < parts->counts->columns; k++) {
    places[k] = parts->types->codes[k] == type ? count++ : -1;
    if (places[k] >= 0)
      parts->names->codes[places[k]] = parts->names->codes[k];
  }
  if ((gsize)count < parts->counts->columns)
    ks_matrix_keep_columns(parts->counts, places, count);
}

/* Antibodies and peaks are counted on other scales than genes. */
static gboolean choose_type(KsTenx *parts, KsDataset *dataset, const char *wanted, GError **error) {
  const GPtrArray *types = parts->types->levels;
  guint type = 0;
  while (type < types->len && !ks_text_equal_any_case(types->pdata[type], wanted ? wanted : GENES))
    type++;
  g_autofree char *list = ks_text_list(types);
  if (type == types->len && wanted)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s has no features of the type “%s”. Choose one (--array) of %s.",
                        dataset->name, wanted, list);
  type = type < types->len ? type : 0;
  keep_type(parts, (gint32)type);
  dataset->reading.part = g_strdup(types->pdata[type]);
  if (!wanted && types->len > 1)
    ks_notes_report(dataset->notes, &other_types, NULL, NULL, "Only “%s” is read, of the types %s.",
                    dataset->reading.part, list);
  return TRUE;
}

KsDataset *ks_tenx_assemble(KsTenx *parts, const char *file_name, const char *type,
                            GError **error) {
  g_autofree char *name = g_path_get_basename(file_name);
  g_autoptr(KsDataset) dataset = ks_dataset_new(name, parts->counts->rows, KS_SCALE_NONE);
  if (parts->counts->rows == 0 || parts->counts->columns == 0) {
    ks_data_fail(error, KS_ERROR_DATA, "%s has no cells, or no features", file_name);
    return NULL;
  }
  if (parts->types && parts->types->levels->len > 0 && !choose_type(parts, dataset, type, error))
    return NULL;
  if (parts->counts->columns > KS_MAXIMUM_COLUMNS) {
    ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s has %zu features, more than the limit of %d",
                 file_name, parts->counts->columns, KS_MAXIMUM_COLUMNS);
    return NULL;
  }
  dataset->matrix = g_steal_pointer(&parts->counts);
  /* Other programs save their results in the same form. */
  gboolean are_whole = TRUE;
  gsize entries = ks_matrix_count_entries(dataset->matrix);
  for (gsize k = 0; k < entries; k++) {
    float value = dataset->matrix->values[k];
    are_whole &= value >= 0 && (value >= 0x1p24F || value == (float)(gint32)value);
  }
  dataset->values = are_whole ? KS_VALUES_COUNTS : KS_VALUES_AUTO;
  dataset->reading.format = "10x";
  parts->barcodes->role = KS_ROLE_NAME;
  g_ptr_array_add(dataset->columns, g_steal_pointer(&parts->barcodes));
  ks_dataset_name_matrix(dataset, parts->names);
  return g_steal_pointer(&dataset);
}
