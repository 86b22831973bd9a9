#include "datasets/readers/arrays/array-choice.h"

#include "datasets/readers/arrays/array-names.h"
#include "datasets/table/build.h"
#include "datasets/table/text.h"

#define LISTED_ARRAYS 12
/* An array is clearly the largest with this many times the elements of the next. */
#define CLEAR_LEAD 2

static gboolean is_feature_matrix(const KsArray *array) {
  return ks_array_is_matrix(array) && !ks_array_is_named_as_labels(array);
}

static GPtrArray *list_candidates(const GPtrArray *arrays) {
  gboolean (*const tests[])(const KsArray *) = {is_feature_matrix, ks_array_is_matrix,
                                                ks_array_is_vector};
  GPtrArray *found = g_ptr_array_new();
  for (gsize k = 0; k < G_N_ELEMENTS(tests) && found->len == 0; k++)
    for (guint i = 0; i < arrays->len; i++)
      if (tests[k](arrays->pdata[i]))
        g_ptr_array_add(found, arrays->pdata[i]);
  return found;
}

GStrv ks_arrays_list_parts(const GPtrArray *arrays) {
  g_autoptr(GPtrArray) candidates = list_candidates(arrays);
  GStrv names = g_new0(char *, candidates->len + 1);
  for (guint i = 0; i < candidates->len; i++)
    names[i] = g_strdup(((const KsArray *)candidates->pdata[i])->name);
  return names;
}

static char *describe_all(const GPtrArray *arrays) {
  GString *text = g_string_new(arrays->len ? NULL : "no arrays");
  for (guint i = 0; i < MIN(arrays->len, LISTED_ARRAYS); i++) {
    const KsArray *array = arrays->pdata[i];
    g_autofree char *shape = ks_array_format_shape(array);
    g_string_append_printf(text, "%s“%s” (%s)", i ? ", " : "", array->name,
                           array->kind == KS_ARRAY_UNREADABLE ? array->contents : shape);
  }
  if (arrays->len > LISTED_ARRAYS)
    g_string_append_printf(text, " and %u more", arrays->len - LISTED_ARRAYS);
  return g_string_free(text, FALSE);
}

static const KsArray *find_largest(const GPtrArray *candidates) {
  const KsArray *best = candidates->pdata[0];
  g_assert(best);
  for (guint i = 1; i < candidates->len; i++)
    if (ks_array_count(candidates->pdata[i]) > ks_array_count(best))
      best = candidates->pdata[i];
  for (guint i = 0; i < candidates->len; i++)
    if (candidates->pdata[i] != best &&
        ks_array_count(candidates->pdata[i]) > ks_array_count(best) / CLEAR_LEAD)
      return NULL;
  return best;
}

static const KsArray *guess_features(const KsArrayFile *file, const GPtrArray *candidates,
                                     const char **reason, GError **error) {
  if (candidates->len == 1)
    return candidates->pdata[0];
  const KsArray *best = NULL;
  if (candidates->len > 1 && ks_array_is_matrix(candidates->pdata[0])) {
    best = ks_arrays_find_named_features(candidates);
    *reason = best ? ", because of its name" : ", the largest";
    best = best ? best : find_largest(candidates);
  }
  if (best)
    return best;
  g_autofree char *list = describe_all(candidates->len ? candidates : file->arrays);
  if (candidates->len)
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s has several arrays that could be the features: %s. Choose one (--array).",
                 file->input->name, list);
  else
    ks_data_fail(error, KS_ERROR_DATA, "%s has no matrix of numbers. It has %s.", file->input->name,
                 list);
  return NULL;
}

static const KsArray *find_wanted(const KsArrayFile *file, const char *wanted, GError **error) {
  const KsArray *found = NULL;
  for (guint i = 0; i < file->arrays->len; i++) {
    const KsArray *array = file->arrays->pdata[i];
    if (g_str_equal(array->name, wanted))
      return array;
    if (!found && ks_text_equal_any_case(array->name, wanted))
      found = array;
  }
  g_autofree char *list = describe_all(file->arrays);
  if (!found)
    ks_data_fail(error, KS_ERROR_USAGE, "%s has no array “%s”. It has %s.", file->input->name,
                 wanted, list);
  return found;
}

static gboolean check_usable(const KsArrayFile *file, const KsArray *array, GError **error) {
  if (array->kind == KS_ARRAY_UNREADABLE)
    return ks_array_fail(file, array, error, KS_ERROR_DATA,
                         "holds %s, which cannot be read. Save plain numbers or strings.",
                         array->contents);
  if (ks_array_is_matrix(array) || ks_array_is_vector(array))
    return TRUE;
  gsize count = ks_array_count(array);
  return ks_array_fail(file, array, error, KS_ERROR_DATA, "%s",
                       count == 0   ? "is empty"
                       : count == 1 ? "holds a single value"
                                    : "is a table of strings, not of numbers");
}

static void note_choice(const KsArrayFile *file, const KsArray *chosen, const char *reason,
                        GPtrArray *others, GPtrArray *notes) {
  g_autofree char *shape = ks_array_format_shape(chosen);
  g_autofree char *list = describe_all(others);
  static const KsNoteKind picked = {"array", NULL, "array", "read another array", FALSE};
  if (others->len > 0)
    ks_notes_report(
        notes, &picked, chosen->name, others->len == 1 ? ((KsArray *)others->pdata[0])->name : NULL,
        "The data is the array “%s” (%s)%s. There is also %s.", chosen->name, shape, reason, list);
  else if (*chosen->name)
    ks_notes_add(notes, "The data is the array “%s” (%s)%s.", chosen->name, shape, reason);

  g_autoptr(GPtrArray) unreadable = g_ptr_array_new();
  for (guint i = 0; i < file->arrays->len; i++)
    if (((const KsArray *)file->arrays->pdata[i])->kind == KS_ARRAY_UNREADABLE)
      g_ptr_array_add(unreadable, file->arrays->pdata[i]);
  g_autofree char *passed = describe_all(unreadable);
  if (unreadable->len)
    ks_notes_add(notes, "Passed over what cannot be read: %s.", passed);
}

const KsArray *ks_arrays_choose_features(const KsArrayFile *file, const char *wanted,
                                         GPtrArray *notes, GError **error) {
  g_autoptr(GPtrArray) candidates = list_candidates(file->arrays);
  const char *reason = "";
  const KsArray *chosen = NULL;
  if (file->arrays->len == 1 && (!wanted || !*((const KsArray *)file->arrays->pdata[0])->name))
    chosen = file->arrays->pdata[0];
  else if (wanted)
    chosen = find_wanted(file, wanted, error);
  else
    chosen = guess_features(file, candidates, &reason, error);
  if (!chosen || !check_usable(file, chosen, error))
    return NULL;
  g_ptr_array_remove(candidates, (gpointer)chosen);
  if (wanted)
    g_ptr_array_set_size(candidates, 0);
  note_choice(file, chosen, reason, candidates, notes);
  return chosen;
}
