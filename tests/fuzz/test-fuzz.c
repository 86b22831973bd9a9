/* Replays the seeds, and each input that once broke a parser, through the fuzz targets. */
#include "tests/fuzz/targets.h"

/* How many shortened copies of each seed are tried. */
#define CUTS 40

static GPtrArray *read_inputs(const char *kind, const KsFuzzTarget *target, GPtrArray *names) {
  GPtrArray *inputs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  const char *path = g_test_get_filename(G_TEST_DIST, "fuzz", kind, target->name, NULL);
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    char *file = g_build_filename(path, name, NULL), *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(file, &bytes, &size, NULL));
    g_ptr_array_add(inputs, g_bytes_new_take(bytes, size));
    g_ptr_array_add(names, file);
  }
  return inputs;
}

/* A seed that is refused would leave the fuzzer at the parser's door. */
static void test_seeds(gconstpointer target) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) seeds = read_inputs("seeds", target, names);
  g_assert_cmpuint(seeds->len, >, 0);
  for (guint i = 0; i < seeds->len; i++) {
    g_autoptr(GError) error = NULL;
    g_test_message("%s", (char *)names->pdata[i]);
    if (!ks_fuzz_run(target, seeds->pdata[i], &error))
      g_test_fail_printf("%s: %s", (char *)names->pdata[i], error->message);
    gsize size = g_bytes_get_size(seeds->pdata[i]);
    for (gsize cut = 0; cut < size; cut += size / CUTS + 1) {
      g_autoptr(GBytes) start = g_bytes_new(g_bytes_get_data(seeds->pdata[i], NULL), cut);
      ks_fuzz_run(target, start, NULL);
    }
  }
}

static void test_findings(void) {
  for (const KsFuzzTarget *target = ks_fuzz_targets(); target->name; target++) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) findings = read_inputs("findings", target, names);
    for (guint i = 0; i < findings->len; i++) {
      g_autoptr(GError) error = NULL;
      g_test_message("%s", (char *)names->pdata[i]);
      if (!ks_fuzz_run(target, findings->pdata[i], &error))
        g_test_message("%s", error->message);
    }
  }
}

int main(int argc, char **argv) {
  /* As in run.sh, so that an input is refused here if it was there. */
  g_setenv("KERNELSCOPE_MEMORY", "100000000", TRUE);
  g_test_init(&argc, &argv, NULL);
  for (const KsFuzzTarget *target = ks_fuzz_targets(); target->name; target++) {
    g_autofree char *path = g_strconcat("/fuzz/seeds/", target->name, NULL);
    g_test_add_data_func(path, target, test_seeds);
  }
  g_test_add_func("/fuzz/findings", test_findings);
  return g_test_run();
}
