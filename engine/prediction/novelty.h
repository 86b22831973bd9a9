/* Tells a row that is unlike the training rows, whose place and prediction mean little.
 *
 * A row is measured three ways: along the leading principal axes, in their deviations; away from
 * those axes; and, if the model holds the training rows, to the nearest of them. It is unusual if
 * any measure is half as much again as that which 99% of the training rows stay within. */
#pragma once

#include "engine/core/model.h"

/* Adds the arrays that the test needs. */
gboolean ks_novelty_learn(KsContext *context, const KsMatrix *train, KsModel *model);

/* For a model from a file. */
gboolean ks_novelty_check(const KsModel *model, GError **error);

/* Sets the flag of each unusual row, and leaves the others. */
gboolean ks_novelty_flag(KsContext *context, const KsModel *model, const KsMatrix *rows,
                         guint8 *flags);
