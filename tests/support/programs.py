"""Runs the blocks of code on a page of the docs, in order."""

import re
import shlex
from pathlib import Path

BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
PLAYS_MANY = ("sim", "audit", "compare", "sweep", "balance", "fleet", "price", "review")


def commands(block):
    for line in block.replace("\\\n", "").splitlines():
        if line.startswith("$ "):
            program, *arguments = shlex.split(line[2:], comments=True)
            assert program == "tidewar", f"put {line!r} in an sh block, as it is not run"
            if arguments[0] == "audit":
                arguments += ["--admiral-battles", "1", "--effort", "5"]
            yield (
                [*arguments, "-n", "2", "--workers", "1"]
                if arguments[0] in PLAYS_MANY
                else arguments
            )


def steps(blocks):
    """What running these blocks would save and run, to compare one page with another."""
    return [
        (title, [*commands(text)] if language == "console" else text)
        for language, title, text in blocks
        if title or language in ("python", "console")
    ]


def run_blocks(blocks, cli):
    """Run `(language, title, text)` blocks in the current folder.

    A block with a title is saved as that file. Python blocks are run, as are the `$ tidewar` lines
    of console blocks, with fewer battles.
    """
    names = {"__name__": "__main__"}
    for language, title, text in blocks:
        if title:
            Path(title).write_text(text, "utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "console":
            for arguments in commands(text):
                ran = cli(*arguments)
                assert ran.status == 0, f"{shlex.join(arguments)}\n{ran.out}\n{ran.err}"
