"""What `audit` costs at its defaults, in plain battles of the same scenario. Timed by CPU."""

from time import process_time

import tidewar as tw

PLAIN = 200


def audits(*names: str) -> None:
    for scenario in map(tw.load_scenario, names):
        before = _plain(scenario)
        began = process_time()
        audit = tw.audit(scenario, seed=1, workers=1)
        seconds = process_time() - began
        plain = (before + _plain(scenario)) / 2
        handed = sum(it.battles for it in audit.captains.values())
        print(
            f"{scenario.name}, audit against a plain battle: {seconds:.0f} s against "
            f"{1000 * plain:.3g} ms; ratio {seconds / plain:,.0f}\n"
            f"  {sum(it.battles for it in audit.rules):,} battles of {len(audit.rules)} switches, "
            f"and {handed} with an admiral; verdict {audit.verdict}"
        )


def _plain(scenario: tw.Scenario) -> float:
    tw.run(scenario, 2)  # The first fills caches.
    began = process_time()
    for number in range(PLAIN):
        tw.run(scenario, 1, number)
    return (process_time() - began) / PLAIN
