#include "ui/study/workspace/version-1.h"

#include <math.h>

#define MOST_RANDOMLY_MAPPED_ROWS 5000
#define MOST_ITERATED_ROWS 150000

/* The defaults of version 1, and the choices that it had no name for. Each holds for the one
 * method, or for every method that has the parameter. Any other was worked out by the method. */
static const struct {
  const char *name, *value, *method;
} defaults[] = {
    {"variant", "paper", NULL},     {"held-out", "placed", NULL},
    {"objective", "hsic", NULL},    {"dims", "2", NULL},
    {"metric", "euclidean", NULL},  {"supervision", "1", NULL},
    {"label-kernel", "auto", NULL}, {"form", "auto", NULL},
    {"sparsity", "0.75", NULL},     {"kernel", "gaussian", NULL},
    {"degree", "2", NULL},          {"bandwidth", "0.7", "kdr"},
    {"bandwidth", "0.5", NULL},     {"perplexity", "5", "ukdr"},
    {"perplexity", "30", NULL},     {"laziness", "0.65", NULL},
    {"map", "rbf", "ukdr"},         {"map", "gaussian", "kdr"},
    {"input-kernel", "walk", NULL}, {"output-kernel", "cauchy", NULL},
    {"whiten", "yes", NULL},        {"epsilon", "0.1", NULL},
    {"ridge", "0.3", "kdr"},        {"ridge", "0.001", "lle"},
    {"exaggeration", "1", NULL},    {"neighbors", "10", NULL},
    {"min-dist", "0.1", NULL},      {"stretch", "0.1", NULL},
    {"rigidity", "1", "mvu"},       {"rigidity", "0", "muhsic"},
    {"basis", "10", NULL},
};

KsSpec ks_version_1_migrate(const KsSpec *given) {
  KsSpec spec = *given;
  for (gsize i = 0; i < G_N_ELEMENTS(defaults); i++) {
    const KsParameter *parameter = ks_spec_find(&spec, defaults[i].name);
    double value;
    if (parameter && !ks_spec_is_given(&spec, parameter->name) &&
        !ks_spec_is_overridden(&spec, parameter) &&
        (!defaults[i].method || g_str_equal(defaults[i].method, spec.method->name)) &&
        ks_parameter_parse(parameter, defaults[i].value, &value, NULL))
      ks_spec_set(&spec, parameter->name, value);
  }
  return spec;
}

gsize ks_version_1_first_view(const KsShape *shape, KsSpec specs[KS_FIRST_VIEW_PANELS]) {
  const char *const wanted[] = {"pca", "spca", "kspca", "ukdr:map=rsf"};
  gsize count = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++) {
    KsSpec spec;
    if (!ks_spec_parse(wanted[i], &spec, NULL) ||
        (spec.method->step && shape->rows > MOST_ITERATED_ROWS) ||
        (spec.method->supervised && shape->label_kind == KS_LABELS_NONE))
      continue;
    if (shape->rows > MOST_RANDOMLY_MAPPED_ROWS)
      spec = ks_spec_new(spec.method);
    specs[count] = ks_version_1_migrate(&spec);
    ks_spec_drop_defaults(&specs[count++]);
  }
  return count;
}
