import tidewar as tw
from tidewar.handouts import Card, order_log


def cards(battle):
    yield Card("Tides", [("1-4", "slack"), ("5-6", "ebb")], ("d6", "Tide"), "A house rule.")
    for unit in battle.units:
        yield order_log(battle, unit.name, "Anchor")


@tw.hookimpl
def tidewar_reference():
    return [cards]
