/* What benchmarks share. They report figures against targets, and never fail on a time. */
#pragma once

#include "tests/support/problems.h"

/* A catalogue data set, prepared. If it would need a download, says so and exits. */
KsProblem *ks_bench_load(const char *name, double holdout);

/* Prints the benchmark's heading, with the cores and instruction set in use. */
void ks_bench_begin(const char *title);

/* Sorts the times, prints their median and range, and returns the median. */
double ks_bench_report(const char *what, double *seconds, gsize count);

/* Ends the benchmark with the context's error, unless `succeeded`. */
void ks_bench_require(KsContext *context, gboolean succeeded);

/* The seconds that a cold fit takes over the stages that the context has cached. */
double ks_bench_time_fit(KsContext *context, const KsProblem *problem, const KsSpec *spec);

/* Print a figure beside its target, and whether it is met. */
void ks_bench_report_at_least(const char *what, double figure, double target);
void ks_bench_report_at_most(const char *what, double figure, double target);
