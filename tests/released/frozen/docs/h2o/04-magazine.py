import tidewar as tw
from tidewar_h2o import deal_ship_damage


def explode(battle, fubar):
    for other in battle.units_within(fubar.ship, 6):
        deal_ship_damage(battle, other, battle.dice("magazine.blast").d(12), "explosion")


@tw.hookimpl
def tidewar_about():
    return tw.About(requires=["h2o"])


@tw.hookimpl
def tidewar_tables():
    return [tw.Effect("h2o.fubar", "explode", explode)]
