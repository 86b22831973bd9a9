/* The objective of unfolding: a reward for spreading out, against the strain on a graph's edges. */
#pragma once

#include "engine/routines/neighbours/neighbour-graph.h"

typedef struct {
  KsNeighbourGraph *graph;
  double unit;     /* The length in the data that is 1 in the layout. */
  double rigidity; /* The weight of an edge that is too short, where one too long has 1. */
  KsDense *basis;  /* U: the layout is Z = UR for a mix R. */
  KsDense *reward; /* A symmetric A, with a row a column of U. */
} KsStrain;

/* No edge counts as longer than this many units, or an outlier's would outweigh all the rest. */
#define KS_STRAIN_LONGEST_EDGE 10

/* A KsObjectiveFunc of R, with a KsStrain for its data:
 * ½ Σ wᵢⱼ (‖zᵢ − zⱼ‖² − dᵢⱼ²)² over the edges, less tr(RᵀAR). */
gboolean ks_strain_evaluate(KsContext *context, const KsDense *mix, double *value,
                            KsDense *gradient, gpointer data);

void ks_strain_clear(KsStrain *strain);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsStrain, ks_strain_clear)
