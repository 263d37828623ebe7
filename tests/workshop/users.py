"""A client that speaks as the workshop's page does, and a person with a mouse."""

import re
from time import monotonic, sleep

import tomli

from tests.play.clicking import SETTLED, Chromium

DUEL = """\
# Two forts, too far apart to matter.
name = "Duel"
turns = 2 # Short, for the tests.
at_limit = "points"

[types.fort]
base = "tidewar.craft"
hull = 6
weapons = [{ name = "Gun", range = 12 }]

# The home side.
[sides.west]
units = [
  { type = "fort", name = "Keep", at = [10, 24] }, # On the left.
]

# The visitors.
[sides.east]
units = [{ type = "fort", name = "Tower", at = [60, 24] }]
"""
CLOSE = DUEL.replace("[60, 24]", "[16, 24]")
KEEP = ["sides", "west", "units", 0]
TOWER = ["sides", "east", "units", 0]


class Editor:
    def __init__(self, client, path):
        self.client, self.path, self.state = client, path, {"version": ""}
        self.look()

    def post(self, verb, **message):
        seen = {"file": self.path.name, "version": self.state["version"]}
        return self.client.post(verb, **seen | message)

    def do(self, verb, **message):
        response = self.post(verb, **message)
        assert response.status_code == 200, response.text
        self.state = response.json().get("state") or self.state
        return response.json()

    def look(self):
        return self.do("watch-file")

    def set(self, path, value=None, **more):
        self.do("edit", edits=[{"path": path, "value": value}], **more)

    def refusal(self, verb, **message):
        before = self.path.read_bytes()
        response = self.post(verb, **message)
        assert self.path.read_bytes() == before
        return response.status_code, response.json()["error"]

    def until(self, done):
        limit = monotonic() + 240
        while not done(answer := self.look()):
            assert monotonic() < limit, answer
            sleep(0.05)
        return answer

    def odds(self):
        return self.until(lambda it: not it["odds"]["more"])["odds"]

    def study(self, study, **message):
        self.do("study", study=study, **message)
        return self.until(lambda it: not it["study"]["running"])["study"]


ON_SCREEN = """(at) => {
    const { canvas, camera } = workshop.bench;
    const [box, [x, y]] = [canvas.getBoundingClientRect(), camera.toScreen(at)];
    return [box.x + x, box.y + y];
}"""


class Designer:
    """It reads the page's state only to find where things are."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    def settle(self):
        self.page.wait_for_selector(".shop[aria-busy=false]")
        self.page.evaluate(SETTLED)
        return self

    @property
    def file(self):
        return self.folder / self.page.locator(".filed bdi").inner_text()

    @property
    def saved(self):
        return tomli.loads(self.settle().file.read_text("utf-8"))

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=re.compile(f"^{name}")).first

    def press(self, name, within="body"):
        self.button(name, within).click()
        self.settle()

    def field(self, label, within=".leaf"):
        return self.page.locator(within).get_by_label(label, exact=True).first

    def type(self, label, text, within=".leaf"):
        self.field(label, within).fill(text)
        self.settle()

    def spot(self, at):
        return self.settle().page.evaluate(ON_SCREEN, list(at))

    def drag(self, start, end):
        """From a point of the table, or from the palette by name, to a point of the table."""
        mouse, end = self.page.mouse, self.spot(end)
        if isinstance(start, str):
            self.button(start, ".palette").hover()
        else:
            mouse.move(*self.spot(start))
        mouse.down()
        mouse.move(*end, steps=2)
        mouse.up()
        self.settle()

    def new_tab(self, name, selector):
        with self.page.context.expect_page() as opened:
            self.button(name, ".uses").click()
        opened.value.wait_for_selector(selector)
        return opened.value

    def play(self):
        """Play it to the end, leaving each turn to the captain."""
        player = Chromium(self.new_tab("Play", ".sitting[aria-busy=false]"))
        player.click(".reckon")
        for _ in range(20):
            if player.table()["stage"] == "over":
                return player
            player.do("turn")
        raise AssertionError("the game does not end")
