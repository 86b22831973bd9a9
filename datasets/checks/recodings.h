/* Features that are the label in another form: its code, its one-hot columns, or the same number in
 * other units. A feature that merely predicts it well, or perfectly by a threshold, stays. */
#pragma once

#include "datasets/table/dataset.h"
#include "engine/core/labels.h"

/* Clears the flag in `used`, which has one a column, of each such feature, unless none would be
 * left. `labels` are those of every row. */
void ks_check_recodings(const KsDataset *dataset, const KsColumn *label, const KsLabels *labels,
                        guint8 *used, GPtrArray *notes);
