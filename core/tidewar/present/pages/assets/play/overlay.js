// What is drawn over the table while a unit waits for orders. The server has worked it all out.

const BRASS = "220, 185, 110";
const EMBER = "255, 150, 110";
const TURN_PIXELS = 52; // A turn on the spot has its handle this far off the bow.
const MOST_POINTERS = 8;

const towards = ([x, y], heading, pixels) => [x + pixels * Math.sin(heading * RADIANS), y - pixels * Math.cos(heading * RADIANS)];

/** Where on the screen an order is picked up: where it ends, or off the bow if it only turns. */
function handleOf({ preview: { path, heading } }, me, camera) {
  const [from, to] = [path[0], path.at(-1)].map((point) => camera.toScreen(point));
  const pivots = distance(from, to) < 0.01 && heading != null && turnBetween(me.heading, heading);
  return pivots ? towards(to, heading, Math.max(TURN_PIXELS, sizeOf(me, camera) * 0.8)) : to;
}

function drawArea(pen, camera, outline, rgb = BRASS) {
  pen.beginPath();
  trace(pen, outline.map((point) => camera.toScreen(point)), true);
  pen.fillStyle = `rgba(${rgb}, 0.1)`;
  pen.fill();
  pen.lineWidth = 1.2;
  pen.strokeStyle = `rgba(${rgb}, 0.6)`;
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

function drawDashes(pen, points, alpha, dashes = [5, 5]) {
  pen.beginPath();
  trace(pen, points);
  pen.setLineDash(dashes);
  pen.lineWidth = 1.8;
  pen.strokeStyle = `rgba(255, 255, 255, ${alpha})`;
  pen.stroke();
  pen.setLineDash([]);
}

/** An order's path and ghost. One that is `inHand` is bolder, and has a handle. */
function drawPreview(pen, camera, timeline, option, state, inHand) {
  const { path, heading, marks, areas } = option.preview;
  const alpha = inHand ? 0.7 : 0.35;
  drawEffects(pen, camera, { marks: timeline.placed(marks), hurts: [], lost: [] }, 1, alpha);
  for (const outline of inHand ? areas : []) drawArea(pen, camera, outline, EMBER);
  const target = !marks.length && !path.length && timeline.latest(option.target);
  const points = (target ? [state.at, target.at] : path).map((point) => camera.toScreen(point));
  if (!points.length) return;
  const handle = inHand && !target && handleOf(option, state, camera);
  drawDashes(pen, handle ? [...points, handle] : points, alpha + 0.2);
  const [x, y] = points.at(-1);
  if (heading != null) drawPiece(pen, timeline, { state, x, y, heading, size: sizeOf(state, camera), alpha });
  if (handle) drawSpot(pen, handle, 5, "#fff");
}

/** How far a weapon reaches from a place and heading. */
function drawRange(pen, camera, { name, range, arc, bearings }, { at, heading }) {
  const [centre, reach] = [camera.toScreen(at), range * camera.scale];
  if (reach < 60) return;
  pen.setLineDash([2, 6]);
  pen.lineWidth = 1.5;
  pen.strokeStyle = `rgba(${EMBER}, 0.7)`;
  for (const off of bearings) {
    pen.beginPath();
    const start = arc < 180 ? (heading + off - 90 - arc) * RADIANS : 0;
    pen.arc(...centre, reach, start, start + 2 * arc * RADIANS);
    pen.stroke();
  }
  pen.setLineDash([]);
  const places = [0.15, -0.15, 0.4, -0.4, 0.8, -0.8].map((share) => towards(centre, heading + bearings[0] + share * arc, reach));
  const place = places.find((point) => camera.sees(point, -50));
  if (place) caption(pen, `${shortened(name, 24)} ${figure(range)}″`, ...place, "#ffc4ad");
}

/** A tape measure between two units. */
function drawRuler(pen, camera, from, to) {
  const ends = [from, to].map(({ at }) => camera.toScreen(at));
  drawDashes(pen, ends, 0.5, [1, 5]);
  caption(pen, `${figure(distance(from.at, to.at))}″`, mix(ends[0][0], ends[1][0], 0.5), mix(ends[0][1], ends[1][1], 0.5) - 9, "#fff");
}

/** Marks the unit that is to be commanded. */
function drawHalo(pen, { x, y, size }) {
  pen.beginPath();
  pen.arc(x, y, size / 2 + 4, 0, TAU);
  for (const [width, ink] of [[8, "#ffffff24"], [2, "#ffffff"]]) {
    Object.assign(pen, { lineWidth: width, strokeStyle: ink });
    pen.stroke();
  }
}

function drawReticle(pen, { x, y, size }, alpha) {
  const reach = size / 2 + 4;
  pen.beginPath();
  pen.arc(x, y, reach, 0, TAU);
  for (const [right, down] of rosette(4, () => 1)) {
    trace(pen, [reach - 4, reach + 5].map((out) => [x + right * out, y + down * out]));
  }
  pen.lineWidth = 1.8;
  pen.strokeStyle = `rgba(255, 140, 120, ${alpha})`;
  pen.stroke();
}

/** Arrows at the rim for the nearest strangers and objectives that are off the screen. */
function drawPointers(pen, camera, timeline, pieces, me) {
  const matters = ({ kind, side, status, on_table }) => on_table && status === "active" && kind !== "ordnance" && side !== me.side;
  const away = pieces.filter(({ state, x, y }) => matters(state) && !camera.sees([x, y], 0));
  const [from, drawn] = [camera.toScreen(me.at), []];
  if (!camera.sees(from, -20)) return;
  for (const { unit, state, at, x, y } of away.sort((a, b) => distance(me.at, a.at) - distance(me.at, b.at))) {
    const rim = [[12, camera.width - 12], [48, camera.height - 22]];
    const share = Math.min(...[x, y].map((to, axis) => Math.abs((rim[axis][Number(to > from[axis])] - from[axis]) / (to - from[axis]))));
    const tip = [mix(from[0], x, share), mix(from[1], y, share)];
    if (drawn.length === MOST_POINTERS || drawn.some((it) => Math.abs(it[0] - tip[0]) < 100 && Math.abs(it[1] - tip[1]) < 18)) continue;
    drawn.push(tip);
    const heading = bearing(me.at, at);
    pen.beginPath();
    trace(pen, [[0, 8], [140, 8], [-140, 8]].map(([off, out]) => towards(tip, heading + off, out)), true);
    pen.fillStyle = isBody(state) ? timeline.colourOf(state) : "#ffe9a8";
    pen.fill();
    const words = `${shortened(shortName(unit), 14)} ${Math.round(distance(me.at, at))}″`;
    const aside = (pen.measureText(words).width / 2 + 12) * (tip[0] > camera.width / 2 ? -1 : 1);
    caption(pen, words, tip[0] + aside, tip[1], "#f2f7fa");
  }
}
