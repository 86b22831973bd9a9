/* Keeps a widget's scene drawn. A small one is drawn at once. A large one is drawn on another
 * thread, the newest request winning, and the last painting stands in meanwhile. */
#pragma once

#include "ui/plot/scene.h"

#include <gtk/gtk.h>

typedef struct {
  KsScene *scene; /* As it was drawn. */
  cairo_surface_t *image;
  GskRenderNode *node; /* Of the same pixels, at the scene's size. */
  GArray *thumbnails;  /* Those that were drawn, or NULL. */
} KsPainting;

typedef struct KsPainter KsPainter;

/* It queues a draw of the widget whenever there is something new to show. */
KsPainter *ks_painter_new(GtkWidget *widget);
void ks_painter_free(KsPainter *painter);

/* Says that the scene has changed. Its size and the widget's scale need no telling. */
void ks_painter_invalidate(KsPainter *painter);

/* The same, for a step of a movement: drafts are drawn until that stops. */
void ks_painter_move(KsPainter *painter);

/* Forgets the last painting and any under way, as they show other data. */
void ks_painter_clear(KsPainter *painter);

/* Call while drawing the widget. Returns the newest painting, or NULL before the first. If `from`
 * is not NULL, the points are drawn `position` of the way from there to the scene's layout. */
const KsPainting *ks_painter_update(KsPainter *painter, const KsScene *scene, const KsLayout *from,
                                    double position);

/* The newest painting, or NULL. */
const KsPainting *ks_painter_get_painting(const KsPainter *painter);

/* Whether a painting is under way, or a draft is still to be replaced. */
gboolean ks_painter_is_busy(const KsPainter *painter);
