/* A method is one constant table. The caller owns the loop: see fit.h. */
#pragma once

#include "engine/core/dense.h"
#include "engine/core/model.h"
#include "engine/core/parameter.h"
#include "engine/core/problem.h"

typedef struct KsFit KsFit;
typedef struct KsSpec KsSpec;

typedef enum { KS_STEP_FAILED, KS_STEP_MORE, KS_STEP_DONE } KsStep;

typedef enum {
  KS_FAMILY_LINEAR,
  KS_FAMILY_KERNEL,
  KS_FAMILY_DEPENDENCE,
  KS_FAMILY_NEIGHBOUR,
  KS_FAMILY_MANIFOLD,
  KS_FAMILY_COUNT,
} KsFamily;

/* Some of the training rows, in any order. */
typedef struct {
  const guint32 *rows;
  gsize count;
} KsChosen;

/* What Explain says of a method under some settings. */
typedef struct {
  const char *objective, *kernel;
  const char *form; /* How this form differs from the other, or NULL if there is one only. */
} KsDescription;

typedef struct {
  const char *name;      /* As typed: "kspca". */
  const char *title;     /* "KSPCA". */
  const char *full_name; /* "Kernel supervised PCA". */
  const char *summary;   /* One sentence. */
  const char *objective; /* One line of plain Unicode mathematics. */
  /* What its eigenvalues and its record of the objective measure, in a few words, and a sentence on
   * its `kernel`. Each is NULL if it has none. */
  const char *eigenvalue_name, *curve_name, *kernel_summary;
  KsFamily family;
  gboolean supervised;     /* Only then is it shown labels. */
  gboolean needs_features; /* Distances between the rows are not enough. */
  gboolean ordered_axes;   /* Each axis means something, so the picture must not be rotated. */
  const KsParameter *const *parameters; /* NULL-terminated. */

  /* Changes the parts of the description that these settings make untrue. May be NULL. */
  void (*describe)(const KsSpec *spec, KsDescription *description);
  /* Whether these settings replace the ordered axes by the plane that best parts the classes. May
   * be NULL. */
  gboolean (*shows_best_plane)(const KsSpec *spec);
  /* Whether, with these settings, its main sliders move the picture smoothly enough for a preview
   * to blend two others. May be NULL. */
  gboolean (*blends_previews)(const KsSpec *spec);
  /* The most rows that it fits with these settings. NULL, or 0, for no limit. */
  gsize (*row_limit)(const KsSpec *spec);
  /* The most bytes that it takes at once, with its stages but without the data or what every fit
   * takes (see ks_fit_estimate_bytes()). It grows with the rows. NULL if that is all it takes. */
  double (*peak_bytes)(const KsSpec *spec, const KsShape *shape);

  /* The size of the zeroed fit->state, which `clear` empties even after a failed start. */
  gsize state_size;
  /* Fills fit->coordinates: with the answer, or with the first guess if there is a `step`. */
  gboolean (*start)(KsFit *fit);
  /* Improves fit->coordinates a little, and sets fit->progress. NULL for a closed form. */
  KsStep (*step)(KsFit *fit);
  /* Ends a fit under `variant=fair`: sets fit->drawn, unless the coordinates are fair already. */
  gboolean (*cross_fit)(KsFit *fit);
  /* The model that places new rows, as the fit stands; or NULL on failure. It may be called between
   * steps, and must not change what later steps do. */
  KsModel *(*make_model)(KsFit *fit);
  /* The kernel or affinities that it works from, among chosen rows; or NULL if it has none. The fit
   * has not been started. */
  KsDense *(*kernel)(KsFit *fit, KsChosen chosen);
  void (*clear)(gpointer state);
} KsMethod;
