#!/usr/bin/env python3
"""Fails if source files include each other in a circle. A .c file and its header count as one."""

import graphlib
import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^#include "(.+)\.h"', re.MULTILINE)


def main() -> int:
    uses: dict[str, set[str]] = {}
    for layer in ("engine", "datasets", "ui", "app"):
        for path in Path(layer).rglob("*.[ch]"):
            unit = str(path.with_suffix(""))
            uses.setdefault(unit, set()).update(set(INCLUDE.findall(path.read_text())) - {unit})
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        print("These files include each other in a circle:", *reversed(error.args[1]), sep="\n  ")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
