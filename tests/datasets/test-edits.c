/* The user's own columns: saved by key, and applied to data that has changed. */
#include "datasets/checks/pictures.h"
#include "datasets/edits/binding.h"
#include "datasets/edits/edits-json.h"
#include "tests/datasets/tables.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

static KsDataset *load(const char *text) {
  return ks_test_load(ks_test_write("data.csv", text));
}

/* The first row is "first" and the third "third", through a workspace's JSON. */
static KsEdits *name_and_store(const char *text) {
  g_autoptr(KsDataset) dataset = load(text);
  g_autoptr(KsOwnColumn) column = ks_own_column_new("mine", KS_COLUMN_NAMED, NULL, dataset->rows);
  column->codes[0] = ks_own_column_add_group(column, "first");
  column->codes[2] = ks_own_column_add_group(column, "third");
  g_autoptr(KsEdits) none = ks_edits_new(dataset), edits = ks_edits_replace(none, "mine", column);
  g_autoptr(JsonArray) array = json_array_new();
  ks_edits_write(edits, array);
  return ks_edits_read(array, NULL);
}

/* Returns the edits as they apply to that table. */
static KsEdits *assert_applies(const KsEdits *edits, const char *text, const char *wanted,
                               guint notes) {
  g_autoptr(KsDataset) loaded = load(text), dataset = ks_dataset_add_edits(loaded, edits);
  g_autofree char *cells =
      ks_test_join_cells(dataset, ks_dataset_find_column(dataset, "mine"), " ", "-");
  g_assert_cmpstr(cells, ==, wanted);
  g_assert_cmpuint(ks_test_count_notes(dataset, "*no row of this data*edits are kept*"), ==, notes);
  return ks_shared_ref(ks_dataset_get_edits(dataset));
}

static void test_by_id(void) {
  static const char table[] = "id,a,b\nx7,1.5,2\nk2,2.5,1\nm4,0.5,7\n";
  g_autoptr(KsEdits) edits = name_and_store(table);
  g_autoptr(KsEdits) sorted = assert_applies(
      edits, "b,id,a,c\n1,k2,2.5,1\n9,m4,0.6,3\n3,z1,4.5,2\n2,x7,1.5,8\n", "- third - first", 0);
  g_autoptr(KsEdits) short_of_one =
      assert_applies(sorted, "id,a,b\nk2,2.5,1\nm4,0.5,7\nq1,1.5,2\n", "- third -", 1);
  g_autoptr(KsEdits) whole_again = assert_applies(short_of_one, table, "first - third", 0);
  g_assert_nonnull(whole_again);
}

/* pandas numbers the rows afresh, so its index is no id. */
static void test_by_values(void) {
  g_autoptr(KsEdits) edits = name_and_store(",a,b\n0,1.50,2\n1,2.5,1\n2,0.5,7\n");
  g_autoptr(KsEdits) sorted =
      assert_applies(edits, ",b,a\n0,7,0.5\n1,3,3.5\n2,2,1.5\n3,1,2.5\n", "third - first -", 0);
  g_autoptr(KsEdits) changed = assert_applies(sorted, "a,b\n1.6,2\n2.5,1\n0.5,7\n", "- - third", 1);
  g_assert_nonnull(changed);
}

static void test_repeated_ids(void) {
  g_autoptr(KsEdits) edits = name_and_store("patient_id,a,b\np1,1.5,2\np1,2.5,1\np2,0.5,7\n");
  g_autoptr(KsEdits) sorted =
      assert_applies(edits, "patient_id,a,b\np2,0.5,7\np1,2.5,1\np1,1.5,2\n", "third - first", 0);
  g_assert_nonnull(sorted);
}

static void test_rename_merge_delete(void) {
  g_autoptr(KsOwnColumn) column = ks_own_column_new("mine", KS_COLUMN_NAMED, NULL, 4);
  for (int row = 0; row < 4; row++)
    column->codes[row] =
        ks_own_column_add_group(column, (const char *[]){"ash", "elm", "oak", "ASH"}[row]);
  g_assert_cmpmem(column->codes, 4 * sizeof(gint32), ((gint32[]){0, 1, 2, 0}), 4 * sizeof(gint32));
  ks_own_column_rename_group(column, 1, "Elm");
  ks_own_column_rename_group(column, 0, "oak");
  g_assert_cmpmem(column->codes, 4 * sizeof(gint32), ((gint32[]){1, 0, 1, 1}), 4 * sizeof(gint32));
  g_assert_cmpstr(column->groups->pdata[0], ==, "Elm");
  g_assert_cmpuint(g_array_index(column->looks, guint, 1), ==, 2);
  ks_own_column_rename_group(column, 0, "");
  g_assert_cmpmem(column->codes, 4 * sizeof(gint32), ((gint32[]){0, -1, 0, 0}), 4 * sizeof(gint32));
}

static char *write_code(int row) {
  return g_strdup_printf("%d", 10 * (row / 20));
}

/* A correction moves no row across the split, and lets no copy of the label back into the features.
 */
static void test_correction_keeps_split_and_features(void) {
  g_autoptr(GString) table = ks_test_table("code", write_code);
  g_autoptr(KsPrepared) before = ks_test_prepare_with(table->str, "label=kind holdout=0.3");
  const KsDataset *dataset = before->split->dataset;
  g_autoptr(KsOwnColumn) column =
      ks_own_column_new("mended", KS_COLUMN_CORRECTED, "kind", dataset->rows);
  ks_own_column_take_values(column, dataset, before->split->label);
  for (int row = 0; row < 9; row++)
    column->codes[row] = 2;
  g_autoptr(KsEdits) none = ks_edits_new(dataset), edits = ks_edits_replace(none, "mended", column);
  KsDataOptions options = before->split->options;
  options.edits = edits;
  options.label = column->name;
  g_autoptr(KsPrepared) quick = ks_prepare_again(before, &options, NULL, NULL),
                        cold = ks_prepare(dataset, &options, NULL, NULL);
  g_assert_true(quick->problem->train == before->problem->train);
  g_assert_cmpuint(cold->recipe->width, ==, 3);
  g_assert_cmpmem(cold->split->source_rows, 60 * sizeof(guint32), before->split->source_rows,
                  60 * sizeof(guint32));
  g_assert_true(ks_labels_equal(quick->problem->labels, cold->problem->labels));
  g_assert_cmpuint(cold->split->class_sizes[2], ==, 29);
  g_autoptr(KsEdits) stored = ks_edits_unbind(edits);
  g_assert_cmpuint(ks_edits_find(stored, "mended")->unmatched->len, ==, 9);
}

static void test_picture_paths(void) {
  g_autoptr(GdkPixbuf) image = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 300, 200);
  gdk_pixbuf_fill(image, 0x20406000);
  g_assert_true(gdk_pixbuf_save(image, ks_test_write("one.png", ""), "png", NULL, NULL));
  ks_test_write("two.png", "not an image");
  g_autoptr(KsDataset) dataset = load("file,a,b\nnone.png,1.5,2\none.png,2.5,1\ntwo.png,0.5,7\n");
  g_assert_true(ks_dataset_has_pictures(dataset));
  g_autofree guint32 *pixels = ks_dataset_read_picture(dataset, 1);
  g_assert_cmphex(pixels[KS_PICTURE_SIDE * KS_PICTURE_SIDE - 1], ==, 0x204060);
  g_assert_null(ks_dataset_read_picture(dataset, 0));
  g_assert_null(ks_dataset_read_picture(dataset, 2));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/edits/by-id", test_by_id);
  g_test_add_func("/edits/by-values", test_by_values);
  g_test_add_func("/edits/repeated-ids", test_repeated_ids);
  g_test_add_func("/edits/rename-merge-delete", test_rename_merge_delete);
  g_test_add_func("/edits/correction", test_correction_keeps_split_and_features);
  g_test_add_func("/edits/picture-paths", test_picture_paths);
  return g_test_run();
}
