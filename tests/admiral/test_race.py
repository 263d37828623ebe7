"""The race between candidates, on trials whose worth is known."""

from random import Random

from tidewar.captains.admiral.race import race


class Known:
    """Candidate `n` truly gains `gains[n]`, give or take `noise`. A trial costs 1 of the budget."""

    def __init__(self, gains, budget=40, noise=0.0, par=0.0, seed=0):
        self.gains, self.budget, self.noise, self.worth = gains, budget, noise, par
        self.dice, self.made = Random(seed), []

    def spent(self):
        return len(self.made) / self.budget

    def par(self, rollout):
        return self.worth

    def gain(self, candidate, rollout, screening):
        self.made.append((candidate, rollout))
        return self.dice.gauss(self.gains[candidate], self.noise)

    def winner(self):
        return race(range(len(self.gains)), self, most_proofs=8)


def test_the_best_candidate_wins_by_its_true_gain():
    best = Known([-0.1, 0.1, 0.5, -0.2]).winner()
    assert (best.candidate, best.gain) == (2, 0.5)


def test_when_every_candidate_is_worse_each_has_one_trial():
    trials = Known([-0.4, -0.2, -0.1])
    assert (trials.winner(), trials.made) == (None, [(0, 0), (1, 0), (2, 0)])


def test_a_decision_that_does_not_matter_is_dropped_after_six_trials():
    trials = Known([0.0] * 50, budget=1000)
    assert (trials.winner(), len(trials.made)) == (None, 6)


def test_nothing_is_tried_when_the_usual_answer_is_winning():
    trials = Known([0.1], par=0.9)
    assert (trials.winner(), trials.made) == (None, [])


def test_one_lucky_trial_overrules_nothing():
    class Fluke(Known):
        def gain(self, candidate, rollout, screening):
            return super().gain(candidate, rollout, screening) + 2 * (rollout == lucky)

    for lucky in range(3):  # noqa: B007
        assert Fluke([0.0]).winner() is None


def test_the_trials_go_to_the_candidate_that_is_ahead():
    trials = Known([*[-0.5] * 10, 0.2], noise=0.1)
    assert trials.winner().candidate == 10
    assert {candidate for candidate, rollout in trials.made if rollout} == {10}


def test_the_gain_that_a_winner_claims_leaves_out_the_screen_that_picked_it():
    """The best of 20 screens is on average 1.9 standard deviations too high."""
    winners = [Known([0.5] * 20, noise=0.1, seed=seed).winner() for seed in range(100)]
    assert sum(it.screen for it in winners) / 100 > 0.6
    assert sum(it.gain for it in winners) / 100 < 0.58
