/* An input's text, a line at a time. */
#pragma once

#include "datasets/readers/input.h"

#define KS_MAXIMUM_LINE_SIZE ((gsize)64 << 20)
#define KS_BLANKS " \t"

typedef struct {
  const KsInput *input;
  KsInput *source; /* NULL when only the block at hand is read. */
  gsize offset;    /* In the block. */
  gsize number;    /* Of the last line, from 1. */
  gboolean after_return;
  GString *text;
} KsLines;

/* Reads all of an input that is at its first block. */
KsLines ks_lines_open(KsInput *input);

/* Reads only the first block, and leaves the input as it is. */
KsLines ks_lines_peek(const KsInput *input);

/* Sets `line` to the next one that is neither empty nor starts with `comment`, less its padding, or
 * to NULL at the end. The caller may write in it until the next call. */
gboolean ks_lines_next(KsLines *lines, char comment, char **line, GError **error);

/* Sets an error that names the file and the last line. Returns FALSE. */
gboolean ks_lines_fail(const KsLines *lines, GError **error, KsError code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Reads a value of the last line as a number that a float can hold, or NaN for “?”. Errors call it
 * by `noun` and `name`, as in attribute “age”. */
gboolean ks_lines_parse_number(const KsLines *lines, const char *text, const char *noun,
                               const char *name, double *number, GError **error);

void ks_lines_clear(KsLines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsLines, ks_lines_clear)
