#include "datasets/groups/cluster-names.h"

#include <math.h>

#define WORDS 3
#define FEATURES 2
/* Smaller clusters have only a number. */
#define MOST_DESCRIBED 100

/* Rows of sums: one for each described cluster, then over all points, then of their squares. */
static KsDense *add_up(const KsProblem *problem, const KsLabels *clusters, gsize described,
                       double *sizes) {
  KsDense *sums = ks_dense_new(described + 2, problem->train->columns);
  double *all = ks_dense_row(sums, described), *squares = ks_dense_row(sums, described + 1);
  for (gsize point = 0; point < clusters->count; point++) {
    KsRow row = ks_problem_row(problem, point);
    gsize cluster = clusters->classes[point];
    sizes[cluster]++;
    for (gsize k = 0; k < row.count; k++) {
      gsize feature = ks_row_column(row, k);
      all[feature] += row.values[k];
      squares[feature] += (double)row.values[k] * row.values[k];
      if (cluster < described)
        ks_dense_row(sums, cluster)[feature] += row.values[k];
    }
  }
  return sums;
}

/* A word counts by how much more weight it has here, and a feature by its shift in deviations. */
static void describe(GString *name, const KsRecipe *recipe, const KsDense *sums, gsize cluster,
                     double size, double points) {
  double *effects = ks_dense_row(sums, cluster);
  const double *all = ks_dense_row(sums, sums->rows - 2),
               *squares = ks_dense_row(sums, sums->rows - 1);
  for (gsize k = 0; k < sums->columns; k++) {
    double mean = all[k] / points, variance = squares[k] / points - mean * mean;
    double shift = effects[k] / size - mean;
    effects[k] = recipe->words ? fmax(shift, 0) : variance > 0 ? shift / sqrt(variance) : 0;
  }
  for (int rank = 0; rank < (recipe->words ? WORDS : FEATURES); rank++) {
    gsize best = 0;
    for (gsize k = 1; k < sums->columns; k++)
      best = fabs(effects[k]) > fabs(effects[best]) ? k : best;
    if (effects[best] == 0)
      return;
    g_string_append_printf(name, "%s%s%s", rank ? ", " : ": ",
                           recipe->words       ? ""
                           : effects[best] > 0 ? "high "
                                               : "low ",
                           recipe->feature_names[best]);
    effects[best] = 0;
  }
}

GStrv ks_clusters_name(const KsPrepared *prepared, const KsLabels *clusters) {
  gboolean has_names = prepared->recipe->feature_names && !prepared->table->image.width;
  gsize described =
      has_names && clusters->class_count > 1 ? MIN(clusters->class_count, MOST_DESCRIBED) : 0;
  g_autofree double *sizes = g_new0(double, clusters->class_count);
  g_autoptr(KsDense) sums =
      described ? add_up(ks_prepared_get_named(prepared), clusters, described, sizes) : NULL;
  GStrv names = g_new0(char *, clusters->class_count + 1);
  for (gsize cluster = 0; cluster < clusters->class_count; cluster++) {
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%zu", cluster + 1);
    if (cluster < described)
      describe(name, prepared->recipe, sums, cluster, sizes[cluster], (double)clusters->count);
    names[cluster] = g_string_free(name, FALSE);
  }
  return names;
}
