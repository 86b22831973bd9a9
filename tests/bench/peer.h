/* Runs the Python programs that benchmarks are measured against. */
#pragma once

#include <glib.h>

/* Runs tests/bench/`script` with the interpreter that KERNELSCOPE_PEERS names, and returns the
 * `count` numbers that it prints. `arguments` ends with NULL. A failure ends the benchmark. */
void ks_peer_run(const char *script, const char *const *arguments, double *figures, gsize count);

/* Prints how many times faster than the peer `seconds` is, and whether that meets `target`. */
void ks_peer_report(const char *peer, double peer_seconds, double seconds, double target);

/* A new file for a peer to read. The caller removes it. */
char *ks_peer_write_temporary(gconstpointer bytes, gsize size);
