/* The choices made in reading a file. */
#pragma once

#include <glib.h>

typedef enum { KS_HEADER_AUTO, KS_HEADER_YES, KS_HEADER_NO } KsHeader;

typedef enum {
  KS_SEPARATOR_AUTO,
  KS_SEPARATOR_COMMA,
  KS_SEPARATOR_SEMICOLON,
  KS_SEPARATOR_TAB,
  KS_SEPARATOR_SPACE, /* Any run of spaces and tabs. */
  KS_SEPARATOR_BAR,
} KsSeparator;

/* The other mark may then group thousands. */
typedef enum { KS_DECIMAL_AUTO, KS_DECIMAL_POINT, KS_DECIMAL_COMMA } KsDecimal;

typedef enum { KS_ORDER_AUTO, KS_ORDER_ROWS, KS_ORDER_COLUMNS } KsOrder;

/* What the features' numbers are. */
typedef enum {
  KS_VALUES_AUTO,
  KS_VALUES_MEASUREMENTS,
  KS_VALUES_COUNTS,
  KS_VALUES_DISTANCES,
  KS_VALUES_SIMILARITIES,
} KsValueKind;

/* Whether they compare each row with every other. */
static inline gboolean ks_values_are_pairwise(KsValueKind values) {
  return values >= KS_VALUES_DISTANCES;
}

/* Zeroed, it lets the file decide. Columns go by name, or by number from 1. */
typedef struct {
  /* For the reader. */
  char *format;   /* A reader's name. */
  char *encoding; /* Of text. NULL is UTF-8. */
  KsHeader header;
  KsSeparator separator;
  KsDecimal decimal;
  char *sheet;
  char *array;
  KsOrder samples_in;

  gboolean keeps_blank_lines; /* They are rows, in a list of one column. This is no option. */

  /* Applied to what was read. */
  KsValueKind values;
  GStrv missing; /* In place of the usual words and codes. It may be empty. */
  GStrv skip_checks;
  GStrv keep;     /* Features, whatever the checks find. */
  GStrv features; /* These and no others. */
  GStrv ignore;
  GStrv one_hot; /* Or "all", for every text column that is not the label or the row names. */
  char *row_names;
  char *text_column;
  char *image; /* "WIDTHxHEIGHT" or "none". */
  KsOrder image_order;
  gboolean image_invert;
} KsImport;

/* What a reader settled on, given or guessed. Whatever its format lacks stays zero. */
typedef struct {
  const char *format;
  KsHeader header;
  KsSeparator separator;
  KsDecimal decimal;
  char *part; /* The sheet or the array. */
  KsOrder samples_in;
  gboolean header_is_numbers; /* The checks found it; the reader took it for a row. */
} KsReading;

/* Reads "28x28", or "none" as 0 by 0. */
gboolean ks_image_size_parse(const char *text, gsize *width, gsize *height);
