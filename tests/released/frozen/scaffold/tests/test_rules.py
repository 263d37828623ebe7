from pathlib import Path

import tidewar as tw
from tidewar import testing

PROJECT = Path(__file__).parent.parent
PLUGIN = "rogue_waves"


def boat_and_lifeboat() -> testing.TestBattle:
    return testing.battle(
        plugins=[PROJECT],
        west=testing.unit("h2o.small_ship", "Boat"),
        east=testing.unit(f"{PLUGIN}.lifeboat", "Lifeboat"),
    )


def test_a_wave_strikes_on_a_19_and_spares_the_lifeboat() -> None:
    battle = boat_and_lifeboat()
    with battle.dice_showing(19, 4, stream=f"{PLUGIN}.waves"):
        battle.play_turn()
    assert battle["Boat"].damage_taken == 4
    assert battle["Lifeboat"].damage_taken == 0


def test_an_18_is_no_wave() -> None:
    battle = boat_and_lifeboat()
    with battle.dice_showing(18, stream=f"{PLUGIN}.waves"):
        battle.play_turn()
    assert battle["Boat"].damage_taken == 0


def test_the_plugin_conforms() -> None:
    scenario = tw.load_scenario(PROJECT / "scenario.toml", plugins=[PROJECT])
    report = testing.check_conformance(scenario)
    assert report.passed, str(report)
