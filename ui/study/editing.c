#include "ui/study/editing.h"

#include "datasets/edits/binding.h"
#include "datasets/table/text.h"
#include "ui/plot/colour-by.h"

static const KsSplit *get_split(KsSession *session) {
  return ks_session_get_prepared(session)->split;
}

KsEdits *ks_session_get_edits(KsSession *session) {
  const KsDataset *dataset = get_split(session)->dataset, *loaded = ks_dataset_get_loaded(dataset);
  const KsEdits *coming = ks_session_get_options(session)->edits;
  const KsEdits *edits =
      coming && coming->dataset == loaded ? coming : ks_dataset_get_edits(dataset);
  return edits ? ks_shared_ref(edits) : ks_edits_new(loaded);
}

const char *ks_session_find_own_column(KsSession *session) {
  const KsEdits *edits = ks_dataset_get_edits(get_split(session)->dataset);
  g_autofree char *colours =
      ks_appearance_get_name(ks_session_get_appearance(session), ks_session_get_prepared(session));
  const KsOwnColumn *found =
      ks_edits_find(edits, colours ? colours : get_split(session)->label_name);
  for (guint i = edits ? edits->columns->len : 0; !found && i-- > 0;)
    if (((const KsOwnColumn *)edits->columns->pdata[i])->origin != KS_COLUMN_CORRECTED)
      found = edits->columns->pdata[i];
  return found ? found->name : NULL;
}

/* It takes over `edits`. Either name may be NULL, for no change. While other data loads, it does
 * nothing. */
static void commit(KsSession *session, KsEdits *edits, const char *label, const char *colours) {
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, ks_session_get_options(session));
  ks_shared_unref(options.edits);
  options.edits = edits;
  if (!ks_data_options_load_alike(&options, &get_split(session)->options))
    return;
  if (label) {
    g_free(options.label);
    options.label = g_strdup(label);
    options.label_kind = KS_LABELS_NONE;
  }
  ks_session_set_options(session, &options);
  if (colours)
    ks_session_colour_after_load(session, colours);
}

static void assign(KsOwnColumn *column, const KsSplit *split, const KsSelection *points,
                   const char *group) {
  gint32 code = ks_own_column_add_group(column, group);
  for (gsize point = 0; point < points->count; point++)
    if (points->flags[point])
      column->codes[split->source_rows[point]] = code;
}

void ks_session_name_points(KsSession *session, const char *name, const KsSelection *points,
                            const char *group) {
  g_autoptr(KsEdits) edits = ks_session_get_edits(session);
  const KsOwnColumn *old = ks_edits_find(edits, name);
  g_autofree char *fresh = ks_edits_choose_name(edits, "group");
  g_autoptr(KsOwnColumn) column =
      old ? ks_own_column_copy(old)
          : ks_own_column_new(fresh, KS_COLUMN_NAMED, NULL, edits->dataset->rows);
  assign(column, get_split(session), points, group);
  commit(session, ks_edits_replace(edits, column->name, column), NULL, column->name);
}

gboolean ks_session_can_correct(KsSession *session) {
  return get_split(session)->labels->classes && !get_split(session)->options.shuffle_labels;
}

/* A copy of the label to change: the label itself if it is the user's, or else its correction. */
static KsOwnColumn *copy_label(const KsEdits *edits, const KsColumn *label) {
  const KsOwnColumn *own = label->origin ? ks_edits_find(edits, label->name) : NULL;
  for (guint i = 0; !own && i < edits->columns->len; i++) {
    const KsOwnColumn *each = edits->columns->pdata[i];
    own =
        each->origin == KS_COLUMN_CORRECTED && g_str_equal(each->basis, label->name) ? each : NULL;
  }
  if (own)
    return ks_own_column_copy(own);
  g_autofree char *wanted = g_strconcat(label->name, " corrected", NULL),
                  *name = ks_edits_choose_name(edits, wanted);
  KsOwnColumn *column =
      ks_own_column_new(name, KS_COLUMN_CORRECTED, label->name, edits->dataset->rows);
  ks_own_column_take_values(column, edits->dataset, label);
  return column;
}

void ks_session_correct_label(KsSession *session, const KsSelection *points,
                              const char *class_name) {
  g_autoptr(KsEdits) edits = ks_session_get_edits(session);
  g_autoptr(KsOwnColumn) column = copy_label(edits, get_split(session)->label);
  assign(column, get_split(session), points, class_name);
  commit(session, ks_edits_replace(edits, column->name, column), column->name, NULL);
}

static gboolean is_label(KsSession *session, const char *name) {
  const char *label = ks_session_get_options(session)->label;
  return label && ks_text_equal_any_case(label, name);
}

void ks_session_replace_column(KsSession *session, const char *name, const KsOwnColumn *column) {
  g_autoptr(KsEdits) edits = ks_session_get_edits(session);
  const KsOwnColumn *old = ks_edits_find(edits, name);
  if (!old)
    return;
  gboolean has_basis = old->basis && (ks_edits_find(edits, old->basis) ||
                                      ks_dataset_find_column(edits->dataset, old->basis));
  const char *heir = column ? column->name : has_basis ? old->basis : NULL;
  const char *label = !is_label(session, name) || (column && g_str_equal(heir, name)) ? NULL
                      : heir                                                          ? heir
                                                                                      : "none";
  commit(session, ks_edits_replace(edits, name, column), label, heir);
}

void ks_session_use_as_label(KsSession *session, const char *column) {
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, ks_session_get_options(session));
  g_clear_pointer(&options.classes, g_strfreev);
  g_free(options.label);
  options.label = g_strdup(column);
  options.label_kind = KS_LABELS_NONE;
  ks_session_set_options(session, &options);
  ks_session_colour_after_load(session, column);
}

void ks_session_show_column(KsSession *session, const KsOwnColumn *column, guint series) {
  g_autoptr(KsEdits) edits = ks_session_get_edits(session);
  KsEdits *changed = ks_edits_replace(edits, column->name, column);
  changed->series = series;
  commit(session, changed, NULL, column->name);
}

void ks_session_accept_suggestions(KsSession *session, const char *name) {
  g_autoptr(KsEdits) edits = ks_session_get_edits(session);
  const KsOwnColumn *suggestions = ks_edits_find(edits, name);
  const KsOwnColumn *old = suggestions ? ks_edits_find(edits, suggestions->basis) : NULL;
  if (!old)
    return;
  g_autoptr(KsOwnColumn) column = ks_own_column_copy(old);
  g_autofree gint32 *groups = g_new0(gint32, suggestions->groups->len + 1);
  for (guint k = 0; k < suggestions->groups->len; k++)
    groups[k] = ks_own_column_add_group(column, suggestions->groups->pdata[k]);
  for (gsize row = 0; row < column->rows; row++)
    if (column->codes[row] == KS_NO_GROUP && suggestions->codes[row] != KS_NO_GROUP)
      column->codes[row] = groups[suggestions->codes[row]];
  g_autoptr(KsEdits) accepted = ks_edits_replace(edits, column->name, column);
  commit(session, ks_edits_replace(accepted, name, NULL),
         is_label(session, name) ? column->name : NULL, column->name);
}
