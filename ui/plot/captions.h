/* The words around a plot, the same on screen and in figures. */
#pragma once

#include "engine/core/fit.h"
#include "engine/scores/neighbour-error.h"

/* A value to a few digits, as in "0.5", "75%" or "rsf". */
char *ks_caption_value(const KsParameter *parameter, double value);

/* A number from the data: in full if it has six digits or fewer, as measurements tend to, and
 * otherwise to four, or to its whole part if that is longer. */
char *ks_caption_number(double number);

/* The method with the first choice that is not its default, as in "UKDR rsf". */
char *ks_caption_title(const KsSpec *spec);

/* The main and the given settings, as in "map rsf · sparsity 75%". May be empty. */
char *ks_caption_settings(const KsSpec *spec, const KsSpec *used);

/* One error, as in "5.5%", or "61.3" for a numeric target. */
char *ks_caption_error(double error, KsLabelKind kind);

/* As in "Error 5.5% · held out 79.2%". Empty without labels. */
char *ks_caption_errors(KsErrors errors, KsLabelKind kind);

/* A count with its thousands grouped, as in "2,007". */
char *ks_caption_count(gsize count);
