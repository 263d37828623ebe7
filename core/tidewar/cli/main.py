"""The command's entry point, and its exit statuses."""

import atexit
import gc
import io
import os
import sys
import warnings
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from typing import Annotated

import typer

import tidewar
from tidewar.base.errors import InputError, TidewarError
from tidewar.cli import check, edit, handout, listing, new, play, replay, run, survivors
from tidewar.cli.common import ResultsApart, note, show
from tidewar.cli.studies import audit, commands as studies, price, review, searches

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(run.run)
app.command()(play.play)
app.command()(edit.edit)
app.command()(studies.sim)
app.command()(review.review)
app.command()(audit.audit)
app.command()(studies.compare)
app.command()(studies.sweep)
app.command()(searches.balance)
app.command()(searches.fleet)
app.command()(price.price)
app.command()(replay.replay)
app.command()(survivors.survivors)
app.command()(studies.report)
app.command()(handout.handout)
app.command()(check.check)
app.command("list")(listing.listing)
app.command()(new.new)


def _show_version(wanted: bool) -> None:
    if wanted:
        show(f"tidewar {tidewar.__version__}")
        raise typer.Exit


@app.callback()
def _tidewar(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Play tabletop naval wargames by machine. Try: tidewar run mixed"""


def _results_apart(arguments: list[str]) -> AbstractContextManager[object]:
    if "--json" in arguments and not {"-h", "--help"} & {*arguments}:
        return redirect_stdout(ResultsApart(sys.stdout))
    return nullcontext()


def _tune_process() -> None:
    """Spare a command the work that only a long-lived or numerical program needs."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or numpy starts a thread a core.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def main(arguments: list[str] | None = None) -> int:
    """Run a command. Returns 0, or 2 for bad input, 130 for Ctrl-C and 1 for any other failure."""
    if arguments is None:
        _tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            with warnings.catch_warnings(), _results_apart(arguments or sys.argv[1:]):
                warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
                app(arguments, prog_name="tidewar")
        finally:
            sys.stdout.flush()
    except SystemExit as leaving:
        return leaving.code if isinstance(leaving.code, int) else 1
    except TidewarError as error:
        if os.environ.get("TIDEWAR_TRACEBACK"):
            raise
        note(f"error: {error}")
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            file = f": {error.filename}" if error.filename else ""
            note(f"error: {error.strerror or error}{file}")
        # Python flushes stdout again as it exits, and would report the same fault with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0
