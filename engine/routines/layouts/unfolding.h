/* What MVU and MUHSIC share as methods. One with a `supervision` parameter is supervised by that
 * much. Coordinates are in units of the median edge. */
#pragma once

#include "engine/routines/algebra/optimiser.h"
#include "engine/routines/layouts/strain.h"

/* The state of such a method. */
typedef struct {
  KsStrain strain;
  KsOptimiser *optimiser;
  gboolean supervised;
  int steps;
} KsUnfolding;

/* Initialisers for `stretch` and `rigidity`. The arguments add members, such as .main. */
#define KS_PARAMETER_STRETCH(...)                                                                  \
  {                                                                                                \
    .name = "stretch", .title = "Stretch",                                                         \
    .help =                                                                                        \
        "About how much a taut edge’s squared length may grow, in median edges: more pulls the " \
        "picture out along its first axis.",                                                       \
    .initial = 0.1, .allowed = {0.001, 100}, .slider = {0.01, 10}, .scale = KS_SLIDER_LOG,         \
    __VA_ARGS__                                                                                    \
  }
#define KS_PARAMETER_RIGIDITY(...)                                                                 \
  {                                                                                                \
    .name = "rigidity", .title = "Rigidity",                                                       \
    .help = "How firmly edges resist getting shorter: 1 makes them rods, which keep a sheet’s "  \
            "shape, and 0 strings, which let clusters gather.",                                    \
    .allowed = {0, 1}, .scale = KS_SLIDER_LOG_ODDS, __VA_ARGS__                                    \
  }

/* `basis`, the number of Laplacian eigenvectors. */
extern const KsParameter ks_parameter_basis;

/* A method's `start`, `step`, `place` and `clear`. */
gboolean ks_unfolding_start(KsFit *fit);
KsStep ks_unfolding_step(KsFit *fit);
void ks_unfolding_clear(gpointer state);

/* A method's `peak_bytes`. */
double ks_unfolding_peak_bytes(const KsSpec *spec, const KsShape *shape);
