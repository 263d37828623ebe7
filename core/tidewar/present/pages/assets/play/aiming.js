// Orders given on the table, by pointing at a spot or a target.

const TIPS = { spots: "Pick a dot, or drag between them", rows: "Pick a ringed target" };

class Aiming {
  constructor(desk, give) {
    Object.assign(this, { desk, give, pointed: null, held: null, hovered: null, planned: [], learnt: new Set() });
  }

  attach(board) {
    const { table, root, panels } = board;
    Object.assign(this, { board, popup: root.querySelector(".popup"), pill: root.querySelector(".aim"), tip: root.querySelector(".tip"), planned: [] });
    table.overlay = (pen, camera) => this.live && this.draw(pen, camera);
    this.dragSpots(table.canvas);
    steerCamera(table.canvas, table.camera, {
      changed: () => {
        board.glide = null;
        this.closePopup();
        board.player.redraw();
      },
      tapped: (point, pointer) => {
        const unit = table.unitAt(point);
        if (!this.popup.hidden) this.closePopup();
        else if (board.player.playing) board.skip();
        else if (!(unit && this.aimAt(unit, point, pointer))) panels.choose(unit);
      },
      hovered: (point) => {
        const [spot, unit] = [this.spotAt(point, 14), table.unitAt(point)];
        table.canvas.title = spot ? "" : (unit?.name ?? "");
        this.hover(spot ? null : unit);
        table.canvas.style.cursor = spot || unit ? "pointer" : "";
        if (this.popup.hidden) this.point(spot ?? this.onlyOrderAt(unit));
      },
      ownsWheel: () => true,
    });
    table.canvas.addEventListener("pointerleave", () => {
      this.hover(null);
      if (this.popup.hidden) this.point(null);
    });
  }

  get live() {
    return Boolean(this.desk.request) && this.board.current;
  }

  get me() {
    return this.board.timeline.latest(this.desk.request.unit);
  }

  /** Show what an order would do. With none, show the one that is held, or the desk's own. */
  point(option) {
    if (option === this.pointed) return;
    this.pointed = option;
    this.show();
  }

  hover(unit) {
    if (unit !== this.hovered) this.board.player.redraw();
    this.hovered = unit;
  }

  hold(option) {
    this.held = option;
    this.show();
  }

  reset(held = null) {
    Object.assign(this, { held, pointed: null, hovered: null });
    this.closePopup();
    this.show();
  }

  show() {
    const option = this.live && this.popup.hidden && (this.held ?? this.pointed);
    say(this.pill, option && !option.why ? `${option.label}${this.held ? " ✓" : ""}` : "");
    if (option) this.pill.append(...remarks(option));
    this.pill.inert = !this.held;
    const { desk, learnt } = this;
    const way = desk.shown("spots").length > 1 ? "spots" : desk.shown("rows").some(({ target }) => target) && "rows";
    say(this.tip, this.live && this.pill.hidden && this.popup.hidden && !learnt.has(way) && !this.board.seasoned && TIPS[way]);
    this.board.player.redraw();
  }

  /** A press on a spot picks it up. A click gives its order; a finger, a drag or a warning asks for another. */
  dragSpots(canvas) {
    let [press, confirmed] = [null, null];
    const where = ({ offsetX, offsetY }) => [offsetX, offsetY];
    canvas.addEventListener("pointerdown", (event) => {
      confirmed = null;
      const spot = !event.button && event.isPrimary && this.spotAt(where(event), event.pointerType === "mouse" ? 14 : 22);
      if (!spot || !this.popup.hidden) return;
      this.pointed = null;
      event.stopImmediatePropagation();
      canvas.setPointerCapture(event.pointerId);
      press = { spot, sure: (event.pointerType === "mouse" && !spot.warning) || spot === this.held };
      this.learnt.add("spots");
      this.hold(spot);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!press || !this.live) return;
      event.stopImmediatePropagation();
      this.hold(this.spotAt(where(event), Infinity));
      press.sure &&= this.held === press.spot;
    });
    canvas.addEventListener("pointerup", () => {
      if (press && this.held) press.sure ? (confirmed = this.held) : this.desk.setDials(this.held);
      press = null;
    });
    canvas.addEventListener("click", () => {
      if (confirmed) this.give(confirmed);
      confirmed = null;
    });
    canvas.addEventListener("pointercancel", () => (press = null));
  }

  /** The nearest spot within reach, unless a target's own middle is nearer still. */
  spotAt(point, reach) {
    if (!this.live) return null;
    const targets = reach < Infinity ? this.targets() : [];
    let [best, least] = [null, Math.min(reach, ...targets.map(({ x, y }) => distance(point, [x, y])))];
    for (const spot of this.desk.shown("spots")) {
      const gap = distance(point, handleOf(spot, this.me, this.board.camera));
      if (gap < least) [best, least] = [spot, gap];
    }
    return best;
  }

  targets() {
    const names = new Set(this.desk.all("rows").map(({ target }) => target));
    return this.board.table.pieces.filter(({ unit }) => names.has(unit.name));
  }

  ordersAt(unit, list = "rows") {
    return this.live && unit ? this.desk.all(list).filter(({ target }) => target === unit.name) : [];
  }

  /** What a click on a unit orders with no more asking. A friend is never fired on so. */
  onlyOrderAt(unit) {
    const orders = this.ordersAt(unit);
    return orders.length === 1 && unit.history[0].side !== this.me.side ? orders[0] : null;
  }

  /** Give the one order that there is against a unit, or list them. False if there are none. */
  aimAt(unit, [x, y], pointer) {
    const only = this.onlyOrderAt(unit);
    const [orders, refused] = ["rows", "refused"].map((list) => this.ordersAt(unit, list));
    if (orders.length) this.learnt.add("rows");
    if (only && !only.warning && pointer === "mouse") return this.give(only), true;
    if (!orders.length && !(refused.length && unit.history[0].side !== this.me.side)) return false;
    const sheet = button("option", () => (this.closePopup(), this.board.panels.choose(unit)), "See its record sheet");
    const reasons = refused.filter(({ why }, at) => refused.findIndex((other) => other.why === why) === at);
    const { popup, board } = this;
    fill(popup, [el("h3", "", unit.name), ...orders.map((it) => this.desk.row(it)), sheet, refusals(reasons)]);
    popup.hidden = false;
    const right = x + 24 + popup.offsetWidth < board.camera.width;
    popup.style.left = `${Math.max(4, right ? x + 24 : x - 24 - popup.offsetWidth)}px`;
    popup.style.top = `${clamp(y - 30, 4, board.camera.height - popup.offsetHeight - 4)}px`;
    popup.querySelector("button").focus({ preventScroll: true });
    this.show();
    return true;
  }

  closePopup() {
    this.popup.hidden = true;
  }

  draw(pen, camera) {
    const { desk, me, board: { timeline, table } } = this;
    const option = [this.pointed, this.held, desk.draft].find(Boolean);
    const shown = option?.preview && !option.why && option;
    pen.save();
    Object.assign(pen, { lineJoin: "round", lineCap: "round", font: `600 11px ${FONT}`, textAlign: "center" });
    for (const outline of new Map(desk.shown("areas").map((it) => [String(it), it])).values()) drawArea(pen, camera, outline);
    const { path, heading } = shown ? shown.preview : {};
    const pose = heading != null && path.length ? { at: path.at(-1), heading } : me;
    if (pose !== me || !desk.shown("areas").length) for (const weapon of desk.request.weapons) drawRange(pen, camera, weapon, pose);
    for (const { unit, option } of this.planned) drawPreview(pen, camera, timeline, option, timeline.latest(unit), false);
    for (const { option } of desk.unsent) if (option !== shown) drawPreview(pen, camera, timeline, option, me, false);
    const mine = table.pieces.find(({ unit }) => unit.name === desk.request.unit);
    if (mine) drawHalo(pen, mine);
    const radius = clamp(camera.scale / 5, 2, 4);
    for (const spot of desk.shown("spots")) drawSpot(pen, handleOf(spot, me, camera), radius, "#fff0c0");
    const aimed = new Set(desk.shown("rows").map(({ target }) => target));
    for (const piece of this.targets()) {
      const bold = aimed.has(piece.unit.name);
      if (bold || piece.state.side !== me.side) drawReticle(pen, piece, bold ? 1 : 0.55);
    }
    if (shown) drawPreview(pen, camera, timeline, shown, me, true);
    const measured = timeline.latest(this.hovered?.name ?? this.pointed?.target);
    if (measured && measured !== me) drawRuler(pen, camera, me, measured);
    drawPointers(pen, camera, timeline, table.pieces, me);
    pen.restore();
  }
}
