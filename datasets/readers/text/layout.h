/* Works out from its first rows how a file of delimited text is laid out. */
#pragma once

#include "datasets/options/import.h"
#include "datasets/readers/text/sample.h"

/* A line number is 0 where there is no such line. */
typedef struct {
  KsDialect dialect;
  gsize width;       /* Without the empty cells that trailing separators leave. */
  gboolean *numeric; /* For each column, whether it mostly holds numbers. */
  gsize header_line;
  gboolean header_is_comment; /* As NumPy writes it. */
  gboolean header_is_short;   /* As R writes it, with no cell above the row names. */
  gsize units_line;
  gsize data_line;     /* No row of data starts above this. */
  gboolean has_title;  /* Text above the table that is not a comment. */
  guint64 stated_rows; /* By the count line of word vectors. */
} KsTextLayout;

/* Heeds the header and separator of `import`, and guesses what they leave open. */
KsTextLayout *ks_text_layout_guess(const KsExcerpt *excerpt, const KsImport *import);

/* Whether a row starts with a comment mark and, unlike “#ff0000,1,2”, does not fit the table. */
gboolean ks_text_layout_is_comment(const KsTextLayout *layout, const char *const *cells,
                                   gsize count);

/* The column names in the header's cells. */
GStrv ks_text_layout_read_names(const KsTextLayout *layout, const char *const *cells, gsize count);

/* The separator, as the user would choose it. */
KsSeparator ks_text_layout_get_separator(const KsTextLayout *layout);

void ks_text_layout_free(KsTextLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsTextLayout, ks_text_layout_free)
