#include "ui/study/painted-study.h"

#include "ui/study/painting-table.h"
#include "ui/study/restore.h"

#define PACE_MILLISECONDS 50
/* A slow panel holds the others back for no longer than this. */
#define PATIENCE_MICROSECONDS 400000

struct _KsPaintedStudy {
  GObject parent_instance;
  KsStudy *study;
  KsPainting *painting;
  KsDataOptions first_options;
  KsPaintingCopy *copy; /* Since the last stroke, or NULL. */
  gboolean kept;        /* A file has it as it is, or the user let it go. */
  gint64 sent_time;
  guint timer; /* Runs while there is a change to send. */
};

G_DEFINE_FINAL_TYPE(KsPaintedStudy, ks_painted_study, G_TYPE_OBJECT)

static gboolean has_enough(KsPaintedStudy *self) {
  return ks_painting_get_points(self->painting)->len >= KS_PAINTING_MINIMUM_POINTS;
}

static void send_painting(KsPaintedStudy *self, const KsDataOptions *like) {
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, like);
  ks_painting_fill_options(self->painting, &options);
  self->sent_time = g_get_monotonic_time();
  ks_session_set_options(ks_study_get_session(self->study), &options);
}

static gboolean is_any_panel_behind(KsSession *session) {
  for (guint i = 0; i < ks_session_count_panels(session); i++)
    if (ks_panel_get_status(ks_session_get_panel(session, i))->holding)
      return TRUE;
  return FALSE;
}

static gboolean on_timer(gpointer data) {
  KsPaintedStudy *self = data;
  KsSession *session = ks_study_get_session(self->study);
  if (ks_session_is_loading(session) ||
      (is_any_panel_behind(session) &&
       g_get_monotonic_time() - self->sent_time < PATIENCE_MICROSECONDS))
    return G_SOURCE_CONTINUE;
  self->timer = 0;
  if (has_enough(self))
    send_painting(self, ks_session_get_prepared(session) ? ks_session_get_options(session)
                                                         : &self->first_options);
  return G_SOURCE_REMOVE;
}

static void announce(KsPaintedStudy *self) {
  g_signal_emit_by_name(self, "changed");
}

static void on_painting_changed(KsPaintedStudy *self) {
  self->kept = FALSE;
  g_clear_pointer(&self->copy, ks_shared_unref);
  if (has_enough(self) && !self->timer)
    self->timer = g_timeout_add(PACE_MILLISECONDS, on_timer, self);
  /* Points that come back are announced once the panels have them. */
  if (!has_enough(self))
    announce(self);
}

KsPaintedStudy *ks_painted_study_new(KsStudy *like) {
  KsSession *other = ks_study_get_session(like);
  KsPaintedStudy *self = g_object_new(KS_TYPE_PAINTED_STUDY, NULL);
  self->study = ks_study_new(ks_session_get_runner(other));
  self->painting = ks_painting_new();
  self->first_options = ks_study_get_lasting_options(like);
  KsSession *session = ks_study_get_session(self->study);
  for (guint i = 0; ks_session_has_chosen_methods(other) && i < ks_session_count_panels(other); i++)
    if (!ks_panel_get_file(ks_session_get_panel(other, i)))
      ks_session_add_panel(session, ks_panel_get_spec(ks_session_get_panel(other, i)));
  g_signal_connect_object(self->painting, "changed", G_CALLBACK(on_painting_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "data-changed", G_CALLBACK(announce), self, G_CONNECT_SWAPPED);
  return self;
}

void ks_painted_study_resume(KsPaintedStudy *self, KsStudy *like) {
  KsSession *other = ks_study_get_session(like);
  const KsPrepared *prepared = ks_session_get_prepared(other);
  g_autoptr(GArray) saved = prepared ? ks_painting_read_table(prepared->split->dataset) : NULL;
  if (!saved || saved->len < KS_PAINTING_MINIMUM_POINTS || ks_painted_study_is_unsaved(self))
    return;
  ks_painting_replace(self->painting, saved);
  self->kept = TRUE;
  g_clear_handle_id(&self->timer, g_source_remove);
  g_autoptr(KsView) view = ks_session_capture_panels(other);
  ks_painting_fill_options(self->painting, &view->options);
  ks_session_restore(ks_study_get_session(self->study), view, KS_RESTORE_REUSE_DATA, NULL, NULL);
}

void ks_painted_study_close(KsPaintedStudy *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  ks_study_close(self->study);
}

KsStudy *ks_painted_study_get_study(KsPaintedStudy *self) {
  return self->study;
}

KsPainting *ks_painted_study_get_painting(KsPaintedStudy *self) {
  return self->painting;
}

gboolean ks_painted_study_is_shown(KsPaintedStudy *self) {
  return has_enough(self) && ks_session_get_prepared(ks_study_get_session(self->study));
}

static void clear_copy(gpointer data) {
  ks_shared_unref(((KsPaintingCopy *)data)->table);
}

KsPaintingCopy *ks_painted_study_copy(KsPaintedStudy *self) {
  ks_shared_unref(self->copy);
  self->copy = ks_shared_new(sizeof *self->copy, clear_copy);
  /* Made afresh, for the panels may be a stroke behind. */
  self->copy->table = ks_painting_make_table(
      self->painting, ks_session_get_options(ks_study_get_session(self->study))->seed);
  return self->copy;
}

gboolean ks_painted_study_is_unsaved(KsPaintedStudy *self) {
  KsDocument *document = ks_study_get_document(self->study);
  return has_enough(self) && !self->kept &&
         !(self->copy && g_atomic_int_get(&self->copy->written)) &&
         (!ks_document_get_path(document) || ks_document_is_modified(document));
}

void ks_painted_study_discard(KsPaintedStudy *self) {
  self->kept = TRUE;
}

static void ks_painted_study_finalize(GObject *object) {
  KsPaintedStudy *self = KS_PAINTED_STUDY(object);
  ks_painted_study_close(self);
  g_object_unref(self->study);
  g_object_unref(self->painting);
  ks_shared_unref(self->copy);
  G_OBJECT_CLASS(ks_painted_study_parent_class)->finalize(object);
}

static void ks_painted_study_class_init(KsPaintedStudyClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_painted_study_finalize;
  g_signal_new("changed", KS_TYPE_PAINTED_STUDY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
}

static void ks_painted_study_init(KsPaintedStudy *self) {}
