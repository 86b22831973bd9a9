/* Between a sketch and its table, whose columns are point, canvas_x, canvas_y and class. */
#pragma once

#include "ui/model/sketch.h"

/* Makes the sketch the source of `options`, as CSV in memory. The rows are so ordered that the
 * ordinary hold-out, at that seed, keeps to the same points while others come and go. */
void ks_sketch_fill_options(KsSketch *sketch, KsDataOptions *options);

/* The KsSketchPoint of each row, or NULL unless the data is such a table. */
GArray *ks_sketch_read_table(const KsDataset *dataset);
