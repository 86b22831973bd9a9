/* A dialog that shows how a file is read, and lets the user change each choice. */
#pragma once

#include "ui/model/session.h"

#include <adwaita.h>

#define KS_TYPE_IMPORT_VIEW (ks_import_view_get_type())
G_DECLARE_FINAL_TYPE(KsImportView, ks_import_view, KS, IMPORT_VIEW, AdwWindow)

/* Shows it on options->source. Accepting opens that in the session. */
void ks_import_view_present(GtkWindow *parent, KsSession *session, const KsDataOptions *options);
