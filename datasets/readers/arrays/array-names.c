#include "datasets/readers/arrays/array-names.h"

#include <string.h>

/* The likeliest first, and a plural before its singular. */
static const char *const feature_stems[] = {"x",      "features", "feature",    "fea",       "data",
                                            "images", "image",    "embeddings", "embedding", NULL};
static const char *const label_stems[] = {"y",      "gnd",     "labels", "label", "targets",
                                          "target", "classes", "class",  NULL};
static const char *const training_affixes[] = {"", "train", "training", "trn", "tr", NULL};

/* "X_train" as "xtrain". */
static char *simplify(const char *name) {
  GString *simple = g_string_new(NULL);
  for (; *name; name++)
    if (!g_ascii_ispunct(*name) && *name != ' ')
      g_string_append_c(simple, g_ascii_tolower(*name));
  return g_string_free(simple, FALSE);
}

gboolean ks_array_is_called(const KsArray *array, const char *const *names) {
  g_autofree char *simple = simplify(array->name);
  return g_strv_contains(names, simple);
}

/* Positive if the name is a stem with `affix` before or after it, more so for an earlier stem. */
static int rate_name(const KsArray *array, const char *const *stems, const char *affix) {
  g_autofree char *simple = simplify(array->name);
  gsize length = strlen(simple), extra = strlen(affix);
  for (int k = 0; stems[k]; k++)
    if (length == strlen(stems[k]) + extra &&
        ((g_str_has_prefix(simple, stems[k]) && g_str_has_suffix(simple, affix)) ||
         (g_str_has_prefix(simple, affix) && g_str_has_suffix(simple, stems[k]))))
      return (int)g_strv_length((GStrv)stems) - k;
  return 0;
}

/* What is left of a name without its stem: "train" of "X_train", and of "train". */
static char *find_affix(const KsArray *array, const char *const *stems) {
  g_autofree char *simple = simplify(array->name);
  for (; *stems; stems++) {
    if (g_str_has_prefix(simple, *stems))
      return g_strdup(simple + strlen(*stems));
    if (g_str_has_suffix(simple, *stems))
      return g_strndup(simple, strlen(simple) - strlen(*stems));
  }
  return g_steal_pointer(&simple);
}

int ks_array_rate_label_name(const KsArrayFile *file, const KsArray *array,
                             const KsArray *features) {
  g_autofree char *affix = find_affix(features, feature_stems);
  int paired = rate_name(array, label_stems, affix);
  int plain = rate_name(array, label_stems, "");
  if (paired || plain)
    return paired ? paired + (int)G_N_ELEMENTS(label_stems) : plain;
  g_autofree char *own = find_affix(array, label_stems);
  for (guint i = 0; rate_name(array, label_stems, own) && i < file->arrays->len; i++) {
    const KsArray *other = file->arrays->pdata[i];
    if (ks_array_is_matrix(other) && rate_name(other, feature_stems, own))
      return -1;
  }
  return 0;
}

gboolean ks_array_is_named_as_labels(const KsArray *array) {
  for (const char *const *affix = training_affixes; *affix; affix++)
    if (rate_name(array, label_stems, *affix))
      return TRUE;
  return rate_name(array, label_stems, "test") > 0;
}

const KsArray *ks_arrays_find_named_features(const GPtrArray *candidates) {
  const KsArray *best = NULL;
  int best_rating = 0;
  for (const char *const *affix = training_affixes; *affix && !best; affix++)
    for (guint i = 0; i < candidates->len; i++) {
      int rating = rate_name(candidates->pdata[i], feature_stems, *affix);
      if (rating > best_rating) {
        best = candidates->pdata[i];
        best_rating = rating;
      }
    }
  return best;
}
