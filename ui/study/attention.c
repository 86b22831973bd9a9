#include "ui/study/attention.h"

struct _KsAttention {
  GObject parent_instance;
  gssize hovered, hovered_added;
  KsNewRows *added;
  KsSelection *selection, *marks;
};

G_DEFINE_FINAL_TYPE(KsAttention, ks_attention, G_TYPE_OBJECT)

gssize ks_attention_get_hovered(KsAttention *self) {
  return self->hovered;
}

void ks_attention_set_hovered(KsAttention *self, gssize point) {
  if (self->hovered != point) {
    self->hovered = point;
    g_signal_emit_by_name(self, "hover-changed");
  }
}

const KsNewRows *ks_attention_get_hovered_added(KsAttention *self, gsize *index) {
  *index = (gsize)self->hovered_added;
  return self->added;
}

void ks_attention_set_hovered_added(KsAttention *self, const KsNewRows *rows, gssize index) {
  rows = index < 0 ? NULL : rows;
  if (self->added != rows || (rows && self->hovered_added != index)) {
    KS_SHARED_SET(self->added, rows);
    self->hovered_added = index;
    g_signal_emit_by_name(self, "hover-changed");
  }
}

const KsSelection *ks_attention_get_selection(KsAttention *self) {
  return self->selection;
}

void ks_attention_set_selection(KsAttention *self, const KsSelection *selection) {
  if (self->selection != selection) {
    gboolean begins = !self->selection;
    KS_SHARED_SET(self->selection, selection);
    ks_attention_set_marks(self, NULL);
    g_signal_emit_by_name(self, "selection-changed");
    if (begins)
      g_signal_emit_by_name(self, "selection-begun");
  }
}

const KsSelection *ks_attention_get_marks(KsAttention *self) {
  return self->marks;
}

void ks_attention_set_marks(KsAttention *self, const KsSelection *marks) {
  if (self->marks != marks) {
    KS_SHARED_SET(self->marks, marks);
    g_signal_emit_by_name(self, "marks-changed");
  }
}

KsSelection *ks_attention_carry_over(KsAttention *self, const KsPrepared *from,
                                     const KsPrepared *to) {
  g_autoptr(KsSelection) old = ks_shared_ref(self->selection);
  ks_attention_set_hovered(self, -1);
  ks_attention_set_selection(self, NULL);
  if (!old || !from || from->split->dataset != to->split->dataset)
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

static void ks_attention_finalize(GObject *object) {
  KsAttention *self = KS_ATTENTION(object);
  ks_shared_unref(self->selection);
  ks_shared_unref(self->marks);
  ks_shared_unref(self->added);
  G_OBJECT_CLASS(ks_attention_parent_class)->finalize(object);
}

static void ks_attention_class_init(KsAttentionClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_attention_finalize;
  static const char *const signals[] = {"hover-changed", "selection-changed", "marks-changed",
                                        "selection-begun"};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], KS_TYPE_ATTENTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void ks_attention_init(KsAttention *self) {
  self->hovered = -1;
}
