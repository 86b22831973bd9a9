/* For RTLD_DEFAULT, before glibc 2.36. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "engine/core/blas-setup.h"

#include "engine/core/memory.h"

#include <cblas.h>
#include <dlfcn.h>
#include <math.h>
#include <pthread.h>

#define MOST_BUFFERS 32
#define PAGE_BYTES 4096
/* The part of a buffer that products use. None is smaller than 16 MiB on x86-64. */
#define USED_BYTES (4 << 20)

static guint buffer_count;
static void (*set_openmp_threads)(int);

/* NULL if no library has it. */
static void *find_function(const char *name) {
  void *function = dlsym(RTLD_DEFAULT, name);
  /* Reading to the end frees the message of a failure. */
  while (dlerror())
    continue;
  return function;
}

/* Its product kernels prefetch past the data that they have packed. In a virtual machine, a
 * prefetch from a page that was never read is so slow that products take three times as long. */
static void read_buffers(void) {
#ifdef __x86_64__
  void *(*take)(int) = find_function("blas_memory_alloc");
  void (*release)(void *) = find_function("blas_memory_free");
  void *buffers[MOST_BUFFERS];
  guint count = take && release ? buffer_count : 0;
  for (guint i = 0; i < count; i++) {
    buffers[i] = take(0);
    for (gsize at = 0; buffers[i] && at < USED_BYTES; at += PAGE_BYTES)
      (void)((const volatile char *)buffers[i])[at];
  }
  for (guint i = 0; i < count; i++)
    if (buffers[i])
      release(buffers[i]);
#endif
}

void ks_blas_prepare(guint threads) {
  openblas_set_num_threads(1);
  set_openmp_threads = find_function("omp_set_num_threads");
  /* Each buffer sets 128 MiB of addresses aside, which the data may need. */
  if (isfinite(ks_memory_get_address_limit()))
    return;
  buffer_count = MIN(threads, MOST_BUFFERS);
  read_buffers();
  /* A fork ends its own threads, and their unread buffers then come to ours. */
  pthread_atfork(NULL, read_buffers, NULL);
}

/* Its OpenMP build reads the number of threads from the one that calls it. */
void ks_blas_hold_to_this_thread(void) {
  static _Thread_local gboolean is_held;
  if (is_held)
    return;
  is_held = TRUE;
  if (set_openmp_threads)
    set_openmp_threads(1);
}
