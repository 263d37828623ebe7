// Draws units and their wakes, from the shapes that their plugins declare.

const mirrored = (...half) => [...half, ...half.map(([x, y]) => [-x, y]).reverse()];
const rosette = (count, radius) =>
  Array.from({ length: count }, (_, i) =>
    [Math.sin, Math.cos].map((axis) => axis((i * TAU) / count) * radius(i)),
  );

const STOCK_SHAPES = new Map(
  Object.entries({
    vessel: {
      outline: mirrored([0, 0.5], [0.14, 0.32], [0.21, 0.05], [0.21, -0.35], [0.16, -0.5]),
      details: [[[-0.1, 0.05], [0.1, 0.05], [0.1, -0.25], [-0.1, -0.25], [-0.1, 0.05]]],
    },
    creature: {
      outline: mirrored([0, 0.5], [0.15, 0.33], [0.2, 0.1], [0.05, -0.28], [0.2, -0.5], [0, -0.42]),
    },
    person: { outline: rosette(14, () => 0.4) },
    ordnance: { outline: mirrored([0, 0.5], [0.09, 0.3], [0.09, -0.25], [0.22, -0.5]) },
    moored: { outline: rosette(32, (i) => (i % 4 ? 0.3 : 0.52)) },
    objective: { outline: rosette(10, (i) => (i % 2 ? 0.22 : 0.5)) },
  }),
);
const WAKE_TURNS = 3;
const builtPaths = new WeakMap();

/** Ordnance with no shape of its own is a mine until it moves. */
function pathsOf(timeline, state, unit) {
  const declared = timeline.shapes.get(state.type);
  const moored = state.kind === "ordnance" && !unit?.trail.length;
  const stock = STOCK_SHAPES.get(moored ? "moored" : state.kind) ?? STOCK_SHAPES.get("vessel");
  const shape = declared?.outline.length > 2 ? declared : stock;
  if (!builtPaths.has(shape)) {
    const [outline, details] = [new Path2D(), new Path2D()];
    trace(outline, shape.outline, true);
    for (const line of shape.details ?? []) trace(details, line);
    builtPaths.set(shape, { outline, details });
  }
  return builtPaths.get(shape);
}

/** Pixels from bow to stern: to scale, unless that is too small to make out. */
function sizeOf(state, camera, crowded) {
  const least = (camera.width < 600 ? 20 : 30) * (crowded ? 0.6 : 1);
  if (state.kind === "objective") return least * 0.7;
  const small = state.kind === "ordnance" || state.kind === "person";
  return Math.max(state.length * camera.scale, small ? least * 0.55 : least);
}

function drawPiece(pen, timeline, { unit, state, x, y, heading, size, crowded, alpha = 1 }) {
  const { outline, details } = pathsOf(timeline, state, unit);
  const wreck = state.status === "destroyed" && !state.on_table && alpha < 0.5;
  const colour = timeline.colourOf(state);
  // Strokes and shadows cost most of a frame, and add little to a speck in a crowd.
  const speck = crowded && size < 24;
  pen.save();
  pen.globalAlpha = alpha;
  pen.lineJoin = pen.lineCap = "round";
  const place = (offset) => {
    pen.translate(x + offset, y + offset * 1.3);
    pen.rotate(heading * RADIANS);
    pen.scale(size, -size);
  };
  if (!wreck && !speck && (state.layer === "surface" || state.layer === "air")) {
    pen.save();
    place(state.layer === "air" ? 5 : clamp(size / 18, 1, 5));
    pen.fillStyle = "#03131d70";
    pen.fill(outline);
    pen.restore();
  }
  place(0);
  pen.fillStyle = wreck ? "#04161f" : state.status === "active" ? colour : "#6d7b84";
  const deep = state.layer === "deep" && !wreck;
  if (deep) pen.globalAlpha = alpha * 0.35;
  pen.fill(outline);
  pen.globalAlpha = alpha;
  pen.lineWidth = clamp(size / 45, 0.7, 1.6) / size;
  pen.strokeStyle = "#081c28";
  if (size > 17 && !speck) pen.stroke(details);
  pen.lineWidth *= state.status === "active" ? 1 : 1.6;
  pen.strokeStyle = state.status === "active" ? "#ffffffc0" : colour;
  if (deep) pen.setLineDash([3 / size, 3 / size]);
  if (!speck || state.status !== "active") pen.stroke(outline);
  pen.restore();
}

/** An objective's zone, to scale. */
function drawZone(pen, camera, { state, x, y }) {
  pen.save();
  pen.beginPath();
  pen.arc(x, y, (state.length / 2) * camera.scale, 0, TAU);
  pen.fillStyle = "#ffe9a818";
  pen.fill();
  pen.setLineDash([6, 5]);
  pen.lineWidth = 1.3;
  pen.strokeStyle = "#ffe9a8b0";
  pen.stroke();
  pen.restore();
}

/** The last few turns' track, with foam or bubbles along the newest stretch. */
function drawWake(pen, camera, timeline, piece, cursor) {
  const { unit, state, size, move, share } = piece;
  const turn = timeline.steps[cursor].turn;
  const newest = lastIndexBy(unit.trail, cursor);
  pen.lineCap = pen.lineJoin = "round";
  for (let index = newest; index >= 0; index--) {
    const leg = unit.trail[index];
    const age = turn - leg.turn;
    if (age > (piece.crowded ? 1 : WAKE_TURNS) || newest - index > 40) break;
    const points = (leg === move ? pathUpTo(leg, share) : leg.path).map((p) => camera.toScreen(p));
    pen.globalAlpha = piece.alpha * (isBody(state) ? 0.55 : 0.4) * (1 - age / (WAKE_TURNS + 1));
    pen.strokeStyle = timeline.colourOf(state);
    pen.lineWidth = piece.crowded ? 1 : 1.3;
    pen.beginPath();
    trace(pen, points);
    pen.stroke();
    if (index !== newest || age > 1 || !isBody(state) || (piece.crowded && leg !== move)) continue;
    pen.globalAlpha = piece.alpha;
    if (state.layer === "surface") drawFoam(pen, points, size);
    else if (!piece.crowded) drawBubbles(pen, points, size);
  }
  pen.globalAlpha = 1;
}

function drawFoam(pen, points, size) {
  const [start, end] = [points[0], points.at(-1)];
  if (distance(start, end) < 2) return;
  const bank = (hand) =>
    points.map(([x, y], i) => {
      const [from, to] = [points[Math.max(0, i - 1)], points[Math.min(points.length - 1, i + 1)]];
      const spread = (hand * size * mix(0.42, 0.1, i / (points.length - 1))) / (distance(from, to) || 1);
      return [x - (to[1] - from[1]) * spread, y + (to[0] - from[0]) * spread];
    });
  const foam = pen.createLinearGradient(...start, ...end);
  foam.addColorStop(0, "#e8faff00");
  foam.addColorStop(1, "#e8faff66");
  pen.fillStyle = foam;
  pen.beginPath();
  trace(pen, [...bank(1), ...bank(-1).reverse()], true);
  pen.fill();
}

function drawBubbles(pen, points, size) {
  const length = points.slice(1).reduce((sum, point, i) => sum + distance(points[i], point), 0);
  const count = Math.min(24, Math.floor(length / 6));
  for (let i = 0; i < count; i++) {
    const [x, y] = pathUpTo({ path: points, length }, i / count).at(-1);
    const drift = size * 0.3 * (1.2 - i / count);
    pen.fillStyle = `rgba(215, 245, 255, ${(0.5 * i) / count})`;
    pen.beginPath();
    const [right, down] = [speckle(i, 1), speckle(2, i)].map((luck) => (luck - 0.5) * drift);
    pen.arc(x + right, y + down, 0.8 + speckle(i, i) * clamp(size / 20, 1, 3), 0, TAU);
    pen.fill();
  }
}

/** A unit's picture for a list or a sheet. */
function portrait(timeline, state, size) {
  const canvas = el("canvas", "portrait");
  canvas.style.width = canvas.style.height = `${size}px`;
  const piece = { state, x: size / 2, y: size / 2, heading: 45, size: size * 0.98 };
  drawPiece(sized(canvas, size, size), timeline, piece);
  return canvas;
}
