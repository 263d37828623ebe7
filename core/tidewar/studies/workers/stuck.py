"""A battle that is stuck in one turn ends its study, and is named."""

from tidewar.base.errors import BattleError, TidewarError
from tidewar.base.watchdog import Overdue, Watchdog
from tidewar.studies.jobs import TURN_SECONDS_VARIABLE, Job, Row


class StuckError(TidewarError):
    """A battle is stuck. The arguments are its place in its job, and the plugin's line."""

    def explained(self, job: Job) -> BattleError:
        """The error for the user, with the command that replays the battle."""
        place, where = self.args
        (scenario, battle), seed = job.locate(place), job.seed_at(place)
        return BattleError(
            f"battle {battle} of seed {seed} spent over {job.turn_seconds} s in one turn{where}. "
            f"Look for an endless loop. If it is only slow, set {TURN_SECONDS_VARIABLE}.",
            scenario.replay_command(seed, battle),
        )


def play_watched(job: Job, place: int, watchdog: Watchdog) -> Row:
    """The row at this place of a job."""
    try:
        watchdog.seconds = job.turn_seconds
        watchdog.follow((job, place))
        return job.play(place)
    except Overdue as overdue:
        raise StuckError(place, job.locate(place)[0].culprit(overdue)) from None
    finally:
        watchdog.follow(None)
