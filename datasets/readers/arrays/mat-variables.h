/* A MAT file's variables, as matio lists them. */
#pragma once

#include "datasets/readers/input.h"
#include <matio.h>

#define KS_MAT_HEADER_SIZE 128
#define KS_MAT_MAXIMUM_VARIABLES 10000
#define KS_MAT_MAXIMUM_DEFLATE_RATIO 1032

/* matio is not thread-safe, so a second thread waits to open a file until the first is closed. */
typedef struct {
  const KsInput *input;
  mat_t *mat;
  goffset size;         /* On disk, once any gzip or bzip2 is undone. */
  GPtrArray *variables; /* matvar_t, without their contents. */
} KsMatFile;

/* Sets the error for an array that makes no sense. Returns FALSE. */
gboolean ks_mat_file_fail(const KsMatFile *file, const char *name, const char *cause,
                          GError **error);

/* How many elements its dimensions promise, or G_MAXSIZE if that overflows. */
gsize ks_mat_count_elements(const matvar_t *variable);
