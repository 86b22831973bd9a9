#include "tests/ui/stress/census.h"

#include <execinfo.h>
#include <glib-object.h>
#include <malloc.h>
#include <pthread.h>

typedef struct {
  const char *type; /* NULL for a shared block, which is known by the code that made it. */
  gpointer maker;
  GDestroyNotify clear;
  gboolean excused;
} Entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *alive;
static void (*construct_object)(GObject *object);

static void enter(gpointer address, Entry entry) {
  pthread_mutex_lock(&lock);
  g_hash_table_insert(alive, address, g_memdup2(&entry, sizeof entry));
  pthread_mutex_unlock(&lock);
}

static void leave(gpointer address) {
  pthread_mutex_lock(&lock);
  GDestroyNotify clear = ((Entry *)g_hash_table_lookup(alive, address))->clear;
  g_hash_table_remove(alive, address);
  pthread_mutex_unlock(&lock);
  if (clear)
    clear(address);
}

gpointer new_block(gsize size, GDestroyNotify clear) __asm__("__real_ks_shared_new");
gpointer new_counted_block(gsize size, GDestroyNotify clear) __asm__("__wrap_ks_shared_new");

gpointer new_counted_block(gsize size, GDestroyNotify clear) {
  gpointer block = new_block(size, leave);
  enter(block, (Entry){.maker = __builtin_return_address(0), .clear = clear});
  return block;
}

/* A weak reference would fire at disposal; data lasts until the object is finalised. */
static void construct_counted_object(GObject *object) {
  construct_object(object);
  if (!g_str_has_prefix(G_OBJECT_TYPE_NAME(object), "Ks"))
    return;
  enter(object, (Entry){.type = G_OBJECT_TYPE_NAME(object)});
  g_object_set_data_full(object, "census", object, leave);
}

/* GLib's own instance counts exist only in its debugging builds. */
void ks_census_start(void) {
  alive = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  GObjectClass *class = g_type_class_ref(G_TYPE_OBJECT);
  construct_object = class->constructed;
  class->constructed = construct_counted_object;
}

static void describe(gpointer address, gpointer value, gpointer text) {
  const Entry *entry = value;
  if (entry->excused)
    return;
  if (entry->type) {
    g_string_append_printf(text, "%s\n", entry->type);
    return;
  }
  g_autofree char **place = backtrace_symbols(&entry->maker, 1);
  g_string_append_printf(text, "A block made at %s\n", *place);
}

char *ks_census_describe(void) {
  GString *text = g_string_new(NULL);
  pthread_mutex_lock(&lock);
  g_hash_table_foreach(alive, describe, text);
  pthread_mutex_unlock(&lock);
  return g_string_free(text, FALSE);
}

static void excuse(gpointer address, gpointer entry, gpointer unused) {
  ((Entry *)entry)->excused = TRUE;
}

void ks_census_excuse(void) {
  pthread_mutex_lock(&lock);
  g_hash_table_foreach(alive, excuse, NULL);
  pthread_mutex_unlock(&lock);
}

#ifdef __SANITIZE_ADDRESS__
gsize count_sanitized_bytes(void) __asm__("__sanitizer_get_current_allocated_bytes");

gsize ks_census_measure_heap(void) {
  return count_sanitized_bytes();
}
#else
gsize ks_census_measure_heap(void) {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}
#endif
