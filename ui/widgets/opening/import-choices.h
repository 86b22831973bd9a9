/* The import view's controls: one for each choice that the file's format has.
 *
 * Signal "chosen" (the name of a data option, and its value as text, or NULL for the default). */
#pragma once

#include "ui/study/preview.h"

#include <gtk/gtk.h>

#define KS_TYPE_IMPORT_CHOICES (ks_import_choices_get_type())
G_DECLARE_FINAL_TYPE(KsImportChoices, ks_import_choices, KS, IMPORT_CHOICES, GtkGrid)

/* Shows what was given, and otherwise what the reader settled on. */
void ks_import_choices_show(KsImportChoices *self, const KsPreview *preview,
                            const KsDataOptions *options);
