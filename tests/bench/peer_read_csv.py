"""Times pandas.read_csv on a file. Prints seconds, CPU seconds and the sum of the cells' sizes."""

import sys
import time

import pandas


def main(path: str) -> None:
    pandas.read_csv(path, nrows=1000)  # Leaves pandas' lazy imports out of the time.
    start, cpu_start = time.perf_counter(), time.process_time()
    table = pandas.read_csv(path)
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    print(seconds, cpu_seconds, table.abs().to_numpy().sum())


if __name__ == "__main__":
    main(sys.argv[1])
