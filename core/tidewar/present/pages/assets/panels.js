// What stands beside the table: the fleets, the chosen unit's sheet, the weather, the narration.

const MOST_LISTED = 24;
const DICE = /\[(\d{1,3}(?:,? \d{1,3}){0,29})\]/;

/** Runs `paint` only when one of the things that it shows has changed. */
function whenChanged(paint) {
  let shown;
  return (...inputs) => {
    if (shown?.length === inputs.length && inputs.every((each, i) => each === shown[i])) return;
    shown = inputs;
    paint(...inputs);
  };
}

class Fleets {
  constructor(node, timeline, choose) {
    this.timeline = timeline;
    const bodies = [...timeline.units.values()].filter((unit) => isBody(unit.history[0]));
    const sideOf = ({ history: [{ side }] }) => (timeline.colours.has(side) ? side : null);
    const neutral = { name: null, colour: timeline.battle.neutral };
    this.rows = [];
    this.tallies = [];
    for (const side of [...timeline.battle.sides, neutral]) {
      const units = bodies.filter((unit) => sideOf(unit) === side.name);
      if (!units.length) continue;
      const tally = el("span", "tally");
      const title = el("h3", "", el("bdi", "", side.name ?? "On no side"), tally);
      if (side.captain) title.title = `Captain: ${side.captain}. Home edge: ${side.edge}.`;
      const compact = bodies.length > MOST_LISTED;
      const list = fill(el("div", compact ? "units compact" : "units"), units.map((u) => this.row(u, compact, choose)));
      const fleet = el("section", "fleet", title, list);
      fleet.style.setProperty("--side", side.colour);
      node.append(fleet);
      this.tallies.push({ tally, units });
    }
  }

  row(unit, compact, choose) {
    const button = el("button", "unit");
    button.title = unit.name;
    button.addEventListener("click", () => choose(unit));
    const picture = !compact && portrait(this.timeline, unit.history[0], 26);
    const paint = whenChanged((status, strength) => {
      button.hidden = !status;
      button.classList.toggle("out", status !== "active");
      button.style.setProperty("--strength", percent(strength));
      if (compact) return;
      const health = status === "active" ? meter(strength) : el("small", "", status);
      fill(button, [picture, el("span", "", el("bdi", "", shortName(unit)), health)]);
    });
    this.rows.push({ unit, paint });
    return button;
  }

  show(cursor) {
    const stateOf = (unit) => this.timeline.stateOf(unit, cursor);
    for (const { unit, paint } of this.rows) paint(stateOf(unit)?.status, stateOf(unit)?.strength ?? 0);
    for (const { tally, units } of this.tallies) {
      const states = units.map(stateOf).filter(Boolean);
      const text = `${states.filter(({ status }) => status === "active").length} of ${states.length} active`;
      if (tally.textContent !== text) tally.textContent = text;
      tally.closest(".fleet").hidden = !states.length;
    }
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

/** Keeps a window of lines round the cursor: those told, and the rest of the turn, dimmed. */
class Narration {
  constructor(node, timeline, seek) {
    Object.assign(this, { node, timeline, seek, lines: new Map() });
    this.behind = timeline.last > 3000 ? 40 : 300;
  }

  show(first, cursor) {
    const { steps, last } = this.timeline;
    const from = Math.max(1, cursor - this.behind);
    const turn = steps[cursor].turn || 1;
    let to = cursor;
    while (to < Math.min(last, cursor + 25) && steps[to + 1].turn <= turn && steps[to + 1].event !== "BattleEnded") to++;
    for (const [index, line] of this.lines) {
      if (index >= from && index <= to) continue;
      line.remove();
      this.lines.delete(index);
    }
    let below = null;
    let current = null;
    for (let index = to; index >= from; index--) {
      if (!steps[index].text) continue;
      if (!this.lines.has(index)) this.lines.set(index, this.node.insertBefore(this.line(index), below));
      below = this.lines.get(index);
      below.classList.toggle("now", index >= first && index <= cursor);
      below.classList.toggle("ahead", index > cursor);
      if (index <= cursor) current ??= below;
    }
    const bottom = current ? current.offsetTop + current.offsetHeight : 0;
    this.node.scrollTop = bottom - this.node.clientHeight * 0.72;
  }

  line(index) {
    const { event, rule, text, about } = this.timeline.steps[index];
    const kind = { TurnBegan: "turn", BattleEnded: "verdict", Decided: "orders", Retired: "loss" };
    const words = fill(el("span", "words"), this.words(text, about));
    const line = el("li", Object.hasOwn(kind, event) ? kind[event] : "", el("span", "rule", rule), words);
    line.addEventListener("click", () => getSelection().isCollapsed && this.seek(index));
    return line;
  }

  /** The line with its units' names in their colours, and bracketed numbers as dice. */
  words(text, about) {
    const names = about.filter((name) => name && this.timeline.units.has(name)).slice(0, 8);
    let parts = [text];
    for (const name of names.sort((one, other) => other.length - one.length)) {
      const literal = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
      const whole = new RegExp(`(?<![\\p{L}\\p{N}])(${literal})(?![\\p{L}\\p{N}])`, "u");
      parts = splitOn(parts, whole, () => {
        const tag = el("bdi", "name", name);
        tag.style.color = this.timeline.colourOf(this.timeline.latest(name));
        return tag;
      });
    }
    return splitOn(parts, DICE, diceOf);
  }
}

/** Replace what a pattern's one group matches, in those parts that are still text. */
function splitOn(parts, pattern, make) {
  return parts.flatMap((part) =>
    typeof part === "string" ? part.split(pattern).map((bit, i) => (i % 2 ? make(bit) : bit)) : part,
  );
}

/** The brackets and commas stay, unseen, so that a copied line reads as it was told. */
function diceOf(faces) {
  const parts = `[${faces}]`.split(/(\d+)/).map((bit, i) => el("span", i % 2 ? "die" : "unseen", bit));
  return el("span", "dice", ...parts);
}
