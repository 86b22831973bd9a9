#include "engine/core/footprint.h"

/* The eigensolver's basis and its products, for each axis and for the spare ones. */
#define VECTORS_AN_AXIS 25
#define SPARE_AXES 2
/* The optimiser's history, gradients and trial points. */
#define LAYOUT_COPIES 24
/* A neighbour, its shortlist, and its entries in the graph and in that graph's transpose. */
#define EDGE_BYTES 60
/* Searches are rounded up, so that one serves a stretch of a slider. */
#define FEWEST_EDGES 15

double ks_footprint_of_axes(const KsSpec *spec, const KsShape *shape) {
  double vectors = (double)(ks_spec_count_dims(spec) + SPARE_AXES) * VECTORS_AN_AXIS;
  double transpose = shape->sparse ? (double)shape->rows * shape->row_bytes : 0;
  return vectors * (double)shape->features * sizeof(double) + transpose;
}

double ks_footprint_of_layout(const KsSpec *spec, const KsShape *shape, double edges) {
  double row_bytes = (double)(LAYOUT_COPIES * ks_spec_count_dims(spec) * sizeof(double)) +
                     EDGE_BYTES * MIN(MAX(edges, FEWEST_EDGES), (double)shape->rows);
  /* The common columns of the inverted index. */
  row_bytes += shape->sparse ? shape->row_bytes : 0;
  return ks_footprint_of_axes(spec, shape) + (double)shape->rows * row_bytes;
}

double ks_footprint_of_graph(const KsSpec *spec, const KsShape *shape) {
  return ks_footprint_of_layout(spec, shape, ks_spec_get(spec, "neighbors"));
}
