/* Loading and preparing data on a worker thread. */
#pragma once

#include "ui/plot/colouring.h"

typedef struct KsLoading KsLoading;

typedef struct {
  /* A few times a second. `fraction` is negative when unknown. */
  void (*progress)(const char *activity, double fraction, gpointer data);
  /* Once, with the data or else the error. The loading is freed afterwards. */
  void (*done)(KsPrepared *prepared, KsColouring *colouring, const GError *error, gpointer data);
} KsLoadingCallbacks;

/* Prepares the data of `old`, or loads options->source first when that is NULL. */
KsLoading *ks_loading_start(const KsDataOptions *options, const KsPrepared *old,
                            const KsLoadingCallbacks *callbacks, gpointer data);

/* Stops it without waiting, and frees it. No callback follows. */
void ks_loading_cancel(KsLoading *loading);
