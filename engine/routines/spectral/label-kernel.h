/* The centred label kernel HLH, held as a narrow factor. Unlabelled rows take no part in it. */
#pragma once

#include "engine/core/fit.h"

typedef struct {
  KsDense *factor;    /* Y, with HLH = YYᵀ. Its columns are orthogonal and sum to zero. */
  KsDense *strengths; /* One row: their squared lengths. */
  /* Y = basis · mix. For classes the basis is one-hot, which a kernel multiplies much faster. */
  KsDense *basis, *mix;
  char *key; /* Names it in the keys of later stages. */
} KsLabelKernel;
KS_DEFINE_SHARED(KsLabelKernel)

/* M = s·HLH + (1 − s)·H for a `share` s. `labels` is NULL when s is 0. */
typedef struct {
  const KsLabelKernel *labels;
  double share;
} KsSupervision;

extern const KsParameter ks_parameter_label_kernel;

/* An initialiser for `supervision`. The arguments add members, such as .main. */
#define KS_PARAMETER_SUPERVISION(...)                                                              \
  {                                                                                                \
    .name = "supervision", .title = "Supervision",                                                 \
    .help = "How much the labels count against variance: 1 follows them alone, 0 ignores them.",   \
    .initial = 1, .allowed = {0, 1}, .scale = KS_SLIDER_LOG_ODDS, __VA_ARGS__                      \
  }

/* The kernel that a fit's `label-kernel` names, on its labels. A cached stage. */
KsLabelKernel *ks_fit_get_label_kernel(KsFit *fit);

/* M^power · V, for a positive power. */
KsDense *ks_supervision_apply(KsSupervision supervision, double power, const KsDense *vectors);

/* A column of ones and zeros for each label that occurs, in rising order. Fails above 500. */
KsDense *ks_labels_encode_one_hot(KsContext *context, const KsLabels *labels);
