#include "ui/study/lessons/authoring.h"

#include "datasets/table/reporting.h"
#include "datasets/writers/file.h"
#include "ui/study/workspace/paths.h"

#include <string.h>

static JsonObject *open_lesson(const char *path, const char *name, const char *folder,
                               GError **error) {
  if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
    JsonObject *root = json_object_new();
    g_autofree char *title = g_strndup(name, strlen(name) - strlen(KS_LESSON_SUFFIX));
    json_object_set_int_member(root, "version", KS_LESSON_VERSION);
    json_object_set_string_member(root, "title", title);
    ks_json_add_array(root, "steps");
    return root;
  }
  g_autofree char *text = NULL;
  gsize length = 0;
  if (!ks_path_read(path, "lesson", KS_LESSON_MAXIMUM_MEGABYTES, &text, &length, error))
    return NULL;
  g_autoptr(KsLesson) lesson = ks_lesson_parse(text, length, name, folder, error);
  if (lesson && lesson->steps->view->version < KS_LESSON_VERSION) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "“%s” is in an older format, whose defaults differ: begin a new lesson", name);
    return NULL;
  }
  return lesson ? ks_json_parse(text, length, KS_JSON_MAXIMUM_VALUES, error) : NULL;
}

gboolean ks_lesson_append_step(const char *path, JsonObject *words, const KsView *view,
                               GError **error) {
  g_autofree char *name = g_filename_display_basename(path), *parent = g_path_get_dirname(path),
                  *folder = ks_path_make_real(parent);
  if (!ks_lesson_is_path(path))
    return ks_data_fail(error, KS_ERROR_USAGE, "A lesson’s name ends in " KS_LESSON_SUFFIX);
  if (view->options.table)
    return ks_data_fail(error, KS_ERROR_USAGE,
                        "A step needs a file: save the painting, and open that");
  g_autoptr(JsonObject) root = open_lesson(path, name, folder, error);
  JsonObject *written = root ? ks_view_write(view, folder, error) : NULL;
  if (!written)
    return FALSE;
  json_object_set_object_member(words, "view", written);
  json_array_add_object_element(json_object_get_array_member(root, "steps"),
                                json_object_ref(words));
  g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), root);
  g_autofree char *text = json_to_string(node, TRUE);
  if (strlen(text) > (gsize)KS_LESSON_MAXIMUM_MEGABYTES * 1000000)
    return ks_data_fail(error, KS_ERROR_DATA, "“%s” would pass the limit of %d MB", name,
                        KS_LESSON_MAXIMUM_MEGABYTES);
  g_autoptr(KsLesson) checked = ks_lesson_parse(text, strlen(text), name, folder, error);
  return checked && ks_file_save(path, text, strlen(text), error);
}
