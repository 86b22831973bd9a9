#include "engine/methods/registry.h"

#include "engine/core/fit.h"

/* With fewer features, random half-spaces cannot tell a cluster's rows apart. */
#define FEWEST_FOR_RANDOM_FEATURES 16
#define MOST_ITERATED_ROWS 150000 /* In the first view. */

extern const KsMethod ks_method_isomap;
extern const KsMethod ks_method_kpca;
extern const KsMethod ks_method_kspca;
extern const KsMethod ks_method_lda;
extern const KsMethod ks_method_laplacian;
extern const KsMethod ks_method_lle;
extern const KsMethod ks_method_muhsic;
extern const KsMethod ks_method_mvu;
extern const KsMethod ks_method_pca;
extern const KsMethod ks_method_sne;
extern const KsMethod ks_method_sparse_spca;
extern const KsMethod ks_method_spca;
extern const KsMethod ks_method_tsne;
extern const KsMethod ks_method_kdr;
extern const KsMethod ks_method_ukdr;
extern const KsMethod ks_method_umap;

const KsMethod *const *ks_methods(void) {
  static const KsMethod *const methods[] = {
      &ks_method_pca,
      &ks_method_spca,
      &ks_method_sparse_spca,
      &ks_method_lda,
      &ks_method_kpca,
      &ks_method_kspca,
      &ks_method_ukdr,
      &ks_method_kdr,
      &ks_method_tsne,
      &ks_method_sne,
      &ks_method_umap,
      &ks_method_isomap,
      &ks_method_laplacian,
      &ks_method_lle,
      &ks_method_mvu,
      &ks_method_muhsic,
      NULL,
  };
  return methods;
}

const KsMethod *ks_method_find(const char *name) {
  for (const KsMethod *const *method = ks_methods(); *method; method++)
    if (g_ascii_strcasecmp((*method)->name, name) == 0)
      return *method;
  return g_ascii_strcasecmp(ks_method_features.name, name) == 0 ? &ks_method_features : NULL;
}

const char *ks_family_get_title(KsFamily family) {
  static const char *const titles[KS_FAMILY_COUNT] = {
      [KS_FAMILY_LINEAR] = "Linear projections",
      [KS_FAMILY_KERNEL] = "Kernel projections",
      [KS_FAMILY_DEPENDENCE] = "Kernel dimension reduction",
      [KS_FAMILY_NEIGHBOUR] = "Neighbour embeddings",
      [KS_FAMILY_MANIFOLD] = "Manifold unfolding",
  };
  return titles[family];
}

gboolean ks_spec_parse(const char *text, KsSpec *spec, GError **error) {
  g_auto(GStrv) parts = g_strsplit(text, ":", 2);
  const KsMethod *method = parts[0] ? ks_method_find(g_strstrip(parts[0])) : NULL;
  if (!method) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (const KsMethod *const *known = ks_methods(); *known; known++)
      g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*known)->name);
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "There is no method “%s”; choose from %s",
                parts[0] ? parts[0] : "", names->str);
    return FALSE;
  }
  *spec = ks_spec_new(method);
  if (parts[1] && !ks_spec_parse_settings(spec, parts[1], error)) {
    g_prefix_error(error, "In “%s”: ", text);
    return FALSE;
  }
  return TRUE;
}

/* Closed forms take seconds on any rows that fit in memory. */
static gboolean is_quick(const KsSpec *spec, const KsShape *shape) {
  return !spec->method->step || shape->rows <= MOST_ITERATED_ROWS;
}

gsize ks_first_view(const KsShape *shape, KsSpec specs[KS_FIRST_VIEW_PANELS]) {
  static const char *const wanted[] = {"pca", "spca", "kspca", "ukdr:map=rsf"};
  gsize count = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++) {
    KsSpec spec;
    if (!ks_spec_parse(wanted[i], &spec, NULL) || !is_quick(&spec, shape) ||
        (spec.method->supervised && shape->label_kind == KS_LABELS_NONE) ||
        (spec.method->needs_features && shape->only_distances))
      continue;
    gsize limit = spec.method->row_limit ? spec.method->row_limit(&spec) : 0;
    gboolean suits = !shape->only_distances && shape->features >= FEWEST_FOR_RANDOM_FEATURES &&
                     (!limit || shape->rows + shape->held_out <= limit);
    specs[count++] = suits ? spec : ks_spec_new(spec.method);
  }
  return count;
}
