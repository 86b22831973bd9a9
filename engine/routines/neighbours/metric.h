/* How the distance to a neighbour is measured. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/matrix.h"
#include "engine/core/spec.h"

typedef enum { KS_METRIC_EUCLIDEAN, KS_METRIC_COSINE } KsMetric;

/* `metric`, whose value is a KsMetric. */
extern const KsParameter ks_parameter_metric;

/* That parameter's value. */
KsMetric ks_spec_get_metric(const KsSpec *spec);

/* Rows whose Euclidean distances rank as the metric does. */
KsMatrix *ks_metric_get_rows(KsContext *context, const KsMatrix *data, KsMetric metric);
