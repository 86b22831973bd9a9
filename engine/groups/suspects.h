/* Rows whose class is not that of their neighbours in the data. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/problem.h"

#define KS_SUSPECT_NEIGHBOURS 8

typedef struct {
  guint32 point;
  gint32 suggested; /* The likeliest other class. */
  float share;      /* The chance that a step from it reaches that class. */
  float score;      /* From 0 to 1: that chance, against the chance of reaching its own. */
  guint32 neighbours[KS_SUSPECT_NEIGHBOURS]; /* The nearest labelled points. */
} KsSuspect;

typedef struct {
  gsize count, neighbour_count;
  KsSuspect
      *entries; /* The most doubtful first. Rows with no neighbour of another class are absent. */
} KsSuspects;
KS_DEFINE_SHARED(KsSuspects)

/* Among the labelled points, held out or not. Fails unless they have classes that differ. */
KsSuspects *ks_suspects_find(KsContext *context, const KsProblem *problem);
