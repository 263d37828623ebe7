"""A player with a mouse, in either browser. It reads the page only to find where things are."""

import json

from selenium.webdriver.common.actions.action_builder import ActionBuilder

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

SETTLED = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    do await frame(); while (document.querySelector("main")?.ariaBusy === "true");
    await frame();
}"""

MIDDLE = """(selector) => {
    const node = [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
    node?.scrollIntoView({ block: "nearest" });
    const box = node?.getBoundingClientRect();
    return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}"""

ON_TABLE = """() => {
    const { desk, aiming, board: { table, camera }, state } = sitting;
    const box = table.canvas.getBoundingClientRect();
    const placed = (points) => Object.fromEntries(points
        .filter(([, point]) => camera.sees(point, -2))
        .map(([name, [x, y]]) => [name, [box.x + x, box.y + y]]));
    const foes = aiming.live ? aiming.targets().filter((it) => it.state.side !== state.side) : [];
    return {
        stage: state.stage,
        begun: state.request?.given.length > 0,
        units: placed(table.pieces.map(({ unit, x, y }) => [unit.name, [x, y]])),
        spots: placed(desk.shown("spots").map((it) => [it.text, handleOf(it, aiming.me, camera)])),
        targets: foes.map(({ unit }) => unit.name),
        popup: !aiming.popup.hidden,
    };
}"""


def keys(player, *pressed):
    for key in pressed:
        player.page.keyboard.press(key)
        player.run(SETTLED)


class Player:
    """A subclass has `go(address)`, `run(function, argument)` and `press(x, y)`."""

    def open(self, address, odds=False):
        self.go(address)
        self.run(SETTLED)
        if not odds and self.run(MIDDLE, ".reckon"):
            self.click(".reckon")
        return self

    def click(self, selector):
        point = self.run(MIDDLE, selector)
        assert point, f"nothing on the page matches {selector}"
        self.click_at(point)

    def click_at(self, point):
        self.press(*point)
        self.run(SETTLED)

    def do(self, action):
        self.click(f'[data-do="{action}"]')

    def text(self, selector):
        return self.run("(selector) => document.querySelector(selector).innerText", selector)

    def table(self):
        return self.run(ON_TABLE)

    def play_to_the_end(self, most=1500):
        """Attack whatever can be attacked, and otherwise give one order and move on."""
        for click in range(most):
            seen = self.table()
            targets = [seen["units"][name] for name in seen["targets"] if name in seen["units"]]
            if seen["stage"] == "over":
                return
            if seen["popup"]:
                self.click(".popup .option")
                self.run("() => sitting.board.panels.choose(null)")
            elif targets and click % 2:
                self.click_at(targets[0])
            elif seen["begun"]:
                self.do("done")
            elif seen["spots"] and click % 3 == 0:
                self.click_at(list(seen["spots"].values())[click % len(seen["spots"])])
            else:
                self.click(".options .order")
        raise AssertionError(f"the game is not over after {most} clicks")


class Chromium(Player):
    def __init__(self, page):
        self.page = page
        self.go, self.run, self.press = page.goto, page.evaluate, page.mouse.click


class Firefox(Player):
    def __init__(self, driver):
        self.driver, self.go = driver, driver.get

    def run(self, function, argument=None):
        """By WebDriver BiDi, since a classic script cannot see the page's constants."""
        call = f"async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null)"
        return json.loads(self.driver.script.execute(call)["value"])

    def press(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()
