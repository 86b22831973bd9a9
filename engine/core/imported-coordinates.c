#include "engine/core/imported-coordinates.h"

static gboolean refuse(KsFit *fit) {
  return ks_context_fail(fit->context, KS_ERROR_USAGE,
                         "These coordinates come from a file, so there is no method to run");
}

const KsMethod ks_method_imported = {
    .name = "file",
    .title = "File",
    .full_name = "Coordinates from a file",
    .summary = "Made by another tool, and linked and scored like the rest.",
    .objective = "",
    .parameters = (const KsParameter *const[]){NULL},
    .start = refuse,
};

KsEmbedding *ks_embedding_new_imported(const KsProblem *problem, const KsDense *coordinates,
                                       const char *source, GStrv axis_names, const char *note) {
  KsEmbedding *embedding = ks_embedding_new();
  embedding->spec = embedding->used = ks_spec_new(&ks_method_imported);
  embedding->source = g_strdup(source);
  embedding->problem = ks_shared_ref(problem);
  embedding->coordinates = ks_shared_ref(coordinates);
  embedding->axis_names = g_strdupv(axis_names);
  embedding->notes = g_new0(char *, 3);
  embedding->notes[0] = g_strdup(note);
  if (problem->test->rows)
    embedding->notes[1] =
        g_strdup("The tool that made these coordinates may have seen the held-out "
                 "rows, so their error may flatter it.");
  embedding->finished = TRUE;
  embedding->progress = 1;
  return embedding;
}
