/* Seeded random numbers. A generator is eight bytes, so each chunk of a loop can have its own. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 state;
} KsRandom;

/* A generator that depends on the seed, what it is for, and an index such as a row's. */
KsRandom ks_random_new(guint64 seed, const char *purpose, guint64 index);

/* 64 random bits (SplitMix64). */
static inline guint64 ks_random_bits(KsRandom *random) {
  guint64 bits = random->state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

/* Uniform on [0, 1). */
static inline double ks_random_uniform(KsRandom *random) {
  return (double)(ks_random_bits(random) >> 11) * 0x1p-53;
}

/* Uniform on 0 to `limit` - 1. */
static inline guint32 ks_random_below(KsRandom *random, guint32 limit) {
  return (guint32)((ks_random_bits(random) >> 32) * limit >> 32);
}

/* Standard normal. */
double ks_random_normal(KsRandom *random);

/* 0 to `count` - 1 in random order. Free with g_free(). */
guint32 *ks_random_permutation(KsRandom *random, gsize count);

/* `wanted` distinct numbers below `count`, rising. Free with g_free(). */
guint32 *ks_random_sample(KsRandom *random, gsize count, gsize wanted);
