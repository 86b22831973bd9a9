/* What turns rows into features. It is fitted to training rows, and can be applied to any rows.
 *
 * The features are, in order: the weighted words or an array's numbers, then the named numbers,
 * then the one-hot values. Counts are then prepared, missing values filled in, and the
 * features scaled. */
#pragma once

#include "datasets/table/dataset.h"
#include "engine/core/dense.h"

typedef enum {
  KS_USE_STORED, /* A number that the data set holds in single precision. */
  KS_USE_EXACT,  /* A number that becomes (value − centre) / unit before it is rounded to that. */
  KS_USE_ONE_HOT,
} KsColumnUse;

typedef struct {
  char *name;
  KsColumnUse use;
  GArray *missing_codes; /* The doubles that stand for a missing value, or NULL. */
  double centre, unit;
  double constant; /* What every value is taken for, or NaN. */
  GStrv values;    /* One a feature, for a one-hot column. */
  double *shares;  /* Of each value among the training rows. They stand in for a missing one. */
} KsRecipeColumn;

/* The rows of `scaling`. A value becomes ((value, or else fill) − centre) × factor. */
enum { KS_SCALING_FILL, KS_SCALING_CENTRE, KS_SCALING_FACTOR, KS_SCALING_ROWS };

/* Zeroed, it leaves the numbers as they are. */
typedef struct {
  gboolean applies;
  double depth; /* The total that each row is scaled to, or 0. */
  gboolean takes_log;
  KsDense *kept; /* One row: the variable features, rising from 0. NULL keeps all. */
} KsCountSteps;

typedef struct {
  GStrv words;           /* The vocabulary, or NULL. */
  KsDense *word_weights; /* One row. */
  char *text_column;     /* That which holds the documents, or NULL. */
  gsize nameless;        /* How many numbers come from an array, and so go by their place. */
  GArray *columns;       /* KsRecipeColumn, in the order of their uses. */
  gboolean has_header;   /* Whether a file named them. */
  double unit;           /* It divides the nameless and the stored numbers. */
  KsCountSteps counts;
  KsScale scale;    /* Never KS_SCALE_DEFAULT. KS_SCALE_UNIT ends by setting each length to 1. */
  KsDense *scaling; /* A column a feature. */
  gboolean sparse;
  /* Set by ks_recipe_name_features(). */
  gsize full_width, width; /* Before and after the variable features are chosen. */
  gsize numbers;           /* How many of the former are not one-hot. */
  GStrv feature_names;     /* NULL if all the features are nameless. */
} KsRecipe;
KS_DEFINE_SHARED(KsRecipe)

/* An empty recipe. */
KsRecipe *ks_recipe_new(void);

/* Appends a column that is neither shifted nor scaled. The pointer lasts until the next is added.
 */
KsRecipeColumn *ks_recipe_add_column(KsRecipe *recipe, const char *name, KsColumnUse use);

static inline KsRecipeColumn *ks_recipe_get_column(const KsRecipe *recipe, guint index) {
  return &g_array_index(recipe->columns, KsRecipeColumn, index);
}

gsize ks_recipe_count_columns(const KsRecipe *recipe, KsColumnUse use);

/* Counts and names the features, once the words and columns are there. */
void ks_recipe_name_features(KsRecipe *recipe);

/* Writes the mean and the scale for which each feature, less `centre`, is (value − mean) / scale.
 * The scale is infinite for a feature that is always 0. Under KS_SCALE_UNIT, the values are those
 * of the row at unit length, and for counts, the prepared ones. */
void ks_recipe_get_units(const KsRecipe *recipe, const double *centre, double *means,
                         double *scales);
