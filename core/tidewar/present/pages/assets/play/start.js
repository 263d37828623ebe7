// The start page: a scenario, its table, and who commands each side.

const SHELVES = { saves: "Go on with a saved game", own: "In this folder", bundled: "Scenarios" };
const PERSON = "";
const lobby = $(".lobby");

async function listShelves() {
  const listing = await send("listing");
  if (listing.error) return say($(".trouble"), listing.error);
  lobby.game = listing.game;
  $(".shelves").replaceChildren();
  say($(".back"), listing.playing && `Back to ${listing.playing}`);
  for (const shelf of ["own", "bundled", "saves"].filter((each) => listing[each].length)) {
    const items = listing[shelf].map(({ name, title, about, saved }) => {
      const choose = shelf === "saves" ? () => begin("resume", { name }) : () => showScenario(name, item);
      const date = saved && new Date(saved * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const item = button(`item ${shelf}`, choose, el("bdi", "", title), ...[about, date, name].map((line) => line && el("small", "", line)));
      item.dataset.name = name;
      return item;
    });
    $(".shelves").append(el("h2", "", SHELVES[shelf]), el("div", "shelf", ...items));
  }
  const first = $(".item.own") ?? $('.item[data-name="mixed"]') ?? $(".item.bundled");
  if (first) await showScenario(first.dataset.name, first, false);
}

async function showScenario(name, item, chosen = true) {
  for (const other of document.querySelectorAll(".item")) other.ariaCurrent = String(other === item);
  const found = await send("scenario", { name });
  if (item.ariaCurrent !== "true") return;
  say($(".trouble"), found.error);
  $(".plan").hidden = Boolean(found.error);
  $(".mend").hidden = !found.error;
  $(".edit").onclick = $(".mend").onclick = () => toWorkshop("open", { name }, $(".trouble"));
  if (!found.error) showPlan(name, found);
  if (!chosen) return;
  $(".setup").scrollIntoView({ block: "start" });
  $(".seats select")?.focus({ preventScroll: true });
}

function showPlan(name, { feed, turns, rulesets, captains, terms }) {
  const timeline = new Timeline({ ...feed.battle, entries: feed.entries });
  const { title, briefing, sides, sea } = timeline.battle;
  $(".plan h2").textContent = title;
  $(".facts").textContent = `${rulesets.join(" + ")} · ${figure(sea.width)}″ by ${figure(sea.height)}″ · up to ${turns} turns`;
  say($(".story"), briefing);
  fill($(".terms"), terms.map(([heading, words]) => el("li", "", el("b", "", `${heading}. `), words)));
  const canvas = el("canvas", "sea");
  canvas.role = "img";
  canvas.ariaLabel = "The table as a battle might begin";
  fill($(".chart"), [canvas]);
  const player = new Player(timeline, new Table(canvas, timeline), () => {});
  new ResizeObserver(() => canvas.isConnected && player.seek(timeline.last)).observe(canvas);
  const seats = sides.map((side, at) => seat(timeline, side, captains, at ? side.captain : PERSON));
  fill($(".seats"), seats);
  $(".begin").onclick = () => {
    const chosen = sides.map((side, at) => [side.name, seats[at].querySelector("select").value || null]);
    begin("start", { name, captains: Object.fromEntries(chosen) });
  };
}

function seat(timeline, side, captains, chosen) {
  const fleet = [...timeline.units.values()].map(({ history }) => history[0]).filter((it) => it.side === side.name);
  const select = el("select", "", new Option("A person", PERSON));
  select.append(...captains.map(([name]) => new Option(`Captain: ${name}`, name)));
  select.value = chosen;
  select.ariaLabel = `Who commands ${side.name}`;
  const about = el("small");
  select.onchange = () => (about.textContent = new Map(captains).get(select.value) ?? "Gives orders at this screen");
  select.onchange();
  const pictures = el("span", "pictures", ...fleet.slice(0, 8).map((state) => portrait(timeline, state, 28)));
  const node = el("div", "seat", el("h3", "", el("bdi", "", side.name)), pictures, select, about);
  node.style.setProperty("--side", side.colour);
  return node;
}

async function begin(verb, message) {
  if (lobby.ariaBusy === "true") return;
  const label = $(".begin").textContent;
  [lobby.ariaBusy, $(".begin").textContent] = ["true", "Setting out the table…"];
  const { error, status } = await send(verb, { ...message, instead_of: lobby.game });
  if (!error) return location.assign(address("/"));
  [lobby.ariaBusy, $(".begin").textContent] = ["false", label];
  if (status === 409) await listShelves();
  say($(".trouble"), sentence(error));
  $(".trouble").scrollIntoView({ block: "nearest" });
}

$(".create").onclick = () => toWorkshop("open", {}, $(".trouble"));

// A page that the Back button brings out of the browser's cache would be out of date.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
listShelves();
