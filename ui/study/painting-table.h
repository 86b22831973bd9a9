/* Between a painting and its table, whose columns are point, canvas_x, canvas_y and class. */
#pragma once

#include "ui/study/painting.h"

/* The rows are so ordered that the ordinary hold-out, at that seed, keeps to the same points while
 * others come and go. */
KsDataset *ks_painting_make_table(KsPainting *painting, guint64 seed);

/* Makes that table the source of `options`. */
void ks_painting_fill_options(KsPainting *painting, KsDataOptions *options);

/* The KsPaintingPoint of each row, or NULL unless the data is such a table. */
GArray *ks_painting_read_table(const KsDataset *dataset);
