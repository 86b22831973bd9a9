/* Matches the rows of a second file to the data's, by the ids that both have. */
#pragma once

#include "datasets/options/import.h"
#include "datasets/table/dataset.h"

#define KS_NO_MATCH (-1)

typedef struct {
  gssize *rows;        /* For each row of the data and then of the test file, the second file's. */
  const KsColumn *own; /* The data's ids. */
  KsColumn *other;     /* The second file's. */
} KsIdMatch;

/* Leaves a zeroed `match` so if the files have no ids to go by. Repeated ids, or hardly any
 * matches, are an error. `test` may be NULL. The second file's row names must have been picked. */
gboolean ks_ids_match(const KsDataset *data, const KsDataset *test, const KsDataset *second,
                      const KsImport *import, KsIdMatch *match, GError **error);

/* The rows' names, or else the first column that looks like ids; or NULL. */
const KsColumn *ks_ids_find_column(const KsDataset *dataset);

/* Whether a word is one of the data's row names. */
gboolean ks_ids_contain(const KsDataset *data, const char *word);

/* The data's id for a row of `rows`, or NULL. */
char *ks_ids_get(const KsDataset *data, const KsDataset *test, const KsColumn *own, gsize row);

void ks_id_match_clear(KsIdMatch *match);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsIdMatch, ks_id_match_clear)
