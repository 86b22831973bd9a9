/* One small table, as anndata, h5py, pyarrow, pandas and xlwt write it. The files are the fuzzer's
 * seeds. */
#include "datasets/loading/coordinates.h"
#include "datasets/loading/load.h"
#include "datasets/writers/rows.h"
#include "tests/datasets/tables.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"

#include <glib/gstdio.h>

static float get_value(gsize row, gsize column) {
  return (float)((row * 7 + column * column * 3 + row * column) % 5);
}

static char *locate(const char *seed) {
  return g_test_build_filename(G_TEST_DIST, "fuzz", "seeds", seed, NULL);
}

static KsPrepared *prepare(const char *path, const char *words) {
  g_auto(KsDataOptions) options = {.source =
                                       g_path_is_absolute(path) ? g_strdup(path) : locate(path),
                                   .scale = KS_SCALE_NONE,
                                   .import.values = KS_VALUES_MEASUREMENTS};
  ks_test_set_options(&options, words);
  return ks_test_prepare(&options);
}

static void assert_values(const KsPrepared *prepared, float factor) {
  g_assert_cmpuint(prepared->split->points, ==, 6);
  g_assert_cmpuint(prepared->recipe->width, ==, 4);
  for (gsize row = 0; row < 6; row++)
    for (gsize column = 0; column < 4; column++)
      g_assert_cmpfloat(ks_row_get(ks_problem_row(prepared->problem, row), column), ==,
                        factor * get_value(row, column));
}

static void assert_cells(const KsPrepared *prepared, const KsColumn *column, const char *expected) {
  g_autofree char *cells = ks_test_join_cells(prepared->table, column, " ", "?");
  cells[MIN(strlen(cells), strlen(expected))] =
      '\0'; /* One file has a last row that is left out. */
  g_assert_cmpstr(cells, ==, expected);
}

enum {
  ROW_NAMES = 1,
  FEATURE_NAMES = 2,
  LABELS = 4,
  SPARSE = 8,
  NAMED = ROW_NAMES | FEATURE_NAMES
};
typedef struct {
  const char *path;
  int has;
} Seed;

static void assert_table(const KsPrepared *prepared, int has) {
  assert_values(prepared, 1);
  g_assert_cmpint(prepared->problem->shape.sparse, ==, (has & SPARSE) != 0);
  if (has & ROW_NAMES)
    assert_cells(prepared, ks_dataset_find_role(prepared->table, KS_ROLE_NAME),
                 "c0 c1 c2 c3 c4 c5");
  if (has & LABELS)
    assert_cells(prepared, prepared->split->label, "a b a b a ?");
  if (has & FEATURE_NAMES)
    g_assert_cmpstrv(prepared->recipe->feature_names,
                     ((const char *[]){"g0", "g1", "g2", "g3", NULL}));
}

static void test_seed(gconstpointer data) {
  const Seed *seed = data;
  g_autoptr(KsPrepared) prepared = prepare(seed->path, "");
  assert_table(prepared, seed->has);
}

static void test_arrays(void) {
  g_autoptr(KsPrepared) layer = prepare("hdf5/current.h5ad", "array=twice");
  assert_values(layer, 2);
  assert_cells(layer, ks_dataset_find_column(layer->table, "age"), "1 ? 3 4 5 6");
  g_autoptr(KsPrepared) old = prepare("hdf5/records.h5ad", "");
  g_autofree char *path = ks_stored_embedding_get_path(old->split, "X_umap");
  g_autoptr(KsEmbedding) stored = ks_coordinates_read(path, old, NULL, NULL);
  g_assert_cmpfloat(ks_dense_row(stored->coordinates, 4)[1], ==, get_value(4, 1));
  g_autoptr(KsPrepared) packed = prepare("hdf5/version-0.7.h5ad", "array=layers/ones");
  g_assert_cmpfloat(packed->problem->train->values[23], ==, 1);
}

static void refuse(const char *path, const char *words, const char *pattern) {
  g_auto(KsDataOptions) options = {.source = g_strdup(path)};
  ks_test_set_options(&options, words);
  ks_test_assert_refused(&options, KS_ERROR_DATA, pattern);
}

static void test_links(void) {
  g_autofree char *path = locate("hdf5/version-0.7.h5ad");
  refuse(path, "array=outside", "*“layers/outside” leads to another file*");
  refuse(path, "array=raw-file", "*leads to another file*");
  refuse(path, "array=absent", "*no array “absent”*“layers/ones”*");
}

static void test_typed_cells(void) {
  static const char days[] = "2020-02-27 2020-02-28 2020-02-29 2020-03-01 2020-03-02 2020-03-03";
  g_autoptr(KsPrepared) parquet = prepare("parquet/plain-gzip.parquet", "");
  assert_cells(parquet, ks_dataset_find_column(parquet->table, "day"), days);
  g_assert_true(ks_test_has_note(parquet, "*passed over*“nested”*"));
  g_autoptr(KsPrepared) book = prepare("xls/table.xls", "");
  assert_cells(book, ks_dataset_find_column(book->table, "day"), days);
  /* It is merged over all the rows, and is longer than a record. */
  g_autofree char *note =
      ks_dataset_spell_cell(book->table, ks_dataset_find_column(book->table, "note"), 5);
  g_assert_cmpint(g_utf8_strlen(note, -1), ==, 4800);
  g_assert_true(g_str_has_suffix(note, "ωKäse ω"));
}

static void test_damage(gconstpointer data) {
  g_autofree char *path = locate(data), *bytes = NULL,
                  *cut = g_build_filename(g_get_user_cache_dir(), "cut", NULL);
  gsize size = 0;
  g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
  g_assert_true(g_file_get_contents(path, &bytes, &size, NULL) &&
                g_file_set_contents(cut, bytes, (gssize)(size * 3 / 4), NULL));
  g_autoptr(GError) error = NULL;
  g_assert_null(ks_dataset_load(&(KsDataOptions){.source = cut}, NULL, &error));
  g_assert_true(g_regex_match_simple("/cut.*(cut short|line \\d+)", error->message, 0, 0));
  g_clear_error(&error);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  ks_context_cancel(context);
  g_assert_null(ks_dataset_load(&(KsDataOptions){.source = path}, context, &error));
  g_assert_error(error, KS_ERROR, KS_ERROR_CANCELLED);
}

static void test_folder(void) {
  g_autoptr(GString) entries =
      g_string_new("%%MatrixMarket matrix coordinate integer general\n5 6 25\n5 1 99\n");
  for (gsize cell = 24; cell-- > 0;)
    g_string_append_printf(entries, "%zu %zu %d\n", cell % 4 + 1, cell / 4 + 1,
                           (int)get_value(cell / 4, cell % 4));
  ks_test_write("run_barcodes.tsv", "c0\nc1\nc2\nc3\nc4\nc5\n");
  ks_test_write("run_features.tsv",
                "E0\tg0\tGene Expression\nE1\tg1\tGene Expression\nE2\tg2\tGene "
                "Expression\nE3\tg3\tGene Expression\nP\tCD3\tAntibody Capture\n");
  const char *matrix = ks_test_write("run_matrix.mtx", entries->str);
  g_autofree char *folder = g_path_get_dirname(matrix);
  g_autoptr(KsPrepared) by_file = prepare(matrix, ""), by_folder = prepare(folder, "");
  assert_table(by_file, NAMED | SPARSE);
  assert_table(by_folder, NAMED | SPARSE);
  ks_test_write("run_barcodes.tsv", "c0\nc1\n");
  refuse(folder, "", "*run_barcodes.tsv has 2 lines*needs 6*");
}

static void test_lists(void) {
  static const char *const forms[][2] = {
      {",", "\"[%d, %d.5]\""}, {"\t", "[%d, %d.5]"}, {";", "[%d,%d.5]"}, {",", "[ %d  %d.5]"}};
  for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
    const char *mark = forms[i][0];
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "id%sage%svector\nodd%s3%s[1]\n", mark, mark, mark, mark);
    for (int row = 0; row < 9; row++) {
      g_autoptr(GString) cell = g_string_new(forms[i][1]);
      g_string_replace(cell, "%d", (char[]){(char)('0' + row), 0}, 0);
      g_string_append_printf(text, "r%d%s%d%s%s\n", row, mark, row * row, mark, cell->str);
    }
    g_autoptr(KsPrepared) prepared = ks_test_prepare_with(text->str, "");
    g_assert_cmpuint(prepared->split->points, ==, 9);
    g_assert_cmpuint(prepared->recipe->width, ==, 2);
    g_assert_cmpfloat(ks_problem_row(prepared->problem, 8).values[1], ==, 8.5);
    g_assert_true(ks_test_has_note(prepared, "*line 2 is without a list of 2 numbers*"));
  }
  refuse(ks_test_write("columns.json", "{\"x\": {\"0\": 1, \"1\": 2}}"), "", "*column by column*");
  refuse(ks_test_write("broken.jsonl", "{\"x\": 1}\n{\"x\" 2}\n{\"x\": 3}\n"), "",
         "*line 2: this is not valid JSON*");
}

/* The first is copied and added to, and the others are written afresh. */
static void test_writing(void) {
  static const Seed sources[] = {
      {"hdf5/current.h5ad", SPARSE}, {"hdf5/records.h5ad", 0}, {"json/records.json", 0}};
  const char *path = ks_test_write("out.h5ad", "");
  for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
    g_autoptr(KsPrepared) source = prepare(sources[i].path, "");
    g_autoptr(KsContext) context = ks_context_new(NULL);
    KsSpec spec = ks_test_spec("pca");
    g_autoptr(GPtrArray) panels = g_ptr_array_new_with_free_func(ks_shared_unref);
    g_ptr_array_add(panels, ks_fit_run(context, source->problem, &spec));
    g_assert_true(ks_whole_table_write(source->split, panels, path, NULL));
    g_autoptr(KsPrepared) again = prepare(path, "");
    assert_table(again, NAMED | LABELS | sources[i].has);
    g_assert_cmpint(ks_test_has_note(again, "*“layers/twice”*"), ==, i == 0);
    g_autoptr(KsEmbedding) stored = ks_coordinates_read("/absent/X_pca", again, NULL, NULL);
    const KsDense *fitted = ((KsEmbedding *)panels->pdata[0])->coordinates;
    g_assert_cmpmem(stored->coordinates->values, ks_dense_size(stored->coordinates), fitted->values,
                    ks_dense_size(fitted));
  }
}

int main(int argc, char **argv) {
  static const Seed seeds[] = {{"hdf5/current.h5ad", NAMED | LABELS | SPARSE},
                               {"hdf5/version-0.7.h5ad", NAMED | LABELS},
                               {"hdf5/records.h5ad", NAMED | LABELS},
                               {"hdf5/10x-2.h5", NAMED | SPARSE},
                               {"hdf5/10x-3.h5", NAMED | SPARSE},
                               {"mtx/coordinates.mtx", SPARSE},
                               {"mtx/array.mtx", 0},
                               {"parquet/dictionary-snappy.parquet", NAMED | LABELS},
                               {"parquet/plain-gzip.parquet", NAMED | LABELS},
                               {"parquet/deltas-zstd.parquet", NAMED | LABELS},
                               {"parquet/lists.parquet", ROW_NAMES | LABELS},
                               {"json/records.json", NAMED | LABELS},
                               {"json/lines.jsonl", ROW_NAMES | LABELS},
                               {"json/vectors.json", ROW_NAMES},
                               {"xls/table.xls", NAMED | LABELS},
                               {"expression/counts.txt", NAMED},
                               {"expression/old.gct", NAMED},
                               {"expression/new.gct", NAMED | LABELS},
                               {"expression/series.txt", NAMED | LABELS}};
  static const char *const cut[] = {
      "hdf5/current.h5ad", "mtx/coordinates.mtx", "parquet/lists.parquet", "json/records.json",
      "xls/table.xls",     "expression/old.gct",  "expression/series.txt"};
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(seeds); i++) {
    g_autofree char *name = g_strconcat("/formats/read/", seeds[i].path, NULL);
    g_test_add_data_func(name, &seeds[i], test_seed);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(cut); i++) {
    g_autofree char *name = g_strconcat("/formats/cut-or-cancelled/", cut[i], NULL);
    g_test_add_data_func(name, cut[i], test_damage);
  }
  g_test_add_func("/formats/arrays", test_arrays);
  g_test_add_func("/formats/links", test_links);
  g_test_add_func("/formats/typed-cells", test_typed_cells);
  g_test_add_func("/formats/folder", test_folder);
  g_test_add_func("/formats/lists", test_lists);
  g_test_add_func("/formats/writing", test_writing);
  return g_test_run();
}
