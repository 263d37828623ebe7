// Orders on the table: arcs, a spot for each choice, ghosts and targets. The server works them out.

const BRASS = "220, 185, 110";
const TURN_PIXELS = 52; // A turn on the spot has its handle this far off the bow.

class Aiming {
  constructor(desk, give) {
    Object.assign(this, { desk, give, pointed: null, held: null, planned: [] });
  }

  attach(board) {
    const { table, root, panels } = board;
    Object.assign(this, { board, popup: root.querySelector(".popup"), pill: root.querySelector(".aim"), planned: [] });
    table.overlay = (pen, camera) => this.live && this.draw(pen, camera);
    this.dragSpots(table.canvas);
    steerCamera(table.canvas, table.camera, {
      changed: () => {
        board.glide = null;
        this.closePopup();
        board.player.redraw();
      },
      tapped: (point) => {
        const unit = table.unitAt(point);
        if (!this.popup.hidden) this.closePopup();
        else if (board.player.playing) board.skip();
        else if (!(unit && this.aimAt(unit, point))) panels.choose(unit);
      },
      hovered: (point) => {
        const [spot, unit] = [this.spotAt(point, 14), table.unitAt(point)];
        table.canvas.title = spot ? "" : (unit?.name ?? "");
        table.canvas.style.cursor = spot || unit ? "pointer" : "";
        if (this.popup.hidden) this.point(spot ?? this.onlyOrderAt(unit));
      },
      ownsWheel: () => true,
    });
    table.canvas.addEventListener("pointerleave", () => this.popup.hidden && this.point(null));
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

  hold(option) {
    this.held = option;
    this.show();
  }

  reset() {
    this.pointed = this.held = null;
    this.closePopup();
    this.show();
  }

  show() {
    const option = this.live && this.popup.hidden && (this.held ?? this.pointed);
    say(this.pill, option && !option.why ? `${option.label}${this.held ? " ✓" : ""}` : "");
    this.pill.inert = !this.held;
    this.board.player.redraw();
  }

  /** A press on a spot picks it up. A click gives its order; a finger or a drag must confirm it. */
  dragSpots(canvas) {
    let press = null;
    const where = ({ offsetX, offsetY }) => [offsetX, offsetY];
    canvas.addEventListener("pointerdown", (event) => {
      const spot = !event.button && event.isPrimary && this.spotAt(where(event), event.pointerType === "mouse" ? 14 : 22);
      if (!spot || !this.popup.hidden) return;
      event.stopImmediatePropagation();
      canvas.setPointerCapture(event.pointerId);
      press = { spot, sure: event.pointerType === "mouse" || spot === this.held };
      this.hold(spot);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!press || !this.live) return;
      event.stopImmediatePropagation();
      this.hold(this.spotAt(where(event), Infinity));
      press.sure &&= this.held === press.spot;
    });
    canvas.addEventListener("pointerup", () => {
      if (press && this.held) press.sure ? this.give(this.held) : this.desk.setDials(this.held);
      press = null;
    });
    canvas.addEventListener("pointercancel", () => (press = null));
  }

  /** Where on the screen an order's handle is. */
  handle({ preview: { path, heading } }) {
    const [from, to] = [path[0], path.at(-1)].map((point) => this.board.camera.toScreen(point));
    if (distance(from, to) > 0.01 || heading == null || !turnBetween(this.me.heading, heading)) return to;
    return [to[0] + TURN_PIXELS * Math.sin(heading * RADIANS), to[1] - TURN_PIXELS * Math.cos(heading * RADIANS)];
  }

  /** The nearest spot within reach, unless a target's own middle is nearer still. */
  spotAt(point, reach) {
    if (!this.live) return null;
    const targets = reach < Infinity ? this.targets() : [];
    let [best, least] = [null, Math.min(reach, ...targets.map(({ x, y }) => distance(point, [x, y])))];
    for (const spot of this.desk.shown("spots")) {
      const gap = distance(point, this.handle(spot));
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
  aimAt(unit, [x, y]) {
    const only = this.onlyOrderAt(unit);
    const [orders, refused] = ["rows", "refused"].map((list) => this.ordersAt(unit, list));
    if (only && !matchMedia("(pointer: coarse)").matches) return this.give(only), true;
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
    const { desk, board } = this;
    pen.save();
    pen.lineJoin = pen.lineCap = "round";
    for (const outline of new Map(desk.shown("areas").map((it) => [String(it), it])).values()) drawArea(pen, camera, outline);
    for (const { unit, option } of this.planned) this.drawPreview(pen, camera, option, board.timeline.latest(unit), 0.35);
    for (const spot of desk.shown("spots")) drawSpot(pen, this.handle(spot), 3, `rgba(${BRASS}, 0.95)`);
    const aimed = new Set(desk.shown("rows").map(({ target }) => target));
    for (const piece of this.targets()) {
      const foe = piece.state.side !== this.me.side;
      if (foe || aimed.has(piece.unit.name)) drawReticle(pen, piece, aimed.has(piece.unit.name) ? 1 : 0.6);
    }
    const mine = board.table.pieces.find(({ unit }) => unit.name === desk.request.unit);
    if (mine) drawHalo(pen, mine);
    const option = this.pointed ?? this.held ?? desk.draft;
    if (option?.preview && !option.why) this.drawPreview(pen, camera, option, this.me, 0.7);
    pen.restore();
  }

  drawPreview(pen, camera, option, state, alpha) {
    const { timeline } = this.board;
    const { path, heading, marks } = option.preview;
    drawEffects(pen, camera, { marks: timeline.placed(marks), hurts: [], lost: [] }, 1, alpha);
    const target = !marks.length && !path.length && timeline.latest(option.target);
    const points = (target ? [state.at, target.at] : path).map((point) => camera.toScreen(point));
    if (!points.length) return;
    const end = alpha > 0.5 && !target ? this.handle(option) : points.at(-1);
    pen.beginPath();
    trace(pen, [...points, end]);
    pen.setLineDash([5, 5]);
    pen.lineWidth = 1.8;
    pen.strokeStyle = `rgba(255, 255, 255, ${alpha + 0.2})`;
    pen.stroke();
    pen.setLineDash([]);
    const [x, y] = points.at(-1);
    if (heading != null) drawPiece(pen, timeline, { state, x, y, heading, size: sizeOf(state, camera), alpha });
    if (alpha > 0.5 && !target) drawSpot(pen, end, 5, "#fff");
  }
}

function drawArea(pen, camera, outline) {
  pen.beginPath();
  trace(pen, outline.map((point) => camera.toScreen(point)), true);
  pen.fillStyle = `rgba(${BRASS}, 0.1)`;
  pen.fill();
  pen.lineWidth = 1.2;
  pen.strokeStyle = `rgba(${BRASS}, 0.6)`;
  pen.stroke();
}

function drawSpot(pen, [x, y], radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TAU);
  pen.fillStyle = colour;
  pen.fill();
  pen.lineWidth = 1;
  pen.strokeStyle = "#06202f";
  pen.stroke();
}

/** Marks the unit that is to be commanded. */
function drawHalo(pen, { x, y, size }) {
  pen.beginPath();
  pen.arc(x, y, size / 2 + 7, 0, TAU);
  for (const [width, ink] of [[8, "#ffffff24"], [2, "#ffffff"]]) {
    Object.assign(pen, { lineWidth: width, strokeStyle: ink });
    pen.stroke();
  }
}

function drawReticle(pen, { x, y, size }, alpha) {
  const reach = size / 2 + 6;
  pen.beginPath();
  pen.arc(x, y, reach, 0, TAU);
  for (const [right, down] of rosette(4, () => 1)) {
    trace(pen, [reach - 4, reach + 5].map((out) => [x + right * out, y + down * out]));
  }
  pen.lineWidth = 1.8;
  pen.strokeStyle = `rgba(255, 140, 120, ${alpha})`;
  pen.stroke();
}
