/* One piece of work: its data, split and panels, their history, and its workspace file. Both
 * programs drive one, and a lesson or a painting is another. */
#pragma once

#include "ui/study/document.h"
#include "ui/study/history.h"
#include "ui/study/subsets.h"

#define KS_TYPE_STUDY (ks_study_get_type())
G_DECLARE_FINAL_TYPE(KsStudy, ks_study, KS, STUDY, GObject)

/* An empty study that computes on `runner`. */
KsStudy *ks_study_new(KsRunner *runner);

/* One for a command: its panels fit only on request, and it has no history. */
KsStudy *ks_study_new_for_command(KsRunner *runner);

/* Stops all its work for good. */
void ks_study_close(KsStudy *self);

/* The data, the split and the panels. */
KsSession *ks_study_get_session(KsStudy *self);
KsHistory *ks_study_get_history(KsStudy *self);
KsDocument *ks_study_get_document(KsStudy *self);
KsSubsets *ks_study_get_subsets(KsStudy *self);

/* The options that carry over to other data. The rest speak of the open data's columns and rows. */
KsDataOptions ks_study_get_lasting_options(KsStudy *self);

/* Opens a workspace, or data with the lasting options, in place of what it has. */
void ks_study_open(KsStudy *self, const char *source);

/* The paths of the files that its panels read, besides the data's own. Some may be NULL. */
GPtrArray *ks_study_list_inputs(KsStudy *self);
