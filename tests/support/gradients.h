/* Checks gradients against finite differences. */
#pragma once

#include "engine/routines/algebra/optimiser.h"

/* Normal values of this deviation. */
KsDense *ks_test_normal(gsize rows, gsize columns, double deviation, guint64 seed);

/* Asserts that central differences along every coordinate of `point` match the gradient. */
void ks_test_assert_gradient(KsObjectiveFunc objective, gpointer data, const KsDense *point);
