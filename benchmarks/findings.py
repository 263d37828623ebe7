"""Works out the figures in docs/findings.md again, from the commands that the page shows.

python benchmarks/findings.py [WORD]

A command's figures stand between `<!-- figures -->` and `<!-- end -->`, just under its block. For a
sweep or an audit, `<!-- figures: SIDE -->` says whose. WORD chooses the commands that contain it.
"""

import json
import re
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tidewar.studies.stats.intervals import share

CHECKOUT = Path(__file__).resolve().parents[1]
PAGE = CHECKOUT / "docs" / "findings.md"
RARE = 0.05
_PRICE = ("value", "low", "high")
FIGURES = re.compile(
    r"^\$ tidewar (?P<command>.+)\n```\n\n<!-- figures(?:: (?P<side>\w+))? -->\n"
    r"(?P<figures>(?s:.*?))<!-- end -->",
    re.MULTILINE,
)


def tidewar(*arguments: str) -> str:
    command = [sys.executable, "-m", "tidewar", *arguments]
    return subprocess.run(
        command, cwd=CHECKOUT, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def win_rates(sweep: dict[str, Any], side: str) -> str:
    """A row for each value of the first key, and a column for each of the second."""
    (down, values), *others = sweep["grid"].items()
    columns = [f"`{field(key)} = {json.dumps(it)}`" for key, across in others for it in across]
    rates = (rate(cell["study"]["sides"][side]) for cell in sweep["cells"])
    heads = columns or [f"Wins for {side}"]
    rows = [[str(value), *(next(rates) for _ in heads)] for value in values]
    return table([f"`{field(down)}`", *heads], rows)


def field(key: str) -> str:
    return key.rpartition(".")[2]


def rate(wins: dict[str, float]) -> str:
    value, low, high = (share(wins[key], 0) for key in ("rate", "low", "high"))
    return f"{value} ({low[:-1]} to {high[:-1]})"


def prices(found: dict[str, Any]) -> str:
    def fair(it: dict[str, float | None]) -> str:
        value, low, high = (f"{it[key]:,g}" if it[key] else "none" for key in _PRICE)
        return "the yardstick" if low == high else f"{value} ({low} to {high})"

    rows = ([f"`{name}`", f"{it['was']:g}", fair(it)] for name, it in found["prices"].items())
    flaws = [f"{it['kind']} ({', '.join(it['types'])})" for it in found["flaws"]]
    return (
        f"{table(['Type', 'Its `value`', 'Fitted'], rows)}\n\n"
        f"Fresh fleets of equal total were {100 * found['distance']:.1f} points from even, on "
        f"average. Perfect prices would leave {100 * found['chance']:.1f}. "
        f"Match-ups that no price mends: {'; '.join(flaws) or 'none'}."
    )


def audit(found: dict[str, Any], side: str) -> str:
    """The side's wins under each switch of rule on which the result rests."""
    rows = [
        [f"`{it['key']} = {json.dumps(it['value'])}`", change(it["rates"][side])]
        for it in found["rules"]
        if it["finding"] == "rests"
    ]
    counts = Counter(it["finding"] for it in found["rules"])
    return (
        f"{table(['Switch', f'Wins for {side}'], rows)}\n\n"
        f"It holds under {counts['holds']} other switches, and is unsure under {counts['unsure']}."
    )


def change(rates: Sequence[float]) -> str:
    return " to ".join(share(it, 0) for it in rates)


def before_and_after(comparison: dict[str, Any]) -> str:
    """Each side's wins, the length, and each ending that is not rare."""
    both = comparison["base"], comparison["variant"]
    rows = [
        [f"Wins for {side}", *(rate(it["sides"][side]) for it in both)] for side in both[0]["sides"]
    ]
    rows.append(["Mean turns", *(f"{it['mean_turns']:.1f}" for it in both)])
    for ending in both[0]["endings"] | both[1]["endings"]:
        shares = [it["endings"].get(ending, 0) for it in both]
        if max(shares) >= RARE:
            rows.append([f"Ends as '{ending}'", *(share(it, 0) for it in shares)])
    return table(["", "Before", "After"], rows)


def flaws(review: dict[str, Any]) -> str:
    """The findings, with the orders that the captain never tries in one line."""
    lines = [it["text"] for it in review["findings"] if it["kind"] != "untried"]
    untried = dict.fromkeys(
        f"'{it['order']}'" for it in review["orders"] if it["verdict"] == "untried"
    )
    if untried:
        lines.append(
            f"Never tried by the captain, and no clear gain if forced: {', '.join(untried)}."
        )
    unsure = sum(it["verdict"] == "unsure" for it in review["orders"])
    lines.append(f"Too few battles to tell: {unsure} of the sides' {len(review['orders'])} orders.")
    return "\n".join(f"- {line}" for line in lines)


def answer(arguments: list[str], side: str) -> str:
    writers: dict[str, Callable[[Any], str]] = {
        "audit": partial(audit, side=side),
        "compare": before_and_after,
        "price": prices,
        "review": flaws,
        "sweep": partial(win_rates, side=side),
    }
    return writers[arguments[0]](json.loads(tidewar(*arguments, "--json")))


def main(word: str = "") -> None:
    for place, found in enumerate(FIGURES.finditer(PAGE.read_text("utf-8"))):
        if word in found["command"]:
            print("tidewar", found["command"], flush=True)
            figures = answer(shlex.split(found["command"]), found["side"])
            # Saved after each, since the whole takes long and may be cut short.
            text = PAGE.read_text("utf-8")
            start, end = list(FIGURES.finditer(text))[place].span("figures")
            PAGE.write_text(f"{text[:start]}{figures}\n{text[end:]}", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
