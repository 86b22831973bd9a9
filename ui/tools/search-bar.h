/* A bar that selects the rows that match what is typed, and says how many they are. */
#pragma once

#include "ui/study/session.h"

#include <adwaita.h>

#define KS_TYPE_SEARCH_BAR (ks_search_bar_get_type())
G_DECLARE_FINAL_TYPE(KsSearchBar, ks_search_bar, KS, SEARCH_BAR, AdwBin)

/* Its child is a GtkSearchBar, whose "search-mode-enabled" shows and hides it. */
GtkWidget *ks_search_bar_new(KsSession *session);
