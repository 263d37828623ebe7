"""Pins: battles kept as a scenario, a seed and every order given, with the result that they had.

A pin is played by giving its orders to the rules again. No captain is asked, so only a change to a
rule can break it. `make pins` records again those that no longer hold, and pins new scenarios.
"""

import json
from collections import defaultdict
from pathlib import Path

import tidewar as tw
from tests.support.bundled import ROOT, load
from tidewar.decisions import AskAgain
from tidewar.engine.decisions.notation import parse_orders

FOLDER = Path(__file__).with_name("battles")
BATTLES = (("tactician", 1), ("tactician", 2), ("random", 3))
"""The captain and the seed of each pin of a scenario. Random captains give the rarer orders."""
NEXT_ANSWER = " | "
AGAIN = "..."
"""Ends an answer after which the decision is put again."""


def play(document, seed, answer):
    """The result when `answer(view, me, decision)` gives each unit's orders, in notation."""

    def tactic(view, me, decision):
        kinds = [rule.kind for rule in view.rules.orders.open_to(me.type)]
        orders, again, _ = answer(view, me, decision).partition(AGAIN)
        return parse_orders(orders, kinds) + [AskAgain()] * bool(again)

    decisions = set().union(*tw.load_scenario(document).rules.captains.values())

    class Pinned:
        @tw.hookimpl
        def tidewar_captains():
            return [tw.Captain("pinned", dict.fromkeys(decisions, tactic))]

    overrides = {"sides.*.captain": "pinned", "sea.captain": "pinned"}
    result = tw.run(tw.load_scenario(document, overrides, [Pinned]), seed)
    return {"winner": result.winner, "turns": result.turns, "digest": result.digest}


def asked(view, me, decision):
    """Where a pin keeps an answer: under the unit and the decision, and then the turn."""
    return f"{me.name}: {type(decision).__name__}", str(view.turn)


def record(document, captain, seed):
    """A new pin. The orders are played as their notation reads, which may round them."""
    answers = defaultdict(list)

    def answer(view, me, decision):
        tactic = view.rules.captains[captain].get(type(decision))
        orders = (tactic and tactic(view, me, decision)) or ()
        text = ", ".join(AGAIN if isinstance(it, AskAgain) else str(it) for it in orders)
        answers[asked(view, me, decision)].append(text)
        return text

    result = play(document, seed, answer)
    orders = {}
    for (question, turn), texts in answers.items():
        if any(texts):
            orders.setdefault(question, {})[turn] = NEXT_ANSWER.join(texts)
    return {"captain": captain, "seed": seed, "result": result, "orders": orders}


def replay(document, pin):
    """The result of a pin's orders under today's rules."""
    answers = {
        (question, turn): iter(text.split(NEXT_ANSWER))
        for question, turns in pin["orders"].items()
        for turn, text in turns.items()
    }

    def answer(view, me, decision):
        return next(answers.get(asked(view, me, decision), iter(())), "")

    return play(document, pin["seed"], answer)


def holds(document, pin):
    try:
        return replay(document, pin) == pin["result"]
    except tw.BattleError:  # An order can no longer be read.
        return False


def read(path):
    """A file's first line is the scenario, and each other line a pin."""
    document, *pins = map(json.loads, path.read_text("utf-8").splitlines())
    return document, pins


def write(path, document, pins):
    lines = (json.dumps(each, separators=(",", ":")) + "\n" for each in (document, *pins))
    path.write_text("".join(lines), "utf-8")


def unpinned():
    """The names of the bundled scenarios that have no pins."""
    names = sorted(path.stem for path in ROOT.glob("configs/*.toml"))
    return [name for name in names if not (FOLDER / f"{name}.jsonl").exists()]


def main():
    for path in sorted(FOLDER.glob("*.jsonl")):
        document, pins = read(path)
        for place, pin in enumerate(pins):
            if not holds(document, pin):
                pins[place] = record(document, pin["captain"], pin["seed"])
                write(path, document, pins)
                print(f"Recorded again: {path.stem}, seed {pin['seed']}")
    for name in unpinned():
        document = dict(load(f"configs/{name}.toml").document)
        write(FOLDER / f"{name}.jsonl", document, [record(document, *each) for each in BATTLES])
        print(f"Pinned: {name}")


if __name__ == "__main__":
    main()
