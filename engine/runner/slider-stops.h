/* Pictures fitted ahead of time along a panel's main sliders. A preview between two of them is
 * their blend, which costs no fit. */
#pragma once

#include "engine/core/fit.h"

typedef struct KsSliderStops KsSliderStops;
KS_DEFINE_SHARED(KsSliderStops)

/* Stops that will spread from this finished fit. NULL if its method has none, or if its rows are
 * too few to need them or too many to afford them. Those of `former`, which may be NULL, are kept
 * if they still hold. */
KsSliderStops *ks_slider_stops_new(const KsEmbedding *origin, const KsSliderStops *former);

/* Fits the stops that are missing, the nearest first. Those that are done outlast a cancellation.
 */
gboolean ks_slider_stops_fill(KsContext *context, KsSliderStops *stops);

/* The preview for these settings, or NULL unless there is a stop on each side of them. */
KsEmbedding *ks_slider_stops_blend(const KsSliderStops *stops, const KsProblem *problem,
                                   const KsSpec *spec);
