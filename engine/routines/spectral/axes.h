/* The orthonormal directions w, in a kernel's feature space Φ, with the greatest wᵀΦᵀMΦw.
 *
 * With M = H this is PCA or kernel PCA, and with a label kernel it is their supervised form. When
 * full supervision yields too few axes, the leading principal ones orthogonal to them follow. */
#pragma once

#include "engine/routines/algebra/eigen.h"
#include "engine/routines/spectral/label-kernel.h"

/* The share of the greatest eigenvalue, or of their sum, that double precision still resolves. */
#define KS_AXES_RESOLUTION 1e-13

typedef struct {
  gsize dims;
  KsSupervision supervision;
  const KsDense *warm; /* Earlier scores to start from, for a rough answer; or NULL. */
} KsAxesRequest;

/* A row's coordinates are (x − centre)·weights if linear, and else k(x)·weights − centre. */
typedef struct {
  KsDense *weights, *centre;
  KsDense *scores;  /* The training rows' coordinates, signed by ks_column_sign(). */
  gsize found;      /* The axes after these are zero, for the data has no more directions. */
  gsize supervised; /* The first axes, which the labels shaped. */
} KsAxes;
KS_DEFINE_SHARED(KsAxes)

/* Axes that add a reference to each of these parts. */
KsAxes *ks_axes_share(KsAxes parts);

/* Signs an axis's scores and weights by ks_column_sign(), and returns that sign. */
double ks_axes_fix_sign(KsAxes *axes, gsize axis);

/* Whether the labels count so much that the axes have a closed form. */
gboolean ks_supervision_is_full(KsSupervision supervision);

/* The warm start of the axes after the first `found`, times a power of M; or NULL. */
KsDense *ks_axes_weigh_warm(KsAxesRequest request, gsize found, double power);

/* The leading eigenpairs: to full precision, or roughly if there is a warm `start`. */
KsEigen *ks_axes_solve(KsContext *context, const KsOperator *matrix, gsize count,
                       const KsDense *start);

/* Whether to iterate on vectors as long as a row or as a column; auto takes the shorter. */
typedef enum { KS_FORM_AUTO, KS_FORM_PRIMAL, KS_FORM_DUAL } KsForm;

/* The axes of a kernel matrix, which need not be centred. */
KsAxes *ks_kernel_axes(KsContext *context, const KsOperator *kernel, KsAxesRequest request);

/* The axes of the data's own features. */
KsAxes *ks_linear_axes(KsContext *context, const KsMatrix *data, KsForm form,
                       KsAxesRequest request);

/* Linear axes along the first `found` columns of `directions`, which need not be orthogonal. */
KsAxes *ks_axes_along(KsContext *context, const KsMatrix *data, const KsDense *directions,
                      gsize found, gsize supervised);

/* Writes the leading principal directions that are orthogonal to the first `*found` columns of
 * `directions` over the rest, as far as the data has any, and adds their number to `*found`. */
gboolean ks_axes_fill(KsContext *context, const KsMatrix *data, KsDense *directions, gsize *found);
