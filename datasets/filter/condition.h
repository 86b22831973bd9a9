/* One condition of a filter, tested on every row. */
#pragma once

#include "datasets/table/dataset.h"

typedef enum {
  KS_TEST_EQUAL,
  KS_TEST_UNEQUAL,
  KS_TEST_LESS,
  KS_TEST_AT_MOST,
  KS_TEST_GREATER,
  KS_TEST_AT_LEAST,
  KS_TEST_CONTAINS,
  KS_TEST_MISSING,
} KsTest;

/* What is tested: a column, or else the documents, or else the row's number from 1. */
typedef struct {
  const KsColumn *column;
  gboolean documents;
} KsSubject;

/* Sets the flag of each row that passes, and leaves the others. A missing cell passes only
 * KS_TEST_MISSING. FALSE if the subject needs a number and `value` is not one. */
gboolean ks_condition_mark(const KsDataset *dataset, KsSubject subject, KsTest test,
                           const char *value, guint8 *flags);
