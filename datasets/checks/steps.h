/* The checks, in the order that they run, and what they share. */
#pragma once

#include "datasets/options/options.h"
#include "datasets/table/build.h"
#include "datasets/table/reporting.h"

/* Whether --skip-checks leaves it in. */
static inline gboolean ks_check_is_on(const KsImport *import, const char *name) {
  return !import->skip_checks || !g_strv_contains((const char *const *)import->skip_checks, name);
}

static inline KsColumn *ks_check_column(const KsDataset *dataset, guint position) {
  return dataset->columns->pdata[position];
}

/* Whether most of a column's cells have numbers. This needs no types yet. */
gboolean ks_column_leans_to_numbers(const KsDataset *dataset, const KsColumn *column);

/* Skips the rows, which are gsize, with a note that calls them `one` or `several`. */
void ks_check_skip_rows(KsDataset *dataset, const GArray *rows, const KsNoteKind *kind,
                        const char *one, const char *several);

/* Takes a column out of the features, with a note that offers to keep it. */
void ks_check_set_aside(KsDataset *dataset, KsColumn *column, const KsNoteKind *kind,
                        const char *reason);

KsExtent ks_extent_measure(const double *numbers, gsize count);

/* Sets the extent of each numeric column. Infinities show in it, until they are noted. */
gboolean ks_check_measure(KsDataset *dataset, KsContext *context, GError **error);

/* Before a check changes what a column in the matrix means: keeps its numbers as they were read. */
void ks_check_keep_numbers(const KsDataset *dataset, KsColumn *column);

/* The features of rows from all over the data set, in about so many cells. */
KsMatrix *ks_check_sample_features(const KsDataset *dataset, gsize cells);

void ks_check_numeric_header(KsDataset *dataset, const KsImport *import);
gboolean ks_check_repeated_headers(KsDataset *dataset, const KsImport *import, GError **error);
void ks_check_footnotes(KsDataset *dataset, const KsImport *import);
gboolean ks_check_lists(KsDataset *dataset, const KsImport *import, KsContext *context,
                        GError **error);
void ks_check_pairwise(KsDataset *dataset, const KsImport *import);
void ks_check_totals(KsDataset *dataset, const KsImport *import);
gboolean ks_check_types(KsDataset *dataset, const KsImport *import, KsContext *context,
                        GError **error);

/* Whether its values number the rows, in any order. */
gboolean ks_column_numbers_rows(const KsDataset *dataset, const KsColumn *column);

void ks_check_counters(KsDataset *dataset);
void ks_check_padded_codes(KsDataset *dataset);

void ks_check_orientation(KsDataset *dataset, const KsImport *import);

void ks_check_counts(KsDataset *dataset, const KsImport *import);
void ks_check_missing_codes(KsDataset *dataset, const KsImport *import);
void ks_check_rounding(KsDataset *dataset);
void ks_check_spellings(KsDataset *dataset, const KsImport *import);
void ks_check_spread(KsDataset *dataset);
