/* A scene that holds all that it shows, so that another thread can draw it. */
#pragma once

#include "ui/plot/scene.h"

/* A copy, without the chosen thumbnails. Free it with ks_shared_unref(). */
KsScene *ks_scene_copy(const KsScene *scene);
KS_DEFINE_SHARED(KsScene)
