/* The last things that a test did, which are printed if it dies. */
#pragma once

#include <glib.h>

/* Forgets the notes so far. `heading` says how to repeat the run. */
void ks_journal_start(const char *heading);

/* Notes what is about to be done. --verbose prints it at once. */
void ks_journal_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
