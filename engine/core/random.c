#include "engine/core/random.h"

#include <math.h>

KsRandom ks_random_new(guint64 seed, const char *purpose, guint64 index) {
  KsRandom random = {seed};
  random.state = ks_random_bits(&random) ^ g_str_hash(purpose);
  random.state = ks_random_bits(&random) ^ index;
  random.state = ks_random_bits(&random);
  return random;
}

double ks_random_normal(KsRandom *random) {
  /* Marsaglia's polar method. */
  for (;;) {
    double x = 2 * ks_random_uniform(random) - 1;
    double y = 2 * ks_random_uniform(random) - 1;
    double radius = x * x + y * y;
    if (radius > 0 && radius < 1)
      return x * sqrt(-2 * log(radius) / radius);
  }
}

guint32 *ks_random_permutation(KsRandom *random, gsize count) {
  guint32 *order = g_new0(guint32, MAX(count, 1));
  for (guint32 i = 0; i < count; i++) {
    guint32 other = ks_random_below(random, i + 1);
    order[i] = order[other];
    order[other] = i;
  }
  return order;
}

guint32 *ks_random_sample(KsRandom *random, gsize count, gsize wanted) {
  g_assert(wanted <= count);
  guint32 *sample = g_new0(guint32, MAX(wanted, 1));
  gsize taken = 0;
  for (gsize i = 0; taken < wanted; i++)
    if (ks_random_below(random, count - i) < wanted - taken)
      sample[taken++] = i;
  return sample;
}
