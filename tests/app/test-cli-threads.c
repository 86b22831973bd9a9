/* Results do not depend on the threads, whether ours or OpenBLAS's. */
#include "tests/app/cli.h"

#include <glob.h>

#define EMBED "$CLI embed digits --holdout 0.2 --method "

static const char *const methods[] = {"pca", "kspca", "ukdr:map=rsf", "isomap"};

static void assert_repeats(const char *before, const char *after, const char *other_after) {
  for (gsize i = 0; i < G_N_ELEMENTS(methods); i++) {
    g_autofree char *one = g_strconcat(before, EMBED, methods[i], after, NULL);
    g_autofree char *other = g_strconcat(before, EMBED, methods[i], other_after, NULL);
    g_auto(KsOutput) first = ks_shell(one, 0), second = ks_shell(other, 0);
    g_assert_true(g_str_equal(first.out, second.out));
  }
}

static void test_any_number(void) {
  assert_repeats("", " --threads 1", " --threads 5");
  ks_cli_refuses("embed iris --method pca --threads 0", 2, "from 1 to 1024, not “0”");
  ks_cli_refuses("info iris --threads many", 2, "--threads must be a whole number");
}

static void test_openmp(void) {
  glob_t found;
  if (glob("/usr/lib/*/openblas-openmp", 0, NULL, &found) != 0) {
    g_test_skip("libopenblas0-openmp is not installed");
    return;
  }
  g_autofree char *before =
      g_strconcat("OMP_NUM_THREADS=4 LD_LIBRARY_PATH=", found.gl_pathv[0], " ", NULL);
  globfree(&found);
  assert_repeats(before, " --threads 1", " --threads 3");
}

/* OpenBLAS is told to start none of its own. The count is read while the output pipe is full. */
static guint64 count_threads(const char *before, const char *after) {
  g_autofree char *command = g_strconcat(
      "rm -f pipe && mkfifo pipe; OPENBLAS_NUM_THREADS=1 ", before,
      "$CLI embed xor --sample 20000 --method pca", after,
      " >pipe & { head -c 1 >/dev/null; ls /proc/$!/task | wc -l; cat >/dev/null; } <pipe; wait",
      NULL);
  g_auto(KsOutput) output = ks_shell(command, 0);
  return g_ascii_strtoull(output.out, NULL, 10);
}

/* GLib has threads of its own. */
static void test_count(void) {
  guint64 fewest = count_threads("", " --threads 1");
  g_assert_cmpuint(count_threads("", " --threads 4"), ==, fewest + 3);
  g_assert_cmpuint(
      count_threads("taskset -c $(grep Cpus_allowed_list /proc/self/status | grep -o '[0-9]*$') ",
                    ""),
      ==, fewest);
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/threads/any-number", test_any_number);
  g_test_add_func("/threads/openmp", test_openmp);
  g_test_add_func("/threads/count", test_count);
  return g_test_run();
}
