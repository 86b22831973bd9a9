#include "datasets/loading/load.h"
#include "ui/plot/colouring.h"
#include "ui/study/revision.h"
#include "ui/study/sketch-table.h"

#include <math.h>

static guint count_points(KsSketch *sketch) {
  return ks_sketch_get_points(sketch)->len;
}

static KsPrepared *prepare(KsSketch *sketch) {
  g_auto(KsDataOptions) options = {.holdout = 0.2, .seed = 3};
  ks_sketch_fill_options(sketch, &options);
  g_autoptr(GError) error = NULL;
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, NULL, &error);
  g_assert_no_error(error);
  KsPrepared *prepared = ks_prepare(dataset, &options, NULL, &error);
  g_assert_no_error(error);
  return prepared;
}

static void test_strokes(void) {
  g_autoptr(KsSketch) sketch = ks_sketch_new();
  ks_sketch_erase(sketch, 0.5, 0.5, 1);
  g_assert_false(ks_sketch_can_undo(sketch));
  ks_sketch_spray(sketch, 0.3, 0.6, 0.1, 2, 20);
  ks_sketch_spray(sketch, 0.3, 0.6, 0.1, 2, 20);
  for (guint i = 0; i < 40; i++) {
    KsSketchPoint point = g_array_index(ks_sketch_get_points(sketch), KsSketchPoint, i);
    g_assert_cmpfloat(hypot(point.x - 0.3, point.y - 0.6), <=, 0.1);
    g_assert_cmpuint(point.class_index, ==, 2);
  }
  ks_sketch_begin_stroke(sketch);
  ks_sketch_spray(sketch, 0.8, 0.2, 0.1, 0, 10);
  ks_sketch_begin_stroke(sketch);
  ks_sketch_erase(sketch, 0.3, 0.6, 0.11);
  ks_sketch_replace(sketch, NULL);
  static const guint counts[] = {0, 10, 50, 40, 0};
  for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
    g_assert_cmpuint(count_points(sketch), ==, counts[i]);
    g_assert_cmpint(ks_sketch_can_undo(sketch), ==, i + 1 < G_N_ELEMENTS(counts));
    ks_sketch_undo(sketch);
  }
}

static void test_limits(void) {
  g_autoptr(KsSketch) sketch = ks_sketch_new();
  ks_sketch_spray(sketch, 2, 2, 0.2, 0, 100);
  g_assert_cmpuint(count_points(sketch), ==, 0);
  ks_sketch_spray(sketch, 0, 1, 0.2, 0, 10 * KS_SKETCH_MAXIMUM_POINTS);
  g_assert_cmpuint(count_points(sketch), ==, KS_SKETCH_MAXIMUM_POINTS);
  g_autoptr(KsPrepared) prepared = prepare(sketch);
  g_autoptr(GArray) rows = ks_sketch_read_table(prepared->split->dataset);
  g_assert_cmpuint(rows->len, ==, KS_SKETCH_MAXIMUM_POINTS);
}

static void test_table(void) {
  g_autoptr(KsSketch) sketch = ks_sketch_new();
  for (guint k = 0; k < KS_SKETCH_MINIMUM_POINTS; k++)
    ks_sketch_spray(sketch, 0.5, 0.5, 0.4, k + 1, 1);
  g_autoptr(KsPrepared) prepared = prepare(sketch);
  g_assert_cmpuint(prepared->problem->train->columns, ==, 2);
  g_assert_cmpint(prepared->recipe->scale, ==, KS_SCALE_NONE);
  g_autoptr(GArray) rows = ks_sketch_read_table(prepared->split->dataset);
  g_autoptr(KsColouring) colouring = ks_colouring_new_for_label(prepared);
  for (guint i = 0; i < KS_SKETCH_MINIMUM_POINTS; i++) {
    KsSketchPoint read = g_array_index(rows, KsSketchPoint, prepared->split->source_rows[i]);
    KsSketchPoint painted = g_array_index(ks_sketch_get_points(sketch), KsSketchPoint, read.id - 1);
    g_assert_cmpfloat(hypot(read.x - painted.x, read.y - painted.y), <, 1e-4);
    g_assert_cmpuint(read.class_index, ==, painted.class_index);
    /* Though the first class is missing. */
    KsMarker marker = ks_colouring_get_marker(colouring, colouring->groups[i], FALSE);
    g_assert_cmpuint(marker.colour, ==, ks_palette_class(painted.class_index, FALSE));
    g_assert_cmpuint(marker.shape, ==, painted.class_index);
  }
  g_auto(KsDataOptions) options = {.source = g_strdup("iris")};
  g_autoptr(KsDataset) iris = ks_dataset_load(&options, NULL, NULL);
  g_assert_null(ks_sketch_read_table(iris));
}

/* A fresh shuffle would move about a third of the points. */
static void test_steady_holdout(void) {
  g_autoptr(KsSketch) sketch = ks_sketch_new();
  ks_sketch_spray(sketch, 0.4, 0.5, 0.3, 0, 150);
  ks_sketch_spray(sketch, 0.6, 0.5, 0.3, 3, 150);
  g_autoptr(KsPrepared) before = prepare(sketch);
  for (guint dab = 0; dab < 20; dab++) {
    ks_sketch_erase(sketch, 0.3 + 0.02 * dab, 0.5, 0.02);
    ks_sketch_spray(sketch, 0.5, 0.9, 0.05, dab % 2, 3);
    g_autoptr(KsPrepared) after = prepare(sketch);
    g_autofree gssize *matches = ks_revision_match(before, after);
    guint moved = 0, added = 0;
    for (gsize i = 0; i < count_points(sketch); i++) {
      added += matches[i] < 0;
      gboolean trains = i < after->problem->train->rows;
      moved += matches[i] >= 0 && trains != ((gsize)matches[i] < before->problem->train->rows);
    }
    g_assert_cmpuint(added, ==, 3);
    g_assert_cmpuint(moved, <=, 4);
    g_assert_cmpint(after->problem->test->rows, ==, lround(0.2 * count_points(sketch)));
    KS_SHARED_SET(before, after);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sketch/strokes", test_strokes);
  g_test_add_func("/sketch/limits", test_limits);
  g_test_add_func("/sketch/table", test_table);
  g_test_add_func("/sketch/steady-holdout", test_steady_holdout);
  return g_test_run();
}
