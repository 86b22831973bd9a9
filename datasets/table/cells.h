/* A column's cells exactly as they were typed, in about the room of their numbers.
 *
 * A cell is its digits and a form. The form is the rest of its text, so "$1,250.00" is 125000 in
 * the form "$#,###.##", and "02139" is 2139 in "#####". A word is a form with no digits. */
#pragma once

#include "datasets/table/cell.h"
#include "datasets/table/packed.h"
#include "engine/core/shared.h"

/* The forms that the columns of one file share. */
typedef struct KsForms KsForms;
KS_DEFINE_SHARED(KsForms)

typedef struct {
  KsForms *forms;
  KsPacked form_numbers, digits;
} KsCells;

KsForms *ks_forms_new(gboolean decimal_comma);

/* Makes these words the missing ones. Those that were stay missing only among numbers. */
void ks_forms_set_missing(KsForms *forms, const char *const *words);

KsCells *ks_cells_new(KsForms *forms);
void ks_cells_free(KsCells *cells);

/* Appends a cell. In quotes, a word such as NA is text. FALSE if there is no memory. */
gboolean ks_cells_add(KsCells *cells, const char *text, gboolean quoted);

/* Appends a cell of another column, which keeps its meaning. */
gboolean ks_cells_add_copy(KsCells *cells, const KsCells *from, gsize row);

void ks_cells_remove_first(KsCells *cells);

KsCell ks_cells_get(const KsCells *cells, gsize row);

/* Writes every row's number, or NaN. */
void ks_cells_read_numbers(const KsCells *cells, double *numbers);

/* Counts the cells of each kind, but for the rows flagged in `skipped`, which may be NULL. */
void ks_cells_count_kinds(const KsCells *cells, const guint8 *skipped, gsize counts[KS_CELL_KINDS]);

/* The text as typed. */
char *ks_cells_spell(const KsCells *cells, gsize row);

/* Whether a number has a comma for its decimal mark. */
gboolean ks_cells_has_decimal_comma(const KsCells *cells, gsize row);

static inline gboolean ks_cells_is_empty(const KsCells *cells, gsize row) {
  return ks_packed_get(&cells->form_numbers, row) == 0;
}

/* Whether two rows have the same text. */
static inline gboolean ks_cells_equal(const KsCells *cells, gsize a, gsize b) {
  return ks_packed_get(&cells->form_numbers, a) == ks_packed_get(&cells->form_numbers, b) &&
         ks_packed_get(&cells->digits, a) == ks_packed_get(&cells->digits, b);
}

/* Whether a number starts with a zero that it does not need, as in 007. */
gboolean ks_cells_has_leading_zero(const KsCells *cells, gsize row);
