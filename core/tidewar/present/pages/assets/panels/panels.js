// What stands round the table: the weather, the briefing, the fleets, a sheet, losses, narration.

const MOST_LOSSES = 500;

/** Fills the `stage` and `aside` of player.html. Call `show` whenever the player has stepped. */
class Panels {
  constructor(root, player) {
    const { timeline } = player;
    const part = (name) => root.querySelector(`.${name}`);
    Object.assign(this, { root, player, part });
    this.fleets = new Fleets(part("fleets"), timeline, (unit) => this.choose(unit));
    this.narration = new Narration(part("narration"), timeline, (index) => player.seek(index));
    this.weather = whenChanged((conditions) => showConditions(part("conditions"), conditions));
    this.briefing = whenChanged((open) => part("briefing")?.toggleAttribute("open", open));
    this.losses = whenChanged(() => listLosses(part("losses"), timeline, (step) => player.seek(step)));
    this.sheet = whenChanged((unit) => {
      root.classList.toggle("chosen", Boolean(unit));
      fill(part("sheet-body"), unit ? sheetOf(timeline, unit, player.cursor) : []);
    });
  }

  /** Open a unit's sheet, or with no unit close it. Focus goes in, and comes back out. */
  choose(unit) {
    const { root, player, part } = this;
    const wasOpen = Boolean(player.selected);
    if (!wasOpen) this.opener = document.activeElement;
    player.choose(unit);
    if (!unit && !wasOpen) return;
    const back = root.contains(this.opener) && this.opener.offsetParent ? this.opener : root;
    (unit ? part("sheet") : back).focus({ preventScroll: true });
  }

  show() {
    const { cursor, selected, timeline, beat, playing } = this.player;
    const { conditions, event, text } = timeline.steps[cursor];
    const ending = event === "BattleEnded" ? text : timeline.battle.caveat;
    const banner = this.part("banner");
    banner.textContent = cursor === timeline.last ? ending : "";
    banner.style.borderColor = timeline.colours.get(timeline.battle.winner) ?? "";
    // The list stays once the result has been seen, so that one loss can be visited after another.
    if (banner.textContent) this.losses(timeline.last);
    this.weather(conditions);
    this.briefing(!cursor && !playing);
    this.sheet(selected, selected && timeline.stateOf(selected, cursor));
    this.fleets.show(cursor);
    this.narration.show(beat.first, cursor);
  }
}

function showConditions(node, conditions) {
  const chips = conditions.map(([name, { text, towards }]) => {
    const arrow = towards != null && el("i", "arrow");
    if (arrow) arrow.style.rotate = `${towards}deg`;
    const chip = el("li", "", arrow, text);
    chip.title = name;
    return chip;
  });
  fill(node, chips);
}

/** A line for each way in which named people ended the battle. */
function fatesOf(people) {
  return [...new Set(people.map(({ fate }) => fate))].sort().map((fate) => {
    const names = people.filter((it) => it.fate === fate).map(({ name }) => name);
    return el("p", "fates", el("span", "rule", fate), el("span", "", names.join(", ")));
  });
}

/** The attacker and weapon of a blow, as far as they are known. */
function cause({ source, weapon } = {}) {
  if (source && weapon) return ` by ${source} (${weapon})`;
  return source || weapon ? ` by ${source || weapon}` : "";
}

function listLosses(node, timeline, seek) {
  const { losses, steps } = timeline;
  const rows = losses.slice(0, MOST_LOSSES).map(({ name, state, blow, later }) => {
    const { turn, event, text } = steps[state.step];
    const fate = blow ? `${name} is ${state.status}${cause(blow)}` : event === "Retired" && text ? text : `${name} is ${state.status}`;
    const words = [fate, ...later.map((it) => `${it.state.status}${cause(it.blow)} on turn ${steps[it.state.step].turn}`)].join("; then ");
    const link = el("button", "", el("span", "rule", `Turn ${turn}`), el("span", "", words));
    link.style.setProperty("--side", timeline.colourOf(state));
    link.addEventListener("click", () => seek(state.step));
    return el("li", "", link);
  });
  const first = losses.length > MOST_LOSSES ? `, the first ${MOST_LOSSES} listed` : "";
  fill(node, [el("summary", "", `Losses: ${losses.length || "none"}${first}`), fill(el("ol"), rows), ...fatesOf(timeline.battle.people)]);
  node.hidden = false;
}
