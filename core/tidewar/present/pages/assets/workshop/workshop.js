// The workshop's page: what is selected, and what each button and key does.

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const TURN_DEGREES = 15;

class Workshop {
  constructor(file) {
    Object.assign(this, { chosen: null, side: undefined, held: false, due: null });
    this.hear = {
      changed: (outside) => this.changed(outside),
      looked: (answer) => this.looked(answer),
      refused: (why) => say($(".notice"), sentence(why)),
      busy: (busy) => {
        $(".shop").ariaBusy = String(busy);
        $(".filed span").textContent = busy ? "Saving" : $(".notice").hidden ? "Saved in" : "Editing";
      },
    };
    this.draft = new Draft(file, this.hear);
    this.bench = new Bench(this);
    this.inspector = new Inspector(this);
    this.showPalette = whenChanged(() => showPalette(this));
    this.actions = {
      ...cameraActions(this.bench.camera, () => this.bench.paint()),
      undo: () => this.travel("undo-edit"),
      redo: () => this.travel("redo-edit"),
      play: () => this.play(this.draft.state.sides[0]),
      watch: () => this.showPage("watch"),
      handout: () => this.showPage("handout"),
      review: () => this.study("review"),
      even: () => (this.search = offerEvening(this)),
      search: () => this.search(),
      cancel: () => this.draft.tell("cancel"),
      apply: async () => (await this.draft.tell("apply")).error || this.draft.tell("cancel"),
    };
    addEventListener("keydown", (event) => this.key(event));
    // A panel that was drawn again in mid-press would lose the click.
    addEventListener("pointerdown", (event) => (this.held = !event.target.matches(".sea, select")), true);
    for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => setTimeout(() => this.letGo()), true);
    addEventListener("beforeunload", (event) => this.draft.queue.length && event.preventDefault());
    this.draft.follow();
  }

  letGo() {
    this.held = false;
    if (this.due) this.show(this.due.afresh);
  }

  changed(outside) {
    const { state, file } = this.draft;
    if (state.version !== this.version) $(".chances").classList.add("old");
    if (!this.version) this.hear.busy(false);
    this.version = state.version;
    if (this.side !== null && !state.sides.includes(this.side)) this.side = state.sides[0] ?? null;
    $(".shop").hidden = $(".filed").hidden = false;
    $(".filed bdi").textContent = file;
    $("h1").textContent = state.own ? state.table.title : file;
    document.title = `${$("h1").textContent} · Tidewar`;
    for (const use of document.querySelectorAll(".uses button")) use.disabled = !state.playable;
    for (const name of ["undo", "redo"]) $(`[data-do=${name}]`).disabled = !state[name];
    $("[data-do=play]").title = `Command ${state.sides[0]} yourself`;
    $(".roster").inert = $(".palette").inert = !state.own;
    this.bench.setOut();
    this.show(outside);
  }

  show(afresh) {
    this.bench.paint();
    say($(".tip"), this.tip());
    this.due = this.held ? { afresh: afresh || this.due?.afresh } : null;
    if (this.due) return;
    showRoster(this);
    const { sides, forms } = this.draft.state;
    const offered = forms.types.map(({ name, value, layer, shape, given }) => [name, value, layer, shape, given.description]);
    this.showPalette(JSON.stringify([sides, offered, forms.objectives]), this.side, this.bench.sketching);
    showMistakes(this);
    this.inspector.show(afresh);
  }

  tip() {
    const { state } = this.draft;
    const { sketching, unit, feature } = this.bench;
    const bare = state.sides.find((side) => !state.entries.some((it) => it.side === side));
    if (!state.own) return "The file cannot be read. Mend it under File.";
    if (sketching) return "Click each corner of the coast, and then the first again.";
    if (feature?.corners) return "Drag a corner to move it, or a small dot to add one. Double-click a corner to remove it.";
    if (bare && !feature) return `${bare === this.side ? "Drag" : `Choose ${bare} below, and drag`} a ship onto the table.`;
    if (unit && !fieldsOfEntry(state, this.chosen.path).at) return "Each battle deals it a berth on its edge. Drag it to fix its place.";
    return "";
  }

  looked({ odds, study }) {
    showOdds(odds, this.bench.timeline);
    showStudy(study, this.version);
    if (!this.awaited || study?.running) return;
    if (study?.answer) this.awaited.location = address("/result");
    else this.awaited.close();
    this.awaited = null;
  }

  choose(chosen) {
    $("#renamed")?.blur(); // A name that was being typed takes effect.
    this.chosen = chosen;
    const { state } = this.draft;
    const side = chosen?.path[0] === "sides" && chosen.path[1];
    if (state.sides.includes(side)) this.side = side;
    if (chosen && this.inspector.tab !== "file") this.inspector.tab = "chosen";
    this.show(true);
    this.inspector.leaf.scrollTop = 0;
  }

  chooseUnit(name, anew = true) {
    const path = this.draft.state.entries.find((it) => it.names.includes(name))?.path;
    if (path && (anew || !same(path, this.chosen?.path))) this.choose({ path, name });
  }

  favour(side) {
    this.side = side;
    this.show(false);
  }

  async travel(verb) {
    await this.draft.tell(verb);
    this.show(true);
  }

  /** Add to a list, and select what was added. */
  async add(path, make) {
    const { draft } = this;
    const { error } = await draft.edit(() => append(draft.state, path, make(draft.state)));
    if (!error) this.choose({ path: [...path, listAt(draft.state.document, path).length - 1] });
  }

  /** Give a table that has a name of its own, and select it. */
  async begin(path, value) {
    if (dig(this.draft.state.document, path) || !(await this.draft.edit(() => [{ path, value }])).error) this.choose({ path });
  }

  addUnit(type, at) {
    const holder = this.side === null ? ["sea"] : ["sides", sideKey(this.draft.state, this.side)];
    this.add([...holder, "units"], () => ({ type, at }));
  }

  addScenery(piece) {
    this.add(["sea", "scenery"], () => piece);
  }

  addObjective(name, at) {
    const { state } = this.draft;
    this.begin(["objectives", ...name.split(".")], newObjective(state, state.forms.objectives[name], at));
  }

  addSide() {
    const { sides } = this.draft.state;
    this.begin(["sides", unusedName(`side ${sides.length + 1}`, sides)], { units: [] });
  }

  /** A new design: a variant of one, or else a craft. */
  design(base) {
    const { types, craft } = this.draft.state.forms;
    const name = unusedName(base ? `My ${worded(base.name).toLowerCase()}` : "New ship", types.map((it) => it.name));
    this.begin(["types", name], base ? { base: base.name } : craft);
  }

  async rename(path, name) {
    const { error } = await this.draft.edit(() => renaming(this.draft.state, path, name));
    if (error) return this.show(true);
    if (path[0] === "sides") this.side = name;
    if (same(path, this.chosen?.path)) this.chosen = { path: [path[0], name] };
    return this.show(true);
  }

  copy() {
    const { path } = this.chosen;
    const { feature } = this.bench;
    if (feature?.path[0] === "sea") this.addScenery({ ...feature.fields, ...movedFields(feature, [4, -4]) });
    if (!entryAt(this.draft.state, path)) return;
    this.add(path.slice(0, -1), (state) => {
      const { name, at, ...rest } = fieldsOfEntry(state, path);
      const taken = state.entries.flatMap((it) => [it.stem, ...it.names]);
      return { type: rest.type, name: name && unusedName(String(name), taken), ...rest, count: undefined, at: isPoint(at) ? this.bench.onTable(shifted(at, [0, -4])) : undefined };
    });
  }

  async remove() {
    const { chosen, draft } = this;
    const { path } = chosen;
    if (dig(draft.state.own, path) === undefined && typeof path.at(-1) !== "number") {
      return dig(draft.state.document, path) && this.hear.refused("That comes from an included file, so remove it there.");
    }
    const count = entryAt(draft.state, path)?.names.length;
    const edit = count > 1 && chosen.name ? { path: [...path, "count"], value: count - 1 } : { path };
    this.choose(null);
    await draft.edit(() => change(draft.state, edit));
    return this.bench.canvas.focus({ preventScroll: true });
  }

  study(study, subject = "", more = {}) {
    return this.draft.tell("study", () => ({ study, subject, ...more }));
  }

  /** A browser opens a tab only on a click, so the tab waits for its page. */
  newTab() {
    const tab = open();
    if (tab) {
      tab.document.title = tab.document.body.textContent = "Setting out the table…";
      Object.assign(tab.document.body.style, { background: "#081824", color: "#9db4c2", font: "20px Georgia, serif", margin: "40vh 0", textAlign: "center" });
    }
    return tab;
  }

  async showPage(study) {
    const tab = this.newTab();
    if ((await this.study(study)).error) tab?.close();
    else {
      this.awaited = tab;
      this.draft.studying = true;
    }
  }

  async play(name) {
    const tab = this.newTab();
    if ((await this.draft.tell("play", () => ({ name }))).error) tab?.close();
    else (tab ?? window).location = address("/");
  }

  key(event) {
    const { key, target } = event;
    const letter = key.toLowerCase();
    if (!this.draft.state || target.closest("input, textarea, select, dialog") || event.altKey) return;
    let act = this.actions[CAMERA_KEYS[key]];
    if (event.ctrlKey || event.metaKey) act = { z: this.actions[event.shiftKey ? "redo" : "undo"], y: this.actions.redo }[letter];
    else if (key === "Escape") act = () => this.bench.sketch(false);
    else if (key === "Enter" && this.bench.sketching?.length) act = () => this.bench.finishSketch();
    else if (this.chosen && !target.closest(".inspector")) {
      const turn = (degrees) => () => this.bench.nudge(null, degrees);
      const remove = () => this.remove();
      act ??= { q: turn(-TURN_DEGREES), e: turn(TURN_DEGREES), c: () => this.copy(), delete: remove, backspace: remove }[letter];
      if (NUDGES[key]) act = () => this.bench.nudge(NUDGES[key].map((inches) => inches * (event.shiftKey ? 6 : 1)));
    }
    if (!act) return;
    event.preventDefault();
    act();
  }
}

async function openFile(name) {
  await toWorkshop("open", { name }, $(".notice"));
  $(".files").close();
}

async function offerFiles() {
  const listing = await send("files");
  if (listing.error) return say($(".notice"), listing.error);
  const shelf = (title, files) => {
    const items = files.map(({ name, title }) => button("row", () => openFile(name), el("span", "", el("bdi", "", title), el("small", "", name))));
    return files.length && el("section", "", el("h2", "", title), el("div", "shelf", ...items));
  };
  fill($(".shelves"), [shelf("Go on with one in this folder", listing.own), shelf("Or change a copy of one of these", listing.bundled)]);
  return $(".files").showModal();
}

const fileOpened = new URLSearchParams(location.search).get("file");
const workshop = fileOpened && new Workshop(fileOpened);
if (!workshop) offerFiles();

addEventListener("click", ({ target }) => {
  const name = target.closest("[data-do]")?.dataset.do;
  if (name === "close" || name === "search") target.closest("dialog").close();
  ({ ...workshop?.actions, files: offerFiles, new: () => openFile(null) })[name]?.();
});
