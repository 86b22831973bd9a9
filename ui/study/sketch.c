#include "ui/study/sketch.h"

#include "engine/core/random.h"
#include "ui/study/undo.h"

#include <math.h>

struct _KsSketch {
  GObject parent_instance;
  GArray *points;
  KsUndo strokes;    /* The points before each. */
  gboolean recorded; /* The stroke under way has its entry there. */
  guint last_id;
  KsRandom random;
};

G_DEFINE_FINAL_TYPE(KsSketch, ks_sketch, G_TYPE_OBJECT)

KsSketch *ks_sketch_new(void) {
  return g_object_new(KS_TYPE_SKETCH, NULL);
}

const GArray *ks_sketch_get_points(KsSketch *self) {
  return self->points;
}

void ks_sketch_begin_stroke(KsSketch *self) {
  self->recorded = FALSE;
}

/* Left until the first change, so that a stroke which changes nothing is nothing to undo. */
static void record(KsSketch *self) {
  if (self->recorded)
    return;
  self->recorded = TRUE;
  ks_undo_record(&self->strokes, g_array_copy(self->points));
}

void ks_sketch_spray(KsSketch *self, double x, double y, double radius, guint class_index,
                     guint count) {
  g_return_if_fail(class_index < KS_SKETCH_CLASSES);
  guint before = self->points->len;
  for (guint i = 0; i < count && self->points->len < KS_SKETCH_MAXIMUM_POINTS; i++) {
    double reach = radius * sqrt(ks_random_uniform(&self->random));
    double angle = 2 * G_PI * ks_random_uniform(&self->random);
    KsSketchPoint point = {x + reach * cos(angle), y + reach * sin(angle), class_index, 0};
    if (!(point.x >= 0 && point.x <= 1 && point.y >= 0 && point.y <= 1))
      continue;
    record(self);
    point.id = ++self->last_id;
    g_array_append_val(self->points, point);
  }
  if (self->points->len != before)
    g_signal_emit_by_name(self, "changed");
}

void ks_sketch_erase(KsSketch *self, double x, double y, double radius) {
  guint before = self->points->len;
  for (guint i = before; i-- > 0;) {
    const KsSketchPoint *point = &g_array_index(self->points, KsSketchPoint, i);
    if (hypot(point->x - x, point->y - y) <= radius) {
      record(self);
      g_array_remove_index(self->points, i);
    }
  }
  if (self->points->len != before)
    g_signal_emit_by_name(self, "changed");
}

void ks_sketch_replace(KsSketch *self, const GArray *points) {
  if (!points && self->points->len == 0)
    return;
  ks_sketch_begin_stroke(self);
  record(self);
  g_array_set_size(self->points, 0);
  for (guint i = 0; points && i < points->len; i++) {
    g_array_append_val(self->points, g_array_index(points, KsSketchPoint, i));
    self->last_id = MAX(self->last_id, g_array_index(points, KsSketchPoint, i).id);
  }
  ks_sketch_begin_stroke(self);
  g_signal_emit_by_name(self, "changed");
}

gboolean ks_sketch_can_undo(KsSketch *self) {
  return self->strokes.past.length > 0;
}

void ks_sketch_undo(KsSketch *self) {
  if (!ks_sketch_can_undo(self))
    return;
  self->points = ks_undo_go_back(&self->strokes, self->points);
  ks_sketch_begin_stroke(self);
  g_signal_emit_by_name(self, "changed");
}

static void ks_sketch_finalize(GObject *object) {
  KsSketch *self = KS_SKETCH(object);
  g_array_unref(self->points);
  ks_undo_clear(&self->strokes);
  G_OBJECT_CLASS(ks_sketch_parent_class)->finalize(object);
}

static void ks_sketch_class_init(KsSketchClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_sketch_finalize;
  g_signal_new("changed", KS_TYPE_SKETCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ks_sketch_init(KsSketch *self) {
  self->points = g_array_new(FALSE, FALSE, sizeof(KsSketchPoint));
  self->strokes.free_step = (GDestroyNotify)g_array_unref;
  self->random = ks_random_new(0, "spray", 0);
}
