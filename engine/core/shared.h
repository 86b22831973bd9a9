/* Reference-counted blocks. Every shared value is immutable once a second owner can see it. */
#pragma once

#include <glib.h>

/* A zeroed block with one reference. `clear` frees what it points to, and may be NULL. */
gpointer ks_shared_new(gsize size, GDestroyNotify clear);

/* Adds a reference, from any thread. Takes and returns NULL too. */
gpointer ks_shared_ref(gconstpointer block);

/* Whether dropping one reference would free it. */
gboolean ks_shared_has_one_owner(gconstpointer block);

/* Drops a reference, from any thread. Takes NULL too. */
void ks_shared_unref(gpointer block);

/* Gives a shared type g_autoptr(). */
#define KS_DEFINE_SHARED(Type) G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, ks_shared_unref)

/* Points `slot` at `block`, dropping what it held. */
#define KS_SHARED_SET(slot, block)                                                                 \
  G_STMT_START {                                                                                   \
    gpointer ks_previous = (slot);                                                                 \
    (slot) = ks_shared_ref(block);                                                                 \
    ks_shared_unref(ks_previous);                                                                  \
  }                                                                                                \
  G_STMT_END
