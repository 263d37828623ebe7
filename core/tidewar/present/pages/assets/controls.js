// Wires the player to its buttons, its keys and the page's address.

const SPEEDS = [0.5, 1, 2, 4, 8];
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
    ...CAMERA_KEYS,
    Escape: "escape",
  }),
);

function startReplay(root) {
  const part = (name) => root.querySelector(`.${name}`);
  const timeline = new Timeline(JSON.parse(part("battle-data").textContent));
  const table = new Table(part("sea"), timeline);
  const player = new Player(timeline, table, () => {
    showClock(root, part, player);
    panels.show();
  });
  const panels = new Panels(root, player);
  const actions = actionsOf(part, player, panels);
  // Inside a report, the keys and the wheel are the page's until the player is clicked.
  const alone = root.classList.contains("alone");

  root.addEventListener("click", (event) => {
    const button = event.target.closest("[data-do]");
    if (!button) return;
    actions[button.dataset.do]();
    if (button.matches(".invitation")) part("play").focus({ preventScroll: true });
  });
  listenToKeys(alone ? document : root, actions);
  part("scrubber").max = timeline.last;
  part("scrubber").addEventListener("input", (event) => player.seek(Number(event.target.value)));
  part("speed").append(...SPEEDS.map((speed) => new Option(`${speed}×`, speed, false, speed === 1)));
  part("speed").addEventListener("change", (event) => (player.speed = Number(event.target.value)));
  markScrubber(part("milestones"), timeline);
  steerCamera(table.canvas, table.camera, {
    changed: () => player.redraw(),
    tapped: (point) => panels.choose(table.unitAt(point)),
    hovered: (point) => {
      const unit = table.unitAt(point);
      table.canvas.title = unit?.name ?? "";
      table.canvas.style.cursor = unit ? "pointer" : "";
    },
    ownsWheel: () => alone || root.contains(document.activeElement),
  });
  new ResizeObserver(() => player.changed()).observe(table.canvas);

  const { start } = timeline.battle;
  if (start) {
    const at = timeline.steps.findIndex(({ turn, text }) => turn === start.turn && text === start.text);
    player.seek(at < 0 ? timeline.startOfTurn(start.turn) : at);
    return player;
  }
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

function actionsOf(part, player, panels) {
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
    ...cameraActions(player.table.camera, () => player.redraw()),
    close: () => panels.choose(null),
    escape: () => {
      if (!part("help").open) return panels.choose(null);
      part("help").open = false;
      part("help summary").focus();
    },
    link: () => shareLink(part("toast"), player),
  };
}

/** A control that was reached by Tab keeps the keys that work it. One that was clicked does not. */
function listenToKeys(scope, actions) {
  let tabbed = true;
  scope.addEventListener("pointerdown", () => (tabbed = false));
  document.addEventListener("keydown", ({ key }) => (tabbed ||= key === "Tab"));
  scope.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const scrolls = ["ArrowUp", "ArrowDown", "Home", "End"].includes(key);
    const works = target.matches(key === " " ? "button, summary, select" : "select") && (scrolls || key === " ");
    if ((tabbed && works) || (scrolls && target.matches(".narration"))) return;
    if (event.ctrlKey || event.metaKey || event.altKey || !KEYS.has(key)) return;
    event.preventDefault();
    actions[KEYS.get(key)]();
  });
}

function showClock(root, part, { cursor, selected, playing, timeline }) {
  const { turn } = timeline.steps[cursor];
  const moment = turn ? `Turn ${turn} of ${timeline.steps.at(-1).turn}` : "Deployment";
  root.classList.toggle("playing", playing);
  root.classList.toggle("unplayed", !cursor && !playing && !selected && timeline.last > 0);
  part("play").setAttribute("aria-label", playing ? "Pause" : "Play");
  part("moment").textContent = moment;
  part("scrubber").value = cursor;
  part("scrubber").setAttribute("aria-valuetext", moment);
  part("scrubber").style.setProperty("--played", `${(100 * cursor) / (timeline.last || 1)}%`);
}

/** Ticks for turns, and a dot in its side's colour for each unit lost. */
function markScrubber(node, timeline) {
  const at = (className, index, colour = "") => {
    const mark = el("i", className);
    mark.style.left = `${(100 * index) / (timeline.last || 1)}%`;
    mark.style.background = colour;
    return mark;
  };
  const losses = timeline.losses.map(({ state }) => state);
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
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  const done = copied ? "Copied a link to this moment." : "The address bar now links to this moment.";
  const local = ` This page is a file on your computer, so send a friend the file too. They add #${link} to its address.`;
  toast.textContent = done + (location.protocol === "file:" ? local : "");
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => (toast.textContent = ""), 8000);
}

const replays = [...document.querySelectorAll(".player")].map(startReplay);
const replay = replays.find(({ timeline }) => !timeline.battle.start);
