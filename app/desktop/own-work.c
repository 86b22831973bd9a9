#include "app/desktop/own-work.h"

#include "app/desktop/actions.h"
#include "app/desktop/workspace-actions.h"
#include "datasets/catalogue/catalogue.h"
#include "ui/model/restore.h"
#include "ui/tools/experiment-view.h"
#include "ui/tools/tuner.h"

#define DOCKS (KS_DOCK_BELOW + 1)

/* The action that opens a tool again. */
typedef struct {
  char *name; /* NULL for none. */
  GVariant *parameter;
} Opener;

struct KsOwnWork {
  KsBookmark *bookmark; /* NULL if there was no data. */
  KsDataOptions options;
  GPtrArray *subsets;
  Opener tools[DOCKS];
};

static Opener find_opener(GtkWidget *tool) {
  /* Tune sets a slider as soon as it opens, which would change the work. */
  if (!tool || KS_IS_TUNER(tool))
    return (Opener){0};
  Opener opener = {g_strdup(gtk_widget_get_name(tool)), NULL};
  if (KS_IS_EXPERIMENT_VIEW(tool)) {
    char *text = ks_spec_to_string(ks_experiment_view_get_settings(KS_EXPERIMENT_VIEW(tool)));
    opener.parameter = g_variant_ref_sink(g_variant_new_take_string(text));
  }
  return opener;
}

KsOwnWork *ks_own_work_put_aside(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  KsOwnWork *work = g_new0(KsOwnWork, 1);
  ks_data_options_copy(&work->options, ks_session_get_options(session));
  ks_session_cancel_load(session);
  for (KsDockPlace place = 0; place < DOCKS; place++) {
    work->tools[place] = find_opener(ks_dock_get_tool(ks_window_get_dock(window, place), NULL));
    ks_dock_close(ks_window_get_dock(window, place));
  }
  work->bookmark = ks_bookmark_new(session);
  work->subsets = ks_window_swap_subsets(window, g_ptr_array_new_with_free_func(g_free));
  ks_document_hold(ks_window_get_document(window), work->bookmark);
  ks_history_hold(ks_window_get_history(window));
  return work;
}

static void open_first_view(KsSession *session, const KsDataOptions *options) {
  g_autoptr(KsView) view = ks_view_new();
  ks_data_options_copy(&view->options, options);
  if (!options->source)
    view->options.source = g_strdup(KS_DEFAULT_DATASET);
  ks_session_restore(session, view, KS_RESTORE_REUSE_DATA, NULL, NULL);
}

static void close_tools(KsWindow *window) {
  for (KsDockPlace place = 0; place < DOCKS; place++)
    ks_dock_close(ks_window_get_dock(window, place));
}

void ks_own_work_bring_back(const KsOwnWork *work, KsWindow *window) {
  close_tools(window);
  if (work->bookmark)
    ks_bookmark_show(work->bookmark, ks_window_get_session(window));
  else
    open_first_view(ks_window_get_session(window), &work->options);
  g_ptr_array_unref(ks_window_swap_subsets(window, g_ptr_array_ref(work->subsets)));
  ks_document_release(ks_window_get_document(window));
  ks_history_release(ks_window_get_history(window));
  /* A selection that comes back opens the inspector. */
  close_tools(window);
  for (KsDockPlace place = 0; place < DOCKS; place++) {
    const Opener *opener = &work->tools[place];
    if (opener->name)
      g_action_group_activate_action(G_ACTION_GROUP(window), opener->name, opener->parameter);
  }
}

void ks_own_work_free(KsOwnWork *work) {
  ks_shared_unref(work->bookmark);
  ks_data_options_clear(&work->options);
  g_ptr_array_unref(work->subsets);
  for (KsDockPlace place = 0; place < DOCKS; place++) {
    g_free(work->tools[place].name);
    g_clear_pointer(&work->tools[place].parameter, g_variant_unref);
  }
  g_free(work);
}
