/* Small problems and fits for tests. */
#pragma once

#include "engine/core/fit.h"
#include "engine/scores/neighbour-error.h"

typedef struct {
  gsize rows, held_out, features, classes;
  double separation; /* Of the class centres, in noise deviations. */
  guint64 seed;
} KsBlobs;

/* Gaussian blobs; point i has class i modulo the number of classes. */
KsProblem *ks_test_blobs(KsBlobs blobs);

/* A spec that must parse. */
KsSpec ks_test_spec(const char *text);

/* A cold fit that must succeed. */
KsEmbedding *ks_test_fit(const KsProblem *problem, const char *spec);

/* The neighbour errors of a picture. */
KsErrors ks_test_errors(const KsEmbedding *embedding);

/* Those of a cold fit, which it also logs. */
KsErrors ks_test_fit_errors(const KsProblem *problem, const char *spec);

/* A spec, a fit and its errors, for the method's published form. */
KsSpec ks_test_published_spec(const char *text);
KsEmbedding *ks_test_fit_published(const KsProblem *problem, const char *spec);
KsErrors ks_test_published_errors(const KsProblem *problem, const char *spec);
