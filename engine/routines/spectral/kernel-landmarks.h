/* The Nyström approximation of a kernel (Williams and Seeger, 2001), for rows too many to pair.
 *
 * With C the kernel between rows and landmarks, and LLᵀ that among the landmarks, the features
 * Φ = CL⁻ᵀ are each row's projection onto the landmarks' span. Neither C nor Φ is stored. */
#pragma once

#include "engine/routines/spectral/axes.h"
#include "engine/routines/spectral/kernel-matrix.h"

typedef struct KsLandmarks KsLandmarks;
KS_DEFINE_SHARED(KsLandmarks)

typedef struct {
  gsize drawn; /* Training rows, at random and blind to labels. Their distances are cached. */
  gsize used;  /* The first of them: all, or a multiple of KS_BLOCK. */
} KsLandmarkCount;

KsLandmarks *ks_landmarks_new(KsContext *context, const KsMatrix *train, guint64 seed,
                              KsKernel kernel, KsLandmarkCount count);

/* An estimate of the share of the variance, in the kernel's space, that the landmarks span. */
double ks_landmarks_get_coverage(const KsLandmarks *landmarks);

/* Axes whose weights are directions among the features Φ. */
KsAxes *ks_landmarks_find_axes(KsContext *context, const KsLandmarks *landmarks,
                               KsAxesRequest request);

/* The sum that gives a row's features times `directions`. */
KsKernelSum ks_landmarks_get_sum(const KsLandmarks *landmarks, const KsDense *directions);
