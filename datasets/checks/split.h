/* A column that says which rows are for training and which for testing. */
#pragma once

#include "datasets/table/dataset.h"
#include "datasets/table/notes.h"

/* The note that offers the split. */
extern const KsNoteKind ks_note_given_split;

typedef enum { KS_PART_NONE, KS_PART_TRAINING, KS_PART_VALIDATION, KS_PART_TEST } KsPart;

/* As in "train", "Testing" or "20news-bydate-test". */
KsPart ks_part_from_name(const char *name);

/* Whether all its values name parts, of which one is for training and one is not. */
gboolean ks_column_holds_split(const KsColumn *column);

/* Sets the data's given split from the first such column. */
void ks_check_split(KsDataset *dataset);
