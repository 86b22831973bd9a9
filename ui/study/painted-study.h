/* A study whose data is a painting. It follows the strokes at the pace that its panels can take.
 *
 * Signal "changed": the painting, or whether the panels show it. */
#pragma once

#include "ui/study/painting.h"
#include "ui/study/study.h"

#define KS_TYPE_PAINTED_STUDY (ks_painted_study_get_type())
G_DECLARE_FINAL_TYPE(KsPaintedStudy, ks_painted_study, KS, PAINTED_STUDY, GObject)

/* It takes the methods, the hold-out and the seed of `like`. */
KsPaintedStudy *ks_painted_study_new(KsStudy *like);

/* If the data of `like` is a saved painting, takes its points, options and panels. */
void ks_painted_study_resume(KsPaintedStudy *self, KsStudy *like);

/* Stops all its work for good. */
void ks_painted_study_close(KsPaintedStudy *self);

KsStudy *ks_painted_study_get_study(KsPaintedStudy *self);
KsPainting *ks_painted_study_get_painting(KsPaintedStudy *self);

/* Whether there are points enough, and the panels have them. */
gboolean ks_painted_study_is_shown(KsPaintedStudy *self);

/* The painting as a table on its way to a file. Whoever writes it sets `written`, from any thread.
 */
typedef struct {
  KsDataset *table;
  int written;
} KsPaintingCopy;
KsPaintingCopy *ks_painted_study_copy(KsPaintedStudy *self);

/* Whether points would be lost that no file or workspace has, and that the user has not discarded.
 */
gboolean ks_painted_study_is_unsaved(KsPaintedStudy *self);
void ks_painted_study_discard(KsPaintedStudy *self);
