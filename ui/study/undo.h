/* The steps that can be undone and redone. A step is the whole state before or after it. */
#pragma once

#include <glib.h>

typedef struct {
  GQueue past, future; /* The nearest first. */
  GDestroyNotify free_step;
} KsUndo;

/* Takes over the state before a change, and forgets what could be redone. */
void ks_undo_record(KsUndo *undo, gpointer before);

/* Each takes over the present state, and gives the one to go to. There must be one. */
gpointer ks_undo_go_back(KsUndo *undo, gpointer present);
gpointer ks_undo_go_forward(KsUndo *undo, gpointer present);

void ks_undo_clear(KsUndo *undo);
