/* Held-out rows that test nothing: copies of training rows, and classes that were never seen. */
#pragma once

#include "datasets/preparation/split.h"
#include "engine/core/problem.h"

/* If the hold-out parted copies of a row, a number for each source row that copies share; or else
 * NULL. The numbers are below the count of points. */
guint32 *ks_leaks_group(const KsSplit *split, const KsProblem *problem);

/* Says which held-out rows test nothing. */
void ks_leaks_note(const KsSplit *split, const KsProblem *problem, GPtrArray *notes);
