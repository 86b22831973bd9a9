/* Spreadsheets often end in a row of totals, which would dwarf every other row. */
#pragma once

#include "datasets/table/dataset.h"

/* Adds a note if the last row is the sum of the others in two or more features, and differs from
 * it in none. The row stays, because only the user can tell. */
void ks_dataset_note_totals(KsDataset *dataset);
