#include "ui/study/painting.h"

#include "engine/core/random.h"
#include "ui/study/undo.h"

#include <math.h>

struct _KsPainting {
  GObject parent_instance;
  GArray *points;
  KsUndo strokes;    /* The points before each. */
  gboolean recorded; /* The stroke under way has its entry there. */
  guint last_id;
  KsRandom random;
};

G_DEFINE_FINAL_TYPE(KsPainting, ks_painting, G_TYPE_OBJECT)

KsPainting *ks_painting_new(void) {
  return g_object_new(KS_TYPE_PAINTING, NULL);
}

const GArray *ks_painting_get_points(KsPainting *self) {
  return self->points;
}

void ks_painting_begin_stroke(KsPainting *self) {
  self->recorded = FALSE;
}

/* Left until the first change, so that a stroke which changes nothing is nothing to undo. */
static void record(KsPainting *self) {
  if (self->recorded)
    return;
  self->recorded = TRUE;
  ks_undo_record(&self->strokes, g_array_copy(self->points));
}

void ks_painting_spray(KsPainting *self, double x, double y, double radius, guint class_index,
                       guint count) {
  g_return_if_fail(class_index < KS_PAINTING_CLASSES);
  guint before = self->points->len;
  for (guint i = 0; i < count && self->points->len < KS_PAINTING_MAXIMUM_POINTS; i++) {
    double reach = radius * sqrt(ks_random_uniform(&self->random));
    double angle = 2 * G_PI * ks_random_uniform(&self->random);
    KsPaintingPoint point = {x + reach * cos(angle), y + reach * sin(angle), class_index, 0};
    if (!(point.x >= 0 && point.x <= 1 && point.y >= 0 && point.y <= 1))
      continue;
    record(self);
    point.id = ++self->last_id;
    g_array_append_val(self->points, point);
  }
  if (self->points->len != before)
    g_signal_emit_by_name(self, "changed");
}

void ks_painting_erase(KsPainting *self, double x, double y, double radius) {
  guint before = self->points->len;
  for (guint i = before; i-- > 0;) {
    const KsPaintingPoint *point = &g_array_index(self->points, KsPaintingPoint, i);
    if (hypot(point->x - x, point->y - y) <= radius) {
      record(self);
      g_array_remove_index(self->points, i);
    }
  }
  if (self->points->len != before)
    g_signal_emit_by_name(self, "changed");
}

void ks_painting_replace(KsPainting *self, const GArray *points) {
  if (!points && self->points->len == 0)
    return;
  ks_painting_begin_stroke(self);
  record(self);
  g_array_set_size(self->points, 0);
  for (guint i = 0; points && i < points->len; i++) {
    g_array_append_val(self->points, g_array_index(points, KsPaintingPoint, i));
    self->last_id = MAX(self->last_id, g_array_index(points, KsPaintingPoint, i).id);
  }
  ks_painting_begin_stroke(self);
  g_signal_emit_by_name(self, "changed");
}

gboolean ks_painting_can_undo(KsPainting *self) {
  return self->strokes.past.length > 0;
}

void ks_painting_undo(KsPainting *self) {
  if (!ks_painting_can_undo(self))
    return;
  self->points = ks_undo_go_back(&self->strokes, self->points);
  ks_painting_begin_stroke(self);
  g_signal_emit_by_name(self, "changed");
}

static void ks_painting_finalize(GObject *object) {
  KsPainting *self = KS_PAINTING(object);
  g_array_unref(self->points);
  ks_undo_clear(&self->strokes);
  G_OBJECT_CLASS(ks_painting_parent_class)->finalize(object);
}

static void ks_painting_class_init(KsPaintingClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_painting_finalize;
  g_signal_new("changed", KS_TYPE_PAINTING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ks_painting_init(KsPainting *self) {
  self->points = g_array_new(FALSE, FALSE, sizeof(KsPaintingPoint));
  self->strokes.free_step = (GDestroyNotify)g_array_unref;
  self->random = ks_random_new(0, "spray", 0);
}
