#include "engine/core/memory.h"

#include "engine/core/context.h"

#include <malloc.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define HUGE_PAGE ((gsize)2 << 20)
#define KIB 1024.0
/* Addresses that are set aside and hardly touched: a thread's stack and BLAS buffer, and the least
 * for all of them. */
#define THREAD_ADDRESSES 143e6
#define RESERVED_ADDRESSES 400e6

/* The number after `key` in a file, or NaN. */
static double read_figure(const char *folder, const char *name, const char *key) {
  g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
  const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
  if (!found)
    return NAN;
  char *end;
  double figure = g_ascii_strtod(found + strlen(key), &end);
  return end == found + strlen(key) ? NAN : figure;
}

typedef struct {
  const char *marker; /* Comes before the group's path in /proc/self/cgroup. */
  const char *root, *limit_file;
  const char *usage_key; /* In memory.stat. It leaves out cached files, which can be dropped. */
} Hierarchy;

/* Each group above ours limits it too. */
static double find_group_room(const Hierarchy *hierarchy, const char *groups) {
  const char *path = strstr(groups, hierarchy->marker);
  if (!path)
    return NAN;
  path += strlen(hierarchy->marker);
  g_autofree char *folder =
      g_strdup_printf("%s/%.*s", hierarchy->root, (int)strcspn(path, "\n"), path);
  double room = NAN;
  while (g_str_has_prefix(folder, hierarchy->root)) {
    double limit = read_figure(folder, hierarchy->limit_file, "");
    if (!isnan(limit))
      room = fmin(room, limit - fmax(read_figure(folder, "memory.stat", hierarchy->usage_key), 0));
    *strrchr(folder, '/') = '\0';
  }
  return room;
}

double ks_memory_get_address_limit(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
    return INFINITY;
  return (double)limit.rlim_cur;
}

guint ks_memory_afford_threads(guint wanted) {
  return (guint)fmin(wanted, fmax(ks_memory_get_address_limit() / 3 / THREAD_ADDRESSES, 1));
}

static double find_address_room(void) {
  double limit = ks_memory_get_address_limit();
  if (isinf(limit))
    return NAN;
  double room = limit - KIB * read_figure("/proc/self", "status", "VmSize:");
  double for_threads = THREAD_ADDRESSES * ks_memory_afford_threads(g_get_num_processors());
  return fmax(room - fmax(for_threads, RESERVED_ADDRESSES), room / 8);
}

/* A source that says nothing gives NaN, which fmin() passes over. */
double ks_memory_get_available(void) {
  static const Hierarchy hierarchies[] = {
      {"0::/", "/sys/fs/cgroup", "memory.max", "anon "},
      {":memory:/", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "},
  };
  double room = fmin(KIB * read_figure("/proc", "meminfo", "MemAvailable:"), find_address_room());
  g_autofree char *groups = NULL;
  if (g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL))
    for (gsize i = 0; i < G_N_ELEMENTS(hierarchies); i++)
      room = fmin(room, find_group_room(&hierarchies[i], groups));
  const char *setting = g_getenv("KERNELSCOPE_MEMORY");
  guint64 bytes;
  if (setting && g_ascii_string_to_unsigned(setting, 10, 0, G_MAXUINT64, &bytes, NULL))
    room = fmin(room, (double)bytes);
  return isnan(room) ? INFINITY : fmax(room, 0);
}

gboolean ks_memory_check(double needed, double available, GError **error, const char *format, ...) {
  if (needed <= available)
    return TRUE;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *work = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *wanted = g_format_size((guint64)fmin(needed, (double)G_MAXINT64));
  g_autofree char *left = g_format_size((guint64)available);
  g_set_error(error, KS_ERROR, KS_ERROR_TOO_LARGE,
              "%s needs about %s of memory, and %s is available", work, wanted, left);
  return FALSE;
}

void ks_memory_spare_addresses(void) {
#ifdef M_ARENA_MAX
  if (isfinite(ks_memory_get_address_limit()))
    mallopt(M_ARENA_MAX, 1);
#endif
}

gpointer ks_memory_use_huge_pages(gpointer block, gsize bytes) {
#ifdef MADV_HUGEPAGE
  gsize skipped = -(guintptr)block % HUGE_PAGE;
  if (bytes >= skipped + HUGE_PAGE)
    madvise((char *)block + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
  return block;
}
