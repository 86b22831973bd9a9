#include "tests/app/cli.h"

#include <math.h>
#include <string.h>

enum { ROW, LABEL, SPLIT, FIRST_AXIS };

/* The fields of each line after the header. */
static GPtrArray *split_rows(const char *csv) {
  GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
  for (char **line = lines + 1; **line; line++)
    g_ptr_array_add(rows, g_strsplit(*line, ",", -1));
  return rows;
}

static void test_rows_keep_their_identity(void) {
  g_auto(KsOutput) output =
      ks_cli("embed iris --method pca:dims=3 --classes versicolor,virginica --holdout 0.2", 0);
  g_assert_true(g_str_has_prefix(output.out, "row,label,split,dim1,dim2,dim3\n"));
  g_autoptr(GPtrArray) rows = split_rows(output.out);
  g_assert_cmpuint(rows->len, ==, 100);
  guint held_out = 0;
  for (guint i = 0; i < rows->len; i++) {
    GStrv fields = rows->pdata[i];
    g_assert_cmpuint(g_strv_length(fields), ==, 6);
    g_assert_cmpuint(g_ascii_strtoull(fields[ROW], NULL, 10), ==, 51 + i);
    g_assert_cmpstr(fields[LABEL], ==, i < 50 ? "versicolor" : "virginica");
    held_out += g_str_equal(fields[SPLIT], "test");
  }
  g_assert_cmpuint(held_out, ==, 20);
}

/* On a line, PCA keeps the gaps between rows, whichever of them are held out. */
static void test_coordinates_follow_their_rows(void) {
  ks_scratch_write("line.csv", "x,y\n0.5,0\n1.5,0\n4.5,0\n9.5,0\n16.5,0\n25.5,0\n36.5,0\n49.5,0\n");
  g_auto(KsOutput) output =
      ks_cli("embed line.csv --method pca:dims=1 --label none --scale none --holdout 0.4", 0);
  g_autoptr(GPtrArray) rows = split_rows(output.out);
  g_assert_cmpuint(rows->len, ==, 8);
  double origin = g_ascii_strtod(((GStrv)rows->pdata[0])[FIRST_AXIS], NULL);
  for (guint i = 0; i < rows->len; i++) {
    GStrv fields = rows->pdata[i];
    g_assert_cmpstr(fields[LABEL], ==, "");
    g_assert_cmpfloat_with_epsilon(fabs(g_ascii_strtod(fields[FIRST_AXIS], NULL) - origin), i * i,
                                   1e-4);
  }
}

static void test_files_match_standard_output(void) {
#define EMBED "embed wine --method spca --holdout 0.3"
  g_auto(KsOutput) printed = ks_cli(EMBED, 0);
  g_auto(KsOutput) quiet = ks_cli(EMBED " --output Ü.CSV && \"$CLI\" " EMBED " -o out.npy", 0);
  g_assert_cmpstr(quiet.out, ==, "");
  g_autofree char *csv = ks_scratch_read("Ü.CSV", NULL);
  g_assert_cmpstr(csv, ==, printed.out);

  gsize length;
  g_autofree char *npy = ks_scratch_read("out.npy", &length);
  g_assert_cmpuint(length, ==, 128 + 178 * 2 * sizeof(double));
  g_assert_cmpmem(npy, 10, "\x93NUMPY\1\0\x76\0", 10);
  ks_assert_contains(npy + 10, "f8', 'fortran_order': False, 'shape': (178, 2)");
  g_autoptr(GPtrArray) rows = split_rows(csv);
  for (guint i = 0; i < 2 * rows->len; i++) {
    double value;
    memcpy(&value, npy + 128 + i * sizeof value, sizeof value);
    g_assert_cmpfloat(value, ==,
                      g_ascii_strtod(((GStrv)rows->pdata[i / 2])[FIRST_AXIS + i % 2], NULL));
  }
}

static void test_labels_stay_text(void) {
  ks_scratch_write("odd.csv", "x,y,kind\n1,3,=1+1\n2,1,-1\n3,4,@a\n4,1,\"a,\"\"b\"\"\"\n"
                              "5,9,+\n6,2,-1+2\n7,6,+1e3\n");
  g_auto(KsOutput) output = ks_cli("embed odd.csv --method pca --label kind", 0);
  static const char *const lines[] = {
      "\n1,'=1+1,train", "\n2,-1,train",    "\n3,'@a,train", "\n4,\"a,\"\"b\"\"\",train",
      "\n5,+,train",     "\n6,'-1+2,train", "\n7,+1e3,train"};
  for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
    ks_assert_contains(output.out, lines[i]);
}

static void test_nothing_is_lost(void) {
  const char *table = "x,y\n1,2\n2,1\n3,5\n4,4\n";
  ks_scratch_write("table.csv", table);
  ks_cli_refuses("embed table.csv --method pca --output ./table.csv", 2, "is an input");
  ks_cli_refuses("embed iris --method spca --label none --output table.csv", 1, "needs labels");
  g_autofree char *after = ks_scratch_read("table.csv", NULL);
  g_assert_cmpstr(after, ==, table);
}

static void test_seed(void) {
  g_auto(KsOutput) first = ks_cli("embed iris --method pca --holdout 0.5 --seed 1", 0);
  g_auto(KsOutput) again = ks_cli("embed iris --method pca --holdout 0.5 --seed 1", 0);
  g_auto(KsOutput) other = ks_cli("embed iris --method pca --holdout 0.5 --seed 2", 0);
  g_assert_cmpstr(first.out, ==, again.out);
  g_assert_cmpstr(first.out, !=, other.out);
}

static void test_second_files(void) {
  ks_scratch_write("train.csv", "x,y,kind\n0,0,a\n1,0,a\n5,0,b\n6,0,b\n");
  ks_scratch_write("test.csv", "x,y,kind\n13,0,b\n");
  g_auto(KsOutput) output =
      ks_cli("embed train.csv --label 3 --test test.csv --scale none --method pca:dims=1", 0);
  g_autoptr(GPtrArray) rows = split_rows(output.out);
  g_assert_cmpuint(rows->len, ==, 5);
  GStrv last = rows->pdata[4];
  g_assert_cmpstr(last[LABEL], ==, "b");
  g_assert_cmpstr(last[SPLIT], ==, "test");
  /* It is measured from the training mean, which is 3. */
  g_assert_cmpfloat_with_epsilon(fabs(g_ascii_strtod(last[FIRST_AXIS], NULL)), 10, 1e-4);

  ks_scratch_write("labels.txt", "p\nq\nq\np\n");
  g_auto(KsOutput) relabelled = ks_cli("embed train.csv --labels labels.txt --method pca", 0);
  ks_assert_contains(relabelled.out, "\n3,q,train");
  ks_assert_contains(relabelled.out, "\n4,p,train");
}

static void test_shuffled_labels(void) {
  g_auto(KsOutput) plain = ks_cli("embed iris --method pca", 0);
  g_auto(KsOutput) shuffled = ks_cli("embed iris --method pca --shuffle-labels", 0);
  g_autoptr(GPtrArray) before = split_rows(plain.out);
  g_autoptr(GPtrArray) after = split_rows(shuffled.out);
  guint moved = 0, setosa = 0;
  for (guint i = 0; i < before->len; i++) {
    GStrv old = before->pdata[i], new = after->pdata[i];
    g_assert_cmpstr(new[FIRST_AXIS], ==, old[FIRST_AXIS]);
    moved += !g_str_equal(new[LABEL], old[LABEL]);
    setosa += g_str_equal(new[LABEL], "setosa");
  }
  g_assert_cmpuint(moved, >, 75);
  g_assert_cmpuint(setosa, ==, 50);
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/embed/rows-keep-their-identity", test_rows_keep_their_identity);
  g_test_add_func("/embed/coordinates-follow-their-rows", test_coordinates_follow_their_rows);
  g_test_add_func("/embed/files-match-standard-output", test_files_match_standard_output);
  g_test_add_func("/embed/labels-stay-text", test_labels_stay_text);
  g_test_add_func("/embed/nothing-is-lost", test_nothing_is_lost);
  g_test_add_func("/embed/seed", test_seed);
  g_test_add_func("/embed/second-files", test_second_files);
  g_test_add_func("/embed/shuffled-labels", test_shuffled_labels);
  return g_test_run();
}
