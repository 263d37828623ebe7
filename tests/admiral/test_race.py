"""The race between candidates, on trials whose worth is known."""

from random import Random

from tidewar.captains.admiral.race import Race


def race(worths, budget, noise=0.0):
    """Candidate 0 is the usual answer. Returns the entrants, best first, and the trials made."""
    made = []

    def trial(candidate, world):
        made.append(candidate)
        luck = Random(world).random() + noise * Random(f"{candidate}/{world}").uniform(-1, 1)
        return worths[candidate] + luck

    field = range(1, len(worths))
    return Race(0, trial, lambda: len(made) / budget).run(field, most_trials=20), made


def test_the_best_candidate_wins_by_its_true_gain_since_luck_is_shared():
    best, *_ = race([0.2, 0.1, 0.3, 0.7, 0.0], budget=40)[0]
    assert (best.candidate, round(best.gain, 9), best.leads_by(1)) == (3, 0.5, True)


def test_no_candidate_leads_when_the_usual_answer_is_best():
    assert not any(it.leads_by(0) for it in race([0.5, 0.1, 0.3, 0.4], budget=40)[0])


def test_a_decision_that_does_not_matter_is_dropped_after_one_trial_each():
    entrants, made = race([0.0] * 9, budget=1000)
    assert (entrants, sorted(it for it in made if it)) == ([], list(range(1, 9)))


def test_the_trials_go_to_the_candidate_that_stays_ahead():
    entrants, made = race([0.0, *[-0.5] * 10, 0.1], budget=45, noise=0.1)
    assert entrants[0].candidate == 11
    assert made.count(11) > max(made.count(other) for other in range(1, 11))
