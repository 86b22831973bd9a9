#include "datasets/readers/text/arff-label.h"

#include "datasets/checks/roles.h"
#include "datasets/readers/text/arff-header.h"

static KsColumn *find_by_name(const KsDataset *dataset, const GPtrArray *attributes,
                              gboolean sparse) {
  KsColumn *found = NULL;
  gboolean has_x = ks_dataset_find_column(dataset, "x") != NULL;
  for (guint i = attributes->len; i-- > 0;) {
    const KsAttribute *attribute = attributes->pdata[i];
    const char *name = attribute->name;
    /* Weka renames the class so when it turns documents into words. */
    if (!ks_name_suggests_label(name) && !g_str_equal(name, "@@class@@"))
      continue;
    if (attribute->type == KS_ATTRIBUTE_NOMINAL)
      return dataset->columns->pdata[i];
    gboolean is_word = sparse && i + 1 < attributes->len && !attribute->declared.names;
    if (!found && !is_word && !(has_x && g_ascii_strcasecmp(name, "y") == 0))
      found = dataset->columns->pdata[i];
  }
  return found;
}

static gboolean is_binary(const KsAttribute *attribute) {
  return attribute->type == KS_ATTRIBUTE_BINARY;
}

static KsColumn *find_at_end(const KsDataset *dataset, const GPtrArray *attributes) {
  guint last = attributes->len - 1;
  const KsAttribute *attribute = attributes->pdata[last];
  KsColumn *column = dataset->columns->pdata[last];
  /* A run of 0/1 attributes is words or tags, none of which stands out. */
  gboolean ends_run = last > 0 && is_binary(attribute) && is_binary(attributes->pdata[last - 1]);
  gboolean has_too_many = column->levels && column->levels->len > KS_MAXIMUM_CLASSES;
  return attribute->declared.names && !ends_run && !has_too_many ? column : NULL;
}

void ks_arff_pick_label(KsDataset *dataset, const GPtrArray *attributes, gboolean sparse) {
  KsColumn *named = find_by_name(dataset, attributes, sparse);
  KsColumn *label = named ? named : find_at_end(dataset, attributes);
  dataset->label_reason = named ? "because of its name" : "the last attribute";
  if (label)
    label->role = KS_ROLE_LABEL;
}
