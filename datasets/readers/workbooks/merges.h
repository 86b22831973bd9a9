/* Gives every row of a merged cell the value of its first. */
#pragma once

#include "datasets/readers/workbooks/workbook.h"

typedef struct KsMergeFiller KsMergeFiller;

/* For the merges that start at `first_row` or below; NULL if there are none. */
KsMergeFiller *ks_merge_filler_new(const GArray *merges, gsize first_row);

/* Takes the rows in order. `cell` is that of the sheet's `column`, and is replaced if it is empty.
 */
void ks_merge_filler_fill(KsMergeFiller *filler, gsize row, guint column, const char **cell);

void ks_merge_filler_free(KsMergeFiller *filler);
