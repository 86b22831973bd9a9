/* Whether equal rows are separate observations, as in a survey, or copies of one record. */
#pragma once

#include "engine/core/problem.h"

/* Whether the problem has equal rows, and its features take so few values that this is no surprise.
 * It reads no label. */
gboolean ks_problem_looks_discrete(const KsProblem *problem);
