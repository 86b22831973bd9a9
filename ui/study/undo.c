#include "ui/study/undo.h"

#define MOST_STEPS 200

void ks_undo_record(KsUndo *undo, gpointer before) {
  g_queue_push_head(&undo->past, before);
  g_queue_clear_full(&undo->future, undo->free_step);
  if (undo->past.length > MOST_STEPS)
    undo->free_step(g_queue_pop_tail(&undo->past));
}

gpointer ks_undo_go_back(KsUndo *undo, gpointer present) {
  g_queue_push_head(&undo->future, present);
  return g_queue_pop_head(&undo->past);
}

gpointer ks_undo_go_forward(KsUndo *undo, gpointer present) {
  g_queue_push_head(&undo->past, present);
  return g_queue_pop_head(&undo->future);
}

void ks_undo_clear(KsUndo *undo) {
  g_queue_clear_full(&undo->past, undo->free_step);
  g_queue_clear_full(&undo->future, undo->free_step);
}
