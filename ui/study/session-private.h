/* What session.c, session-data.c and session-panels.c share. */
#pragma once

#include "ui/study/colours.h"
#include "ui/study/highlights.h"
#include "ui/study/loading.h"
#include "ui/study/panel.h"

typedef struct _KsSession KsSession;

struct _KsSession {
  GObject parent_instance;
  KsRunner *runner;
  GListStore *panels;
  KsPrepared *prepared;
  KsColouring *colouring;
  guint8 *hidden;
  KsAppearance appearance;
  KsColours *colours;
  KsHighlights *highlights;
  KsPanel *active, *maximised;

  const char *added;
  char *filter;
  KsSelection *filtered;
  char *next_colours; /* The column to colour by once the load under way brings it. */
  gboolean on_request;
  KsDataOptions options;
  KsLoading *loading;
  gboolean opening; /* The load brings a new source, not just new options. */
  char *load_activity;
  double load_fraction;
};

/* Leaves none, so the caller must add some or be closing the session. */
void ks_session_remove_all_panels(KsSession *self);

/* Sets the filter, without a signal. */
void ks_session_run_filter(KsSession *self, const char *text);
