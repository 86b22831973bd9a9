#include "ui/study/picture.h"

#include <string.h>

static void clear_picture(gpointer data) {
  KsPicture *picture = data;
  g_free(picture->panels);
  g_free(picture->views);
  g_ptr_array_unref(picture->blocks);
  g_ptr_array_unref(picture->copies);
}

static gconstpointer keep(KsPicture *picture, gconstpointer block) {
  g_ptr_array_add(picture->blocks, ks_shared_ref(block));
  return block;
}

static gconstpointer copy(KsPicture *picture, gconstpointer bytes, gsize size) {
  gpointer duplicate = g_memdup2(bytes, size);
  g_ptr_array_add(picture->copies, duplicate);
  return duplicate;
}

static void take_scene(KsPicture *picture, KsFigurePanel *panel, const KsScene *scene) {
  panel->colouring = keep(picture, scene->colouring);
  panel->hidden = copy(picture, scene->hidden, scene->colouring->group_count);
  panel->added = keep(picture, scene->added);
  KsFigure *figure = &picture->figure;
  figure->colouring = keep(picture, scene->classes ? scene->classes : scene->colouring);
  figure->hidden = copy(picture, scene->classes ? scene->hidden_classes : scene->hidden,
                        figure->colouring->group_count);
  figure->selection = keep(picture, scene->selection);
  figure->marks = keep(picture, scene->marks);
}

static void add_panel(KsPicture *picture, KsSession *session, KsPanel *panel) {
  gsize index = picture->figure.count++;
  picture->views[index] = ks_panel_get_state(panel);
  picture->views[index].file = NULL;
  KsFigurePanel *entry = &picture->panels[index];
  *entry = (KsFigurePanel){*ks_panel_get_spec(panel), .view = &picture->views[index]};
  KsScene scene;
  if (!ks_session_get_scene(session, panel, &scene)) {
    const GError *error = ks_panel_get_status(panel)->error;
    const char *failure = error ? error->message : "Not yet computed";
    entry->failure = copy(picture, failure, strlen(failure) + 1);
    return;
  }
  const KsFrame *frame = keep(picture, ks_panel_get_frame(panel));
  /* The panel's settings may have run ahead of its picture. */
  entry->spec = frame->snapshot->spec;
  entry->snapshot = frame->snapshot;
  entry->errors = frame->errors;
  entry->plane_errors = ks_frame_get_plane_errors(frame, ks_panel_get_axes(panel));
  take_scene(picture, entry, &scene);
}

KsPicture *ks_picture_new(KsSession *session, gboolean only_active, int width) {
  KsPicture *picture = ks_shared_new(sizeof *picture, clear_picture);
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
  return picture;
}
