#include "ui/study/document.h"

#include "datasets/catalogue/catalogue.h"
#include "ui/study/restore.h"

#define COMPARE_MILLISECONDS 100

/* One file on its way in or out. Worker threads see only this. */
typedef struct {
  char *path;
  KsOverrides overrides;
  KsWorkspace *workspace;
  KsView *view;
  KsDataset *dataset;
  gboolean recovers;
} Job;
KS_DEFINE_SHARED(Job)

struct _KsDocument {
  GObject parent_instance;
  KsSession *session;
  char *path;
  char *source;  /* The data that the workspace is of. */
  KsView *saved; /* NULL if the file is known to differ. */
  KsView *first; /* How data that is no workspace was first shown. */
  Job *opening;
  GCancellable *cancellable; /* Of the opening. */
  gboolean leaving;          /* The load under way is of plain data. */
  gboolean reading, saving;
  gboolean checking; /* Whether the data is as the workspace left it. */
  guint timer;
};

G_DEFINE_FINAL_TYPE(KsDocument, ks_document, G_TYPE_OBJECT)

static void clear_job(gpointer data) {
  Job *job = data;
  g_free(job->path);
  ks_shared_unref(job->overrides.view);
  ks_shared_unref(job->workspace);
  ks_shared_unref(job->view);
  ks_shared_unref(job->dataset);
}

static Job *new_job(const char *path) {
  Job *job = ks_shared_new(sizeof *job, clear_job);
  job->path = g_canonicalize_filename(path, NULL);
  return job;
}

static void run_job(KsDocument *self, Job *job, GCancellable *cancellable, GTaskThreadFunc work,
                    GAsyncReadyCallback done) {
  /* The reference goes to `done`, so that the session is never freed on the worker's thread. */
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, done, g_object_ref(self));
  g_task_set_task_data(task, ks_shared_ref(job), ks_shared_unref);
  g_task_run_in_thread(task, work);
}

static const KsPrepared *get_prepared(KsDocument *self) {
  return ks_session_get_prepared(self->session);
}

static void set_file(KsDocument *self, const char *path, const KsView *saved) {
  g_free(self->path);
  g_free(self->source);
  self->path = g_strdup(path);
  self->source = g_strdup(get_prepared(self)->split->options.source);
  KS_SHARED_SET(self->saved, saved);
  g_signal_emit_by_name(self, "changed");
}

static gboolean on_timer(gpointer data) {
  KS_DOCUMENT(data)->timer = 0;
  g_signal_emit_by_name(data, "changed");
  return G_SOURCE_REMOVE;
}

static void on_view_changed(KsDocument *self) {
  if (self->path && !self->timer)
    self->timer = g_timeout_add(COMPARE_MILLISECONDS, on_timer, self);
}

static void on_data_changed(KsDocument *self) {
  const char *source = ks_session_get_prepared(self->session)->split->options.source;
  if (self->leaving || g_strcmp0(source, self->source) != 0) {
    g_autoptr(KsView) first = ks_session_capture(self->session);
    KS_SHARED_SET(self->first, first);
    set_file(self, NULL, NULL);
  }
}

static void on_load_changed(KsDocument *self) {
  self->leaving = self->leaving && ks_session_is_loading(self->session);
}

KsDocument *ks_document_new(KsSession *session) {
  KsDocument *self = g_object_new(KS_TYPE_DOCUMENT, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "data-changed", G_CALLBACK(on_data_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "load-changed", G_CALLBACK(on_load_changed), self,
                          G_CONNECT_SWAPPED);
  ks_session_follow_view(session, G_CALLBACK(on_view_changed), self);
  return self;
}

const char *ks_document_get_path(KsDocument *self) {
  return self->path;
}

gboolean ks_document_is_modified(KsDocument *self) {
  if (!self->path)
    return FALSE;
  g_autoptr(KsView) now = ks_session_capture(self->session);
  return !self->saved || !ks_view_looks_alike(self->saved, now);
}

gboolean ks_document_has_unsaved_edits(KsDocument *self) {
  const KsEdits *edits = get_prepared(self) ? get_prepared(self)->split->options.edits : NULL;
  return edits && edits->columns->len > 0 && !(self->saved && self->saved->options.edits == edits);
}

gboolean ks_document_has_unsaved_work(KsDocument *self, gboolean is_closing) {
  if (ks_document_has_unsaved_edits(self))
    return TRUE;
  if (self->path)
    return ks_document_is_modified(self);
  if (!self->first || get_prepared(self)->split->options.table)
    return FALSE;
  g_autoptr(KsView) now = ks_session_capture(self->session);
  if (now->options.rows != NULL && !self->first->options.rows)
    return TRUE;
  if (now->selection && strpbrk(now->selection, ",-"))
    return TRUE;
  gboolean is_browsing = !is_closing && ks_catalogue_find(now->options.source);
  return !is_browsing && !ks_view_fits_alike(self->first, now);
}

const char *ks_document_get_failed_path(KsDocument *self, const KsDataOptions *options) {
  const Job *job = self->opening;
  return job && g_strcmp0(job->workspace->view->options.source, options->source) == 0 ? job->path
                                                                                      : NULL;
}

static void check_data(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable) {
  const Job *job = data;
  g_task_return_boolean(task, ks_workspace_matches(job->workspace, job->dataset));
}

static void on_checked(GObject *unused, GAsyncResult *result, gpointer data) {
  g_autoptr(KsDocument) self = data;
  self->checking = FALSE;
  if (g_task_had_error(G_TASK(result)) || g_task_propagate_boolean(G_TASK(result), NULL))
    return;
  /* Saving again accepts the new data. */
  g_clear_pointer(&self->saved, ks_shared_unref);
  g_signal_emit_by_name(self, "changed");
  g_signal_emit_by_name(self, "trouble", "Different Data", KS_WORKSPACE_DATA_CHANGED);
}

static void on_restored(GObject *object) {
  KsDocument *self = KS_DOCUMENT(object);
  g_autoptr(Job) job = g_steal_pointer(&self->opening);
  g_autoptr(KsView) shown = ks_session_capture(self->session);
  set_file(self, job->recovers ? NULL : job->path,
           job->recovers || job->workspace->overridden ? NULL : shown);
  self->checking = TRUE;
  g_signal_emit_by_name(self, "opened");
  job->dataset = ks_shared_ref(ks_session_get_prepared(self->session)->split->dataset);
  run_job(self, job, self->cancellable, check_data, on_checked);
}

static void read_file(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable) {
  Job *job = data;
  GError *error = NULL;
  job->workspace =
      ks_workspace_read(job->path, job->overrides.view ? &job->overrides : NULL, &error);
  if (job->workspace)
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void on_read(GObject *unused, GAsyncResult *result, gpointer data) {
  g_autoptr(KsDocument) self = data;
  g_autoptr(GError) error = NULL;
  Job *job = g_task_get_task_data(G_TASK(result));
  self->reading &= g_task_get_cancellable(G_TASK(result)) != self->cancellable;
  if (g_task_propagate_boolean(G_TASK(result), &error)) {
    KS_SHARED_SET(self->opening, job);
    ks_session_restore(self->session, job->workspace->view, KS_RESTORE_READ_DATA, on_restored,
                       self);
  } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_signal_emit_by_name(self, "trouble", "Could Not Open the Workspace", error->message);
  }
}

void ks_document_cancel_open(KsDocument *self) {
  self->reading = FALSE;
  g_cancellable_cancel(self->cancellable);
  g_clear_object(&self->cancellable);
  if (self->opening && ks_session_is_restoring(self->session))
    ks_session_cancel_load(self->session);
  g_clear_pointer(&self->opening, ks_shared_unref);
}

static void open_file(KsDocument *self, const char *path, const KsOverrides *overrides,
                      gboolean recovers) {
  ks_document_cancel_open(self);
  self->cancellable = g_cancellable_new();
  g_autoptr(Job) job = new_job(path);
  if (overrides)
    job->overrides = (KsOverrides){ks_shared_ref(overrides->view), overrides->given};
  job->recovers = recovers;
  self->reading = TRUE;
  run_job(self, job, self->cancellable, read_file, on_read);
}

void ks_document_open(KsDocument *self, const char *path, const KsOverrides *overrides) {
  open_file(self, path, overrides, FALSE);
}

void ks_document_recover(KsDocument *self, const char *path) {
  open_file(self, path, NULL, TRUE);
}

gboolean ks_document_is_opening(KsDocument *self) {
  return self->reading;
}

void ks_document_open_data(KsDocument *self, const KsDataOptions *options) {
  ks_document_cancel_open(self);
  ks_session_open(self->session, options);
  self->leaving = TRUE;
}

static void write_file(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable) {
  const Job *job = data;
  GError *error = NULL;
  if (ks_workspace_write(job->view, job->dataset, job->path, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void on_written(GObject *unused, GAsyncResult *result, gpointer data) {
  g_autoptr(KsDocument) self = data;
  g_autoptr(GError) error = NULL;
  const Job *job = g_task_get_task_data(G_TASK(result));
  const char *source = get_prepared(self)->split->options.source;
  self->saving = FALSE;
  if (!g_task_propagate_boolean(G_TASK(result), &error))
    g_signal_emit_by_name(self, "trouble", "Could Not Save the Workspace", error->message);
  else if (g_strcmp0(source, job->view->options.source) == 0)
    set_file(self, job->path, job->view);
  g_signal_emit_by_name(self, "changed");
  g_signal_emit_by_name(self, "saved", error == NULL);
}

void ks_document_save(KsDocument *self, const char *path) {
  g_return_if_fail(!self->saving);
  g_autoptr(Job) job = new_job(path);
  job->view = ks_session_capture(self->session);
  job->dataset = ks_shared_ref(get_prepared(self)->split->dataset);
  self->saving = TRUE;
  run_job(self, job, NULL, write_file, on_written);
  g_signal_emit_by_name(self, "changed");
}

gboolean ks_document_is_checking(KsDocument *self) {
  return self->checking;
}

gboolean ks_document_is_saving(KsDocument *self) {
  return self->saving;
}

static void ks_document_finalize(GObject *object) {
  KsDocument *self = KS_DOCUMENT(object);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_object(&self->cancellable);
  ks_shared_unref(self->opening);
  ks_shared_unref(self->saved);
  ks_shared_unref(self->first);
  g_free(self->path);
  g_free(self->source);
  g_object_unref(self->session);
  G_OBJECT_CLASS(ks_document_parent_class)->finalize(object);
}

static void ks_document_class_init(KsDocumentClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_document_finalize;
  g_signal_new("changed", KS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("opened", KS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("saved", KS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_BOOLEAN);
  g_signal_new("trouble", KS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_STRING, G_TYPE_STRING);
}

static void ks_document_init(KsDocument *self) {}
