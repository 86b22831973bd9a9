#include "ui/study/loading.h"

#include "datasets/loading/load.h"

#define PROGRESS_MILLISECONDS 150

struct KsLoading {
  KsDataOptions options;
  KsPrepared *old, *prepared;
  KsColouring *colouring;
  KsContext *context;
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
  ks_shared_unref(loading->old);
  ks_shared_unref(loading->prepared);
  ks_shared_unref(loading->colouring);
  ks_context_free(loading->context);
  g_mutex_clear(&loading->lock);
  g_free(loading->activity);
  g_free(loading);
}

static void record_progress(gpointer data, const char *activity, double fraction) {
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
  GError *error = NULL;
  g_autoptr(KsDataset) dataset =
      loading->old ? NULL : ks_dataset_load(&loading->options, loading->context, &error);
  /* A sample is drawn after loading, so it is no remedy for a file that is too large to load. */
  if (error && g_error_matches(error, KS_ERROR, KS_ERROR_TOO_LARGE))
    error->code = KS_ERROR_DATA;
  if (loading->old)
    loading->prepared = ks_prepare_again(loading->old, &loading->options, loading->context, &error);
  else if (dataset)
    loading->prepared = ks_prepare(dataset, &loading->options, loading->context, &error);
  if (!loading->prepared) {
    g_task_return_error(task, error);
    return;
  }
  loading->colouring = ks_colouring_new_for_label(loading->prepared);
  g_task_return_boolean(task, TRUE);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  KsLoading *loading = data;
  if (loading->context->cancelled)
    return;
  g_clear_handle_id(&loading->progress_timer, g_source_remove);
  g_autoptr(GError) error = NULL;
  g_task_propagate_boolean(G_TASK(result), &error);
  loading->callbacks.done(loading->prepared, loading->colouring, error, loading->data);
}

KsLoading *ks_loading_start(const KsDataOptions *options, const KsPrepared *old,
                            const KsLoadingCallbacks *callbacks, gpointer data) {
  KsLoading *loading = g_new(KsLoading, 1);
  *loading = (KsLoading){
      .old = ks_shared_ref(old),
      .context = ks_context_new(NULL),
      .callbacks = *callbacks,
      .data = data,
      .progress_timer = g_timeout_add(PROGRESS_MILLISECONDS, deliver_progress, loading),
      .activity = g_strdup("Loading"),
      .fraction = -1,
  };
  g_mutex_init(&loading->lock);
  ks_data_options_copy(&loading->options, options);
  loading->context->host.report = record_progress;
  loading->context->host_data = loading;
  g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, loading);
  g_task_set_task_data(task, loading, free_loading);
  g_task_run_in_thread(task, load);
  return loading;
}

void ks_loading_cancel(KsLoading *loading) {
  g_clear_handle_id(&loading->progress_timer, g_source_remove);
  ks_context_cancel(loading->context);
}
