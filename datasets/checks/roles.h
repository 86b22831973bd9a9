/* Picks a table's label and row names as a person would. */
#pragma once

#include "datasets/table/dataset.h"

/* Whether a column's name, such as "target", marks it as the label. */
gboolean ks_name_suggests_label(const char *name);

/* Whether it is a name, such as "class", for a label that is no quantity. */
gboolean ks_name_suggests_classes(const char *name);

/* Whether it is a name, such as "sample_id" or "PassengerId", for an identifier. */
gboolean ks_name_suggests_id(const char *name);

/* Whether a column's values look like classes: text, or a few whole numbers that repeat. */
gboolean ks_column_holds_classes(const KsDataset *dataset, const KsColumn *column);

/* Whether its cells are sentences. */
gboolean ks_column_holds_prose(const KsColumn *column);

/* Whether it is text that differs in nearly every row. */
gboolean ks_column_holds_names(const KsDataset *dataset, const KsColumn *column);

/* Whether it counts the rows in order, from 0 or 1. */
gboolean ks_column_counts_rows(const KsDataset *dataset, const KsColumn *column);

/* The whole numbers of a column: how many differ, and how often the commonest comes. */
typedef struct {
  gsize distinct, commonest;
} KsTally;

/* FALSE if a number is not whole, or more than `limit` differ. */
gboolean ks_column_tally(const KsDataset *dataset, const KsColumn *column, gsize limit,
                         KsTally *tally);

/* Takes ids, indices and names out of the features. The first of them names the rows. */
void ks_dataset_pick_row_names(KsDataset *dataset);

/* Marks the label, going by names, then by text and then, if `by_numbers`, by whole numbers. */
void ks_dataset_pick_label(KsDataset *dataset, gboolean by_numbers);
