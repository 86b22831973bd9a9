#include "datasets/loading/load.h"
#include "ui/plot/colouring.h"
#include "ui/study/painting-table.h"
#include "ui/study/revision.h"

#include <math.h>

static guint count_points(KsPainting *painting) {
  return ks_painting_get_points(painting)->len;
}

static KsPrepared *prepare(KsPainting *painting) {
  g_auto(KsDataOptions) options = {.holdout = 0.2, .seed = 3};
  ks_painting_fill_options(painting, &options);
  g_autoptr(GError) error = NULL;
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, NULL, &error);
  g_assert_no_error(error);
  KsPrepared *prepared = ks_prepare(dataset, &options, NULL, &error);
  g_assert_no_error(error);
  return prepared;
}

static void test_strokes(void) {
  g_autoptr(KsPainting) painting = ks_painting_new();
  ks_painting_erase(painting, 0.5, 0.5, 1);
  g_assert_false(ks_painting_can_undo(painting));
  ks_painting_spray(painting, 0.3, 0.6, 0.1, 2, 20);
  ks_painting_spray(painting, 0.3, 0.6, 0.1, 2, 20);
  for (guint i = 0; i < 40; i++) {
    KsPaintingPoint point = g_array_index(ks_painting_get_points(painting), KsPaintingPoint, i);
    g_assert_cmpfloat(hypot(point.x - 0.3, point.y - 0.6), <=, 0.1);
    g_assert_cmpuint(point.class_index, ==, 2);
  }
  ks_painting_begin_stroke(painting);
  ks_painting_spray(painting, 0.8, 0.2, 0.1, 0, 10);
  ks_painting_begin_stroke(painting);
  ks_painting_erase(painting, 0.3, 0.6, 0.11);
  ks_painting_replace(painting, NULL);
  static const guint counts[] = {0, 10, 50, 40, 0};
  for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
    g_assert_cmpuint(count_points(painting), ==, counts[i]);
    g_assert_cmpint(ks_painting_can_undo(painting), ==, i + 1 < G_N_ELEMENTS(counts));
    ks_painting_undo(painting);
  }
}

static void test_limits(void) {
  g_autoptr(KsPainting) painting = ks_painting_new();
  ks_painting_spray(painting, 2, 2, 0.2, 0, 100);
  g_assert_cmpuint(count_points(painting), ==, 0);
  ks_painting_spray(painting, 0, 1, 0.2, 0, 10 * KS_PAINTING_MAXIMUM_POINTS);
  g_assert_cmpuint(count_points(painting), ==, KS_PAINTING_MAXIMUM_POINTS);
  g_autoptr(KsPrepared) prepared = prepare(painting);
  g_autoptr(GArray) rows = ks_painting_read_table(prepared->split->dataset);
  g_assert_cmpuint(rows->len, ==, KS_PAINTING_MAXIMUM_POINTS);
}

static void test_table(void) {
  g_autoptr(KsPainting) painting = ks_painting_new();
  for (guint k = 0; k < KS_PAINTING_MINIMUM_POINTS; k++)
    ks_painting_spray(painting, 0.5, 0.5, 0.4, k + 1, 1);
  g_autoptr(KsPrepared) prepared = prepare(painting);
  g_assert_cmpuint(prepared->problem->train->columns, ==, 2);
  g_assert_cmpint(prepared->recipe->scale, ==, KS_SCALE_NONE);
  g_autoptr(GArray) rows = ks_painting_read_table(prepared->split->dataset);
  g_autoptr(KsColouring) colouring = ks_colouring_new_for_label(prepared);
  for (guint i = 0; i < KS_PAINTING_MINIMUM_POINTS; i++) {
    KsPaintingPoint read = g_array_index(rows, KsPaintingPoint, prepared->split->source_rows[i]);
    KsPaintingPoint painted =
        g_array_index(ks_painting_get_points(painting), KsPaintingPoint, read.id - 1);
    g_assert_cmpfloat(hypot(read.x - painted.x, read.y - painted.y), <, 1e-4);
    g_assert_cmpuint(read.class_index, ==, painted.class_index);
    /* Though the first class is missing. */
    KsMarker marker = ks_colouring_get_marker(colouring, colouring->groups[i], FALSE);
    g_assert_cmpuint(marker.colour, ==, ks_palette_class(painted.class_index, FALSE));
    g_assert_cmpuint(marker.shape, ==, painted.class_index);
  }
  g_auto(KsDataOptions) options = {.source = g_strdup("iris")};
  g_autoptr(KsDataset) iris = ks_dataset_load(&options, NULL, NULL);
  g_assert_null(ks_painting_read_table(iris));
}

/* A fresh shuffle would move about a third of the points. */
static void test_steady_holdout(void) {
  g_autoptr(KsPainting) painting = ks_painting_new();
  ks_painting_spray(painting, 0.4, 0.5, 0.3, 0, 150);
  ks_painting_spray(painting, 0.6, 0.5, 0.3, 3, 150);
  g_autoptr(KsPrepared) before = prepare(painting);
  for (guint dab = 0; dab < 20; dab++) {
    ks_painting_erase(painting, 0.3 + 0.02 * dab, 0.5, 0.02);
    ks_painting_spray(painting, 0.5, 0.9, 0.05, dab % 2, 3);
    g_autoptr(KsPrepared) after = prepare(painting);
    g_autofree gssize *matches = ks_revision_match(before, after);
    guint moved = 0, added = 0;
    for (gsize i = 0; i < count_points(painting); i++) {
      added += matches[i] < 0;
      gboolean trains = i < after->problem->train->rows;
      moved += matches[i] >= 0 && trains != ((gsize)matches[i] < before->problem->train->rows);
    }
    g_assert_cmpuint(added, ==, 3);
    g_assert_cmpuint(moved, <=, 4);
    g_assert_cmpint(after->problem->test->rows, ==, lround(0.2 * count_points(painting)));
    KS_SHARED_SET(before, after);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/painting/strokes", test_strokes);
  g_test_add_func("/painting/limits", test_limits);
  g_test_add_func("/painting/table", test_table);
  g_test_add_func("/painting/steady-holdout", test_steady_holdout);
  return g_test_run();
}
