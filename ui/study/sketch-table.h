/* Between a sketch and its table, whose columns are point, canvas_x, canvas_y and class. */
#pragma once

#include "ui/study/sketch.h"

/* The rows are so ordered that the ordinary hold-out, at that seed, keeps to the same points while
 * others come and go. */
KsDataset *ks_sketch_make_table(KsSketch *sketch, guint64 seed);

/* Makes that table the source of `options`. */
void ks_sketch_fill_options(KsSketch *sketch, KsDataOptions *options);

/* The KsSketchPoint of each row, or NULL unless the data is such a table. */
GArray *ks_sketch_read_table(const KsDataset *dataset);
