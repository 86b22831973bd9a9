/* Filters such as `confidence < 0.5 and source = crawl`, as docs/groups.md describes. */
#pragma once

#include "datasets/table/dataset.h"

/* Where a mistake is in the text, in characters. */
typedef struct {
  int start, end;
} KsFilterPlace;

/* A flag for each row of the data that passes. Free with g_free(). A mistake is a KS_ERROR_USAGE
 * that says where it is; `place`, which may be NULL, gets the same. */
guint8 *ks_filter_run(const KsDataset *dataset, const char *text, KsFilterPlace *place,
                      GError **error);
