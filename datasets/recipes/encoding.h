/* Applies a recipe to rows. */
#pragma once

#include "datasets/recipes/inputs.h"

typedef struct {
  KsMatrix *matrix;
  gsize filled; /* How many missing values were filled in. */
  /* Flags the rows that the features say little of: those with a value or only words that no
   * training row had, or with half their values missing. */
  guint8 *strange;
  float *depth_factors; /* For counts, what each row was multiplied by. */
} KsEncoded;

void ks_encoded_clear(KsEncoded *encoded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsEncoded, ks_encoded_clear)

/* Fills the zeroed `out`, which must be cleared even after a failure. */
gboolean ks_recipe_apply(const KsRecipe *recipe, const KsInputs *inputs, const KsRows *rows,
                         KsEncoded *out, GError **error);

/* Its three stages, each of which is fitted to what the last gave. The first takes out->matrix as
 * the stored features, and adds the rest. */
gboolean ks_recipe_encode(const KsRecipe *recipe, const KsInputs *inputs, const KsRows *rows,
                          KsEncoded *out, GError **error);
gboolean ks_recipe_prepare_counts(const KsRecipe *recipe, const KsRows *rows, KsEncoded *out,
                                  GError **error);
gboolean ks_recipe_scale(const KsRecipe *recipe, const KsRows *rows, KsEncoded *out,
                         GError **error);

/* Says how many values were filled in, if any were. */
void ks_note_filled(GPtrArray *notes, gsize filled);
