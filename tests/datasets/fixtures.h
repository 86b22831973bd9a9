/* Small files for tests. They need G_TEST_OPTION_ISOLATE_DIRS, which also removes them. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/context.h"

/* Writes `text` to a file called `name`, and returns a path that lasts as long as the test. */
char *ks_test_write(const char *name, const char *text);

/* Loads a file or a folder, which must succeed. */
KsDataset *ks_test_load(char *path);

/* The same with its cells checked, but before any roles are picked. */
KsDataset *ks_test_read(const char *path, KsImport import);

/* A column's cells with `separator` between them, and `missing` for each that is. Empty for NULL.
 */
char *ks_test_join_cells(const KsDataset *dataset, const KsColumn *column, const char *separator,
                         const char *missing);

/* Prepares `text` as the file data.csv. */
KsPrepared *ks_test_prepare_text(const char *text, KsDataOptions options);

/* Asserts that loading or preparing fails with `code` and a message that matches a glob pattern. */
void ks_test_assert_refused(const KsDataOptions *options, KsError code, const char *pattern);

/* Whether a note matches a glob pattern, in any letter case. */
gboolean ks_test_has_note(const KsPrepared *prepared, const char *pattern);

/* How many of the notes from loading match a glob pattern. */
guint ks_test_count_notes(const KsDataset *dataset, const char *pattern);

/* Only reads it. `import` may be NULL. */
KsDataset *ks_test_read_file(const char *path, const KsImport *import, KsContext *context,
                             GError **error);
