/* Saving one file: asks where, writes on a worker thread, and says how it went. */
#pragma once

#include "ui/widgets/window/window.h"

typedef gboolean (*KsExportFunc)(const KsPrepared *prepared, gconstpointer subject,
                                 const char *path, GError **error);

/* All its members are static. */
typedef struct {
  const char *title;          /* Of the file chooser. */
  const char *noun;           /* What is saved, as in "the loadings". */
  const char *const *endings; /* Those that the file's name may have. */
  KsExportFunc write;
} KsExportKind;

/* The data's name without its endings, then `suffix`. */
char *ks_export_suggest_name(const KsPrepared *prepared, const char *suffix);

/* `subject` is a shared block, which is kept along with the data that is open now. The name that
 * is suggested is the data's, then `suffix`, whose ending is added to a name typed without one. */
void ks_export_start(KsWindow *window, const KsExportKind *kind, gconstpointer subject,
                     const char *suffix);

/* The same with the active panel's features, which must be ready. */
void ks_export_start_for_panel(KsWindow *window, const KsExportKind *kind, gconstpointer subject,
                               const char *suffix);
