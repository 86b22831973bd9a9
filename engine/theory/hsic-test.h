/* A permutation test of independence. Shuffling the labels breaks any dependence, so HSIC over many
 * shuffles shows what chance alone gives. The caller owns the loop. */
#pragma once

#include "engine/theory/hsic.h"

typedef struct {
  KsHsic *hsic;
  double observed;
  GArray *shuffled; /* Of doubles: HSIC under each permutation so far. */
} KsHsicTest;
KS_DEFINE_SHARED(KsHsicTest)

/* `permutations`: how many a finished test has. */
extern const KsParameter ks_parameter_permutations;

/* Measures the observed statistic. */
KsHsicTest *ks_hsic_test_new(KsContext *context, const KsHsic *hsic);

/* Adds one permutation, which depends only on the seed and on how many came before. */
gboolean ks_hsic_test_step(KsContext *context, KsHsicTest *test);

/* How many permutations reached the observed statistic. A tie, to within rounding, does. */
gsize ks_hsic_test_count_reaching(const KsHsicTest *test);

/* (1 + those) / (1 + all): the observed pairing counts as one of the permutations. */
double ks_hsic_test_get_p_value(const KsHsicTest *test);
