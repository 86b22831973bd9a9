#include "ui/study/recovery.h"

#include "datasets/writers/file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define DELAY_MILLISECONDS 300
#define LOCK_SUFFIX ".lock"

/* What the writing thread shares. */
typedef struct {
  GMutex mutex; /* Held while the files change. */
  char *path;
  int lock;    /* A descriptor, or -1. */
  guint turn;  /* A write of an earlier turn is dropped. */
  char *taken; /* The file that was restored. */
} Journal;

struct _KsRecovery {
  GObject parent_instance;
  KsStudy *study;
  Journal *journal;
  KsEdits *kept;
  char *restoring;
  guint timer;
};
G_DEFINE_FINAL_TYPE(KsRecovery, ks_recovery, G_TYPE_OBJECT)

static char *get_folder(void) {
  return g_build_filename(g_get_user_state_dir(), "kernelscope", "recovery", NULL);
}

/* Returns a descriptor, or -1 if another holds it. */
static int take_lock(const char *path) {
  g_autofree char *name = g_strconcat(path, LOCK_SUFFIX, NULL);
  int lock = g_open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0)
    return lock;
  close(lock);
  return -1;
}

void ks_recovery_discard(const char *path) {
  g_autofree char *lock = g_strconcat(path, LOCK_SUFFIX, NULL);
  g_unlink(path);
  g_unlink(lock);
}

char *ks_recovery_find(void) {
  g_autofree char *folder = get_folder();
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  char *newest = NULL;
  for (const char *name; files && (name = g_dir_read_name(files));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int lock = ks_workspace_is_path(name) && g_strcmp0(path, newest) > 0 ? take_lock(path) : -1;
    if (lock < 0)
      continue;
    close(lock);
    g_free(newest);
    newest = g_steal_pointer(&path);
  }
  return newest;
}

static void drop_taken(Journal *journal) {
  if (journal->taken)
    ks_recovery_discard(journal->taken);
  g_clear_pointer(&journal->taken, g_free);
}

typedef struct {
  Journal *journal;
  KsView *view;
  guint turn;
} Write;

static void free_write(gpointer data) {
  Write *job = data;
  ks_shared_unref(job->journal);
  ks_shared_unref(job->view);
  g_free(job);
}

static void write_file(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable) {
  const Write *job = data;
  Journal *journal = job->journal;
  g_autofree char *folder = get_folder();
  g_mutex_lock(&journal->mutex);
  if (job->turn == (guint)g_atomic_int_get(&journal->turn) &&
      g_mkdir_with_parents(folder, 0700) == 0) {
    journal->lock = journal->lock < 0 ? take_lock(journal->path) : journal->lock;
    if (ks_workspace_write(job->view, NULL, journal->path, NULL))
      drop_taken(journal);
  }
  g_mutex_unlock(&journal->mutex);
  g_task_return_boolean(task, TRUE);
}

static void erase(KsRecovery *self) {
  Journal *journal = self->journal;
  g_clear_pointer(&self->kept, ks_shared_unref);
  g_mutex_lock(&journal->mutex);
  g_atomic_int_inc(&journal->turn);
  drop_taken(journal);
  if (journal->lock >= 0) {
    ks_recovery_discard(journal->path);
    close(journal->lock);
    journal->lock = -1;
  }
  g_mutex_unlock(&journal->mutex);
}

static gboolean on_timer(gpointer data) {
  KsRecovery *self = data;
  KsSession *session = ks_study_get_session(self->study);
  self->timer = 0;
  if (!ks_document_has_unsaved_edits(ks_study_get_document(self->study))) {
    erase(self);
  } else if (ks_session_get_prepared(session)->split->options.edits != self->kept) {
    Write job = {ks_shared_ref(self->journal), ks_session_capture(session),
                 g_atomic_int_add(&self->journal->turn, 1) + 1};
    KS_SHARED_SET(self->kept, job.view->options.edits);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), free_write);
    g_task_run_in_thread(task, write_file);
  }
  return G_SOURCE_REMOVE;
}

static void keep_soon(KsRecovery *self) {
  if (self->study && !self->timer)
    self->timer = g_timeout_add(DELAY_MILLISECONDS, on_timer, self);
}

static void on_opened(KsRecovery *self, KsDocument *document) {
  g_autofree char *restored = g_steal_pointer(&self->restoring);
  g_mutex_lock(&self->journal->mutex);
  if (restored && !ks_document_get_path(document) && !self->journal->taken)
    self->journal->taken = g_steal_pointer(&restored);
  g_mutex_unlock(&self->journal->mutex);
}

static void clear_journal(gpointer data) {
  Journal *journal = data;
  g_mutex_clear(&journal->mutex);
  g_free(journal->path);
  g_free(journal->taken);
}

KsRecovery *ks_recovery_new(KsStudy *study) {
  KsRecovery *self = g_object_new(KS_TYPE_RECOVERY, NULL);
  self->study = g_object_ref(study);
  self->journal = ks_shared_new(sizeof *self->journal, clear_journal);
  g_autofree char *folder = get_folder();
  self->journal->path = g_strdup_printf("%s/%" G_GINT64_FORMAT "-%d" KS_WORKSPACE_SUFFIX, folder,
                                        g_get_real_time(), (int)getpid());
  self->journal->lock = -1;
  g_mutex_init(&self->journal->mutex);
  KsDocument *document = ks_study_get_document(study);
  g_signal_connect_object(ks_study_get_session(study), "data-changed", G_CALLBACK(keep_soon), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "saved", G_CALLBACK(keep_soon), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
  return self;
}

void ks_recovery_restore(KsRecovery *self, const char *path) {
  g_free(self->restoring);
  self->restoring = g_strdup(path);
  ks_document_recover(ks_study_get_document(self->study), path);
}

void ks_recovery_close(KsRecovery *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_object(&self->study);
  erase(self);
}

static void ks_recovery_finalize(GObject *object) {
  KsRecovery *self = KS_RECOVERY(object);
  ks_recovery_close(self);
  ks_shared_unref(self->journal);
  g_free(self->restoring);
  G_OBJECT_CLASS(ks_recovery_parent_class)->finalize(object);
}

static void ks_recovery_class_init(KsRecoveryClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_recovery_finalize;
}

static void ks_recovery_init(KsRecovery *self) {}
