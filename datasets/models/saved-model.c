#include "datasets/models/saved-model.h"

#include "engine/prediction/novelty.h"
#include "engine/prediction/predictor.h"

static void clear_saved(gpointer data) {
  KsSavedModel *saved = data;
  ks_shared_unref(saved->recipe);
  ks_shared_unref(saved->reduction);
  ks_shared_unref(saved->model);
  g_free(saved->method);
  g_free(saved->label_name);
  g_strfreev(saved->class_names);
  g_strfreev(saved->missing);
  g_strfreev(saved->skip_checks);
}

KsSavedModel *ks_saved_model_new(void) {
  return ks_shared_new(sizeof(KsSavedModel), clear_saved);
}

KsSavedModel *ks_saved_model_learn(KsContext *context, const KsPrepared *prepared,
                                   const KsEmbedding *embedding) {
  const KsSplit *split = prepared->split;
  if (!embedding->model) {
    ks_context_fail(context, KS_ERROR_USAGE,
                    "These coordinates come from a file, so there is no model to place rows by");
    return NULL;
  }
  if (prepared->problem->shape.only_distances) {
    ks_context_fail(context, KS_ERROR_DATA,
                    "A model places rows by their features, and the data is only distances. Add "
                    "the new rows to the table instead.");
    return NULL;
  }
  gboolean is_reduced = embedding->model->features != prepared->recipe->width;
  const KsProblem *problem = is_reduced ? prepared->problem : ks_prepared_get_named(prepared);
  g_autoptr(KsSavedModel) saved = ks_saved_model_new();
  saved->reduction = is_reduced ? ks_shared_ref(prepared->reduction) : NULL;
  saved->recipe = ks_shared_ref(prepared->recipe);
  saved->model = ks_model_copy(embedding->model);
  saved->method = ks_spec_to_string(&embedding->spec);
  if (!prepared->choice.file) {
    saved->missing = g_strdupv(split->options.import.missing);
    saved->skip_checks = g_strdupv(split->options.import.skip_checks);
  }
  if (!ks_predictor_learn(context, embedding, saved->model) ||
      !ks_novelty_learn(context, problem->train, saved->model))
    return NULL;
  if (ks_model_predicts(saved->model)) {
    saved->label_name = g_strdup(split->label_name);
    saved->class_names = split->labels->classes ? g_strdupv(split->class_names) : NULL;
  }
  return g_steal_pointer(&saved);
}
