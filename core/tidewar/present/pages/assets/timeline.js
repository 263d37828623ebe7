// The record as steps. A step is one told event, with the silent ones that belong to it.
// Step 0 is the deployment, and a cursor is the index of the last step shown.

const BEAT_MS = { Moved: 950, Decided: 300, TurnBegan: 450, marked: 800, other: 500 };
const LONGEST_TURN_MS = 16000;
const UNHARMED = ["active", "due", "escaped"];

class Timeline {
  constructor(battle) {
    this.battle = battle;
    this.colours = new Map(battle.sides.map((side) => [side.name, side.colour]));
    this.units = new Map();
    this.shapes = new Map();
    this.steps = [];
    this.turnStarts = [0];
    this.losses = [];
    this.blows = new Map();
    this.entries = 0;
    this.begin({ turn: 0 });
    this.extend(battle.entries);
  }

  /** Add the entries that follow those already here, as a game in progress does. */
  extend(entries) {
    let waiting = false;
    entries.forEach((entry, place) => {
      const index = this.entries++;
      // A missile appears with the line that tells of its launch, which may come just after.
      const next = entries[place + 1];
      const early = entry.event === "Spawned" && next?.text && next.about?.includes(entry.about?.[0]);
      // The briefing has a panel of its own.
      const briefing = this.battle.briefing && !entry.turn && entry.text?.startsWith("Briefing: ");
      const shown = !briefing && (entry.text || entry.marks || entry.event === "Moved");
      if (index && (early || shown) && !waiting) this.begin(entry);
      waiting = Boolean(index && early);
      this.add(entry, index, shown);
    });
    this.last = this.steps.length - 1;
    this.pace();
  }

  begin({ turn }) {
    const conditions = this.steps.at(-1)?.conditions ?? [];
    if (this.steps.length && turn !== this.steps.at(-1).turn) this.turnStarts.push(this.steps.length);
    this.steps.push({ turn, conditions, text: "", about: [], marks: [], hurts: [], lost: [] });
  }

  add(entry, index, shown) {
    const step = this.steps.at(-1);
    const about = entry.about ?? [];
    const before = this.latest(about[0]);
    // A blow explains a loss only until play has moved on.
    if (["TurnBegan", "Decided", "Moved"].includes(entry.event)) this.blows.clear();
    if (entry.blow) this.blows.set(entry.blow.target, entry.blow);
    for (const [type, shape] of entry.shapes ?? []) this.shapes.set(type, shape);
    for (const [name, change] of entry.units ?? []) this.change(name, change, step);
    step.conditions = entry.conditions ?? step.conditions;
    step.entry = index;
    if (shown) Object.assign(step, { event: entry.event, rule: entry.rule, text: entry.text, about });
    if (entry.event === "Moved" && before) this.move(about[0], before, entry.via ?? [], step);
    step.marks.push(...this.placed(entry.marks ?? []));
  }

  /** Marks with the units at their ends, as those stand now. */
  placed(marks) {
    const ends = (mark) => ({ from: this.latest(mark.unit ?? mark.source), to: this.latest(mark.unit ?? mark.target) });
    return marks.map((mark) => ({ ...mark, ...ends(mark) })).filter(({ from, to }) => from && to);
  }

  change(name, change, step) {
    if (!this.units.has(name)) this.units.set(name, { name, history: [], trail: [] });
    const unit = this.units.get(name);
    const old = this.latest(name);
    const state = { ...(old ?? this.battle.defaults), ...change, step: this.steps.length - 1 };
    if (change.sheet) state.sheet = change.sheet.map((part, i) => part ?? old?.sheet[i]);
    else if (change.parts || change.items) {
      state.sheet = state.sheet.map((part, i) => {
        const items = change.items?.[i];
        if (items && part?.items) return { ...part, items: part.items.map((item, at) => items[at] ?? item) };
        return change.parts?.[i] ?? part;
      });
    }
    unit.history.push(state);
    // Objectives are laid out, and late units lifted, after the set-up rolls. Both are deployment.
    if (!step.turn && (state.kind === "objective" || state.status === "due")) {
      for (const each of unit.history) each.step = 0;
    }
    if (!old || !isBody(state)) return;
    const amount = state.damage_taken - old.damage_taken;
    if (amount > 0) step.hurts.push({ at: state.at, amount });
    if (state.status !== old.status && !UNHARMED.includes(state.status)) this.lose(name, old, state);
    if (state.status === "destroyed" && old.status !== "destroyed") step.lost.push(state);
  }

  /** A unit is lost once, whatever befalls it `later`. One on no side that leaves is nobody's loss. */
  lose(name, old, state) {
    const loss = { name, state, blow: this.blows.get(name), later: [] };
    const first = !UNHARMED.includes(old.status) && this.losses.find((it) => it.name === name);
    if (first) first.later.push(loss);
    else if (this.colours.has(state.side) || state.status !== "withdrawn") this.losses.push(loss);
  }

  move(name, before, via, step) {
    const unit = this.units.get(name);
    const after = this.latest(name);
    const path = [before.at, ...via, after.at];
    const length = path.slice(1).reduce((sum, point, i) => sum + distance(path[i], point), 0);
    const headings = [before.heading, after.heading];
    step.move = { unit, path, length, headings, step: this.steps.length - 1, turn: step.turn };
    if (length) unit.trail.push(step.move);
  }

  /** Gives each step the end of its beat, and hurries crowded turns. */
  pace() {
    this.turnStarts.forEach((start, index) => {
      const end = this.turnStarts[index + 1] ?? this.last + 1;
      let total = 0;
      for (let first = start; first < end; ) {
        const last = this.beatFrom(first, end);
        const { event, marks, hurts, lost } = this.steps[first];
        const plain = marks.length + hurts.length + lost.length ? BEAT_MS.marked : BEAT_MS.other;
        const ms = Object.hasOwn(BEAT_MS, event) ? BEAT_MS[event] : plain;
        for (; first <= last; first++) Object.assign(this.steps[first], { beatEnd: last, ms });
        total += ms;
      }
      const hurry = Math.min(1, LONGEST_TURN_MS / total);
      for (let at = start; at < end; at++) {
        const step = this.steps[at];
        // A whole fleet's move is worth its full time, however crowded the turn.
        if (!(step.move && step.beatEnd - at > 3)) step.ms *= hurry;
      }
    });
  }

  /** Consecutive moves of different units play together, and so do consecutive orders. */
  beatFrom(first, end) {
    const { event } = this.steps[first];
    if (event !== "Moved" && event !== "Decided") return first;
    const movers = new Set();
    let at = first;
    for (; at < end && this.steps[at].event === event; at++) {
      const unit = this.steps[at].move?.unit;
      if (unit && movers.has(unit)) break;
      movers.add(unit);
    }
    return at - 1;
  }

  latest(name) {
    return this.units.get(name)?.history.at(-1);
  }

  /** A unit after a step, or undefined if it has not yet appeared. */
  stateOf(unit, cursor) {
    return unit.history[lastIndexBy(unit.history, cursor)];
  }

  colourOf(state) {
    return this.colours.get(state.side) ?? this.battle.neutral;
  }

  startOfTurn(turn) {
    return this.turnStarts.find((start) => this.steps[start].turn >= turn) ?? this.last;
  }
}

/** The part of a move's path up to a share of its length. */
function pathUpTo({ path, length }, share) {
  let left = length * clamp(share, 0, 1);
  for (let leg = 1; leg < path.length; leg++) {
    const [from, to] = [path[leg - 1], path[leg]];
    const run = distance(from, to);
    if (left < run) {
      return [...path.slice(0, leg), [0, 1].map((axis) => mix(from[axis], to[axis], left / run))];
    }
    left -= run;
  }
  return path;
}

/** Where a unit is and how it faces, part of the way through a move. */
function poseAlong(move, share) {
  const [from, to] = move.headings;
  const at = pathUpTo(move, share).at(-1);
  const course = bearing(pathUpTo(move, share - 0.06).at(-1), pathUpTo(move, share + 0.06).at(-1));
  const bowFirst = [from, to].some((end) => Math.abs(turnBetween(end, course)) < 1);
  if (!move.length || (move.path.length === 2 && !bowFirst)) {
    return { at, heading: mixHeading(from, to, share) };
  }
  return { at, heading: mixHeading(mixHeading(from, course, share * 5), to, share * 5 - 4) };
}
