/* Finding rows by what they are called and what they say. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/context.h"

/* The kinds of match, in the order they are tried. The first that finds a row wins. */
typedef enum {
  KS_MATCH_LABEL_OR_NAME, /* All of it. */
  KS_MATCH_ROW_NUMBER,    /* "12" or "1-5,9". After "#" or "row", it ends the search. */
  KS_MATCH_CELL,          /* All of a cell in a text column. */
  KS_MATCH_PART,          /* Part of a label, a name, a text cell or a document. */
} KsMatch;

/* A flag for each point that matches `query` in any letter case, or NULL if it is cancelled. */
guint8 *ks_search(KsContext *context, const KsPrepared *prepared, const char *query,
                  KsMatch *match);
