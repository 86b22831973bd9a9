/* Coordinates that another tool made, wrapped as an embedding so that they are drawn and scored
 * like a fit. */
#pragma once

#include "engine/core/fit.h"

/* Stands for that tool. It is not in the registry, has no parameters, and cannot be run. */
extern const KsMethod ks_method_imported;

/* A finished embedding of `coordinates`, a row a point. `source` is their file's name. */
KsEmbedding *ks_embedding_new_imported(const KsProblem *problem, const KsDense *coordinates,
                                       const char *source, GStrv axis_names, const char *note);
