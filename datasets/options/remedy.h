/* A note's remedy, as words for the command line or as a change of the options. */
#pragma once

#include "datasets/options/options.h"
#include "datasets/table/notes.h"

/* The note's text, and then its remedy as a flag. */
char *ks_note_word_with_flag(const KsNote *note);

/* Whether the remedy needs no choice from the user. */
gboolean ks_note_has_ready_remedy(const KsNote *note);

/* Applies a ready remedy. A list gains the value, unless that is empty. */
void ks_note_apply_remedy(const KsNote *note, KsDataOptions *options);

/* An error's message for the window, which has no flags. */
char *ks_message_drop_flags(const char *message);
