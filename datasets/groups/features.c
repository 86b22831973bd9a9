#include "datasets/groups/features.h"

#include "datasets/recipes/counts.h"

#include <math.h>

#define NAMELESS "feature "

char *ks_feature_get_name(const KsPrepared *prepared, gsize feature) {
  GStrv names = prepared->recipe->feature_names;
  return names ? g_strdup(names[feature]) : g_strdup_printf(NAMELESS "%zu", feature + 1);
}

gssize ks_feature_find(const KsPrepared *prepared, const char *name) {
  const KsRecipe *recipe = prepared->recipe;
  for (gsize k = 0; recipe->feature_names && k < recipe->width; k++)
    if (g_str_equal(recipe->feature_names[k], name))
      return (gssize)k;
  guint64 number = 0;
  if (!recipe->feature_names && g_str_has_prefix(name, NAMELESS))
    g_ascii_string_to_unsigned(name + strlen(NAMELESS), 10, 1, recipe->width, &number, NULL);
  return (gssize)number - 1;
}

KsUnits ks_units_new(const KsRecipe *recipe) {
  KsUnits units = {g_new(double, recipe->width), g_new(double, recipe->width)};
  g_autofree double *centre = g_new0(double, recipe->width);
  ks_recipe_get_units(recipe, centre, units.offsets, units.scales);
  for (gsize k = 0; k < recipe->width; k++)
    units.scales[k] = isfinite(units.scales[k]) ? units.scales[k] : 0;
  return units;
}

void ks_units_clear(KsUnits *units) {
  g_clear_pointer(&units->offsets, g_free);
  g_clear_pointer(&units->scales, g_free);
}

void ks_column_read_counts(const KsPrepared *prepared, const KsColumn *column, double *values) {
  g_autofree double *counts = g_new(double, prepared->table->rows);
  ks_dataset_read_numbers(prepared->table, column, counts);
  for (gsize point = 0; point < prepared->split->points; point++)
    values[point] =
        ks_counts_prepare(&prepared->recipe->counts, (float)prepared->depth_factors->values[point],
                          (float)counts[prepared->table_rows[point]]);
}
