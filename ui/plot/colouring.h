/* How every point looks, and the legend that says so. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "ui/plot/marker.h"

/* A point belongs to one group: a class, a step of the colour ramp, or the unlabelled. */
typedef struct {
  KsLabelKind kind;
  char *title;
  gsize count, training; /* Points from `training` on are held out. */
  gsize group_count;     /* The last group is the unlabelled. */
  guint32 *groups;       /* Each point's. */
  gsize *sizes;          /* Each group's. */
  GStrv names;           /* Each class's. */
  guint *looks;          /* The place of each class in the palette, or NULL for their own order. */
  guint8 *images;        /* The mean image of each class in turn, as grey levels; or NULL. */
  KsRange range;         /* Of the ramp. */
  guint32 *order;        /* Shuffled, so that drawing favours no class. */
  const char *rest;      /* What the legend calls the last group: a literal, or NULL. */
  const char *explanation; /* A sentence for the legend: a literal, or NULL. */
  gboolean open_ended;     /* The ramp's top also stands for all above it. */
  gboolean per_panel;      /* Other panels group the points otherwise, under the same legend. */
  const KsColour *colours; /* Of each class, in a figure's own copy; or NULL. */
} KsColouring;
KS_DEFINE_SHARED(KsColouring)

/* Colours by `labels`, which have a row a point. `names` is for classes. */
KsColouring *ks_colouring_new(const KsLabels *labels, const char *title, GStrv names,
                              gsize training);

/* Colours by numbers on a ramp over `range`. Those outside it take the nearer end. */
KsColouring *ks_colouring_new_in_range(const KsLabels *labels, const char *title, KsRange range,
                                       gsize training);

/* Colours by the label in use. */
KsColouring *ks_colouring_new_for_label(const KsPrepared *prepared);

/* Gives each class the look that the column, which may be NULL, has for it; and to clusters of
 * images their mean. */
void ks_colouring_take_looks(KsColouring *colouring, const KsSplit *split, const KsColumn *column);

/* The group of a number on the ramp. */
gsize ks_colouring_find_step(const KsColouring *colouring, double number);

/* A group's colour and shape. */
KsMarker ks_colouring_get_marker(const KsColouring *colouring, gsize group, gboolean dark);

/* A group's name in the legend, or NULL if it has no entry there. */
const char *ks_colouring_get_entry(const KsColouring *colouring, gsize group);
