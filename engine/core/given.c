#include "engine/core/given.h"

static gboolean refuse(KsFit *fit) {
  return ks_context_fail(fit->context, KS_ERROR_USAGE,
                         "These coordinates come from a file, so there is no method to run");
}

const KsMethod ks_method_given = {
    .name = "file",
    .title = "File",
    .full_name = "Coordinates from a file",
    .summary = "Made by another tool, and linked and scored like the rest.",
    .objective = "",
    .parameters = (const KsParameter *const[]){NULL},
    .start = refuse,
};

KsSnapshot *ks_snapshot_new_given(const KsProblem *problem, const KsDense *coordinates,
                                  const char *source, GStrv axis_names, const char *note) {
  KsSnapshot *snapshot = ks_snapshot_new();
  snapshot->spec = snapshot->used = ks_spec_new(&ks_method_given);
  snapshot->source = g_strdup(source);
  snapshot->problem = ks_shared_ref(problem);
  snapshot->coordinates = ks_shared_ref(coordinates);
  snapshot->axis_names = g_strdupv(axis_names);
  snapshot->notes = g_new0(char *, 3);
  snapshot->notes[0] = g_strdup(note);
  if (problem->test->rows)
    snapshot->notes[1] = g_strdup("The tool that made these coordinates may have seen the held-out "
                                  "rows, so their error may flatter it.");
  snapshot->finished = TRUE;
  snapshot->progress = 1;
  return snapshot;
}
