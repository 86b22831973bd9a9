#include "ui/study/experiments/experiment.h"

extern const KsExperiment ks_experiment_product, ks_experiment_hsic, ks_experiment_convergence,
    ks_experiment_bound, ks_experiment_objective, ks_experiment_proposition;

const KsExperiment *const *ks_experiments(void) {
  static const KsExperiment *const experiments[] = {
      &ks_experiment_hsic,
      &ks_experiment_product,
      &ks_experiment_convergence,
      &ks_experiment_bound,
      &ks_experiment_objective,
      &ks_experiment_proposition,
      NULL,
  };
  return experiments;
}

gboolean ks_experiment_parse(const char *text, KsSpec *settings, GError **error) {
  g_auto(GStrv) parts = g_strsplit(text, ":", 2);
  g_autoptr(GString) names = g_string_new(NULL);
  for (const KsExperiment *const *each = ks_experiments(); *each; each++) {
    g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*each)->about.name);
    if (parts[0] && g_ascii_strcasecmp(parts[0], (*each)->about.name) == 0) {
      *settings = ks_spec_new(&(*each)->about);
      return !parts[1] || ks_spec_parse_settings(settings, parts[1], error);
    }
  }
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "There is no experiment “%s”; choose from %s", text,
              names->str);
  return FALSE;
}
