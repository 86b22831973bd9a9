#include "ui/model/bookmark.h"

#include "ui/model/restore.h"

static void clear_bookmark(gpointer data) {
  KsBookmark *bookmark = data;
  ks_shared_unref(bookmark->view);
  ks_shared_unref(bookmark->prepared);
  ks_shared_unref(bookmark->colouring);
  for (gsize i = 0; i < KS_MAXIMUM_PANELS; i++)
    ks_shared_unref(bookmark->frames[i]);
}

KsBookmark *ks_bookmark_new(KsSession *session) {
  if (!ks_session_get_prepared(session))
    return NULL;
  KsBookmark *bookmark = ks_shared_new(sizeof *bookmark, clear_bookmark);
  bookmark->view = ks_session_capture(session);
  bookmark->prepared = ks_shared_ref(ks_session_get_prepared(session));
  bookmark->colouring = ks_shared_ref(ks_session_get_colouring(session));
  for (guint i = 0; i < bookmark->view->panel_count; i++) {
    KsPanel *panel = ks_session_get_panel(session, i);
    if (!ks_panel_get_status(panel)->busy && !ks_panel_is_previewing(panel))
      bookmark->frames[i] = ks_shared_ref(ks_panel_get_frame(panel));
  }
  return bookmark;
}

void ks_bookmark_show(const KsBookmark *bookmark, KsSession *session) {
  ks_session_return_to(session, bookmark->prepared, bookmark->colouring);
  ks_session_restore(session, bookmark->view, KS_RESTORE_REUSE_DATA, NULL, NULL);
  for (guint i = 0; i < bookmark->view->panel_count; i++)
    if (bookmark->frames[i])
      ks_panel_adopt(ks_session_get_panel(session, i), &bookmark->view->panels[i],
                     bookmark->frames[i]);
}
