// Puts one frame together: the sea, wakes, units, marks and names.

const CROWD = 40;
const DEPTHS = ["deep", "shallow", "surface", "air"];
const GHOST_ALPHA = 0.45;

const badgeOf = (state) => [state.layer === "deep" && isBody(state) && "deep", state.badge].filter(Boolean).join(" · ");

class Table {
  constructor(canvas, timeline) {
    this.canvas = canvas;
    this.timeline = timeline;
    this.camera = new Camera(timeline.battle.sea);
    this.backdrop = { canvas: el("canvas"), key: "" };
    this.pieces = [];
    /** Drawn over the units and under their names: `overlay(pen, camera)`. */
    this.overlay = null;
  }

  /** `beat` is the steps being played, and how far through them the animation is. */
  draw({ cursor, beat, effects, selected }) {
    const { camera, timeline } = this;
    Object.assign(camera, { width: this.canvas.clientWidth, height: this.canvas.clientHeight });
    this.pieces = this.arrange(cursor, beat);
    if (!camera.moved) {
      const strays = this.pieces.filter(({ state }) => state.on_table && isBody(state));
      camera.fit(camera.sea.edges === "open" ? strays.map((piece) => piece.at) : []);
    }
    const crowded = this.pieces.filter(({ state }) => isBody(state)).length > CROWD;
    for (const piece of this.pieces) {
      [piece.x, piece.y] = camera.toScreen(piece.at);
      Object.assign(piece, { crowded, size: sizeOf(piece.state, camera, crowded) });
    }
    const pen = sized(this.canvas, camera.width, camera.height);
    pen.drawImage(this.sea(timeline.steps[cursor].conditions), 0, 0, camera.width, camera.height);
    pen.textBaseline = "middle";
    for (const piece of this.pieces) {
      if (piece.state.kind === "objective") drawZone(pen, camera, piece);
      else drawWake(pen, camera, timeline, piece, cursor);
    }
    const seen = this.pieces.filter(({ x, y, size }) => camera.sees([x, y], size));
    for (const piece of seen) drawPiece(pen, timeline, piece);
    for (const { step, grown, alpha } of effects) drawEffects(pen, camera, step, grown, alpha);
    this.overlay?.(pen, camera);
    this.name(pen, seen, selected, timeline.steps[cursor].about);
  }

  sea(conditions) {
    const { camera, backdrop } = this;
    const view = [camera.width, camera.height, camera.scale, camera.centre, devicePixelRatio];
    const key = JSON.stringify([view, conditions]);
    if (key !== backdrop.key) {
      const pen = sized(backdrop.canvas, camera.width, camera.height);
      paintSea(pen, camera, this.timeline.battle, conditions);
      backdrop.key = key;
    }
    return backdrop.canvas;
  }

  /** Every unit to draw, lowest first. One that has just left fades; the sunk and the due are ghosts. */
  arrange(cursor, { first, share }) {
    const { timeline } = this;
    const moves = new Map();
    for (const { move } of timeline.steps.slice(first, cursor + 1)) if (move) moves.set(move.unit, move);
    const pieces = [];
    for (const unit of timeline.units.values()) {
      const state = timeline.stateOf(unit, cursor);
      if (!state) continue;
      const move = moves.get(unit);
      let alpha = 1;
      if (!state.on_table) {
        const rest = isBody(state) && ["destroyed", "due"].includes(state.status) ? GHOST_ALPHA : 0;
        const leaving = move || timeline.stateOf(unit, first - 1)?.on_table;
        alpha = leaving ? mix(1, rest, share ** 4) : rest;
      }
      if (!alpha) continue;
      const eased = easeBoth(share);
      const { at, heading } = move && share < 1 ? poseAlong(move, eased) : state;
      const lowest = state.kind === "objective" || !state.on_table;
      const depth = lowest ? -2 : DEPTHS.indexOf(state.layer) + (isBody(state) ? 0 : 9);
      pieces.push({ unit, state, at, heading, alpha, move, share: eased, depth });
    }
    return pieces.sort((one, other) => one.depth - other.depth);
  }

  /** Names and strength bars, wherever they cover neither a unit nor each other. */
  name(pen, pieces, selected, about) {
    const rank = ({ unit, state }) => (unit === selected ? 0 : about.includes(unit.name) || state.badge ? 1 : 2);
    const standing = pieces.filter(({ state }) => (state.on_table || state.status === "due") && state.kind !== "ordnance");
    const few = standing.length <= CROWD / 2;
    const named = standing.filter((piece) => few || rank(piece) < 2).sort((a, b) => rank(a) - rank(b));
    const taken = standing.map(({ x, y, size }) => [x, y, size * 0.4, size * 0.4]);
    const labels = [];
    const type = this.camera.width < 600 ? 10 : 12;
    pen.font = `600 ${type}px ${FONT}`;
    pen.textAlign = "center";
    for (const piece of named.slice(0, CROWD)) {
      const [text, badge] = [shortened(shortName(piece.unit), 24), shortened(piece.state.status === "due" ? "due" : badgeOf(piece.state), 40)];
      const half = Math.max(...[text, badge].map((line) => pen.measureText(line).width)) / 2 + 2;
      const spot = this.roomFor(piece, [half, badge ? 17 : 10], taken, rank(piece) < 2 && labels);
      if (!spot) continue;
      taken.push(spot);
      labels.push(spot);
      const [x, y] = [spot[0], spot[1] - spot[3] + 10];
      if (badge) caption(pen, badge, x, y + (isBody(piece.state) ? 17 : 11), "#ffe9a8");
      caption(pen, text, x, y - 3, isBody(piece.state) ? "#f2f7fa" : "#ffe9a8");
      if (!isBody(piece.state)) continue;
      pen.fillStyle = "#06202fc0";
      pen.fillRect(x - 15, y + 4, 30, 5);
      pen.fillStyle = this.timeline.colourOf(piece.state);
      pen.fillRect(x - 14, y + 5, 28 * clamp(piece.state.strength, 0, 1), 3);
    }
    const chosen = pieces.find(({ unit }) => unit === selected);
    if (chosen) this.ring(pen, chosen);
  }

  /** A clear spot beside a unit. Failing that, one clear of `atLeast`, if that is given. */
  roomFor({ x, y, size }, [half, tall], taken, atLeast) {
    const [aside, below] = [size / 2 + half + 2, size / 2 + tall + 2];
    const spots = [[0, below], [0, -below], [aside, 0], [-aside, 0]].map(([right, down]) => {
      return [clamp(x + right, half, this.camera.width - half), y + down, half, tall];
    });
    const clear = (a, b) => Math.abs(a[0] - b[0]) >= a[2] + b[2] || Math.abs(a[1] - b[1]) >= a[3] + b[3];
    const among = (boxes) => spots.find((spot) => boxes.every((box) => clear(spot, box)));
    return among(taken) ?? (atLeast && among(atLeast));
  }

  ring(pen, { x, y, size }) {
    pen.lineWidth = 2;
    pen.strokeStyle = "#ffffff";
    for (let quarter = 0.5; quarter < 4; quarter++) {
      pen.beginPath();
      pen.arc(x, y, size / 2 + 6, (quarter * TAU) / 4 - 0.35, (quarter * TAU) / 4 + 0.35);
      pen.stroke();
    }
  }

  /** The unit under a point of the screen: the nearest, and one in play before a wreck. */
  unitAt(point) {
    const gap = (piece) => distance(point, [piece.x, piece.y]);
    const score = (piece) => gap(piece) + (piece.state.on_table && isBody(piece.state) ? 0 : 6);
    const near = this.pieces.filter((piece) => gap(piece) < Math.max(piece.size / 2 + 4, 18));
    return near.sort((one, other) => score(one) - score(other))[0]?.unit;
  }
}
