// The list of what is in the battle, and the palette of what can be added to it.

const SCENERY = {
  Island: (at) => ({ name: "Island", points: [[-5, -1], [-2, 3.5], [3, 4], [5.5, 0], [2, -3.5]].map((corner) => shifted(at, corner)) }),
  Rock: (at) => ({ name: "Rock", centre: at, radius: 2.5 }),
  Weed: (at) => ({ name: "Weed", points: [[-5, -3], [-4, 3], [5, 3.5], [4, -3]].map((corner) => shifted(at, corner)), slows: 2 }),
};
const DRAG_PIXELS = 6;

const sideKey = (state, side) => Object.keys(tableAt(state.document, ["sides"])).find((it) => it.trim() === side) ?? side;

function showRoster(shop) {
  const { state } = shop.draft;
  const { timeline } = shop.bench;
  const row = (className, path, ...children) => {
    const node = keyed(button(`row ${className}`, () => shop.choose({ path }), ...children), placeOf(path));
    node.ariaCurrent = String(same(path, shop.chosen?.path));
    node.classList.toggle("faulty", className !== "side" && state.problems.some((it) => !it.warning && liesIn(it.at, placeOf(path))));
    return node;
  };
  const units = (side) =>
    state.entries.filter((it) => it.side === side).map(({ path, names, stem, type, value }) => {
      const unit = timeline.units.get(names[0]);
      const name = names.length === 1 ? (unit ? shortName(unit) : names[0]) : `${stem} × ${names.length}`;
      const picture = unit ? portrait(timeline, unit.history[0], 26) : el("span", "portrait");
      const arrives = dig(state.document, [...path, "tidewar", "arrives"]);
      const about = `${arrives ? `Turn ${arrives} · ` : ""}${worded(type ?? "unknown")}`;
      return row("", path, picture, el("span", "", el("bdi", "", name), el("small", "", about)), side && el("small", "", figure(value)));
    });
  const sides = state.sides.map((side) => {
    const total = state.entries.reduce((sum, it) => sum + (it.side === side ? it.value : 0), 0);
    const head = row("side", ["sides", sideKey(state, side)], el("bdi", "", side), el("span", "total", el("small", "", "value "), figure(total)));
    const node = el("section", "force", head, ...units(side));
    node.style.setProperty("--side", timeline.colourOf({ side }));
    return node;
  });
  const shelf = (title, rows) => rows.length && el("section", "", el("h2", "brand", title), ...rows);
  const designs = state.forms.types.filter((it) => it.own);
  redraw($(".roster"), [
    ...sides,
    keyed(button("link", () => shop.addSide(), "Add a side"), "add side"),
    shelf("On no side", units(null)),
    shelf("On the table", features(state).map(({ path, name }) => row("", path, el("bdi", "", name)))),
    shelf("Your designs", designs.map(({ path, name }) => row("", path, el("bdi", "", worded(name))))),
  ]);
}

function showPalette(shop) {
  const { state } = shop.draft;
  const { bench } = shop;
  const sides = [...state.sides, null].map((side) => {
    const node = keyed(button("for", () => shop.favour(side), el("bdi", "", side ?? "no side")), `for ${side}`);
    node.ariaPressed = String(side === shop.side);
    node.style.setProperty("--side", bench.timeline.colourOf({ side }));
    return node;
  });
  const types = state.forms.types.filter((it) => it.name !== state.forms.craft.base && isBody(it)).map((type) => {
    const picture = (size) => {
      const looks = { shapes: new Map([[type.name, type.shape]]), colourOf: (it) => bench.timeline.colourOf(it) };
      return portrait(looks, { ...type, type: type.name, side: shop.side, status: "active" }, size);
    };
    const chip = tool(shop, type.name, (at) => shop.addUnit(type.name, at), picture, picture(26), worded(type.name), el("small", "", figure(type.value)));
    chip.title = type.given.description ?? "";
    return chip;
  });
  const scenery = Object.entries(SCENERY).map(([name, make]) => tool(shop, name, (at) => shop.addScenery(make(at ?? bench.middle)), null, el("i", `swatch ${name.toLowerCase()}`), name));
  const draw = keyed(button("chip", () => bench.sketch(!bench.sketching), el("i", "swatch drawn"), "Draw a coast"), "draw");
  draw.ariaPressed = String(Boolean(bench.sketching));
  const suitable = Object.entries(state.forms.objectives).filter(([, form]) => !form.two_sided || state.sides.length === 2);
  const objectives = suitable.sort(([name]) => (name.startsWith("tidewar.") ? -1 : 0)).map(([name, form]) => {
    const chip = tool(shop, name, (at) => shop.addObjective(name, at ?? bench.middle), null, worded(name));
    chip.title = form.description?.split("\n\n")[0].replaceAll("`", "") ?? "";
    return chip;
  });
  const design = keyed(button("chip fresh", () => shop.design(), "Design a ship"), "design");
  const line = (title, ...chips) => el("div", "line", el("h2", "brand", title), el("div", "chips", ...chips));
  redraw($(".palette"), [line("Add to", ...sides), line("Units", design, ...types), line("Scenery", ...scenery, draw), line("Goals", ...objectives)]);
}

/** A button that adds something: at a point if it is dragged to the table, and otherwise anywhere. */
function tool(shop, key, add, picture, ...children) {
  let [from, ghost, dragged] = [null, null, false];
  const node = keyed(button("chip", (event) => (event.detail && dragged) || add(), ...children), key);
  const drop = () => {
    ghost?.remove();
    from = ghost = null;
  };
  node.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    [from, dragged] = [[event.clientX, event.clientY], false];
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!from || (!ghost && distance(from, [clientX, clientY]) < DRAG_PIXELS)) return;
    ghost ??= document.body.appendChild(el("div", "ghost", picture ? picture(44) : el("span", "chip", node.textContent)));
    Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
    dragged = true;
  });
  node.addEventListener("pointerup", (event) => {
    const at = ghost && shop.bench.waterAt(event);
    drop();
    if (at) add(at);
  });
  node.addEventListener("lostpointercapture", drop);
  return node;
}
