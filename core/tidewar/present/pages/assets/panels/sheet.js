// A unit's record sheet, drawn from the parts that its plugin declares.

const MOST_BOXES = 400;
const MOST_PIPS = 12;

const SHEET_PARTS = {
  boxes({ rows, crossed }) {
    const total = rows.reduce((sum, row) => sum + row, 0);
    const left = clamp(total - crossed, 0, total);
    if (total + rows.length > MOST_BOXES) return SHEET_PARTS.gauge({ value: left, maximum: total });
    let drawn = 0;
    const box = () => el("i", drawn++ < crossed ? "box crossed" : "box");
    const grid = rows.map((row) => el("div", "box-row", ...Array.from({ length: row }, box)));
    return [el("div", "box-rows", ...grid), el("span", "amount", `${figure(left)} left`)];
  },

  gauge({ value, maximum }) {
    const countable = [value, maximum].every((n) => Number.isInteger(n) && n >= 0 && n <= MOST_PIPS);
    const pip = (_, index) => el("i", index < value ? "pip full" : "pip");
    const picture = countable
      ? el("span", "pips", ...Array.from({ length: maximum }, pip))
      : meter(maximum > 0 ? value / maximum : 0);
    return [picture, el("span", "amount", `${figure(value)} of ${figure(maximum)}`)];
  },

  checklist({ items, faces }) {
    const list = items.map(([name, working]) => {
      const item = el("li", working ? "" : "lost", faces && el("i", "face"), name);
      item.title = working ? name : `${name}: lost`;
      return item;
    });
    return [list.length ? fill(el("ul", faces ? "faces" : "checks"), list) : "none"];
  },

  note: ({ text }) => [text],
};

/** A type that declares no sheet still has a strength and a count of damage. */
function stockSheet(state) {
  if (!isBody(state)) return [];
  return [
    { kind: "gauge", label: "Strength", value: Math.round(state.strength * 100), maximum: 100 },
    { kind: "note", label: "Damage taken", text: figure(state.damage_taken) },
  ];
}

function sheetOf(timeline, unit, cursor) {
  const state = timeline.stateOf(unit, cursor);
  const shown = state ?? unit.history[0];
  const title = el(
    "div",
    "sheet-title",
    el("h3", "", unit.name),
    el("p", "", [shown.type, shown.side ?? "no side"].join(" · ")),
  );
  const stamp = state && state.status !== "active" && el("span", "stamp", state.status);
  const head = el("header", "", portrait(timeline, shown, 42), title, stamp);
  if (!state) return [head, el("p", "whereabouts", "Not yet in play.")];
  const declared = state.sheet.filter(Boolean);
  const parts = (declared.length ? declared : stockSheet(state)).map((part) =>
    el("div", `part ${part.kind}`, el("dt", "", part.label), el("dd", "", ...SHEET_PARTS[part.kind](part))),
  );
  const [x, y] = state.at.map(figure);
  const where = `At (${x}, ${y}), heading ${Math.round(state.heading) % 360}°, ${state.layer}`;
  return [head, state.badge && el("p", "badge", state.badge), fill(el("dl"), parts), el("p", "whereabouts", where)];
}
