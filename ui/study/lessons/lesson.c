#include "ui/study/lessons/lesson.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/table/reporting.h"
#include "ui/study/lesson-resources.h"
#include "ui/study/workspace/paths.h"
#include "ui/study/workspace/version-1-data.h"
#include "ui/study/workspace/view-json.h"

#include <stdlib.h>
#include <string.h>

#define BUNDLED_FOLDER "/kernelscope/lessons/"

gboolean ks_lesson_is_path(const char *path) {
  const char *suffix = path ? strrchr(path, '.') : NULL;
  return suffix && g_ascii_strcasecmp(suffix, KS_LESSON_SUFFIX) == 0;
}

static void clear_lesson(gpointer data) {
  KsLesson *lesson = data;
  for (gsize i = 0; i < lesson->count; i++)
    ks_lesson_step_clear(&lesson->steps[i]);
  g_free(lesson->steps);
  g_free(lesson->title);
  g_free(lesson->summary);
  g_free(lesson->recap);
}

static gboolean read_steps(JsonObject *root, KsViewFile file, KsLesson *lesson, GError **error) {
  JsonArray *steps = NULL;
  if (!ks_json_read_array(root, "steps", &steps, error))
    return FALSE;
  guint count = steps ? json_array_get_length(steps) : 0;
  if (count < 1 || count > KS_LESSON_MAXIMUM_STEPS)
    return ks_data_fail(error, KS_ERROR_DATA, "“steps” must list from 1 to %d steps",
                        KS_LESSON_MAXIMUM_STEPS);
  lesson->steps = g_new0(KsLessonStep, count);
  lesson->count = count;
  for (guint i = 0; i < count; i++) {
    JsonNode *node = json_array_get_element(steps, i);
    if (!JSON_NODE_HOLDS_OBJECT(node))
      return ks_data_fail(error, KS_ERROR_DATA, "step %u must be an object in { }", i + 1);
    if (!ks_lesson_step_read(json_node_get_object(node), i ? &lesson->steps[i - 1] : NULL, file,
                             &lesson->steps[i], error)) {
      g_prefix_error(error, "step %u: ", i + 1);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean read_members(JsonObject *root, KsViewFile file, KsLesson *lesson, GError **error) {
  if (!json_object_has_member(root, "version"))
    return ks_data_fail(error, KS_ERROR_DATA, "it needs a “version”");
  return ks_json_check_keys(root, "version title summary recap steps", error) &&
         ks_lesson_read_text(root, "recap", KS_LESSON_MAXIMUM_TEXT, FALSE, &lesson->recap, error) &&
         ks_lesson_read_text(root, "title", KS_LESSON_MAXIMUM_TITLE, TRUE, &lesson->title, error) &&
         ks_lesson_read_text(root, "summary", KS_LESSON_MAXIMUM_TEXT, FALSE, &lesson->summary,
                             error) &&
         read_steps(root, file, lesson, error);
}

KsLesson *ks_lesson_parse(const char *text, gsize length, const char *name, const char *folder,
                          GError **error) {
  double version = 0;
  g_autoptr(JsonObject) root = ks_json_parse(text, length, KS_JSON_MAXIMUM_VALUES, error);
  gboolean valid = root && ks_json_read_number(root, "version", (KsJsonRange){1, G_MAXINT32, TRUE},
                                               &version, error);
  if (valid && version > KS_LESSON_VERSION) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "“%s” was written for a newer Kernelscope, in format %.0f. This one reads up to "
                 "format %d: update it to open the lesson.",
                 name, version, KS_LESSON_VERSION);
    return NULL;
  }
  g_autoptr(KsLesson) lesson = ks_shared_new(sizeof *lesson, clear_lesson);
  if (valid && read_members(root, (KsViewFile){folder, (int)version}, lesson, error))
    return g_steal_pointer(&lesson);
  g_prefix_error(error, "Cannot open the lesson “%s”: ", name);
  return NULL;
}

static gboolean check_files(const KsLesson *lesson, const char *name, GError **error) {
  g_autoptr(GHashTable) migrated = g_hash_table_new(NULL, NULL); /* Steps may share a view. */
  for (gsize i = 0; i < lesson->count; i++) {
    for (const KsLessonStep *step = &lesson->steps[i]; step; step = step->offline) {
      if (!ks_view_check_files(step->view, name, "lesson", error)) {
        g_prefix_error(error, "Step %zu of ", i + 1);
        return FALSE;
      }
      if (step->view->version == 1 && g_hash_table_add(migrated, step->view))
        ks_version_1_migrate_data(step->view);
    }
  }
  return TRUE;
}

KsLesson *ks_lesson_load(const char *path, GError **error) {
  g_autofree char *text = NULL;
  gsize length = 0;
  if (!ks_path_read(path, "lesson", KS_LESSON_MAXIMUM_MEGABYTES, &text, &length, error))
    return NULL;
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *real = ks_path_make_real(folder);
  g_autoptr(KsLesson) lesson = ks_lesson_parse(text, length, name, real, error);
  return lesson && check_files(lesson, name, error) ? g_steal_pointer(&lesson) : NULL;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GStrv ks_lesson_list_bundled(void) {
  GStrv names = g_resource_enumerate_children(ks_lessons_get_resource(), BUNDLED_FOLDER, 0, NULL);
  for (char **name = names; *name; name++)
    (*name)[strlen(*name) - strlen(KS_LESSON_SUFFIX)] = '\0';
  qsort(names, g_strv_length(names), sizeof *names, compare_names);
  return names;
}

KsLesson *ks_lesson_load_bundled(const char *name, GError **error) {
  g_autofree char *path = g_strconcat(BUNDLED_FOLDER, name, KS_LESSON_SUFFIX, NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(ks_lessons_get_resource(), path, 0, NULL);
  if (!bytes) {
    ks_data_fail(error, KS_ERROR_DATA, "There is no lesson “%s”", name);
    return NULL;
  }
  return ks_lesson_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), name, NULL, error);
}

gboolean ks_lesson_step_lacks_data(const KsLessonStep *step) {
  const KsCatalogueEntry *entry = ks_catalogue_find(step->view->options.source);
  return entry && !ks_catalogue_is_available(entry);
}

const KsLessonStep *ks_lesson_get_step(const KsLesson *lesson, gsize index) {
  g_assert(index < lesson->count);
  const KsLessonStep *step = &lesson->steps[index];
  return step->offline && ks_lesson_step_lacks_data(step) ? step->offline : step;
}
