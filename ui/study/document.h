/* The workspace file that a session was opened from or saved to, if any.
 *
 * Signals: "changed" (its path, or whether it is modified); "opened"; "saved" (whether that
 * succeeded); "trouble" (a heading and a message). */
#pragma once

#include "ui/study/restore.h"
#include "ui/study/workspace/workspace.h"

#define KS_TYPE_DOCUMENT (ks_document_get_type())
G_DECLARE_FINAL_TYPE(KsDocument, ks_document, KS, DOCUMENT, GObject)

KsDocument *ks_document_new(KsSession *session);

/* NULL unless the session is a workspace. */
const char *ks_document_get_path(KsDocument *self);

/* Whether it is a workspace, and the session now shows something else than the file. */
gboolean ks_document_is_modified(KsDocument *self);

/* Whether leaving would lose work. Without a workspace, that is a selection of several rows, or a
 * change of panels or data options. A move from catalogue data to other data loses only the first.
 */
gboolean ks_document_has_unsaved_work(KsDocument *self, gboolean is_closing);

/* The workspace that was last to be opened, if it failed to load those options' source; or NULL. */
const char *ks_document_get_failed_path(KsDocument *self, const KsDataOptions *options);

/* Opens a workspace in the background; a failure changes nothing. `overrides` may be NULL. */
void ks_document_open(KsDocument *self, const char *path, const KsOverrides *overrides);

/* The same, as work that has yet to be saved and has no file. */
void ks_document_recover(KsDocument *self, const char *path);

/* Whether the user has columns that no workspace holds as they are now. */
gboolean ks_document_has_unsaved_edits(KsDocument *self);

/* Opens plain data. Once that succeeds, the session is no longer a workspace. */
void ks_document_open_data(KsDocument *self, const KsDataOptions *options);

/* Whether a workspace's own file is being read. */
gboolean ks_document_is_opening(KsDocument *self);

/* Gives up reading a workspace. */
void ks_document_cancel_open(KsDocument *self);

/* Saves in the background, one save at a time. The session must have data. */
void ks_document_save(KsDocument *self, const char *path);
gboolean ks_document_is_saving(KsDocument *self);

/* Whether it has yet to see if an opened workspace's data has changed. */
gboolean ks_document_is_checking(KsDocument *self);
