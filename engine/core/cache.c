#include "engine/core/cache.h"

#include <pthread.h>
#include <string.h>

/* However small, entries are bounded in number: a dragged slider makes one a position. */
#define MAXIMUM_ENTRIES 1024
#define WAIT_MICROSECONDS 1000

typedef struct {
  const KsStage *stage;
  char *key;
  gpointer value; /* NULL while it is being built. */
  gsize bytes;
  gboolean oversized; /* It alone passes the capacity, and is not counted against it. */
} Entry;

struct KsCache {
  pthread_mutex_t lock;
  GPtrArray *entries; /* Least recently used first. */
  gsize capacity, size;
  gsize oversize; /* The bytes of the one oversized entry. */
};

static void free_entry(gpointer data) {
  Entry *entry = data;
  ks_shared_unref(entry->value);
  g_free(entry->key);
  g_free(entry);
}

static void clear_cache(gpointer data) {
  KsCache *cache = data;
  g_ptr_array_unref(cache->entries);
  pthread_mutex_destroy(&cache->lock);
}

KsCache *ks_cache_new(gsize capacity) {
  KsCache *cache = ks_shared_new(sizeof *cache, clear_cache);
  pthread_mutex_init(&cache->lock, NULL);
  cache->entries = g_ptr_array_new_with_free_func(free_entry);
  cache->capacity = capacity;
  return cache;
}

static void drop_oldest(KsCache *cache, gsize bytes, guint count, gboolean even_in_use) {
  for (guint i = 0;
       i < cache->entries->len && (cache->size > bytes || cache->entries->len > count);) {
    const Entry *entry = cache->entries->pdata[i];
    if (entry->value && !entry->oversized &&
        (even_in_use || ks_shared_has_one_owner(entry->value))) {
      cache->size -= entry->bytes;
      g_ptr_array_remove_index(cache->entries, i);
    } else {
      i++;
    }
  }
}

/* Stages in use go last: dropping one frees no memory, and the next fit would build a second. */
static void shrink(KsCache *cache, gsize bytes, guint count) {
  drop_oldest(cache, bytes, count, FALSE);
  drop_oldest(cache, bytes, count, TRUE);
}

static void drop_oversized(KsCache *cache) {
  for (guint i = 0; i < cache->entries->len && cache->oversize; i++)
    if (((const Entry *)cache->entries->pdata[i])->oversized) {
      g_ptr_array_remove_index(cache->entries, i);
      cache->oversize = 0;
    }
}

void ks_cache_clear(KsCache *cache) {
  pthread_mutex_lock(&cache->lock);
  drop_oversized(cache);
  shrink(cache, 0, 0);
  pthread_mutex_unlock(&cache->lock);
}

gsize ks_cache_get_size(KsCache *cache) {
  pthread_mutex_lock(&cache->lock);
  gsize size = cache->size + cache->oversize;
  pthread_mutex_unlock(&cache->lock);
  return size;
}

/* Finds an entry and marks it as the most recently used. */
static Entry *use_entry(KsCache *cache, const KsStage *stage, const char *key) {
  for (guint i = 0; i < cache->entries->len; i++) {
    Entry *entry = cache->entries->pdata[i];
    if (entry->stage == stage && strcmp(entry->key, key) == 0) {
      g_ptr_array_add(cache->entries, g_ptr_array_steal_index(cache->entries, i));
      return entry;
    }
  }
  return NULL;
}

/* Called and returns with the lock held. Gives up the cores while another fit builds the entry. */
static Entry *await_entry(KsContext *context, const KsStage *stage, const char *key) {
  KsCache *cache = context->cache;
  Entry *entry;
  while ((entry = use_entry(cache, stage, key)) && !entry->value && !context->cancelled) {
    pthread_mutex_unlock(&cache->lock);
    ks_context_report(context, stage->activity, -1);
    if (context->host.leave)
      context->host.leave(context->host_data);
    for (gboolean building = TRUE; building && !context->cancelled;) {
      g_usleep(WAIT_MICROSECONDS);
      pthread_mutex_lock(&cache->lock);
      entry = use_entry(cache, stage, key);
      building = entry && !entry->value;
      pthread_mutex_unlock(&cache->lock);
    }
    if (context->host.enter)
      context->host.enter(context->host_data);
    pthread_mutex_lock(&cache->lock);
  }
  return entry;
}

static gpointer build_entry(KsContext *context, Entry *entry, gconstpointer arguments) {
  const char *outer_activity = context->activity;
  context->activity = entry->stage->activity;
  ks_context_report(context, context->activity, -1);
  gsize bytes = 0;
  gpointer value = entry->stage->build(context, arguments, &bytes);
  context->activity = outer_activity;

  KsCache *cache = context->cache;
  pthread_mutex_lock(&cache->lock);
  if (value && bytes <= cache->capacity) {
    shrink(cache, cache->capacity - bytes, MAXIMUM_ENTRIES);
    entry->value = ks_shared_ref(value);
    entry->bytes = bytes;
    cache->size += bytes;
  } else if (value) {
    /* Counting it would evict the stages that its own fit asks for next, which would evict it. */
    drop_oversized(cache);
    entry->value = ks_shared_ref(value);
    entry->oversized = TRUE;
    cache->oversize = bytes;
  } else {
    g_ptr_array_remove(cache->entries, entry);
  }
  pthread_mutex_unlock(&cache->lock);
  /* cppcheck-suppress returnDanglingLifetime ; no stage returns its `bytes` */
  return value;
}

gpointer ks_stage_get(KsContext *context, const KsStage *stage, gconstpointer arguments,
                      const char *key_format, ...) {
  va_list key_arguments;
  va_start(key_arguments, key_format);
  g_autofree char *key = g_strdup_vprintf(key_format, key_arguments);
  va_end(key_arguments);

  KsCache *cache = context->cache;
  pthread_mutex_lock(&cache->lock);
  Entry *entry = await_entry(context, stage, key);
  if (entry) {
    gpointer value = ks_shared_ref(entry->value);
    pthread_mutex_unlock(&cache->lock);
    if (!value)
      ks_context_fail(context, KS_ERROR_CANCELLED, "Cancelled");
    return value;
  }
  entry = g_new(Entry, 1);
  *entry = (Entry){.stage = stage, .key = g_steal_pointer(&key)};
  g_ptr_array_add(cache->entries, entry);
  pthread_mutex_unlock(&cache->lock);
  return build_entry(context, entry, arguments);
}
