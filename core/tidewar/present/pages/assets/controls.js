// Wires the player to its buttons, its keys and the page's address.

const SPEEDS = [0.5, 1, 2, 4, 8];
const PAN_PIXELS = 60;
const KEYS = new Map(
  Object.entries({
    " ": "play",
    ArrowRight: "next-event",
    ArrowLeft: "last-event",
    ArrowDown: "next-turn",
    ArrowUp: "last-turn",
    Home: "start",
    End: "end",
    "]": "faster",
    "[": "slower",
    "+": "zoom-in",
    "=": "zoom-in",
    "-": "zoom-out",
    0: "fit",
    w: "north",
    a: "west",
    s: "south",
    d: "east",
    Escape: "close",
  }),
);

function startReplay(root) {
  const part = (name) => root.querySelector(`.${name}`);
  const timeline = new Timeline(JSON.parse(part("battle-data").textContent));
  const table = new Table(part("sea"), timeline);
  const player = new Player(timeline, table, () => showStep());
  const showStep = watch(root, part, player);
  const actions = actionsOf(part, player);
  // Inside a report, the keys and the wheel are the page's until the player is clicked.
  const alone = root.classList.contains("alone");

  root.addEventListener("click", (event) => {
    const button = event.target.closest("[data-do]");
    if (!button) return;
    actions[button.dataset.do]();
    if (event.detail) root.focus({ preventScroll: true });
  });
  (alone ? document : root).addEventListener("keydown", (event) => {
    const ownKey = event.target.matches("select") || (event.key === " " && event.target.matches("button, summary"));
    if (ownKey || event.ctrlKey || event.metaKey || event.altKey || !KEYS.has(event.key)) return;
    event.preventDefault();
    actions[KEYS.get(event.key)]();
  });
  part("scrubber").max = timeline.last;
  part("scrubber").addEventListener("input", (event) => player.seek(Number(event.target.value)));
  part("speed").append(...SPEEDS.map((speed) => new Option(`${speed}×`, speed, false, speed === 1)));
  part("speed").addEventListener("change", (event) => (player.speed = Number(event.target.value)));
  markScrubber(part("milestones"), timeline);
  steerCamera(table.canvas, table.camera, {
    changed: () => player.redraw(),
    tapped: (point) => player.choose(table.unitAt(point)),
    hovered: (point) => {
      const unit = table.unitAt(point);
      table.canvas.title = unit?.name ?? "";
      table.canvas.style.cursor = unit ? "pointer" : "";
    },
    ownsWheel: () => alone || root.contains(document.activeElement),
  });
  new ResizeObserver(() => player.changed()).observe(table.canvas);

  const follow = () => {
    const link = new URLSearchParams(location.hash.slice(1));
    const whole = (key) => Math.floor(Number(link.get(key))) || 0;
    player.seek(timeline.startOfTurn(whole("turn")) + whole("step"));
    player.choose(timeline.units.get(link.get("unit")));
    if (link.has("turn") && !alone) root.scrollIntoView();
  };
  addEventListener("hashchange", follow);
  follow();
  return player;
}

function actionsOf(part, player) {
  const { camera } = player.table;
  const viewed = (change) => () => {
    change();
    player.redraw();
  };
  const shift = (by) => () => {
    player.speed = SPEEDS[clamp(SPEEDS.indexOf(player.speed) + by, 0, SPEEDS.length - 1)];
    part("speed").value = player.speed;
  };
  return {
    play: () => player.toggle(),
    "next-event": () => player.stepEvent(1),
    "last-event": () => player.stepEvent(-1),
    "next-turn": () => player.stepTurn(1),
    "last-turn": () => player.stepTurn(-1),
    start: () => player.seek(0),
    end: () => player.seek(player.timeline.last),
    faster: shift(1),
    slower: shift(-1),
    "zoom-in": viewed(() => camera.zoom(1.5)),
    "zoom-out": viewed(() => camera.zoom(1 / 1.5)),
    fit: viewed(() => camera.fit()),
    north: viewed(() => camera.pan(0, PAN_PIXELS)),
    south: viewed(() => camera.pan(0, -PAN_PIXELS)),
    west: viewed(() => camera.pan(PAN_PIXELS, 0)),
    east: viewed(() => camera.pan(-PAN_PIXELS, 0)),
    close: () => player.choose(null),
    link: () => shareLink(part("toast"), player),
  };
}

/** Returns the function that brings every panel into step with the player. */
function watch(root, part, player) {
  const { timeline } = player;
  const fleets = new Fleets(part("fleets"), timeline, (unit) => player.choose(unit));
  const narration = new Narration(part("narration"), timeline, (index) => player.seek(index));
  const weather = whenChanged((conditions) => showConditions(part("conditions"), conditions));
  const sheet = whenChanged((unit) => {
    root.classList.toggle("chosen", Boolean(unit));
    fill(part("sheet-body"), unit ? sheetOf(timeline, unit, player.cursor) : []);
  });
  return () => {
    const { cursor, selected, playing } = player;
    const { turn, conditions, event, text } = timeline.steps[cursor];
    const moment = turn ? `Turn ${turn} of ${timeline.steps.at(-1).turn}` : "Deployment";
    root.classList.toggle("playing", playing);
    root.classList.toggle("unplayed", !cursor && !playing && !selected && timeline.last > 0);
    part("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    part("moment").textContent = moment;
    part("scrubber").value = cursor;
    part("scrubber").setAttribute("aria-valuetext", moment);
    part("scrubber").style.setProperty("--played", `${(100 * cursor) / (timeline.last || 1)}%`);
    const ending = event === "BattleEnded" ? text : timeline.battle.caveat;
    part("banner").textContent = cursor === timeline.last ? ending : "";
    part("banner").style.borderColor = timeline.colours.get(timeline.battle.winner) ?? "";
    weather(conditions);
    sheet(selected, selected && timeline.stateOf(selected, cursor));
    fleets.show(cursor);
    narration.show(player.beat.first, cursor);
  };
}

/** Ticks for turns, and a dot in its side's colour for each unit lost. */
function markScrubber(node, timeline) {
  const at = (className, index, colour = "") => {
    const mark = el("i", className);
    mark.style.left = `${(100 * index) / (timeline.last || 1)}%`;
    mark.style.background = colour;
    return mark;
  };
  const losses = [...timeline.units.values()]
    .map((unit) => unit.history.find((state) => isBody(state) && state.status !== "active"))
    .filter(Boolean);
  if (timeline.turnStarts.length <= 100) node.append(...timeline.turnStarts.map((i) => at("tick", i)));
  if (losses.length <= 60) node.append(...losses.map((s) => at("dot", s.step, timeline.colourOf(s))));
}

async function shareLink(toast, { timeline, cursor, selected }) {
  const { turn } = timeline.steps[cursor];
  const link = new URLSearchParams({ turn });
  const step = cursor - timeline.startOfTurn(turn);
  if (step) link.set("step", step);
  if (selected) link.set("unit", selected.name);
  location.hash = link;
  try {
    await navigator.clipboard.writeText(location.href);
    toast.textContent = "Copied a link to this moment";
  } catch {
    toast.textContent = "The address bar now links to this moment";
  }
  setTimeout(() => (toast.textContent = ""), 2500);
}

const replayRoot = document.querySelector(".player");
const replay = replayRoot && startReplay(replayRoot);
