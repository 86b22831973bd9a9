/* Coordinates that another tool made, dressed as a fit so that they are drawn and scored alike. */
#pragma once

#include "engine/core/fit.h"

/* Stands for that tool. It is not in the registry, has no parameters, and cannot be run. */
extern const KsMethod ks_method_given;

/* A finished snapshot of `coordinates`, a row a point. `source` is their file's name. */
KsSnapshot *ks_snapshot_new_given(const KsProblem *problem, const KsDense *coordinates,
                                  const char *source, GStrv axis_names, const char *note);
