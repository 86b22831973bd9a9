/* The two settings that keep a picture from flattering its method. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/spec.h"

/* `variant`, for a supervised method. */
enum { KS_VARIANT_FAIR, KS_VARIANT_PAPER };
extern const KsParameter ks_parameter_variant;

/* An initialiser for `held-out`, for a method with no map of its own. The arguments add members. */
enum { KS_HELD_OUT_TOGETHER, KS_HELD_OUT_PLACED };
#define KS_PARAMETER_HELD_OUT(...)                                                                 \
  {                                                                                                \
    .name = "held-out", .title = "Held-out rows",                                                  \
    .help = "Whether they are laid out together with the rest, their labels hidden, or placed "    \
            "afterwards by their nearest training rows, which flatters a poor layout.",            \
    .type = KS_PARAMETER_CHOICE, .choices = (const char *const[]){"together", "placed", NULL},     \
    __VA_ARGS__                                                                                    \
  }
extern const KsParameter ks_parameter_held_out;

/* Whether the method is supervised, and draws no row by a fit that saw its label. */
gboolean ks_spec_is_fair(const KsSpec *spec);

/* Whether pictures come before the last. The steps of a fair fit have seen every label. */
gboolean ks_spec_shows_steps(const KsSpec *spec);

/* Whether the method has a published form besides the default one, and whether that is chosen. */
gboolean ks_spec_has_published_form(const KsSpec *spec);
gboolean ks_spec_is_published(const KsSpec *spec);

/* Chooses between them. It does nothing to a method that has one form. */
void ks_spec_set_published(KsSpec *spec, gboolean published);

KsDescription ks_spec_describe(const KsSpec *spec);

/* For a method with no map of its own, one of these holds. Neither does for one with a map. */
gboolean ks_spec_lays_out_held_out(const KsSpec *spec);
gboolean ks_spec_places_by_neighbours(const KsSpec *spec);

/* The problem with its held-out rows as further, unlabelled, training rows. A cached stage. */
KsProblem *ks_problem_get_joined(KsContext *context, const KsProblem *problem);

/* The features of every point. A cached stage, which that one shares. */
KsMatrix *ks_problem_get_all_rows(KsContext *context, const KsProblem *problem);
