#include "ui/plot/scene-copy.h"

static void clear_scene(gpointer data) {
  KsScene *scene = data;
  gconstpointer shared[] = {scene->layout,   scene->colouring, scene->selection, scene->marks,
                            scene->prepared, scene->classes,   scene->added};
  for (gsize i = 0; i < G_N_ELEMENTS(shared); i++)
    ks_shared_unref((gpointer)shared[i]);
  g_free((gpointer)scene->hidden);
  g_free((gpointer)scene->hidden_classes);
  g_strfreev(scene->axis_names);
}

static guint8 *copy_flags(const guint8 *flags, const KsColouring *colouring) {
  return flags ? g_memdup2(flags, colouring->group_count) : NULL;
}

KsScene *ks_scene_copy(const KsScene *scene) {
  KsScene *copy = ks_shared_new(sizeof *copy, clear_scene);
  *copy = *scene;
  copy->layout = ks_shared_ref(scene->layout);
  copy->colouring = ks_shared_ref(scene->colouring);
  copy->selection = ks_shared_ref(scene->selection);
  copy->marks = ks_shared_ref(scene->marks);
  copy->prepared = ks_shared_ref(scene->prepared);
  copy->classes = ks_shared_ref(scene->classes);
  copy->added = ks_shared_ref(scene->added);
  copy->hidden = copy_flags(scene->hidden, scene->colouring);
  copy->hidden_classes = copy_flags(scene->hidden_classes, scene->classes);
  copy->axis_names = g_strdupv(scene->axis_names);
  copy->thumbnails = NULL;
  return copy;
}
