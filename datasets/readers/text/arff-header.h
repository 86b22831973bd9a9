/* ARFF's words, and its declarations up to @data. */
#pragma once

#include "datasets/readers/text/lines.h"
#include "datasets/table/text.h"

#define KS_ARFF_COMMENT '%'

typedef enum {
  KS_ATTRIBUTE_NUMERIC,
  KS_ATTRIBUTE_BINARY, /* Nominal, of 0 and 1. */
  KS_ATTRIBUTE_NOMINAL,
  KS_ATTRIBUTE_TEXT, /* A string or a date. */
} KsAttributeType;

typedef struct {
  char *name;
  KsAttributeType type;
  KsLevels declared; /* A nominal or binary one's values: at least one. */
} KsAttribute;

/* A place in a line, and the word before it. */
typedef struct {
  const KsLines *lines;
  const char *rest;
  GString *word; /* Valid UTF-8, without its quotes and escapes. */
  gboolean quoted;
} KsArffCursor;

/* The next character that is not blank, or NUL at the end of the line or at a comment. */
char ks_arff_peek(KsArffCursor *cursor);

/* Steps over `mark` if it is next. */
gboolean ks_arff_skip(KsArffCursor *cursor, char mark);

/* Reads the next word, which is empty before a comma, a brace or the end. */
gboolean ks_arff_read_word(KsArffCursor *cursor, GError **error);

/* Whether the line starts with @relation or @attribute. */
gboolean ks_arff_starts_header(const char *line);

/* Reads up to and including @data, and returns at least one KsAttribute. */
GPtrArray *ks_arff_read_header(KsLines *lines, KsArffCursor *cursor, GError **error);
