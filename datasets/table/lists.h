/* A column whose cells are lists of numbers. */
#pragma once

#include <glib.h>

typedef struct {
  gsize rows, row_capacity;
  gsize *ends; /* Of each row among the values. */
  gsize count, capacity;
  float *values; /* NaN where missing. */
} KsLists;

KsLists *ks_lists_new(void);
void ks_lists_free(KsLists *lists);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsLists, ks_lists_free)

/* Adds a number to the row at hand. One that a float cannot hold is missing. FALSE if there is no
 * memory, or past the limit on cells. */
gboolean ks_lists_add(KsLists *lists, double number);

/* Ends the row at hand, which may be empty. */
void ks_lists_end_row(KsLists *lists);

/* Where a row starts among the values. */
static inline gsize ks_lists_get_start(const KsLists *lists, gsize row) {
  return row ? lists->ends[row - 1] : 0;
}

static inline gsize ks_lists_get_length(const KsLists *lists, gsize row) {
  return lists->ends[row] - ks_lists_get_start(lists, row);
}

/* As in "[0.1, 0.2]". */
char *ks_list_format(const float *values, gsize count);
