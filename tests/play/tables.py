"""A client that speaks as the page does, and scenarios to play with it."""

from pathlib import Path

import httpx

import tidewar as tw

EXAMPLES = Path(__file__).parents[2] / "examples"
ADMIRAL = {"sides.dsec.captain": "admiral", "tidewar.effort": 20}


class Client:
    """`state` is what the server last showed, and `heard` all that it has ever sent."""

    def __init__(self, address, lobby=None):
        self.address, self.lobby, url = address, lobby, httpx.URL(address)
        base = url.copy_with(query=None)
        self.http = httpx.Client(base_url=base, params=url.params, trust_env=False, timeout=60)
        self.state, self.heard = {}, ""

    def post(self, verb, **message):
        response = self.http.post(f"/do/{verb}", json=message)
        self.heard += response.text
        return response

    def ask(self, verb, **message):
        """The answer to a message about the moment that is showing."""
        response = self.post(verb, step=self.state["step"], **message)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, verb, **message):
        """The status and reason of a message that must change nothing."""
        before = self.state["step"], self.saved()
        response = self.post(verb, **{"step": self.state["step"]} | message)
        assert (self.look()["step"], self.saved()) == before
        return response.status_code, response.json()["error"]

    def saved(self):
        return self.file and self.file.read_bytes()

    def look(self):
        self.state = self.post("look").json()
        return self.state

    def do(self, verb, **message):
        self.state = self.ask(verb, **message)
        return self.state

    def play_to(self, wanted):
        """Let the captain decide until `wanted(state)`."""
        while not wanted(self.state):
            self.do("delegate", over="decision")

    def group(self, title):
        """The first kind of order in a group."""
        return next(it for it in self.request["groups"] if it["title"] == title)["kinds"][0]

    @property
    def request(self):
        return self.state["request"]

    @property
    def file(self):
        """None until the game has been saved."""
        name = self.state["file"] or self.post("look").json()["file"]
        return name and Path(name)

    @property
    def game(self):
        return self.lobby.live_game.game


def reopened(serve, client):
    """A second server, which has resumed the game that a client saved."""
    other = serve()
    assert other.post("resume", name=client.file.name).status_code == 200
    other.look()
    return other


def example(name, **changes):
    plugin = EXAMPLES / name if (EXAMPLES / name).is_dir() else EXAMPLES / f"{name}.py"
    return tw.load_scenario(EXAMPLES / f"{name}.toml", changes, [plugin])


def face_off(west="aquazone.medium_dsv", east="aquazone.medium_dsv", apart=20, plugins=(), **keys):
    """West, at (10, 24), faces East."""
    units = {
        "west": {"type": west, "name": "West", "at": [10, 24], "heading": 90},
        "east": {"type": east, "name": "East", "at": [10 + apart, 24], "heading": 270},
    }
    sides = {side: {"units": [unit]} for side, unit in units.items()}
    document = {"name": "Face-off", "rulesets": ["aquazone", "h2o"], "sides": sides}
    return tw.load_scenario(document, {"h2o.weather": "fair"} | keys, plugins)


def by_hand(path):
    """The notation of every order in a record that a person gave. None is no record yet."""
    entries = tw.load_record(path)._entries if path else []
    given = [it for it in entries if it.answer and it.answer.by == "hand"]
    return [order for entry in given for order in entry.data["orders"]]
