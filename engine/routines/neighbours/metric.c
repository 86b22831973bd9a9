#include "engine/routines/neighbours/metric.h"

#include "engine/routines/algebra/unit-rows.h"

const KsParameter ks_parameter_metric = {
    .name = "metric",
    .title = "Distance",
    .help = "How a row’s neighbours are found: by straight-line distance, or by angle alone.",
    .type = KS_PARAMETER_CHOICE,
    .choices = (const char *const[]){"euclidean", "cosine", NULL},
    .needs_features = "cosine",
};

KsMetric ks_spec_get_metric(const KsSpec *spec) {
  return (KsMetric)ks_spec_get(spec, "metric");
}

KsMatrix *ks_metric_get_rows(KsContext *context, const KsMatrix *data, KsMetric metric) {
  return metric == KS_METRIC_COSINE ? ks_unit_rows_get(context, data) : ks_shared_ref(data);
}
