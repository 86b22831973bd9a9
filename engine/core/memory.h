/* How much memory is left, so that work which cannot fit is refused before it begins. */
#pragma once

#include <glib.h>

/* The bytes that this process can still take: the least that the system, its control groups and its
 * address-space limit leave it, and at most the bytes in the variable KERNELSCOPE_MEMORY. */
double ks_memory_get_available(void);

/* Whether `needed` bytes are within `available`. If not, it sets a KS_ERROR_TOO_LARGE that names
 * the work, as in "PCA on 500 rows", and both figures. */
gboolean ks_memory_check(double needed, double available, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The bytes of address space that `ulimit -v` allows, or infinity. */
double ks_memory_get_address_limit(void);

/* As many of the threads as a third of that limit has room for. OpenBLAS would wait for ever for a
 * buffer that does not fit. */
guint ks_memory_afford_threads(guint wanted);

/* Under a limit on addresses, makes threads share one heap: glibc would set 64 MiB aside for each.
 * Call it before any thread starts. */
void ks_memory_spare_addresses(void);

/* Asks for a large new block to be mapped in huge pages, which are quicker to fill and to read at
 * random. Returns `block`. */
gpointer ks_memory_use_huge_pages(gpointer block, gsize bytes);
