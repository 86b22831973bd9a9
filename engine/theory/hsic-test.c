#include "engine/theory/hsic-test.h"

#include "engine/core/random.h"

#include <math.h>

/* Kernels are summed in single precision, so equal statistics differ by less than this share. */
#define TIE 1e-5

const KsParameter ks_parameter_permutations = {
    .name = "permutations",
    .title = "Shuffles",
    .help = "How many times the labels are shuffled; the p-value cannot fall below 1 in this many "
            "plus one.",
    .type = KS_PARAMETER_INTEGER,
    .initial = 499,
    .allowed = {199, 1000000},
    .slider = {199, 9999},
    .scale = KS_SLIDER_LOG,
};

static void clear_test(gpointer data) {
  KsHsicTest *test = data;
  ks_shared_unref(test->hsic);
  g_array_unref(test->shuffled);
}

KsHsicTest *ks_hsic_test_new(KsContext *context, const KsHsic *hsic) {
  double observed;
  if (!ks_hsic_measure(context, hsic, NULL, &observed))
    return NULL;
  KsHsicTest *test = ks_shared_new(sizeof *test, clear_test);
  *test = (KsHsicTest){ks_shared_ref(hsic), observed, g_array_new(FALSE, FALSE, sizeof(double))};
  return test;
}

gboolean ks_hsic_test_step(KsContext *context, KsHsicTest *test) {
  KsRandom random = ks_random_new(test->hsic->problem->seed, "hsic shuffle", test->shuffled->len);
  g_autofree guint32 *order = ks_random_permutation(&random, test->hsic->count);
  double value;
  if (!ks_context_check(context) || !ks_hsic_measure(context, test->hsic, order, &value))
    return FALSE;
  g_array_append_val(test->shuffled, value);
  return TRUE;
}

gsize ks_hsic_test_count_reaching(const KsHsicTest *test) {
  /* The mean gives the scale of rounding when the observed statistic is itself about zero. */
  double mean = 0;
  for (guint i = 0; i < test->shuffled->len; i++)
    mean += g_array_index(test->shuffled, double, i) / test->shuffled->len;
  double threshold = test->observed - TIE * fmax(test->observed, mean);
  gsize count = 0;
  for (guint i = 0; i < test->shuffled->len; i++)
    count += g_array_index(test->shuffled, double, i) >= threshold;
  return count;
}

double ks_hsic_test_get_p_value(const KsHsicTest *test) {
  return (double)(1 + ks_hsic_test_count_reaching(test)) / (1 + test->shuffled->len);
}
