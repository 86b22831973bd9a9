/* Stages: costly steps such as distances and neighbours, built once and shared between fits. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/shared.h"

#define KS_CACHE_DEFAULT_CAPACITY ((gsize)1 << 30)

KS_DEFINE_SHARED(KsCache)

typedef struct {
  const char *activity; /* Shown while it is built, as in "Finding neighbours". */
  /* Returns a shared block and sets its size, or returns NULL with the context's error. */
  gpointer (*build)(KsContext *context, gconstpointer arguments, gsize *bytes);
} KsStage;

/* A cache that drops the least recently used stages once they pass `capacity` bytes. */
KsCache *ks_cache_new(gsize capacity);

/* Drops every finished stage. */
void ks_cache_clear(KsCache *cache);

/* The bytes held. */
gsize ks_cache_get_size(KsCache *cache);

/* A new reference to the stage's result, which is built unless it is cached or another fit is
 * building it. The key names all that the result depends on: ids, seeds and parameters (%a). */
gpointer ks_stage_get(KsContext *context, const KsStage *stage, gconstpointer arguments,
                      const char *key_format, ...) G_GNUC_PRINTF(4, 5);
