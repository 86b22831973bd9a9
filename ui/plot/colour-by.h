/* The colouring that an appearance asks for. */
#pragma once

#include "engine/core/fit.h"
#include "ui/plot/appearance.h"
#include "ui/plot/colouring.h"

/* Of a column with more values than this, the commonest get a look each and the rest are grey. */
#define KS_MAXIMUM_COLUMN_VALUES 40

/* What the data is really coloured by: the label, if it lacks what the appearance asks for. */
KsColourBy ks_appearance_get_colour_by(KsAppearance appearance, const KsPrepared *prepared);

/* The name of the column or feature that it colours by, or else NULL. A column whose name is not
 * its alone goes by its number from 1. */
char *ks_appearance_get_name(KsAppearance appearance, const KsPrepared *prepared);

/* The appearance with that column or feature, or coloured by the label if the data lacks it. */
KsAppearance ks_appearance_find_name(KsAppearance appearance, const char *name,
                                     const KsPrepared *prepared);

/* Whether each panel has colours of its own. They share one legend. */
static inline gboolean ks_colour_by_differs(KsColourBy colour_by) {
  return colour_by == KS_COLOUR_BY_ERROR || colour_by == KS_COLOUR_BY_DISTORTION;
}

/* Colours an embedding's points, which may take seconds. Without an embedding, colours that differ
 * by panel are all grey, but the legend is the same. NULL only if the context fails. */
KsColouring *ks_colouring_new_for_appearance(KsContext *context, KsAppearance appearance,
                                             const KsPrepared *prepared,
                                             const KsEmbedding *embedding);

/* Colours by how much two embeddings differ about each point's neighbours. Without both, all is
 * grey. */
KsColouring *ks_colouring_new_for_disagreement(KsContext *context, const KsPrepared *prepared,
                                               const KsEmbedding *a, const KsEmbedding *b);
