// The desk: a request's groups of orders, their sliders and buttons, and why some are not allowed.

class Desk {
  /** `on` has `give(option)`, `point(option)`, `preview(choices, figures)`, `lend(title)` and `changed()`. */
  constructor(on) {
    Object.assign(this, { on, request: null, group: null, draft: null });
  }

  all(list) {
    return this.request.groups.flatMap(({ kinds }) => kinds.flatMap((kind) => kind[list]));
  }

  /** Only those of the open group. */
  shown(list) {
    return this.group?.kinds.flatMap((kind) => kind[list]) ?? [];
  }

  /** Stay in a group that has more to give, such as a second tube. Else go on to a fresh one. */
  take(request, duties = []) {
    const [same, was] = [request && request.decision === this.request?.decision, this.group];
    const many = this.shown("rows").length > 1 && !this.shown("rows").some(({ target }) => target);
    Object.assign(this, { request, duties, group: null, draft: null });
    if (!request) return [".groups", ".options"].forEach((part) => $(part).replaceChildren());
    const open = request.groups.filter(isOpen);
    const mine = open.filter(({ title }) => !duties.includes(title));
    const stay = same && many && mine.find(({ title }) => title === was.title);
    const fresh = mine.find(({ kinds }) => !kinds.some(({ used }) => used));
    this.chips = request.groups.map((group) => {
      const chip = button(isOpen(group) ? "chip" : "chip shut", () => this.open(group), group.title);
      if (!isOpen(group)) chip.title = "Not allowed now. Click to see why";
      return chip;
    });
    fill($(".groups"), this.chips);
    $(".typed").placeholder = open[0]?.kinds[0].example ?? "";
    this.open(stay || fresh || mine[0] || open[0]);
  }

  open(group) {
    this.group = group;
    this.chips.forEach((chip, at) => (chip.ariaPressed = String(this.request.groups[at] === group)));
    const refused = this.shown("refused");
    const closed = !isOpen(group);
    const why = refused.length > 0 && el("details", "why", el("summary", "", "Not allowed now"), refusals(refused));
    if (why) why.open = closed;
    const lend = !this.duties.includes(group.title) && button("link", () => this.on.lend(group.title), `Always leave “${group.title}” to the captain`);
    const none = closed && !why && el("p", "none", "Nothing of this kind is on offer now.");
    fill($(".options"), [...group.kinds.map((kind) => this.kind(kind)), none, why, lend]);
    this.draft = this.shown("rows")[0] ?? null;
    this.on.changed();
  }

  kind(kind) {
    kind.figures ??= {};
    kind.node = fill(el("div", "rows"), kind.rows.map((option) => this.row(option)));
    kind.sliders = kind.dials.filter(({ low, high }) => low < high).map((dial) => this.slider(kind, dial));
    return el("div", "kind", ...kind.sliders.map(({ node }) => node), kind.node);
  }

  /** A button that gives an order, and shows it on the table when it is pointed at. */
  row(option) {
    const node = button("option order", () => this.choose(node));
    for (const name of ["pointerenter", "focus"]) node.addEventListener(name, () => this.on.point(node.option));
    for (const name of ["pointerleave", "blur"]) node.addEventListener(name, () => this.on.point(null));
    return paintRow(node, option);
  }

  /** A slider's last move may still be on its way to the button. */
  async choose(node) {
    await this.previewing;
    if (node.isConnected && !node.option.why) this.on.give(node.option);
  }

  slider(kind, { name, label, low, high, step, stride }) {
    const input = Object.assign(el("input"), { type: "range", min: low, max: high, step, ariaLabel: label });
    const output = el("output");
    const set = (value) => {
      input.value = value ?? high;
      output.value = value == null ? "all" : `${low < 0 && value > 0 ? "+" : ""}${figure(value).replace("-", "−")}`;
    };
    const move = (value) => {
      set(clamp(value, low, high));
      kind.figures[name] = input.valueAsNumber;
      this.refresh(kind);
    };
    const nudge = (by, sign, word) => {
      const node = button("nudge", () => move(input.valueAsNumber + by), sign);
      return Object.assign(node, { ariaLabel: `${label}: ${word}`, tabIndex: -1 });
    };
    input.addEventListener("input", () => move(input.valueAsNumber));
    input.addEventListener("keydown", ({ key }) => key === "Enter" && this.choose(kind.node.firstChild));
    set(kind.rows[0].values[name]);
    const node = el("div", "dial", el("span", "", label, output), nudge(-stride, "−", "less"), input, nudge(stride, "+", "more"));
    return { name, set, node };
  }

  /** Bring the sliders to a spot that was chosen on the table. */
  setDials(spot) {
    const kind = this.group.kinds.find(({ spots }) => spots.includes(spot));
    for (const { name, set } of kind.sliders) set((kind.figures[name] = spot.values[name]));
    if (kind.sliders.length) this.refresh(kind, true);
  }

  /** Ask what the rows now mean. One question is out at a time, and the latest figures win. */
  refresh(kind, held = false) {
    const asked = (kind.asked = {});
    this.previewing = Promise.resolve(this.previewing).then(async () => {
      if (asked !== kind.asked || !kind.node.isConnected) return;
      const { rows } = await this.on.preview(kind.rows.map(({ choice }) => choice), kind.figures);
      if (!rows || !kind.node.isConnected) return;
      kind.rows = rows;
      rows.forEach((option, at) => paintRow(kind.node.children[at], option));
      this.draft = rows[0];
      if (!held) this.on.changed(false);
    });
  }
}

const isOpen = ({ kinds }) => kinds.some(({ rows }) => rows.length);

function paintRow(node, option) {
  const { label, text, why } = option;
  const notation = text.toLowerCase() !== label.toLowerCase() && el("kbd", "", text);
  fill(node, [el("span", "", label, why && el("small", "", `Not allowed: ${why}`)), notation]);
  return Object.assign(node, { option, ariaDisabled: String(Boolean(why)) });
}

/** Orders that are refused for the same reason are listed together. */
function refusals(refused) {
  const reasons = new Map();
  for (const { label, why } of refused) reasons.set(why, [...(reasons.get(why) ?? []), label]);
  const lines = [...reasons].map(([why, labels]) => {
    const more = labels.length > 1 ? ` and ${labels.length - 1} more` : "";
    return el("li", "", el("b", "", labels[0]), `${more}: ${why}`);
  });
  return lines.length > 0 && fill(el("ul", "refusals"), lines);
}
