/* A drop-down of the active panel's parameters, which follows that panel and the data.
 *
 * Signals: "chosen", when the user picks an entry, and "changed", when the active panel, its
 * settings or the data have. */
#pragma once

#include "ui/study/session.h"

#include <adwaita.h>

#define KS_TYPE_PARAMETER_MENU (ks_parameter_menu_get_type())
G_DECLARE_FINAL_TYPE(KsParameterMenu, ks_parameter_menu, KS, PARAMETER_MENU, AdwBin)

typedef enum {
  KS_OFFER_MAIN, /* The main sliders that apply, with bandwidth or sparsity first. */
  KS_OFFER_ALL,  /* Those, the other parameters that apply, and the seed. */
} KsOffer;

/* `name` is its tooltip and accessible name. */
KsParameterMenu *ks_parameter_menu_new(KsSession *session, KsOffer offer, const char *name);

/* NULL for the seed, or if there is nothing to offer. */
const KsParameter *ks_parameter_menu_get_chosen(KsParameterMenu *self);

/* The active panel, or NULL if it has no data or runs no method. */
KsPanel *ks_parameter_menu_get_panel(KsParameterMenu *self);
