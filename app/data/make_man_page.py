#!/usr/bin/env python3
"""Usage: make_man_page.py PROGRAM TEMPLATE OUTPUT

Writes a man page. What the program says of itself fills the template's
@VERSION@, @HELP@ and @COMMANDS@, so the page cannot drift from --help.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ROW = re.compile(r"  (\S.*?)  +(\S.*)")
Block = list[str]


def run(program: str, *arguments: str) -> str:
    environment = dict(os.environ, LC_ALL="C.UTF-8", LANGUAGE="")
    return subprocess.check_output([program, *arguments], env=environment, encoding="utf-8")


def read_help(program: str, *arguments: str) -> list[Block]:
    """The help's paragraphs, as lists of lines. The first is the usage."""
    return [text.splitlines() for text in re.split(r"\n\n+", run(program, *arguments).strip())]


def escape(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...")
    text = re.sub(r"[^ -~]", lambda match: rf"\[u{ord(match[0]):04X}]", text)
    return r"\&" + text if text.startswith((".", "'")) else text


def format_line(line: str) -> str:
    if row := ROW.fullmatch(line):
        term, equals, value = map(escape, row[1].partition("="))
        return f".TP\n\\fB{term}\\fR{equals}\\fI{value}\\fR\n{escape(row[2])}"
    if line.startswith("  "):
        return f".IP\n\\fB{escape(line.strip())}\\fR"
    return escape(line)


def format_blocks(blocks: list[Block], heading: str) -> str:
    """`heading` is the macro for a paragraph's title, such as "Data Options:"."""
    lines = []
    for first, *rest in blocks:
        if first.endswith(":"):
            title = escape(first[:-1])
            lines += [f".SS {title}" if heading == "SS" else f".PP\n.I {title}"]
        else:
            lines += [".PP", format_line(first)]
        lines += map(format_line, rest)
    return "\n".join(lines)


def format_commands(program: str, overview: list[Block]) -> str:
    """A section for each command, then one for each group of options that commands share."""
    rows = next(block[1:] for block in overview if block[0] == "Commands:")
    helps = {name: read_help(program, name, "--help") for name in (row.split()[0] for row in rows)}
    users: dict[tuple[str, ...], list[str]] = {}
    for name, blocks in helps.items():
        for block in blocks:
            if re.match(r"(Method|Data|Import) Options", block[0]):
                users.setdefault(tuple(block), []).append(name)
    parts = [".SH COMMANDS"]
    for name, (usage, *blocks) in helps.items():
        parts += [f".SS {name}", f"\\fB{escape(usage[1].strip())}\\fR"]
        parts += [format_blocks([block for block in blocks if tuple(block) not in users], "I")]
    parts += [".SH SHARED OPTIONS"]
    for (title, *options), names in users.items():
        parts += [format_blocks([[title, f"For {', '.join(names)}.", *options]], "SS")]
    return "\n".join(parts)


def main(program: str, template: str, output: str) -> None:
    program = os.path.abspath(program)
    page = Path(template).read_text(encoding="utf-8")
    has_commands = "@COMMANDS@" in page
    usage, *blocks = read_help(program, "--help" if has_commands else "--help-all")
    synopsis = f".SH SYNOPSIS\n\\fB{escape(usage[1].strip())}\\fR\n.SH DESCRIPTION\n"
    page = page.replace("@HELP@", synopsis + format_blocks(blocks, "SS").removeprefix(".PP\n"))
    page = page.replace("@VERSION@", run(program, "--version").split()[-1])
    if has_commands:
        page = page.replace("@COMMANDS@", format_commands(program, blocks))
    common = Path(template).with_name("environment.man").read_text(encoding="utf-8")
    Path(output).write_text(page.replace("@ENVIRONMENT@\n", common), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
