/* The words around a plot, the same on screen and in figures. */
#pragma once

#include "datasets/preparation/split.h"
#include "datasets/table/text.h"
#include "engine/core/fit.h"
#include "engine/scores/neighbour-error.h"
#include "engine/scores/score-list.h"

/* A value to a few digits, as in "0.5", "75%" or "rsf". */
char *ks_caption_value(const KsParameter *parameter, double value);

/* A number from the data: in full if it has six digits or fewer, as measurements tend to, and
 * otherwise to four, or to its whole part if that is longer. */
char *ks_caption_number(double number);

/* The method with the first choice that is not its default, as in "UKDR rsf". */
char *ks_caption_title(const KsSpec *spec);
char *ks_caption_title_without_variant(const KsSpec *spec);

/* The variant, and the main and given settings, as in "map rsf · sparsity 75%". May be empty. */
char *ks_caption_settings(const KsSpec *spec, const KsSpec *used);

/* As in "R² 0.41". */
char *ks_caption_r2(double r2);

/* As in "Error 5.5% · held out 79.2%". Empty without labels. */
char *ks_caption_errors(KsErrors errors, KsLabelKind kind);

/* The plane's errors. Where more axes were fitted, theirs follows the last, as in "Error 9.0% ·
 * held out 9.5% (3.1% in 5 axes)". */
char *ks_caption_picture_errors(const KsEmbedding *embedding, KsErrors plane, KsErrors all);

/* A point's label, or NULL. A class keeps its name as the file spells it. */
char *ks_caption_label(const KsSplit *split, gsize point);
