/* A dialog that shows how a file is read, and lets the user change each choice. */
#pragma once

#include "ui/study/session.h"

#include <adwaita.h>

#define KS_TYPE_IMPORT_VIEW (ks_import_view_get_type())
G_DECLARE_FINAL_TYPE(KsImportView, ks_import_view, KS, IMPORT_VIEW, AdwWindow)

/* Takes the options that the user accepts. */
typedef void (*KsImportFunc)(GtkWindow *parent, const KsDataOptions *options);

/* Shows it on options->source. */
void ks_import_view_present(GtkWindow *parent, const KsDataOptions *options, KsImportFunc accepted);
