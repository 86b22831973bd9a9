/* Making a context, which needs the cache and the pool that in turn work in one. */
#include "engine/core/cache.h"
#include "engine/core/parallel.h"

KsContext *ks_context_new(KsCache *cache) {
  ks_parallel_init();
  KsContext *context = g_new0(KsContext, 1);
  context->cache = cache ? ks_shared_ref(cache) : ks_cache_new(KS_CACHE_DEFAULT_CAPACITY);
  context->cancellable = g_cancellable_new();
  return context;
}
