import tidewar as tw


def surprise(battle: tw.Battle, hit: tw.Hit) -> None:
    if battle.turn <= 3:
        hit.points *= 2
        battle.say(f"{hit.target.name} is caught by surprise")


@tw.hookimpl
def tidewar_modifiers() -> list[tw.Modifier]:
    return [tw.Modifier(tw.Hit, surprise)]
