/* The data options: all that turns a source into a problem. */
#pragma once

#include "datasets/options/option-values.h"

/* Makes `to`, which must be zeroed or valid, a deep copy of `from`. */
void ks_data_options_copy(KsDataOptions *to, const KsDataOptions *from);

/* A copy in a shared block. */
KsDataOptions *ks_data_options_share(const KsDataOptions *options);

/* Frees the strings and zeroes it. */
void ks_data_options_clear(KsDataOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsDataOptions, ks_data_options_clear)

/* Drops the choices that name columns or classes, without freeing them: for a shallow copy. */
void ks_data_options_forget_names(KsDataOptions *options);

gboolean ks_data_options_equal(const KsDataOptions *a, const KsDataOptions *b);

/* Whether both load the same KsDataset, so that only ks_prepare() need run again. */
gboolean ks_data_options_load_alike(const KsDataOptions *a, const KsDataOptions *b);

/* "none", "standard", "minmax" or "unit". */
const char *ks_scale_get_name(KsScale scale);
