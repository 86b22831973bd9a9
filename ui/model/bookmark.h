/* A session's view with its data and finished pictures, to come back to without reading a file. */
#pragma once

#include "ui/model/session.h"
#include "ui/workspace/view.h"

typedef struct {
  KsView *view;
  KsPrepared *prepared;
  KsColouring *colouring;
  KsFrame *frames[KS_MAXIMUM_PANELS]; /* NULL for a panel that was not at rest. */
} KsBookmark;
KS_DEFINE_SHARED(KsBookmark)

/* NULL if the session has no data. */
KsBookmark *ks_bookmark_new(KsSession *session);

/* Shows it again at once, giving up any load. */
void ks_bookmark_show(const KsBookmark *bookmark, KsSession *session);
