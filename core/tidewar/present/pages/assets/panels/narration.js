// The narration: every line told so far, and the rest of the turn, dimmed.

const DICE = /\[(\d{1,3}(?:,? \d{1,3}){0,29})\]/;
const MOST_LINES = 3000;
const LINES_AT_A_TIME = 300;

/** Only a huge battle starts with a window of lines, and a button that widens it. */
class Narration {
  constructor(node, timeline, seek) {
    Object.assign(this, { node, timeline, seek, lines: new Map() });
    this.behind = timeline.last > MOST_LINES ? LINES_AT_A_TIME : Infinity;
    const more = el("button", "", "Show earlier lines");
    this.earlier = node.appendChild(el("li", "earlier", more));
    more.addEventListener("click", () => {
      const fromBottom = node.scrollHeight - node.scrollTop;
      this.behind *= 2;
      this.show(...this.shown);
      node.scrollTop = node.scrollHeight - fromBottom;
    });
  }

  show(first, cursor) {
    const { steps, last } = this.timeline;
    const from = Math.max(1, cursor - this.behind);
    this.shown = [first, cursor];
    this.earlier.hidden = from === 1;
    const turn = steps[cursor].turn || (steps[this.timeline.turnStarts[1]]?.turn ?? 0);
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
        tag.style.setProperty("--side", this.timeline.colourOf(this.timeline.latest(name)));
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
