#include "ui/plot/plot-copy.h"

static void clear_plot(gpointer data) {
  KsPlot *plot = data;
  gconstpointer shared[] = {plot->positions, plot->colouring, plot->selection, plot->marks,
                            plot->prepared,  plot->classes,   plot->added,     plot->filtered,
                            plot->compass,   plot->mechanism};
  for (gsize i = 0; i < G_N_ELEMENTS(shared); i++)
    ks_shared_unref((gpointer)shared[i]);
  g_free((gpointer)plot->hidden);
  g_free((gpointer)plot->hidden_classes);
  g_strfreev(plot->axis_names);
}

static guint8 *copy_flags(const guint8 *flags, const KsColouring *colouring) {
  return flags ? g_memdup2(flags, colouring->group_count) : NULL;
}

KsPlot *ks_plot_copy(const KsPlot *plot) {
  KsPlot *copy = ks_shared_new(sizeof *copy, clear_plot);
  *copy = *plot;
  copy->positions = ks_shared_ref(plot->positions);
  copy->colouring = ks_shared_ref(plot->colouring);
  copy->selection = ks_shared_ref(plot->selection);
  copy->marks = ks_shared_ref(plot->marks);
  copy->prepared = ks_shared_ref(plot->prepared);
  copy->classes = ks_shared_ref(plot->classes);
  copy->filtered = ks_shared_ref(plot->filtered);
  copy->added = ks_shared_ref(plot->added);
  copy->compass = ks_shared_ref(plot->compass);
  copy->mechanism = ks_shared_ref(plot->mechanism);
  copy->hidden = copy_flags(plot->hidden, plot->colouring);
  copy->hidden_classes = copy_flags(plot->hidden_classes, plot->classes);
  copy->axis_names = g_strdupv(plot->axis_names);
  copy->thumbnails = NULL;
  return copy;
}
