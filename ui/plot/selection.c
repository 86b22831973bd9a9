#include "ui/plot/selection.h"

static void clear_selection(gpointer data) {
  g_free(((KsSelection *)data)->flags);
}

KsSelection *ks_selection_new_take(guint8 *flags, gsize count) {
  gsize size = 0;
  for (gsize point = 0; point < count; point++)
    size += flags[point];
  KsSelection *selection = ks_shared_new(sizeof *selection, clear_selection);
  *selection = (KsSelection){count, size, flags};
  if (size == 0)
    g_clear_pointer(&selection, ks_shared_unref);
  return selection;
}
