/* Prepared features as a user knows them: by name, and in the data's own units. */
#pragma once

#include "datasets/preparation/prepare.h"

/* Its name, or else as in "feature 7". */
char *ks_feature_get_name(const KsPrepared *prepared, gsize feature);

/* The feature of that name, or -1. */
gssize ks_feature_find(const KsPrepared *prepared, const char *name);

/* A value is its feature × scale + offset. A word's value is its tf-idf weight. */
typedef struct {
  double *offsets, *scales;
} KsUnits;
KsUnits ks_units_new(const KsRecipe *recipe);
void ks_units_clear(KsUnits *units);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsUnits, ks_units_clear)

/* A point's prepared feature. */
static inline float ks_feature_get(const KsPrepared *prepared, gsize point, gsize feature) {
  return ks_row_get(ks_problem_row(ks_prepared_get_named(prepared), point), feature);
}

/* Whether a column holds counts that the recipe prepares. */
static inline gboolean ks_column_holds_counts(const KsPrepared *prepared, const KsColumn *column) {
  return prepared->recipe->counts.applies && column->role == KS_ROLE_FEATURE &&
         column != prepared->split->read_label;
}

/* Writes each point's count in such a column, at the common depth and as a logarithm if the recipe
 * says so. */
void ks_column_read_counts(const KsPrepared *prepared, const KsColumn *column, double *values);
