/* The parts of methods' `peak_bytes`. bench-scale compares them with what a fit takes. */
#pragma once

#include "engine/core/memory-budget.h"

/* Leading axes among the features. It is the `peak_bytes` of a linear method. */
double ks_footprint_of_axes(const KsSpec *spec, const KsShape *shape);

/* A layout that starts from those axes and is optimised over a graph of so many edges a row. */
double ks_footprint_of_layout(const KsSpec *spec, const KsShape *shape, double edges);

/* The `peak_bytes` of a method on the graph that its `neighbors` describes. */
double ks_footprint_of_graph(const KsSpec *spec, const KsShape *shape);

/* So many n × n matrices of doubles. */
static inline double ks_footprint_of_squares(const KsShape *shape, double count) {
  return count * (double)shape->rows * (double)shape->rows * sizeof(double);
}
