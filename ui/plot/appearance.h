/* How the user wants points drawn, in every panel. */
#pragma once

#include "ui/plot/figure-style.h"

typedef enum {
  KS_COLOUR_BY_LABEL,
  KS_COLOUR_BY_COLUMN,
  KS_COLOUR_BY_SPLIT,
  /* These two differ from panel to panel. */
  KS_COLOUR_BY_ERROR,
  KS_COLOUR_BY_DISTORTION,
  KS_COLOUR_BY_DISAGREEMENT, /* Between two panels. */
  KS_COLOUR_BY_FEATURE,      /* A word, a pixel or another feature that is no column. */
} KsColourBy;

typedef struct {
  KsColourBy colour_by;
  guint column;      /* Among the data set's; or the feature, for KS_COLOUR_BY_FEATURE. */
  double point_size; /* As a multiple of the size that suits the crowding. */
  double opacity;
  gboolean class_names; /* Written on the plot. */
  gboolean thumbnails;  /* In place of markers, where rows are images. */
  guint pair[2];        /* The panels, from 0, for KS_COLOUR_BY_DISAGREEMENT. */
  gboolean contours;    /* Around the densest parts of each class. */
  gboolean point_names; /* Beside the selected points. */
  KsFigureStyle figure;
} KsAppearance;

/* Colours that one panel keeps, whatever the others show. */
typedef struct {
  gboolean is_set;
  KsColourBy colour_by;
  const char *name; /* Of the column or feature, or NULL. Interned. */
} KsOwnColours;

static inline gboolean ks_own_colours_equal(KsOwnColours a, KsOwnColours b) {
  return a.is_set == b.is_set && a.colour_by == b.colour_by && a.name == b.name;
}

#define KS_APPEARANCE_DEFAULT ((KsAppearance){.point_size = 1, .opacity = 0.8, .pair = {0, 1}})

/* The appearance with the default in place of a size or opacity that was left zero. */
static inline KsAppearance ks_appearance_complete(KsAppearance appearance) {
  if (!(appearance.point_size > 0))
    appearance.point_size = KS_APPEARANCE_DEFAULT.point_size;
  if (!(appearance.opacity > 0))
    appearance.opacity = KS_APPEARANCE_DEFAULT.opacity;
  return appearance;
}
