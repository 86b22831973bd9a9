/* Small files that unpack to much more, written in the scratch folder. */
#pragma once

#include <glib.h>

/* Bytes, repeated. A list of them ends with one that is zeroed. */
typedef struct {
  const char *bytes;
  gsize size, times;
} KsRun;

#define KS_TIMES(literal, times)                                                                   \
  { literal, sizeof(literal) - 1, times }
#define KS_ONCE(literal) KS_TIMES(literal, 1)
#define KS_RUNS(...) ((const KsRun[]){__VA_ARGS__, {0}})

/* A list of them ends with one that is zeroed. */
typedef struct {
  const char *path;
  const KsRun *runs;
  const char *symlink, *hardlink; /* Where it leads, in place of runs. */
} KsTestMember;

#define KS_MEMBERS(...) ((const KsTestMember[]){__VA_ARGS__, {0}})

/* Writes a file, packed with gzip or bzip2 if its name ends in .gz or .bz2. */
void ks_scratch_write_runs(const char *name, const KsRun *runs);

/* Writes a tar archive if the name ends in .tar, and else a zip archive. */
void ks_scratch_write_archive(const char *name, const KsTestMember *members);
