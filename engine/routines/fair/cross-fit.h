/* Draws each labelled row where a fit without its fold's labels puts it. Each of those fits is
 * turned onto the whole one, by the rows whose labels both saw. */
#pragma once

#include "engine/core/fit.h"

/* A `cross_fit` for a method to which unlabelled rows do no harm: it hides each fold's labels. */
gboolean ks_cross_fit_hiding_labels(KsFit *fit);

/* A `cross_fit` for a method that places new rows: it leaves each fold's rows out. */
gboolean ks_cross_fit_leaving_rows_out(KsFit *fit);
