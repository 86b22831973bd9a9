/* A split, a recipe, and the problem that they give the engine. */
#pragma once

#include "datasets/preparation/feature-choice.h"
#include "datasets/preparation/split.h"
#include "datasets/recipes/recipe.h"
#include "datasets/recipes/reduction.h"
#include "engine/core/problem.h"

typedef struct {
  KsSplit *split;
  KsFeatureChoice choice;
  KsDataset *table;        /* Where the features come from: as a rule, the split's data set. */
  guint32 *table_rows;     /* Each point's row there. */
  guint8 *used_columns;    /* A flag for each of its columns that gives features. */
  KsRecipe *recipe;        /* For distances, it has only their axes, as nameless numbers. */
  KsReduction *reduction;  /* What follows it, or NULL. */
  KsDense *depth_factors;  /* For counts, what each point was multiplied by; or NULL. */
  GPtrArray *recipe_notes; /* KsNote: those from fitting it. */
  KsProblem *problem;
  GPtrArray *findings; /* KsNote: what was picked or filled in, folded. */
  GStrv notes;         /* The same, worded for the command line. */
} KsPrepared;
KS_DEFINE_SHARED(KsPrepared)
