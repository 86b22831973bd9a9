/* From the chosen rows and columns to what the methods are given. */
#pragma once

#include "datasets/preparation/prepared.h"

/* Sets the recipe with its notes, the reduction and the problem. With `keeps_all`, no feature is
 * set aside or reduced. The context may be NULL. */
gboolean ks_prepared_make_features(KsPrepared *prepared, gboolean keeps_all, KsContext *context,
                                   GError **error);
