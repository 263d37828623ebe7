"""Measures each speed figure beside its baseline, and prints one table.

python benchmarks/speed.py [MEASURE]...     All of MEASURES by default. Those in LONG only by name.
"""

import sys
from collections.abc import Callable, Iterable
from functools import partial

from agents import agents
from audits import admirals, audits
from captains import costs
from choices import choices
from coasts import coasts
from commands import BENCH_3V3, against_floor, memory, workers
from crowds import crowds, people, sides
from edits import edit_waits
from games import games
from play import answers
from questions import first_battle, questions
from release import against_release
from reviews import review_cost, review_hits
from searches import search_costs, search_hits
from shares import shares
from table import Row, show

Measure = Callable[[], Iterable[Row]]

MEASURES: dict[str, Measure] = {
    "release": partial(against_release, 40),
    "run": first_battle,
    "questions": questions,
    "shares": partial(shares, BENCH_3V3, "mixed"),
    "floor": against_floor,
    "workers": workers,
    "memory": partial(memory, 1_000),
    "crowds": crowds,
    "sides": sides,
    "people": people,
    "coasts": partial(coasts, "aquazone-duel", "h2o-skirmish", "mixed"),
    "games": partial(games, BENCH_3V3, "mixed"),
    "choices": choices,
    "captains": lambda: (Row.of(name, "CPU ms a battle", pairs) for name, pairs in costs()),
    "play": partial(answers, "mixed"),
    "edit": partial(edit_waits, "mixed"),
    "agents": partial(agents, "aquazone-duel", "h2o-skirmish", "mixed"),
    "admiral": partial(admirals, "mixed"),
    "audit": partial(audits, "mixed"),
    "review": partial(review_cost, "mixed"),
    "search": search_costs,
}
LONG: dict[str, Measure] = {
    "long-memory": partial(memory, 10_000),
    "review-hits": review_hits,
    "search-hits": search_hits,
}

if __name__ == "__main__":
    known, names = MEASURES | LONG, sys.argv[1:] or list(MEASURES)
    if not known.keys() >= set(names):
        sys.exit(f"The measures are: {', '.join(known)}")
    show(row for name in names for row in known[name]())
