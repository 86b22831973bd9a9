/* Changes to a session's own columns. Each is one undo step, and shows once a quick load has ended.
 * The session must have data. */
#pragma once

#include "ui/study/session.h"

/* The newest edits, with those that are still on their way. Never NULL. */
KsEdits *ks_session_get_edits(KsSession *session);

/* The own column that colours the points or is the label, or else the last that is no correction;
 * or NULL. It is borrowed from the open data. */
const char *ks_session_find_own_column(KsSession *session);

/* Puts points in a group of an own column, which is made if it is NULL, and colours by it. */
void ks_session_name_points(KsSession *session, const char *column, const KsSelection *points,
                            const char *group);

/* Whether the label has classes that can be corrected. */
gboolean ks_session_can_correct(KsSession *session);

/* Gives points another class. A label from the file gets a corrected copy, which becomes the label.
 */
void ks_session_correct_label(KsSession *session, const KsSelection *points,
                              const char *class_name);

/* Puts a changed copy in place of the column called `name`, or deletes that for NULL. */
void ks_session_replace_column(KsSession *session, const char *name, const KsOwnColumn *column);

void ks_session_use_as_label(KsSession *session, const char *column);

/* Adds or replaces a column, and colours by it. Calls with the same `series` are one undo step. */
void ks_session_show_column(KsSession *session, const KsOwnColumn *column, guint series);

/* Moves the groups of a column of suggestions into the column that they are for. */
void ks_session_accept_suggestions(KsSession *session, const char *suggestions);
