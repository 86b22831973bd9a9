/* What the text of one cell means, the same in every locale. */
#pragma once

#include <glib.h>

typedef enum {
  KS_CELL_MISSING,     /* Empty, or a word such as NA. */
  KS_CELL_PLACEHOLDER, /* Missing among numbers, but a value among text: None, - or Inf. */
  KS_CELL_TEXT,
  KS_CELL_NUMBER,
  KS_CELL_AMOUNT, /* A number with a percent or currency sign. */
  KS_CELL_BOUND,  /* As in <0.15 or 4+. */
  KS_CELL_KINDS,
} KsCellKind;

/* A number is ±digits × 10^exponent. Digits past the 19th are dropped. */
typedef struct {
  KsCellKind kind;
  gboolean negative;
  guint64 digits;
  int exponent;
  int length; /* How many of the text's first digit characters make up `digits`. */
} KsCell;

/* Thousands may be grouped by a space, an apostrophe, or whichever of point and comma is not the
 * decimal mark. */
KsCell ks_cell_parse(const char *text, gboolean decimal_comma);

/* The same for a number as C writes it. Anything else is text. */
KsCell ks_cell_parse_plain(const char *text);

static inline gboolean ks_cell_kind_has_number(KsCellKind kind) {
  return kind >= KS_CELL_NUMBER;
}

/* The double nearest to digits × 10^exponent. */
double ks_digits_to_number(guint64 digits, int exponent);

/* NaN unless it has a number. */
double ks_cell_get_number(KsCell cell);

/* The cells of one row of a file, trimmed. */
typedef struct {
  const char *const *cells;
  const guint8 *quoted; /* A flag a cell, or NULL. */
  gsize count, line;
} KsCellRow;
