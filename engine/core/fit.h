/* One run of one method on one problem, and the immutable embeddings taken of it. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/memory-budget.h"
#include "engine/core/spec.h"

/* The columns of a record of the objective. Values of different stages are not comparable. */
enum { KS_OBJECTIVE_VALUE, KS_OBJECTIVE_STAGE, KS_OBJECTIVE_COLUMNS };

typedef struct {
  KsSpec spec;
  KsSpec used;  /* With the values that the method worked out or shrank filled in. */
  char *source; /* The name of the file that the coordinates came from, if any. */
  KsProblem *problem;
  KsDense *coordinates; /* A row a point. */
  GStrv axis_names;     /* One an axis. */
  KsModel *model;       /* NULL until the fit is finished, and for coordinates from a file. */
  /* These three are NULL where they do not apply. */
  KsDense *loadings;    /* Features × dims: the weights of axes that are linear in the features. */
  KsDense *eigenvalues; /* 1 × dims: see the method's `eigenvalue_name`. */
  KsDense *objective;   /* A row a step so far, of which there is at least one. */
  GStrv notes;
  gboolean finished, preview;
  guint steps;
  double progress;
} KsEmbedding;
KS_DEFINE_SHARED(KsEmbedding)

/* A zeroed one, which frees what it is given. */
KsEmbedding *ks_embedding_new(void);

/* The same coordinates for a problem that differs only in its labels. */
KsEmbedding *ks_embedding_relabel(const KsEmbedding *embedding, const KsProblem *problem);

struct KsFit {
  /* For the method to read. */
  KsContext *context;
  KsSpec spec;
  /* The training rows: at least three, and not all the same. Under `held-out=together` the held-out
   * rows follow them, unlabelled. */
  const KsMatrix *data;
  const KsLabels *labels; /* Theirs, not all the same; NULL for an unsupervised method. */
  guint64 seed;
  gsize dims;
  /* Set only while a slider moves: the last coordinates of `data`. The method may start from
   * them and cut corners, for a cold fit follows. */
  KsDense *warm;

  /* For the method to write. */
  gpointer state;
  KsDense *coordinates;            /* The rows of `data` × dims. */
  gsize supervised_axes;           /* The first axes, which labels shaped: at first, all. */
  KsDense *drawn;                  /* Owned. What `cross_fit` shows in place of `coordinates`. */
  double progress;                 /* From 0 to 1. */
  KsDense *loadings, *eigenvalues; /* Owned. Snapshots share them: replace, never change. */

  /* Kept by the functions below. */
  KsProblem *problem;
  KsProblem *fitted; /* The one that `data` and `labels` are from. */
  KsSpec used;
  GStrv axis_names;
  GPtrArray *notes;
  GArray *objective;
  guint steps;
  gboolean finished;
};

/* Starts a fit. With a `previous` embedding of the same problem and method it is a preview. A fair
 * fit runs to its end here, since the steps on the way have seen every label. */
KsFit *ks_fit_start(KsContext *context, const KsProblem *problem, const KsSpec *spec,
                    const KsEmbedding *previous);

/* Takes a step of a fit that is not finished. */
gboolean ks_fit_step(KsFit *fit);

/* The picture as it stands, with the held-out rows placed. */
KsEmbedding *ks_fit_take_embedding(KsFit *fit);

void ks_fit_free(KsFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsFit, ks_fit_free)

/* A cold fit, run to its end. */
KsEmbedding *ks_fit_run(KsContext *context, const KsProblem *problem, const KsSpec *spec);

/* For a `cross_fit`: a fit to the training rows of `problem` under `labels`, which must outlast it,
 * run to its end. `warm` may be NULL. */
KsFit *ks_fit_run_part(const KsFit *whole, const KsSpec *spec, const KsProblem *problem,
                       const KsLabels *labels, const KsDense *warm);

/* The `kernel` of a method that has one, as a fit to all the training rows would see it. */
KsDense *ks_fit_sample_kernel(KsContext *context, const KsProblem *problem, const KsSpec *spec,
                              KsChosen chosen);

/* The coordinates of `data` as they are shown. */
KsDense *ks_fit_copy_drawn(const KsFit *fit);

/* For methods: a parameter's value, lowered with a note to what this few rows allow. */
double ks_fit_get_at_most(KsFit *fit, const char *name, double maximum);

/* For methods: records the value worked out for a parameter, such as sigma from bandwidth. */
void ks_fit_record(KsFit *fit, const char *name, double value);

/* For methods: records the objective after a step. `stage` changes when the objective does. */
void ks_fit_record_objective(KsFit *fit, double value, int stage);

/* For methods: tells the user something about this fit, once. */
void ks_fit_note(KsFit *fit, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For methods: names an axis, which is otherwise "TITLE 1" and so on. */
void ks_fit_name_axis(KsFit *fit, gsize axis, const char *format, ...) G_GNUC_PRINTF(3, 4);
