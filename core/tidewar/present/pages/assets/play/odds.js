// The odds from here. The server plays some more battles for each question, and an order interrupts it.

const FEWEST_BATTLES = 25;

class Odds {
  constructor(node, wanted) {
    Object.assign(this, { node, wanted, step: null });
    wanted.addEventListener("change", () => this.reckon(this.step, this.timeline));
    document.addEventListener("visibilitychange", () => this.reckon(this.step, this.timeline));
  }

  /** Work them out for a step of the game. With none, stop. */
  async reckon(step, timeline) {
    const run = (this.run = {});
    Object.assign(this, { step, timeline });
    this.node.classList.add("old");
    if (!this.wanted.checked) return this.clear();
    if (step && !this.node.firstChild) this.node.append(el("small", "", "Playing on from here…"));
    while (step && !document.hidden) {
      const odds = await send("odds", { step });
      if (run !== this.run || odds.status === 409) return;
      if (odds.error) return fill(this.node, [el("small", "", `No odds: ${odds.error}`)]);
      if (odds.battles >= FEWEST_BATTLES || !odds.more) this.show(odds);
      if (!odds.more) return;
    }
  }

  clear() {
    this.node.replaceChildren();
  }

  show({ shares, battles }) {
    const parts = shares.map(({ side, text, range, value, low, high }) => {
      const bar = el("span", "span", el("i", "within"), el("i", "likeliest"));
      const node = el("div", "share", el("span", "", el("bdi", "", side ?? "draw"), " ", el("b", "", text), " ", el("small", "", range)), bar);
      const styles = { side: this.timeline.colourOf({ side }), value: percent(value), low: percent(low), high: percent(high) };
      for (const [name, style] of Object.entries(styles)) node.style.setProperty(`--${name}`, style);
      return node;
    });
    fill(this.node, [...parts, el("small", "count", `${battles} battles`)]);
    this.node.title = `Wins in ${battles} battles played on from here by the tacticians, with 95% intervals`;
    this.node.classList.remove("old");
  }
}
