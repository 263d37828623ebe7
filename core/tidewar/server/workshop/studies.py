"""A study that the page asked for. It has a process of its own, one core and a time limit."""

from collections import Counter
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from time import monotonic
from typing import Any

import tidewar
from tidewar.base.errors import InputError, TidewarError
from tidewar.scenario.scenario import Scenario
from tidewar.server.messages import Json
from tidewar.server.workshop.messages import Asked
from tidewar.server.workshop.odds import SEED
from tidewar.studies.workers.process import start

MOST_MINUTES = 10
EFFORT = {"review": 200, "price": 600, "balance": 100, "fleet": 50}
"""Each study's `-n`."""


class Task:
    """`state` is its progress, and then its answer. `page` is its report, once it has one."""

    def __init__(self, asked: Asked, scenario: Scenario) -> None:
        self.asked, self.page = asked, ""
        self.state: Json = {"running": True, "played": 0, "planned": None}
        self._stop = False
        self._thread = Thread(target=self._follow, args=[scenario], daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._stop = True
        self._thread.join()

    def _follow(self, scenario: Scenario) -> None:
        until = monotonic() + 60 * MOST_MINUTES
        ending: Json = {"failure": "its process died"}
        with TemporaryDirectory(prefix="tidewar-") as folder:
            page, effort = Path(folder, "page.html"), EFFORT.get(self.asked.study, 0)
            pipe, process = start(_work, self.asked, scenario, effort, page)
            with pipe, suppress(EOFError, OSError):
                while not self._stop:
                    if monotonic() > until:
                        limit = f"it was stopped at the limit of {MOST_MINUTES} minutes"
                        ending = {"failure": f"{limit}. The command line has none"}
                        break
                    if pipe.poll(0.05):
                        if "played" not in (news := pipe.recv()):
                            ending = news
                            self.page = "" if "failure" in news else page.read_text("utf-8")
                            break
                        self.state = self.state | news
            process.kill()
            process.join()
        self.state = self.state | ending | {"running": False}


def _work(pipe: Connection, asked: Asked, scenario: Scenario, effort: int, page: Path) -> None:
    def progress(played: float, planned: float | None) -> None:
        pipe.send({"played": played, "planned": planned})

    try:
        if asked.study == "watch":
            tidewar.record(scenario).save_page(page)
            pipe.send({"answer": "One battle, played by the captains on fresh dice."})
        elif asked.study == "handout":
            tidewar.write_handout(scenario, page)
            pipe.send({"answer": "A map, record sheets and a quick reference, to print."})
        else:
            from tidewar.present.reports.report import report_of

            result = _study(asked, scenario, battles=effort, progress=progress)
            tidewar.write_report(result, page)
            headline, toml = report_of(result, "page").headline, getattr(result, "toml", "")
            pipe.send({"answer": headline.answer, "notes": list(headline.notes), "toml": toml})
    except TidewarError as error:
        pipe.send({"failure": str(error)})


def _study(asked: Asked, scenario: Scenario, **how: Any) -> Any:
    how |= {"seed": SEED, "workers": 1}
    if asked.study == "balance":
        return tidewar.balance(scenario, asked.subject, asked.low, asked.high, **how)
    if asked.study == "fleet":
        return tidewar.fleet(scenario, asked.subject, even=True, **how)
    if asked.study == "price":
        return tidewar.price(scenario, asked.subject, _yardstick(scenario, asked.subject), **how)
    return tidewar.review(scenario, **how)


def _yardstick(scenario: Scenario, priced: str) -> str:
    """The commonest other armed type on the table. A ruleset's own comes before a new design."""
    fighters = (it.blueprint for it in scenario.units if it.side and it.blueprint.weapons)
    others = Counter(it.name for it in fighters if it.name != priced)
    if not others:
        raise InputError("a price needs an armed unit of another type on the table, to go by")
    return max(others, key=lambda name: (name in scenario.rulebook.types, others[name]))
