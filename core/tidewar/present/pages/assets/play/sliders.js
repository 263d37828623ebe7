// A slider for one of an order's figures, with buttons that step it.

class Slider {
  /** `on` has `move(value)`, for a change that the player makes, and `enter()`. */
  constructor({ name, label, low, high, step, stride, limits }, on) {
    const input = Object.assign(el("input"), { type: "range", min: low, max: high, step, ariaLabel: label });
    Object.assign(this, { name, low, high, limits, input, output: el("output"), limit: el("small", "limit") });
    const move = (value) => {
      this.set(clamp(value, low, high));
      on.move(input.valueAsNumber);
    };
    const nudge = (by, sign, word) => {
      const node = button("nudge", () => move(input.valueAsNumber + by), sign);
      return Object.assign(node, { ariaLabel: `${label}: ${word}`, tabIndex: -1 });
    };
    input.addEventListener("input", () => move(input.valueAsNumber));
    input.addEventListener("keydown", ({ key }) => key === "Enter" && on.enter());
    this.node = el("div", "dial", el("span", "", label, this.output), nudge(-stride, "−", "less"), input, nudge(stride, "+", "more"), this.limit);
  }

  /** An order that leaves a figure out means as much as it may. */
  set(value) {
    this.input.value = value ?? this.high;
    const why = { [this.low]: this.limits[0], [this.high]: this.limits[1] }[value ?? this.high];
    this.limit.textContent = this.limit.title = why ? `No further: ${why}` : "";
    this.output.value = value == null ? "all" : `${this.low < 0 && value > 0 ? "+" : ""}${figure(value).replace("-", "−")}`;
  }
}
