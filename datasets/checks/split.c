#include "datasets/checks/split.h"

#include "datasets/checks/steps.h"

#define MOST_NAMES 12

const KsNoteKind ks_note_given_split = {"split", NULL, "holdout", "hold those out", FALSE};

KsPart ks_part_from_name(const char *name) {
  static const struct {
    const char *word;
    KsPart part;
  } words[] = {{"train", KS_PART_TRAINING},
               {"training", KS_PART_TRAINING},
               {"val", KS_PART_VALIDATION},
               {"valid", KS_PART_VALIDATION},
               {"validation", KS_PART_VALIDATION},
               {"dev", KS_PART_VALIDATION},
               {"test", KS_PART_TEST},
               {"testing", KS_PART_TEST},
               {"eval", KS_PART_TEST},
               {"holdout", KS_PART_TEST}};
  g_auto(GStrv) pieces = g_strsplit_set(name, "-_. 0123456789", -1);
  for (GStrv piece = pieces; *piece; piece++)
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
      if (g_ascii_strcasecmp(*piece, words[i].word) == 0)
        return words[i].part;
  return KS_PART_NONE;
}

/* The part that is held out: the test rows or, failing those, the validation rows. */
static KsPart find_held_out_part(const KsColumn *column) {
  guint seen = 0;
  for (guint k = 0; column->codes && column->levels->len <= MOST_NAMES && k < column->levels->len;
       k++)
    seen |= 1U << ks_part_from_name(column->levels->pdata[k]);
  if (seen & 1U << KS_PART_NONE || !(seen & 1U << KS_PART_TRAINING))
    return KS_PART_NONE;
  return seen & 1U << KS_PART_TEST         ? KS_PART_TEST
         : seen & 1U << KS_PART_VALIDATION ? KS_PART_VALIDATION
                                           : KS_PART_NONE;
}

gboolean ks_column_holds_split(const KsColumn *column) {
  return find_held_out_part(column) != KS_PART_NONE;
}

void ks_check_split(KsDataset *dataset) {
  for (guint i = 0; !dataset->given_split && !dataset->test_rows && i < dataset->columns->len;
       i++) {
    const KsColumn *column = ks_check_column(dataset, i);
    KsPart held_out = column->role == KS_ROLE_NAME ? KS_PART_NONE : find_held_out_part(column);
    if (!held_out)
      continue;
    gboolean flags[MOST_NAMES] = {0};
    for (guint k = 0; k < column->levels->len; k++)
      flags[k] = ks_part_from_name(column->levels->pdata[k]) == held_out;
    dataset->given_split = g_new0(guint8, dataset->rows);
    gsize count = 0;
    for (gsize row = 0; row < dataset->rows; row++)
      count += dataset->given_split[row] = column->codes[row] >= 0 && flags[column->codes[row]];
    ks_notes_report(dataset->notes, &ks_note_given_split, column->name, "given",
                    "“%s” marks %zu rows for %s.", column->name, count,
                    held_out == KS_PART_TEST ? "testing" : "validation");
  }
}
