/* Principal component analysis. */
#include "engine/routines/narrow.h"
#include "engine/routines/principal.h"
#include "engine/routines/products.h"
#include "engine/routines/projection.h"

typedef struct {
  KsPrincipal *principal;
} State;

static gboolean start(KsFit *fit) {
  State *state = fit->state;
  const KsPrincipal *principal = state->principal =
      ks_principal_get(fit->context, fit->data, fit->dims);
  if (!principal)
    return FALSE;
  ks_narrow_set_columns(fit->coordinates, 0, principal->scores);
  gsize axis = 0;
  for (; axis < fit->dims && principal->variances->values[axis] > 0; axis++) {
    double percent = 100 * principal->variances->values[axis] / principal->total_variance;
    ks_fit_name_axis(fit, axis, "PC %zu · %s%.0f%% of variance", axis + 1,
                     percent < 1 ? "under " : "", MAX(percent, 1));
  }
  ks_fit_note_empty_axes(fit, axis);
  return TRUE;
}

static gboolean place(KsFit *fit, const KsMatrix *rows, KsDense *out) {
  const State *state = fit->state;
  g_autoptr(KsDense) placed =
      ks_multiply(fit->context, rows, state->principal->mean, state->principal->directions);
  if (placed)
    ks_narrow_set_columns(out, 0, placed);
  return placed != NULL;
}

static void clear(gpointer state) {
  ks_shared_unref(((State *)state)->principal);
}

const KsMethod ks_method_pca = {
    .name = "pca",
    .title = "PCA",
    .full_name = "Principal component analysis",
    .summary = "Projects onto the directions of greatest variance, without looking at the labels.",
    .objective = "maximise tr(UᵀXᵀHXU) with UᵀU = I",
    .family = KS_FAMILY_LINEAR,
    .ordered_axes = TRUE,
    .parameters = (const KsParameter *const[]){&ks_parameter_dims, NULL},
    .state_size = sizeof(State),
    .start = start,
    .place = place,
    .clear = clear,
};
