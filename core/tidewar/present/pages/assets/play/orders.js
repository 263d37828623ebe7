// The desk: a request's groups of orders, their sliders and buttons, and why some are not allowed.

const NOT_NOW = { title: "Not now", kinds: [] };

class Desk {
  /** `on` has `give(option)`, `point(option)`, `preview(choices, figures)`, `lend(title)` and `changed(opened)`. */
  constructor(on) {
    Object.assign(this, { on, request: null, group: null, draft: null, pending: new Map(), lost: [], sent: null });
  }

  all(list) {
    return this.request.groups.flatMap(({ kinds }) => kinds.flatMap((kind) => kind[list]));
  }

  /** Only those of the open group. */
  shown(list) {
    return this.group?.kinds.flatMap((kind) => kind[list]) ?? [];
  }

  /** The orders that the player has set up but not yet given, each as `{ kind, option }`. */
  get unsent() {
    return [...this.pending.values()];
  }

  /** Bring what is set up over to a new request. `lost` names what cannot be, unless it was `sent`. */
  carryOver(request) {
    const kinds = request?.decision === this.request?.decision ? (request?.groups.flatMap((it) => it.kinds) ?? []) : [];
    const before = this.unsent.filter(({ kind }) => kind.name !== this.sent);
    Object.assign(this, { pending: new Map(), lost: [] });
    for (const { kind: { name, figures }, option } of before) {
      const kind = kinds.find((it) => it.name === name && it.rows.some(({ row }) => row === option.row));
      if (!kind) this.lost.push(option.label);
      else this.refresh(Object.assign(kind, { figures }), option);
    }
  }

  discard(kind) {
    this.pending.delete(kind.name);
    Object.assign(kind, { figures: {}, asked: null, rows: kind.offered ?? kind.rows });
    this.open(this.group);
  }

  /** Stay in a group that has more to give, such as a second tube. Else open the likeliest. */
  take(request) {
    const rows = this.shown("rows");
    const stay = request?.decision === this.request?.decision && rows.length > 1 && !rows.some(({ target }) => target) && this.group.title;
    const duties = request?.lent ?? [];
    this.carryOver(request);
    Object.assign(this, { request, duties, group: null, draft: null });
    if (!request) return [".groups", ".options"].forEach((part) => $(part).replaceChildren());
    const open = [...Map.groupBy(request.groups.filter(isOpen), familyOf)].sort(([a], [b]) => Boolean(a) - Boolean(b));
    const families = open.map(([name, groups]) => el("div", "family", name && el("span", "", name), ...groups.map((it) => this.chip(it))));
    if (!request.groups.every(isOpen)) families.at(-1).append(this.chip(NOT_NOW));
    fill($(".groups"), families);
    const groups = open.flatMap(([, each]) => each);
    const mine = groups.filter(({ title }) => !duties.includes(title));
    const named = (wanted) => mine.find(({ title }) => title === wanted);
    $(".typed").placeholder = groups[0].kinds[0].example;
    this.open(request.given.length ? (named(stay) ?? named(request.likely) ?? null) : (mine[0] ?? groups[0]));
  }

  chip(group) {
    const name = group.title.slice(familyOf(group).length).replace(/^: /, "");
    const chip = button(group === NOT_NOW ? "chip shut" : "chip", () => this.open(group), sentence(name));
    return Object.assign(chip, { group, ariaLabel: group.title });
  }

  open(group) {
    this.group = group;
    for (const chip of document.querySelectorAll(".groups .chip")) {
      chip.ariaPressed = String(chip.group === group);
      if (chip.group === group) $(".groups").scrollLeft = chip.offsetLeft - 80;
    }
    fill($(".options"), group === NOT_NOW ? [this.notNow()] : group ? this.contents(group) : [el("p", "none", "Anything more? Choose above, or press Done.")]);
    this.draft = this.shown("rows")[0] ?? null;
    this.on.changed(true);
  }

  contents({ title, kinds }) {
    const refused = refusals(this.shown("refused"));
    const why = refused && el("details", "why", el("summary", "", "Not allowed now"), refused);
    const lend = !this.duties.includes(title) && button("link", () => this.on.lend(title), `Always leave “${title}” to the captain`);
    return [...kinds.map((kind) => this.kind(kind)), why, lend];
  }

  /** Why each closed group is closed: at most two reasons, of which the nearest foe's come first. */
  notNow() {
    const lines = this.request.groups.filter((group) => !isOpen(group)).map(({ title, kinds }) => {
      const reasons = new Set(kinds.flatMap(({ refused }) => refused.map(({ why }) => sentence(why))));
      return { label: title, why: [...reasons].slice(0, 2).join(". ") || "None is on offer" };
    });
    return refusals(lines);
  }

  kind(kind) {
    kind.figures ??= {};
    kind.node = fill(el("div", "rows"), kind.rows.map((option) => this.row(option)));
    kind.sliders = kind.dials.filter(({ low, high }) => low < high).map((dial) => {
      const move = (value) => {
        kind.figures[dial.name] = value;
        this.refresh(kind, kind.rows.length === 1 ? kind.rows[0] : this.pending.get(kind.name)?.option);
      };
      return new Slider(dial, { move, enter: () => this.choose(kind.node.firstChild) });
    });
    for (const slider of kind.sliders) slider.set(kind.rows[0].values[slider.name]);
    return el("div", "kind", kind.about && el("p", "none", kind.about), ...kind.sliders.map(({ node }) => node), kind.node);
  }

  /** A button that gives an order, and shows it on the table when it is pointed at. */
  row(option) {
    const node = button("option order", () => this.choose(node));
    for (const name of ["pointermove", "focus"]) node.addEventListener(name, () => this.on.point(node.option));
    for (const name of ["pointerleave", "blur"]) node.addEventListener(name, () => this.on.point(null));
    return paintRow(node, option);
  }

  /** A slider's last move may still be on its way to the button. */
  async choose(node, last = false) {
    await this.previewing;
    if (node.isConnected && !node.option.why) this.on.give(node.option, last);
  }

  /** Bring the sliders to a spot that was chosen on the table. */
  setDials(spot) {
    const kind = this.group.kinds.find(({ spots }) => spots.includes(spot));
    for (const slider of kind.sliders) slider.set((kind.figures[slider.name] = spot.values[slider.name]));
    this.refresh(kind, spot, spot);
  }

  /** Ask what the rows now mean. One question is out at a time, and the latest figures win. */
  refresh(kind, meant, held = null) {
    const [asked, { pending }] = [(kind.asked = {}), this];
    const current = () => asked === kind.asked && pending === this.pending;
    if (meant) pending.set(kind.name, { kind, option: meant });
    kind.offered ??= kind.rows;
    this.previewing = Promise.resolve(this.previewing).then(async () => {
      if (!current()) return;
      const figures = Object.fromEntries(Object.entries(kind.figures).filter(([, value]) => value != null));
      const answer = await this.on.preview(kind.rows.map(({ choice }) => choice), figures);
      if (!current()) return;
      const rows = (kind.rows = answer.rows ?? kind.rows.map((option) => ({ ...option, why: answer.error })));
      const option = rows.find(({ row }) => row === meant?.row);
      if (option) pending.set(kind.name, { kind, option });
      if (kind.node?.isConnected) {
        rows.forEach((each, at) => paintRow(kind.node.children[at], each));
        this.draft = option ?? rows[0];
        if (answer.rows) for (const slider of kind.sliders) slider.set(this.draft.values[slider.name]);
      }
      this.on.changed(false, held);
    });
  }
}

const isOpen = ({ kinds }) => kinds.some(({ rows }) => rows.length);

/** Groups with titles such as "Crew: sail" and "Crew: board" are shown together. */
const familyOf = ({ title }) => title.match(/^(.+?): ./)?.[1] ?? "";

/** What goes under an order's name, wherever it can be given. */
const remarks = ({ chances, warning, why }) =>
  [chances && el("small", "chances", chances), warning && el("small", "warning", `⚠ ${warning}`), why && el("small", "", `Not allowed: ${why}`)].filter(Boolean);

function paintRow(node, option) {
  const { label, text, why } = option;
  const notation = text.toLowerCase() !== label.toLowerCase() && el("kbd", "", text);
  fill(node, [el("span", "", label, ...remarks(option)), notation]);
  return Object.assign(node, { option, ariaDisabled: String(Boolean(why)) });
}

/** Orders that are refused for the same reason are listed together. */
function refusals(refused) {
  const lines = [...Map.groupBy(refused, ({ why }) => why)].map(([why, orders]) => {
    const labels = orders.map(({ label }) => label);
    const few = labels.join().length < 90 ? labels : labels.slice(0, 2);
    const more = few.length < labels.length && ` and ${labels.length - few.length} more`;
    return el("li", "", el("b", "", few.join(" · "), more), sentence(why));
  });
  return lines.length > 0 && fill(el("ul", "refusals"), lines);
}
