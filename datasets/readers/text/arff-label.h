/* Picks the label of an ARFF file. */
#pragma once

#include "datasets/table/dataset.h"

/* Marks the label, going by names and then by Weka's custom of putting it last. `attributes` has a
 * KsAttribute for each column; `sparse` says that those may be words. */
void ks_arff_pick_label(KsDataset *dataset, const GPtrArray *attributes, gboolean sparse);
