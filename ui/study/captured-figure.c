#include "ui/study/captured-figure.h"

#include "datasets/table/local-numbers.h"
#include "ui/study/repeats.h"

#include <string.h>

static void clear_picture(gpointer data) {
  KsCapturedFigure *picture = data;
  g_free(picture->panels);
  g_free(picture->views);
  g_ptr_array_unref(picture->blocks);
  g_ptr_array_unref(picture->copies);
}

static gconstpointer keep(KsCapturedFigure *picture, gconstpointer block) {
  g_ptr_array_add(picture->blocks, ks_shared_ref(block));
  return block;
}

static gconstpointer copy(KsCapturedFigure *picture, gconstpointer bytes, gsize size) {
  gpointer duplicate = g_memdup2(bytes, size);
  g_ptr_array_add(picture->copies, duplicate);
  return duplicate;
}

static void take_plot(KsCapturedFigure *picture, KsFigurePanel *panel, const KsPlot *plot) {
  panel->colouring = keep(picture, plot->colouring);
  panel->hidden = copy(picture, plot->hidden, plot->colouring->group_count);
  panel->added = keep(picture, plot->added);
  panel->positions = keep(picture, plot->positions);
  panel->compass = keep(picture, plot->compass);
  panel->axis_names = g_strdupv(plot->axis_names);
  g_ptr_array_add(picture->copies, panel->axis_names);
  for (char **name = panel->axis_names; *name; name++)
    g_ptr_array_add(picture->copies, *name);
  KsFigure *figure = &picture->figure;
  figure->colouring = keep(picture, plot->classes ? plot->classes : plot->colouring);
  figure->hidden = copy(picture, plot->classes ? plot->hidden_classes : plot->hidden,
                        figure->colouring->group_count);
  figure->selection = keep(picture, plot->selection);
  figure->filtered = keep(picture, plot->filtered);
  figure->marks = keep(picture, plot->marks);
}

static void add_panel(KsCapturedFigure *picture, KsSession *session, KsPanel *panel) {
  gsize index = picture->figure.count++;
  picture->views[index] = ks_panel_get_state(panel);
  picture->views[index].file = NULL;
  KsFigurePanel *entry = &picture->panels[index];
  *entry = (KsFigurePanel){*ks_panel_get_spec(panel), .view = &picture->views[index]};
  KsPlot plot;
  if (!ks_session_get_plot(session, panel, &plot)) {
    const GError *error = ks_panel_get_status(panel)->error;
    const char *failure = error ? error->message : "Not yet computed";
    entry->failure = copy(picture, failure, strlen(failure) + 1);
    return;
  }
  const KsScoredEmbedding *scored = keep(picture, ks_panel_get_scored(panel));
  /* The panel's settings may have run ahead of its picture. */
  entry->spec = scored->embedding->spec;
  entry->embedding = scored->embedding;
  entry->errors = scored->errors;
  entry->plane_errors = ks_scored_get_plane_errors(scored, ks_panel_get_plane(panel));
  take_plot(picture, entry, &plot);
}

KsCapturedFigure *ks_captured_figure_new(KsSession *session, gboolean only_active, int width) {
  G_GNUC_UNUSED g_auto(KsPlainNumbers) plain = ks_plain_numbers_begin();
  KsCapturedFigure *picture = ks_shared_new(sizeof *picture, clear_picture);
  picture->blocks = g_ptr_array_new_with_free_func(ks_shared_unref);
  picture->copies = g_ptr_array_new_with_free_func(g_free);
  picture->panels = g_new0(KsFigurePanel, ks_session_count_panels(session));
  picture->views = g_new0(KsPanelState, ks_session_count_panels(session));
  picture->appearance = ks_session_get_appearance(session);
  picture->figure = (KsFigure){keep(picture, ks_session_get_prepared(session)), picture->panels,
                               .appearance = &picture->appearance, .width = width};
  for (guint i = 0; i < ks_session_count_panels(session); i++) {
    KsPanel *panel = ks_session_get_panel(session, i);
    if (!only_active || panel == ks_session_get_active(session))
      add_panel(picture, session, panel);
  }
  const KsRepeats *repeats = ks_session_get_repeats(session);
  g_autoptr(KsChart) intervals = repeats && picture->appearance.figure.repeats && !only_active
                                     ? ks_repeats_chart(repeats, FALSE)
                                     : NULL;
  picture->figure.intervals = keep(picture, intervals);
  return picture;
}
