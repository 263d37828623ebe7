// The right-hand panel: the form of whatever is selected, the battle's, the rules', or the file.

const UNIT_FIRST = ["name", "type", "count", "at", "heading"];

class Inspector {
  constructor(shop) {
    Object.assign(this, { shop, draft: shop.draft, tab: "battle", leaf: $(".leaf"), source: $(".source textarea"), forms: [] });
    for (const tab of document.querySelectorAll("[data-tab]")) tab.addEventListener("click", () => this.turnTo(tab.dataset.tab));
    let gesture;
    this.source.addEventListener("focus", () => (gesture = String(Math.random())));
    this.source.addEventListener("input", () => this.draft.tell("retype", () => ({ ...this.retyped(), gesture }), gesture));
  }

  /** The lines of the file that differ from what is typed in its pane. */
  retyped() {
    const [old, lines] = [this.draft.state.text, this.source.value].map((text) => text.split("\n"));
    let [start, stop] = [0, old.length];
    while (start < Math.min(stop, lines.length) && old[start] === lines[start]) start++;
    while (start < Math.min(stop, lines.length) && old[stop - 1] === lines.at(-1)) [stop] = [stop - 1, lines.pop()];
    return { start, stop, lines: lines.slice(start) };
  }

  turnTo(tab) {
    this.tab = tab;
    this.show(true);
    this.leaf.scrollTop = 0;
  }

  /** A box that is being typed in is left alone, unless the panel must be drawn `afresh`. */
  show(afresh) {
    const { state } = this.draft;
    if (!state.own) this.tab = "file";
    for (const tab of document.querySelectorAll("[data-tab]")) tab.ariaPressed = String(tab.dataset.tab === this.tab);
    [this.leaf.hidden, $(".source").hidden] = [this.tab === "file", this.tab !== "file"];
    const typing = !afresh && document.activeElement.matches(".inspector :is(textarea, input:not([type]))");
    if (!typing && this.source.value !== state.text) this.source.value = state.text;
    if (!typing && this.tab !== "file") {
      this.forms = [];
      redraw(this.leaf, [...this[this.tab](state), ...this.names(state)]);
    }
    markMistakes(this.leaf, state.problems);
    this.showSheet(state);
  }

  names(state) {
    const list = (id, names) => Object.assign(el("datalist", "", ...names.map((it) => new Option(it))), { id });
    return [list("side-names", state.sides), list("unit-names", state.entries.flatMap((it) => it.names.slice(0, 20)))];
  }

  form(path, schema, usual) {
    const form = new Form(this.draft, path, schema, usual);
    this.forms.push(form);
    const node = el("div", "", el("p", "fault"), form.fields());
    node.dataset.place = placeOf(path);
    return node;
  }

  heading(kind, title, ...actions) {
    const buttons = actions.filter(Boolean).map(([label, act]) => keyed(button("button", act, label), `act ${label}`));
    return el("header", "heading", el("p", "brand", kind), el("h2", "", el("bdi", "", title)), buttons.length && el("div", "acts", ...buttons));
  }

  /** A name that is a key of the file. It changes when the box is left, not at each letter. */
  nameBox(path) {
    const box = keyed(Object.assign(el("input"), { value: path[1], id: "renamed", autocomplete: "off" }), "renamed");
    box.addEventListener("change", () => box.value.trim() && box.value.trim() !== path[1] && this.shop.rename(path, box.value.trim()));
    return el("div", "field wide", Object.assign(el("label", "", "Name"), { htmlFor: box.id }), box);
  }

  chosen(state) {
    const { shop } = this;
    const path = shop.chosen?.path;
    const [copy, remove] = [["Copy", () => shop.copy()], ["Remove", () => shop.remove()]];
    const entry = path && entryAt(state, path);
    const design = entry ? typeNamed(state, entry.type) : state.forms.types.find((it) => same(it.path, path));
    const feature = features(state).find((it) => same(it.path, path));
    if (entry) {
      const own = new Map(state.forms.unit.fields);
      const first = UNIT_FIRST.map((key) => [key, own.get(key)]);
      const fields = [...first, ...(design?.form.fields ?? []), ...[...own].filter(([key]) => !UNIT_FIRST.includes(key))];
      const open = design && ["Its design", () => shop.choose({ path: design.path })];
      const title = entry.names.length === 1 ? entry.names[0] : `${entry.stem} × ${entry.names.length}`;
      const form = this.form(path, { fields }, { ...design?.given, name: entry.stem });
      return [this.heading(entry.side ?? "No side", title, copy, remove, open), fold("sheet", "Record sheet", el("section", "sheet")), form];
    }
    if (design) {
      const actions = [["Add one", () => shop.addUnit(design.name)], ["Price it", () => shop.study("price", design.name)]];
      actions.push(["Variant", () => shop.design(design)], design.own && remove);
      const reach = !design.own && el("p", "hint", "A change here reaches every unit of this design, in this scenario only.");
      const form = this.form(path, design.form, design.inherited);
      return [this.heading("Design", worded(design.name), ...actions), reach, design.own && this.nameBox(path), form];
    }
    if (feature) {
      const scenery = path[0] === "sea";
      const unused = (key) => scenery && (feature.corners ? ["centre", "radius"] : feature.centre ? ["points"] : []).includes(key);
      const form = { ...feature.form, fields: feature.form.fields.filter(([key]) => !unused(key) || key in feature.fields) };
      const about = !scenery && el("p", "hint", form.description?.split("\n\n")[0].replaceAll("`", ""));
      return [this.heading(scenery ? "Scenery" : "Objective", feature.name, scenery && copy, remove), about, this.form(path, form)];
    }
    if (path?.[0] === "sides" && path.length === 2 && dig(state.document, path)) {
      const play = ["Play this side", () => shop.play(path[1])];
      return [this.heading("Side", path[1], play, remove), this.nameBox(path), this.form(path, state.forms.side)];
    }
    return [el("p", "hint empty", "Select a ship, an island or a side, on the table or in the list, to change it here.")];
  }

  battle(state) {
    const fields = state.forms.battle.fields.map(([key, it]) => [key, key === "name" ? { ...it, default: state.table.title } : it]);
    const { tidewar, ...rest } = Object.fromEntries(fields);
    const story = { ...tidewar, fields: [...tidewar.fields].sort(([key]) => (key === "briefing" ? -1 : 0)), all: true };
    return [
      this.heading("The battle", "Title and length"),
      this.form([], { fields: Object.entries(rest) }),
      this.heading("The table", "The sea"),
      this.form(["sea"], state.forms.sea),
      fold("story", "Briefing and first turn", this.form(["tidewar"], story)),
    ];
  }

  rules(state) {
    const options = Object.entries(state.forms.options).map(([name, form]) => fold(name, worded(name), this.form([name], form)));
    const tables = Object.entries(state.forms.tables).map(([name, form]) => {
      const title = `${worded(name.split(".")[0])}: ${worded(name).toLowerCase()}`;
      return fold(name, title, el("p", "hint", form.description), this.form(["tables", ...name.split(".")], form));
    });
    const designs = state.forms.types.map(({ name, path }) => keyed(button("button", () => this.shop.choose({ path }), worded(name)), name));
    const part = (kind, title, nodes) => (nodes.length ? [this.heading(kind, title), ...nodes] : []);
    return [...part("Rules", "Options", options), ...part("Rules", "Designs", [el("div", "acts", ...designs)]), ...part("Rules", "Tables", tables)];
  }

  /** A unit's record sheet is in its form. A design's lies on the table, beside its form. */
  async showSheet(state) {
    const { bench, chosen } = this.shop;
    const draw = (node, timeline, unit) => fill(node, unit ? sheetOf(timeline, unit, timeline.last).slice(0, -1) : []);
    if ($(".leaf .sheet")) draw($(".leaf .sheet"), bench.timeline, bench.unit);
    const node = $(".specimen");
    const name = this.tab === "chosen" && state.forms.types.find((it) => same(it.path, chosen?.path))?.name;
    if (name !== this.specimen) node.replaceChildren();
    this.specimen = name;
    if (!name) return;
    const { table } = await send("sheet", { ...this.draft.seen, name });
    if (state !== this.draft.state || name !== this.specimen) return;
    const timeline = table && new Timeline(table);
    node.classList.toggle("old", !table);
    if (table) draw(node, timeline, timeline.units.get(name));
  }
}
