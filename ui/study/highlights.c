#include "ui/study/highlights.h"

struct _KsHighlights {
  GObject parent_instance;
  gboolean pointing_out;
  gssize hovered, hovered_added;
  KsNewRows *added;
  KsSelection *selection, *marks;
};

G_DEFINE_FINAL_TYPE(KsHighlights, ks_highlights, G_TYPE_OBJECT)

gssize ks_highlights_get_hovered(KsHighlights *self) {
  return self->hovered;
}

void ks_highlights_set_hovered(KsHighlights *self, gssize point) {
  if (self->hovered != point) {
    self->hovered = point;
    g_signal_emit_by_name(self, "hover-changed");
  }
}

const KsNewRows *ks_highlights_get_hovered_added(KsHighlights *self, gsize *index) {
  *index = (gsize)self->hovered_added;
  return self->added;
}

void ks_highlights_set_hovered_added(KsHighlights *self, const KsNewRows *rows, gssize index) {
  rows = index < 0 ? NULL : rows;
  if (self->added != rows || (rows && self->hovered_added != index)) {
    KS_SHARED_SET(self->added, rows);
    self->hovered_added = index;
    g_signal_emit_by_name(self, "hover-changed");
  }
}

void ks_highlights_point_out(KsHighlights *self, gssize point) {
  self->pointing_out = TRUE;
  ks_highlights_set_hovered(self, point);
  self->pointing_out = FALSE;
}

gboolean ks_highlights_is_pointing_out(KsHighlights *self) {
  return self->pointing_out;
}

const KsSelection *ks_highlights_get_selection(KsHighlights *self) {
  return self->selection;
}

void ks_highlights_set_selection(KsHighlights *self, const KsSelection *selection) {
  if (self->selection != selection) {
    gboolean begins = !self->selection;
    KS_SHARED_SET(self->selection, selection);
    ks_highlights_set_marks(self, NULL);
    g_signal_emit_by_name(self, "selection-changed");
    if (begins)
      g_signal_emit_by_name(self, "selection-begun");
  }
}

const KsSelection *ks_highlights_get_marks(KsHighlights *self) {
  return self->marks;
}

void ks_highlights_set_marks(KsHighlights *self, const KsSelection *marks) {
  if (self->marks != marks) {
    KS_SHARED_SET(self->marks, marks);
    g_signal_emit_by_name(self, "marks-changed");
  }
}

KsSelection *ks_highlights_carry_over(KsHighlights *self, const KsPrepared *from,
                                      const KsPrepared *to) {
  g_autoptr(KsSelection) old = ks_shared_ref(self->selection);
  ks_highlights_set_hovered(self, -1);
  ks_highlights_set_selection(self, NULL);
  if (!old || !from ||
      ks_dataset_get_loaded(from->split->dataset) != ks_dataset_get_loaded(to->split->dataset))
    return NULL;
  g_autofree guint8 *rows = g_new0(guint8, from->split->dataset->rows);
  for (gsize point = 0; point < old->count; point++)
    rows[from->split->source_rows[point]] = old->flags[point];
  gsize count = ks_problem_count_points(to->problem);
  guint8 *flags = g_new(guint8, count);
  for (gsize point = 0; point < count; point++)
    flags[point] = rows[to->split->source_rows[point]];
  return ks_selection_new_take(flags, count);
}

static void ks_highlights_finalize(GObject *object) {
  KsHighlights *self = KS_HIGHLIGHTS(object);
  ks_shared_unref(self->selection);
  ks_shared_unref(self->marks);
  ks_shared_unref(self->added);
  G_OBJECT_CLASS(ks_highlights_parent_class)->finalize(object);
}

static void ks_highlights_class_init(KsHighlightsClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_highlights_finalize;
  static const char *const signals[] = {"hover-changed", "selection-changed", "marks-changed",
                                        "selection-begun"};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], KS_TYPE_HIGHLIGHTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void ks_highlights_init(KsHighlights *self) {
  self->hovered = -1;
}
