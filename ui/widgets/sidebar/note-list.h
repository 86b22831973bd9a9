/* The notes on some data, each with a button for its remedy.
 *
 * Signal: "remedy" (the KsNote whose button was pressed). */
#pragma once

#include "datasets/preparation/prepare.h"

#include <gtk/gtk.h>

#define KS_TYPE_NOTE_LIST (ks_note_list_get_type())
G_DECLARE_FINAL_TYPE(KsNoteList, ks_note_list, KS, NOTE_LIST, GtkBox)

/* `prepared` may be NULL. Unless `offers_choices`, a remedy that needs a choice has no button. */
void ks_note_list_show(KsNoteList *self, const KsPrepared *prepared, gboolean offers_choices);
