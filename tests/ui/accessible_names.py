#!/usr/bin/python3
"""Asks AT-SPI, as a screen reader does, whether every control has a name.

Give it the program and a lesson, inside dbus-run-session.
"""

import importlib
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from typing import Any, Iterator

CONTROLS = {"push button", "toggle button", "check box", "radio button"}
CONTROLS |= {"slider", "spin button", "combo box", "text", "entry"}
# GTK names a control that has no name after its class.
CLASSES = ("Gtk", "Adw", "Ks")
PATIENCE = 90


def start(stack: ExitStack, *command: str) -> "subprocess.Popen[str]":
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    stack.callback(process.wait)
    stack.callback(process.terminate)
    return process


def list_controls(node: Any, path: str) -> Iterator[tuple[str, str]]:
    if node.getRoleName() in CONTROLS:
        yield node.name, path
    for child in node:
        if child:
            yield from list_controls(child, f"{path}/{node.name}")


def find_nameless(awaited: str, *command: str) -> list[str]:
    registry = importlib.import_module("pyatspi").Registry
    failure = importlib.import_module("gi.repository.GLib").Error
    with ExitStack() as stack:
        start(stack, *command)
        for _ in range(PATIENCE):
            time.sleep(1)
            try:
                controls = list(list_controls(registry.getDesktop(0), ""))
            except failure:  # A widget went while it was being read.
                continue
            if any(name == awaited for name, _ in controls):
                return [
                    f"{path}/{name}"
                    for name, path in controls
                    if not name or name.startswith(CLASSES)
                ]
    return [f"{awaited} never showed"]


def main() -> int:
    program, lesson = sys.argv[1:]
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        for kind in "STATE_HOME", "DATA_HOME", "CONFIG_HOME", "RUNTIME_DIR":
            os.environ["XDG_" + kind] = home
        server = start(stack, "Xvfb", "-displayfd", "1", "-noreset")
        assert server.stdout
        os.environ.pop("GTK_A11Y", None)
        os.environ.update(
            DISPLAY=":" + server.stdout.readline().strip(),
            GDK_BACKEND="x11",
            GSK_RENDERER="cairo",
            GSETTINGS_BACKEND="memory",
        )
        nameless = find_nameless(
            "Tour", program, "iris", "--method=kspca:dims=3", "--method=ukdr"
        )
        nameless += find_nameless("Shuffles", program, lesson)
    for path in nameless:
        print(path, file=sys.stderr)
    return 1 if nameless else 0


if __name__ == "__main__":
    sys.exit(main())
