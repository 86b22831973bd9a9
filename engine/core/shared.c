#include "engine/core/shared.h"

#include <stdatomic.h>
#include <stddef.h>

/* GRcBox would not remember the clear function, and ThreadSanitizer cannot see its counting. */
typedef struct {
  _Alignas(max_align_t) atomic_int references;
  GDestroyNotify clear;
} Header;

gpointer ks_shared_new(gsize size, GDestroyNotify clear) {
  Header *header = g_malloc0(sizeof *header + size);
  header->clear = clear;
  atomic_store(&header->references, 1);
  return header + 1;
}

gpointer ks_shared_ref(gconstpointer block) {
  if (block)
    atomic_fetch_add(&((Header *)block - 1)->references, 1);
  return (gpointer)block;
}

gboolean ks_shared_has_one_owner(gconstpointer block) {
  return atomic_load(&((Header *)block - 1)->references) == 1;
}

void ks_shared_unref(gpointer block) {
  if (!block)
    return;
  Header *header = (Header *)block - 1;
  if (atomic_fetch_sub(&header->references, 1) > 1)
    return;
  if (header->clear)
    header->clear(block);
  g_free(header);
}
