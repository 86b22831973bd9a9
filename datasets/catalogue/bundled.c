/* The compiled-in tables, whose last column is the label. */
#include "datasets/bundled-resources.h"
#include "datasets/catalogue/sources.h"
#include "datasets/checks/checks.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"

KsDataset *ks_load_bundled(const KsCatalogueEntry *entry, guint64 seed, KsContext *context,
                           GError **error) {
  /* Naming the resource makes the linker keep it, although it is in a static library. */
  g_autofree char *path = g_strdup_printf("/kernelscope/data/%s.csv.gz", entry->name);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(ks_bundled_get_resource(), path, 0, NULL);
  g_assert(bytes);
  g_autoptr(KsInput) input = ks_input_open_bytes(entry->title, bytes, context, error);
  g_autoptr(KsDataset) dataset = input ? ks_reader_csv.read(input, &(KsImport){0}, error) : NULL;
  if (!dataset || !ks_check_cells(dataset, &(KsImport){0}, context, error))
    return NULL;
  KsColumn *label = dataset->columns->pdata[dataset->columns->len - 1];
  label->role = KS_ROLE_LABEL;
  if (entry->recipe) {
    ks_dataset_pack_features(dataset);
    ks_dataset_set_image(dataset, *(const KsImageShape *)entry->recipe);
  }
  return g_steal_pointer(&dataset);
}
