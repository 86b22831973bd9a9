/* The first rows of delimited text, split by whichever separator suits them best. */
#pragma once

#include "datasets/readers/text/splitter.h"

/* The start of a file. */
typedef struct {
  const char *file_name;
  const char *text;
  gsize size;
  gboolean is_whole;
} KsExcerpt;

typedef struct {
  GStrv cells;
  gsize count, line;
  gsize used;           /* Up to the last cell that is not empty. */
  gsize numbers, texts; /* How many cells of each kind, under either decimal mark. */
  gboolean is_remark;   /* It looks like a comment, and has no say in the table's shape. */
} KsSampleRow;

typedef struct {
  KsDialect dialect;
  GPtrArray *rows;
  gsize voters;          /* The rows that are not remarks. */
  gsize count, agreeing; /* Their commonest number of cells, and how many have it. */
  gsize numeric_rows;    /* Of those, how many have two numbers or more. */
  double numbers, texts; /* Of each kind of cell, the mean in one of those. */
} KsSample;

/* `separator` is 0 to guess it. */
KsSample *ks_sample_take(const KsExcerpt *excerpt, char separator);

void ks_sample_free(KsSample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsSample, ks_sample_free)

/* Whether a cell is a number under either decimal mark, or text under both. A cell such as 25% or
 * <5 only has a number: it may be a value or a heading. */
gboolean ks_cell_may_be_number(const char *cell);
gboolean ks_cell_may_have_number(const char *cell);
gboolean ks_cell_must_be_text(const char *cell);
