#!/usr/bin/env python3
"""Usage: make_page.py CMARK-GFM PAGE.md PAGE.html. Makes a page of the installed manual."""

import re
import subprocess
import sys
from pathlib import Path

TEMPLATE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title} – Kernelscope</title>
<style>
:root {{ color-scheme: light dark; font: 17px/1.5 Cantarell, sans-serif; }}
body {{ max-width: 50em; margin: 2em auto; padding: 0 1em; }}
img {{ max-width: 100%; }}
pre {{ overflow-x: auto; padding: 0.8em; background: #8882; border-radius: 6px; }}
table {{ border-collapse: collapse; }}
th, td {{ padding: 0.3em 0.7em; border-bottom: 1px solid #8886; text-align: left; }}
</style>
<nav><a href="index.html">Kernelscope’s manual</a></nav>
{body}</html>
"""


def add_anchor(heading: re.Match[str]) -> str:
    """Names a heading as GitHub does, so that the same links work in both places."""
    words = re.sub(r"<[^>]*>|&\w+;|[^\w -]", "", heading[2]).lower()
    return f'<h{heading[1]} id="{words.replace(" ", "-")}">{heading[2]}</h{heading[1]}>'


def main(converter: str, source: str, target: str) -> None:
    body = subprocess.check_output([converter, "--extension", "table", source], encoding="utf-8")
    body = re.sub(r'(href="[\w-]+)\.md', r"\1.html", body)
    title = re.findall(r"<h1>(.*)</h1>", body)[0]
    body = re.sub(r"<h(\d)>(.*)</h\1>", add_anchor, body)
    Path(target).write_text(TEMPLATE.format(title=title, body=body), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
