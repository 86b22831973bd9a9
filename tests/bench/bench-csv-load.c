/* Loading a large CSV file: time beside pandas.read_csv, peak memory, and growth with size. */
#include "datasets/loading/load.h"
#include "tests/bench/bench.h"
#include "tests/bench/peer.h"

#include <glib/gstdio.h>
#include <math.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define COLUMNS 100
#define FILE_BYTES 100000000
#define REPEATS 5
#define MEGABYTE 1e6
/* Linear growth is 10, and this leaves room for noise. */
#define MAXIMUM_GROWTH 12

typedef struct {
  double seconds[REPEATS], cpu_seconds[REPEATS];
  double sum; /* Of the cells' absolute values, to show that both sides read the same. */
  double matrix_bytes;
} Runs;

/* Writes a table of at least `bytes` bytes to a temporary file, and returns its path. */
static char *write_table(long bytes) {
  char *path = NULL;
  g_autoptr(GError) error = NULL;
  int descriptor = g_file_open_tmp("kernelscope-bench-XXXXXX.csv", &path, &error);
  g_assert_no_error(error);
  FILE *file = fdopen(descriptor, "w");
  g_assert_nonnull(file);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  long written = 0;
  for (int k = 1; k <= COLUMNS; k++)
    written += fprintf(file, "x%d%c", k, k < COLUMNS ? ',' : '\n');
  while (written < bytes && !ferror(file))
    for (int k = 1; k <= COLUMNS; k++)
      written +=
          fprintf(file, "%.6f%c", g_rand_double_range(random, -10, 10), k < COLUMNS ? ',' : '\n');
  g_assert_false(ferror(file));
  g_assert_no_errno(fclose(file));
  return path;
}

static double get_peak_bytes(void) {
  struct rusage usage;
  g_assert_no_errno(getrusage(RUSAGE_SELF, &usage));
  return 1024.0 * (double)usage.ru_maxrss;
}

static void time_load(const char *path, Runs *runs, gsize repeat) {
  g_auto(KsDataOptions) options = {.source = g_strdup(path)};
  g_autoptr(GError) error = NULL;
  g_autoptr(GTimer) timer = g_timer_new();
  clock_t start = clock();
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, NULL, &error);
  runs->seconds[repeat] = g_timer_elapsed(timer, NULL);
  runs->cpu_seconds[repeat] = (double)(clock() - start) / CLOCKS_PER_SEC;
  g_assert_no_error(error);

  g_assert_cmpuint(ks_dataset_count_features(dataset), ==, COLUMNS);
  runs->matrix_bytes = (double)(dataset->rows * COLUMNS * sizeof(float));
  runs->sum = 0;
  for (gsize cell = 0; cell < dataset->rows * COLUMNS; cell++)
    runs->sum += fabs(ks_dataset_get_number(dataset, dataset->columns->pdata[cell / dataset->rows],
                                            cell % dataset->rows));
}

static void time_pandas(const char *path, Runs *runs, gsize repeat) {
  double figures[3];
  ks_peer_run("peer_read_csv.py", (const char *const[]){path, NULL}, figures, 3);
  runs->seconds[repeat] = figures[0];
  runs->cpu_seconds[repeat] = figures[1];
  runs->sum = figures[2];
}

int main(void) {
  ks_bench_begin("Loading a CSV file of 100 columns of six-decimal numbers");
  g_autofree char *large = write_table(FILE_BYTES);
  g_autofree char *small = write_table(FILE_BYTES / 10);
  double idle_bytes = get_peak_bytes();
  Runs ours, tenth, pandas;
  /* In turns, so that other work on the machine slows all three alike. */
  for (gsize repeat = 0; repeat < REPEATS; repeat++) {
    time_load(large, &ours, repeat);
    time_load(small, &tenth, repeat);
    time_pandas(large, &pandas, repeat);
  }
  g_unlink(large);
  g_unlink(small);
  g_assert_cmpfloat_with_epsilon(ours.sum / pandas.sum, 1, 1e-8);

  double seconds = ks_bench_report("100 MB", ours.seconds, REPEATS);
  double pandas_seconds = ks_bench_report("100 MB, pandas.read_csv", pandas.seconds, REPEATS);
  double cpu = ks_bench_report("100 MB, CPU time", ours.cpu_seconds, REPEATS);
  double pandas_cpu =
      ks_bench_report("100 MB, CPU time of pandas.read_csv", pandas.cpu_seconds, REPEATS);
  double tenth_cpu = ks_bench_report("10 MB, CPU time", tenth.cpu_seconds, REPEATS);
  ks_peer_report("pandas", pandas_seconds, seconds, 1);
  ks_peer_report("pandas, by CPU time", pandas_cpu, cpu, 1);
  ks_bench_report_at_most("CPU time, 100 MB over 10 MB", cpu / tenth_cpu, MAXIMUM_GROWTH);
  ks_bench_report_at_most("Peak memory above idle, MB", (get_peak_bytes() - idle_bytes) / MEGABYTE,
                          2 * ours.matrix_bytes / MEGABYTE + 32);
  return 0;
}
