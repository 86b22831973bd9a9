/* What a method works from, drawn on its plot. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"
#include "ui/plot/positions.h"

/* A kernel is held whole, so that the pointer's row is at hand. */
#define KS_MECHANISM_ROWS 2500
#define KS_MECHANISM_GRID 61

typedef enum {
  KS_SHOWS_NOTHING,
  KS_SHOWS_KERNEL,
  KS_SHOWS_LINKS,
  KS_SHOWS_FORCES,
  KS_SHOWS_AXES,
  KS_SHOWS_FEATURES,
  KS_SHOWS_STEPS
} KsShows;

/* As a workspace names them, and NULL. */
extern const char *const ks_shows_names[];

/* Members that its kind has no use for are NULL. */
typedef struct {
  KsShows kind;
  KsEmbedding *embedding;
  const char *refusal;   /* A literal that says why there is nothing to draw. */
  KsDense *kernel;       /* Among the training rows. */
  GArray *links;         /* Pairs of guint32. */
  KsMatrix *projections; /* A feature is on where these exceed the bias. */
  double bias;
  KsPositions *data; /* The two features, which stand in for the embedding. */
  GStrv data_names;
  KsDense *levels;   /* The first axis on a grid over positions from −1 to 1. */
  GPtrArray *frames; /* KsPositions, along the optimisation. */
  GArray *steps;     /* The step of each, as guint. */
} KsMechanism;
KS_DEFINE_SHARED(KsMechanism)

/* It computes, so call it in a lane. `shown` is what the steps are aligned to. */
KsMechanism *ks_mechanism_new(KsContext *context, KsShows kind, const KsPrepared *prepared,
                              const KsEmbedding *embedding, const KsPositions *shown);

/* t-SNE's total attraction and repulsion on a training point, in the embedding's own axes. */
void ks_mechanism_find_forces(const KsMechanism *mechanism, gsize point, double attraction[2],
                              double repulsion[2]);
