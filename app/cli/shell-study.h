/* A study as a command drives it: each call waits, and prints its notes and progress. */
#pragma once

#include "app/arguments.h"
#include "ui/study/study.h"

typedef struct {
  KsRunner *runner;
  KsStudy *study;
  KsSession *session;
  const KsArguments *arguments;
} KsShellStudy;

/* Opens the arguments' data or workspace into the zeroed `shell`, which must be cleared even after
 * a failure. Its panels, not yet fitted, are the --method arguments; or else the workspace's; or
 * else the data's first view. */
gboolean ks_shell_study_open(KsShellStudy *shell, const KsArguments *arguments, GError **error);

void ks_shell_study_clear(KsShellStudy *shell);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsShellStudy, ks_shell_study_clear)

static inline const KsPrepared *ks_shell_study_get_prepared(const KsShellStudy *shell) {
  return ks_session_get_prepared(shell->session);
}

/* Refuses an output that cannot be written or is one of the study's inputs. NULL passes. */
gboolean ks_shell_study_check_output(const KsShellStudy *shell, const char *path, GError **error);

/* A panel's method as it was typed, or else as its spec or file. */
char *ks_shell_study_name_panel(const KsShellStudy *shell, KsPanel *panel);

/* Fits a panel. It shares no stage with another, so that its time is its whole cost. */
const KsScoredEmbedding *ks_shell_study_fit(const KsShellStudy *shell, KsPanel *panel,
                                            GError **error);

/* Waits for the colours and the added rows that a figure shows. */
void ks_shell_study_finish_drawing(const KsShellStudy *shell);

/* The data alone, for a command that fits no panel. */
KsPrepared *ks_shell_prepare(const KsArguments *arguments, GError **error);

/* Makes a table of the data, or leaves an error in the context. */
typedef GString *(*KsTableFunc)(KsContext *context, const KsPrepared *prepared,
                                gconstpointer settings);

/* Opens the data, and writes that table to the path of KS_TABLE_OPTION. */
gboolean ks_shell_put_table(const KsArguments *arguments, char **path, KsTableFunc tabulate,
                            gconstpointer settings, GError **error);
