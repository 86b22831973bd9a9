#include "ui/study/study.h"

#include "datasets/models/model-file.h"
#include "datasets/writers/file.h"
#include "ui/study/selecting.h"

struct _KsStudy {
  GObject parent_instance;
  KsSession *session;
  KsHistory *history;
  KsDocument *document;
  KsSubsets *subsets;
};

G_DEFINE_FINAL_TYPE(KsStudy, ks_study, G_TYPE_OBJECT)

static KsStudy *new_study(KsRunner *runner) {
  KsStudy *self = g_object_new(KS_TYPE_STUDY, NULL);
  self->session = ks_session_new(runner);
  self->subsets = ks_subsets_new(self->session);
  self->document = ks_document_new(self->session);
  g_signal_connect(self->session, "style-changed", G_CALLBACK(ks_session_deselect_hidden), NULL);
  return self;
}

KsStudy *ks_study_new(KsRunner *runner) {
  KsStudy *self = new_study(runner);
  self->history = ks_history_new(self->session);
  g_signal_connect_object(self->document, "opened", G_CALLBACK(ks_history_clear), self->history,
                          G_CONNECT_SWAPPED);
  return self;
}

KsStudy *ks_study_new_for_command(KsRunner *runner) {
  KsStudy *self = new_study(runner);
  ks_session_fit_on_request(self->session);
  return self;
}

void ks_study_close(KsStudy *self) {
  ks_document_cancel_open(self->document);
  ks_session_close(self->session);
}

KsSession *ks_study_get_session(KsStudy *self) {
  return self->session;
}

KsHistory *ks_study_get_history(KsStudy *self) {
  return self->history;
}

KsDocument *ks_study_get_document(KsStudy *self) {
  return self->document;
}

KsSubsets *ks_study_get_subsets(KsStudy *self) {
  return self->subsets;
}

KsDataOptions ks_study_get_lasting_options(KsStudy *self) {
  const KsDataOptions *now = ks_session_get_options(self->session);
  return (KsDataOptions){.holdout = now->test_file || now->holdout == KS_HOLDOUT_GIVEN ||
                                            ks_path_has_ending(now->source, KS_MODEL_SUFFIX)
                                        ? KS_WINDOW_HOLDOUT
                                        : now->holdout,
                         .prefers_given_split = TRUE,
                         .seed = now->seed};
}

void ks_study_open(KsStudy *self, const char *source) {
  if (ks_workspace_is_path(source)) {
    ks_document_open(self->document, source, NULL);
    return;
  }
  g_auto(KsDataOptions) options = ks_study_get_lasting_options(self);
  options.source = g_strdup(source);
  ks_document_open_data(self->document, &options);
}

GPtrArray *ks_study_list_inputs(KsStudy *self) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(paths, g_strdup(ks_session_get_added(self->session)));
  for (guint i = 0; i < ks_session_count_panels(self->session); i++) {
    KsPanelState state = ks_panel_get_state(ks_session_get_panel(self->session, i));
    g_ptr_array_add(paths, g_strdup(state.file));
    g_ptr_array_add(paths, g_strdup(state.features.file));
  }
  return paths;
}

static void ks_study_finalize(GObject *object) {
  KsStudy *self = KS_STUDY(object);
  ks_study_close(self);
  g_clear_object(&self->history);
  g_object_unref(self->document);
  g_object_unref(self->subsets);
  g_object_unref(self->session);
  G_OBJECT_CLASS(ks_study_parent_class)->finalize(object);
}

static void ks_study_class_init(KsStudyClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_study_finalize;
}

static void ks_study_init(KsStudy *self) {}
