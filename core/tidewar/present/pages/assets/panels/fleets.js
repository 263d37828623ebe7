// The list of each side's units, with their strength.

const MOST_LISTED = 24;

class Fleets {
  constructor(node, timeline, choose) {
    Object.assign(this, { node, timeline, choose, listed: -1 });
  }

  list() {
    const { node, timeline, choose } = this;
    const bodies = [...timeline.units.values()].filter((unit) => isBody(unit.history[0]));
    if (bodies.length === this.listed) return;
    this.listed = bodies.length;
    node.replaceChildren();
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
    if (compact) button.ariaLabel = unit.name;
    button.addEventListener("click", () => choose(unit));
    const picture = !compact && portrait(this.timeline, unit.history[0], 26);
    const paint = whenChanged((status, strength, badge) => {
      button.hidden = !status;
      button.classList.toggle("out", !UNHARMED.includes(status));
      button.style.setProperty("--strength", percent(strength));
      if (compact) return;
      const health = status === "active" ? meter(strength) : el("small", "", status);
      fill(button, [picture, el("span", "", el("bdi", "", shortName(unit)), health, badge && el("small", "badge", badge))]);
    });
    this.rows.push({ unit, paint });
    return button;
  }

  show(cursor) {
    this.list();
    const stateOf = (unit) => this.timeline.stateOf(unit, cursor);
    for (const { unit, paint } of this.rows) {
      const { status, strength = 0, badge } = stateOf(unit) ?? {};
      paint(status, strength, badge);
    }
    for (const { tally, units } of this.tallies) {
      const states = units.map(stateOf).filter(Boolean);
      const text = `${states.filter(({ status }) => status === "active").length} of ${states.length} active`;
      if (tally.textContent !== text) tally.textContent = text;
      tally.closest(".fleet").hidden = !states.length;
    }
  }
}
