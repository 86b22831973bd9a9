#include "datasets/preparation/leaks.h"

#include "datasets/table/text.h"

#define NAMED_ROWS 5

static gboolean has_leak(const KsProblem *problem) {
  for (gsize point = problem->train->rows; point < ks_problem_count_points(problem); point++)
    if (ks_problem_is_leaked(problem, point))
      return TRUE;
  return FALSE;
}

guint32 *ks_leaks_group(const KsSplit *split, const KsProblem *problem) {
  if (!has_leak(problem))
    return NULL;
  guint32 *groups = g_new0(guint32, split->dataset->rows);
  for (gsize point = 0; point < ks_problem_count_points(problem); point++)
    groups[split->source_rows[point]] = problem->copies[point];
  return groups;
}

static void note_copies(const KsSplit *split, const KsProblem *problem, GPtrArray *notes) {
  const KsDataset *dataset = split->dataset;
  gsize first = dataset->test_rows ? dataset->rows - dataset->test_rows : 0, count = 0;
  g_autoptr(GString) rows = g_string_new(NULL);
  for (gsize point = problem->train->rows; point < ks_problem_count_points(problem); point++)
    if (ks_problem_is_leaked(problem, point) && ++count <= NAMED_ROWS)
      g_string_append_printf(rows, "%s%zu", count > 1 ? ", " : "",
                             split->source_rows[point] - first + 1);
  if (count == 1)
    ks_notes_add(notes, "Test row %s is also a training row, so it is not scored.", rows->str);
  else if (count)
    ks_notes_add(notes, "%zu test rows are also training rows, so they are not scored: %s%s.",
                 count, rows->str, count > NAMED_ROWS ? " and more" : "");
}

static void note_unseen_classes(const KsSplit *split, const KsProblem *problem, GPtrArray *notes) {
  const KsLabels *labels = problem->labels;
  g_autofree guint8 *met = g_new0(guint8, labels->class_count + 1);
  g_autoptr(GPtrArray) unseen = g_ptr_array_new();
  for (gsize point = 0; labels->classes && point < labels->count; point++) {
    if (!ks_labels_has(labels, point))
      continue;
    if (point >= problem->train->rows && !met[labels->classes[point]])
      g_ptr_array_add(unseen, split->class_names[labels->classes[point]]);
    met[labels->classes[point]] = TRUE;
  }
  if (unseen->len == 0)
    return;
  g_autofree char *list = ks_text_list(unseen);
  if (problem->testable)
    ks_notes_add(notes, "No training row is of the class %s, so those test rows count as errors.",
                 list);
  else
    ks_notes_add(notes,
                 "No test class is among the training classes, so the test rows are not scored. "
                 "Theirs are %s.",
                 list);
}

void ks_leaks_note(const KsSplit *split, const KsProblem *problem, GPtrArray *notes) {
  note_copies(split, problem, notes);
  note_unseen_classes(split, problem, notes);
}
