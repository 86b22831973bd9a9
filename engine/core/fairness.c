#include "engine/core/fairness.h"

#include "engine/core/cache.h"

#include <math.h>

const KsParameter ks_parameter_variant = {
    .name = "variant",
    .title = "Variant",
    .help = "Fair draws each training row by a fit that never saw its label; paper is the "
            "published form, which can draw clusters from any labels.",
    .type = KS_PARAMETER_CHOICE,
    .choices = (const char *const[]){"fair", "paper", NULL},
};

const KsParameter ks_parameter_held_out = KS_PARAMETER_HELD_OUT();

static gboolean applies_as(const KsSpec *spec, const char *name, const char *choice) {
  const KsParameter *parameter = ks_spec_find(spec, name);
  return parameter && ks_spec_applies(spec, parameter) && ks_spec_is(spec, name, choice);
}

gboolean ks_spec_is_fair(const KsSpec *spec) {
  return applies_as(spec, "variant", "fair");
}

gboolean ks_spec_shows_steps(const KsSpec *spec) {
  return spec->method->step && !ks_spec_is_fair(spec);
}

/* The choice whose first value is Kernelscope's form, and whose second is the published one. */
static const char *find_form(const KsSpec *spec) {
  return ks_spec_find(spec, "variant")     ? "variant"
         : ks_spec_find(spec, "objective") ? "objective"
                                           : NULL;
}

gboolean ks_spec_has_published_form(const KsSpec *spec) {
  return find_form(spec) != NULL;
}

gboolean ks_spec_is_published(const KsSpec *spec) {
  return find_form(spec) && ks_spec_get(spec, find_form(spec)) != 0;
}

void ks_spec_set_published(KsSpec *spec, gboolean published) {
  if (find_form(spec) && published != ks_spec_is_published(spec))
    ks_spec_set(spec, find_form(spec), published ? 1 : NAN);
}

KsDescription ks_spec_describe(const KsSpec *spec) {
  KsDescription description = {spec->method->objective, spec->method->kernel_summary, NULL};
  if (ks_spec_find(spec, "variant"))
    description.form =
        ks_spec_is_fair(spec)
            ? "Fair: each training row is drawn by a fit that never saw its label. The paper’s "
              "form sees them all, and so can draw clusters from noise."
            : "Paper: the fit saw the label of every training row that it draws, and so can draw "
              "clusters from noise. The fair form hides each row’s label from the fit that draws "
              "it.";
  if (spec->method->describe)
    spec->method->describe(spec, &description);
  return description;
}

gboolean ks_spec_lays_out_held_out(const KsSpec *spec) {
  return applies_as(spec, "held-out", "together");
}

gboolean ks_spec_places_by_neighbours(const KsSpec *spec) {
  return applies_as(spec, "held-out", "placed");
}

static gpointer build_all_rows(KsContext *context, gconstpointer data, gsize *bytes) {
  const KsProblem *problem = data;
  KsMatrix *rows = ks_matrix_stack(problem->train, problem->test);
  *bytes = ks_matrix_size(rows);
  return rows;
}

KsMatrix *ks_problem_get_all_rows(KsContext *context, const KsProblem *problem) {
  static const KsStage stage = {"Joining the held-out rows", build_all_rows};
  if (problem->test->rows == 0)
    return ks_shared_ref(problem->train);
  return ks_stage_get(context, &stage, problem, "%u %u", problem->train->id, problem->test->id);
}

static gpointer build_joined(KsContext *context, gconstpointer data, gsize *bytes) {
  const KsProblem *problem = data;
  g_autoptr(KsMatrix) rows = ks_problem_get_all_rows(context, problem);
  if (!rows)
    return NULL;
  g_autoptr(KsLabels) labels = ks_labels_select(problem->labels, NULL, rows->rows);
  for (gsize point = problem->train->rows; point < rows->rows; point++)
    ks_labels_hide(labels, point);
  *bytes = rows->rows * 2 * sizeof(double);
  return ks_problem_new(rows, NULL, labels, problem->seed);
}

KsProblem *ks_problem_get_joined(KsContext *context, const KsProblem *problem) {
  static const KsStage stage = {"Hiding the held-out labels", build_joined};
  if (problem->test->rows == 0)
    return ks_shared_ref(problem);
  return ks_stage_get(context, &stage, problem, "%u %u %u %" G_GUINT64_FORMAT, problem->train->id,
                      problem->test->id, problem->labels->id, problem->seed);
}
