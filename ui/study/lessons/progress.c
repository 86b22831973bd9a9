#include "ui/study/lessons/progress.h"

#include "datasets/writers/file.h"

static char *get_path(void) {
  return g_build_filename(g_get_user_state_dir(), "kernelscope", "progress.ini", NULL);
}

/* A missing or damaged file is an empty one. */
static GKeyFile *load(void) {
  g_autofree char *path = get_path();
  GKeyFile *state = g_key_file_new();
  g_key_file_load_from_file(state, path, G_KEY_FILE_NONE, NULL);
  return state;
}

static gsize get(const char *group, const char *key) {
  g_autoptr(GKeyFile) state = load();
  return g_key_file_get_uint64(state, group, key, NULL);
}

static void set(const char *group, const char *key, gsize value) {
  g_autoptr(GKeyFile) state = load();
  g_key_file_set_uint64(state, group, key, value);
  gsize size = 0;
  g_autofree char *path = get_path(), *folder = g_path_get_dirname(path),
                  *text = g_key_file_to_data(state, &size, NULL);
  if (g_mkdir_with_parents(folder, 0700) == 0)
    ks_file_save(path, text, size, NULL);
}

gsize ks_lesson_progress_get(const char *name) {
  return get("Lessons", name);
}

void ks_lesson_progress_set(const char *name, gsize step) {
  set("Lessons", name, step);
}

gboolean ks_welcome_is_dismissed(void) {
  return get("Welcome", "dismissed") > 0;
}

void ks_welcome_dismiss(void) {
  set("Welcome", "dismissed", 1);
}
