/* Picks a table's label and row names as a person would. */
#pragma once

#include "datasets/dataset.h"

/* Whether a column's name, such as "target", marks it as the label. */
gboolean ks_name_suggests_label(const char *name);

/* Whether it is a name, such as "class", for a label that is no quantity. */
gboolean ks_name_suggests_classes(const char *name);

/* Whether a column's values look like classes: text, or a few whole numbers that repeat. */
gboolean ks_column_holds_classes(const KsDataset *dataset, const KsColumn *column);

/* Marks the row names and the label of a table as read, and takes them out of the features. */
void ks_dataset_pick_roles(KsDataset *dataset);
