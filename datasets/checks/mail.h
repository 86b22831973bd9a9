/* Documents that are mail or news. Their other headers, such as the group, give the class away. */
#pragma once

#include "datasets/table/dataset.h"
#include "datasets/table/reporting.h"

/* The subject, an empty line and the body; or NULL if the text does not start with mail headers. */
char *ks_mail_keep_subject_and_body(const char *text);

/* Cuts each mail among the documents down to that, and counts the words again. */
gboolean ks_check_mail(KsDataset *dataset, KsContext *context, GError **error);
