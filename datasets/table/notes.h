/* What was picked or mended in reading data, and how to overrule it. A note's text names no flag:
 * the command line words its remedy as one, and the window as a button. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name;
  const char *several;   /* Stands before the subjects of notes that fold into one; or NULL. */
  const char *option;    /* The data option that is the remedy, or NULL. */
  const char *action;    /* What the remedy does, as in "keep the rows". */
  gboolean alters_cells; /* Some cell is not taken at its face value. */
} KsNoteKind;

typedef struct {
  const KsNoteKind *kind;
  char *subject; /* As a rule, a column's name. May be NULL. */
  char *value;   /* For the remedy's option; NULL if the user must choose one. */
  char *text;
} KsNote;

/* An empty list of KsNote. */
GPtrArray *ks_notes_new(void);

/* Appends a note that has no remedy. */
void ks_notes_add(GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends a note of some kind. */
void ks_notes_report(GPtrArray *notes, const KsNoteKind *kind, const char *subject,
                     const char *value, const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Appends a copy, whose text starts with `file_name` if that is given. */
void ks_notes_add_copy(GPtrArray *notes, const KsNote *note, const char *file_name);

/* A new list in which the notes of each kind that folds are one. */
GPtrArray *ks_notes_fold(const GPtrArray *notes);

/* A name as an item of a list option. */
char *ks_list_item_escape(const char *name);
