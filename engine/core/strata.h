/* Labels of either kind as numbers, by which rows are ordered and shared out evenly. */
#pragma once

#include "engine/core/labels.h"

/* A row's class number or target, or infinity if it has no label. */
double ks_labels_get_value(const KsLabels *labels, gsize row);

/* The rows whose value is a label. */
gsize ks_labels_count_labelled(const KsLabels *labels);

/* Sorts `rows` by rising value. Ties keep their order, so a shuffled stratum stays shuffled. */
void ks_labels_sort_rows(const KsLabels *labels, guint32 *rows, gsize count);
