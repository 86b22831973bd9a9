#include "ui/model/loading.h"

#define PROGRESS_MILLISECONDS 150

struct KsLoading {
  KsDataOptions options;
  KsDataset *dataset;
  KsPrepared *prepared;
  KsColouring *colouring;
  GCancellable *cancellable;
  KsLoadingCallbacks callbacks;
  gpointer data;
  guint progress_timer;

  GMutex lock; /* Guards the rest. */
  char *activity;
  double fraction;
};

static void free_loading(gpointer data) {
  KsLoading *loading = data;
  ks_data_options_clear(&loading->options);
  ks_shared_unref(loading->dataset);
  ks_shared_unref(loading->prepared);
  ks_shared_unref(loading->colouring);
  g_object_unref(loading->cancellable);
  g_mutex_clear(&loading->lock);
  g_free(loading->activity);
  g_free(loading);
}

static void record_progress(const char *activity, double fraction, gpointer data) {
  KsLoading *loading = data;
  g_mutex_lock(&loading->lock);
  g_free(loading->activity);
  loading->activity = g_strdup(activity);
  loading->fraction = fraction;
  g_mutex_unlock(&loading->lock);
}

static gboolean deliver_progress(gpointer data) {
  KsLoading *loading = data;
  g_mutex_lock(&loading->lock);
  g_autofree char *activity = g_strdup(loading->activity);
  double fraction = loading->fraction;
  g_mutex_unlock(&loading->lock);
  loading->callbacks.progress(activity, fraction, loading->data);
  return G_SOURCE_CONTINUE;
}

static void load(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  KsLoading *loading = data;
  KsMonitor monitor = {cancellable, record_progress, loading};
  GError *error = NULL;
  if (!loading->dataset)
    loading->dataset = ks_dataset_load(&loading->options, &monitor, &error);
  if (loading->dataset)
    loading->prepared = ks_prepare(loading->dataset, &loading->options, &monitor, &error);
  if (!loading->prepared) {
    g_task_return_error(task, error);
    return;
  }
  loading->colouring = ks_colouring_new_for_label(loading->prepared);
  g_task_return_boolean(task, TRUE);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  KsLoading *loading = data;
  if (g_cancellable_is_cancelled(loading->cancellable))
    return;
  g_clear_handle_id(&loading->progress_timer, g_source_remove);
  g_autoptr(GError) error = NULL;
  g_task_propagate_boolean(G_TASK(result), &error);
  loading->callbacks.done(loading->prepared, loading->colouring, error, loading->data);
}

KsLoading *ks_loading_start(const KsDataOptions *options, const KsDataset *dataset,
                            const KsLoadingCallbacks *callbacks, gpointer data) {
  KsLoading *loading = g_new(KsLoading, 1);
  *loading = (KsLoading){
      .dataset = ks_shared_ref(dataset),
      .cancellable = g_cancellable_new(),
      .callbacks = *callbacks,
      .data = data,
      .progress_timer = g_timeout_add(PROGRESS_MILLISECONDS, deliver_progress, loading),
      .activity = g_strdup("Loading"),
      .fraction = -1,
  };
  g_mutex_init(&loading->lock);
  ks_data_options_copy(&loading->options, options);
  g_autoptr(GTask) task = g_task_new(NULL, loading->cancellable, finish, loading);
  g_task_set_task_data(task, loading, free_loading);
  g_task_run_in_thread(task, load);
  return loading;
}

void ks_loading_cancel(KsLoading *loading) {
  g_clear_handle_id(&loading->progress_timer, g_source_remove);
  g_cancellable_cancel(loading->cancellable);
}
