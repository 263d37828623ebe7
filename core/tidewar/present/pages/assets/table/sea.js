// Paints what does not move: the water, its grid and rulers, home edges, scenery and the wind.

const GRID_INCHES = [1, 3, 6, 12, 24, 60, 120, 600, 1200, 6000, 12000, 60000, 120000, 600000];

/** The same scatter of numbers from 0 to 1 for the same place, so that waves stay put. */
function speckle(a, b) {
  const wave = Math.sin(a * 127.1 + b * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

function paintSea(pen, camera, battle, conditions) {
  const { sea } = battle;
  const [left, top] = camera.toScreen([0, sea.height]);
  const [right, bottom] = camera.toScreen([sea.width, 0]);
  const box = [left, top, right - left, bottom - top];
  const grid = GRID_INCHES.find((inches) => inches * camera.scale >= 42) ?? Math.max(sea.width, sea.height);
  pen.fillStyle = sea.edges === "open" ? "#0b3148" : "#081824";
  pen.fillRect(0, 0, camera.width, camera.height);

  const [x, y] = [mix(left, right, 0.45), mix(top, bottom, 0.4)];
  const water = pen.createRadialGradient(x, y, 0, x, y, Math.hypot(box[2], box[3]) * 0.6);
  water.addColorStop(0, "#176482");
  water.addColorStop(0.55, "#104d6c");
  water.addColorStop(1, "#0b3650");
  pen.fillStyle = water;
  pen.fillRect(...box);

  pen.save();
  pen.beginPath();
  pen.rect(...box);
  pen.clip();
  paintWaves(pen, camera, conditions.find(([, each]) => each.towards != null)?.[1].towards);
  for (const side of battle.sides) paintHomeEdge(pen, side, left, top, right, bottom);
  pen.restore();
  paintGrid(pen, camera, grid, left, top, right, bottom);
  for (const piece of sea.scenery) paintScenery(pen, camera, piece);

  pen.lineWidth = 1.5;
  pen.strokeStyle = sea.edges === "open" ? "#ffffff30" : "#c9a55c";
  pen.strokeRect(...box);
}

/** Ripples, or streaks that run with the wind if there is one. */
function paintWaves(pen, camera, towards) {
  const gap = 2 ** Math.round(Math.log2(58 / camera.scale));
  const [west, north] = camera.toTable([0, 0]).map((inches) => Math.floor(inches / gap));
  const [across, down] = [camera.width, camera.height].map((side) => side / camera.scale / gap + 2);
  pen.lineWidth = 1;
  pen.lineCap = "round";
  for (let i = 0; i < across; i++) {
    for (let j = 0; j < down; j++) {
      const [column, row] = [west + i, north - j];
      const luck = speckle(column, row);
      if (luck < 0.45) continue;
      const at = [(column + speckle(row, column + 3)) * gap, (row + speckle(column + 7, row)) * gap];
      pen.save();
      pen.translate(...camera.toScreen(at));
      pen.strokeStyle = `rgba(190, 232, 245, ${0.16 * luck})`;
      pen.beginPath();
      if (towards == null) {
        pen.arc(-4, -4, 5, 0.65, 2.5);
        pen.moveTo(8, -1);
        pen.arc(4, -4, 5, 0.65, 2.5);
      } else {
        pen.rotate(towards * RADIANS);
        trace(pen, [[0, 12], [0, -10], [3, -5]]);
      }
      pen.stroke();
      pen.restore();
    }
  }
}

function paintHomeEdge(pen, { edge, colour }, left, top, right, bottom) {
  const inward = new Map([
    ["west", [left, 0, left + 34, 0]],
    ["east", [right, 0, right - 34, 0]],
    ["north", [0, top, 0, top + 34]],
    ["south", [0, bottom, 0, bottom - 34]],
  ]).get(edge);
  if (!inward) return;
  const glow = pen.createLinearGradient(...inward);
  [[0, "e0"], [0.11, "e0"], [0.12, "30"], [1, "00"]].forEach(([at, alpha]) => {
    glow.addColorStop(at, colour + alpha);
  });
  pen.fillStyle = glow;
  pen.fillRect(left, top, right - left, bottom - top);
}

function paintGrid(pen, camera, grid, left, top, right, bottom) {
  const gap = grid * camera.scale;
  pen.font = `10px ${FONT}`;
  pen.fillStyle = "#c9b68a";
  pen.strokeStyle = "#d6f1ff16";
  pen.lineWidth = 1;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.beginPath();
  const [east, north] = [Math.min(right, camera.width) + 1, Math.max(top, 0) - 1];
  const [firstColumn, firstRow] = [-left, bottom - camera.height].map((hidden) =>
    Math.max(0, Math.ceil(hidden / gap)),
  );
  const most = (camera.width + camera.height) / 40;
  for (let n = 0, x; n < most && (x = left + (firstColumn + n) * gap) <= east; n++) {
    trace(pen, [[x, top], [x, bottom]]);
    pen.fillText(`${(firstColumn + n) * grid}″`, x, Math.min(bottom + 10, camera.height - 8));
  }
  for (let n = 0, y; n < most && (y = bottom - (firstRow + n) * gap) >= north; n++) {
    trace(pen, [[left, y], [right, y]]);
    if (firstRow + n) pen.fillText((firstRow + n) * grid, Math.max(left - 10, 9), y);
  }
  pen.stroke();
}

/** Scenery that breaks the surface is land in a ring of shoals. The rest is seen through water. */
function paintScenery(pen, camera, { name, points, layers, slows = 1, low }) {
  if (!points.length) return;
  const corners = points.map((point) => camera.toScreen(point));
  const middle = [0, 1].map((axis) => corners.reduce((sum, c) => sum + c[axis], 0) / corners.length);
  const reach = corners.reduce((most, corner) => Math.max(most, distance(middle, corner)), 1);
  const land = layers.includes("surface");
  pen.save();
  pen.lineJoin = "round";
  pen.beginPath();
  trace(pen, corners, true);
  for (const inches of land ? [2.6, 1.6, 0.7] : [1]) {
    pen.lineWidth = inches * camera.scale;
    pen.strokeStyle = "#6fe0d21c";
    pen.stroke();
  }
  const ground = pen.createRadialGradient(...middle, 0, ...middle, reach);
  ground.addColorStop(0, land ? "#7d8f5c" : "#3aa59b70");
  ground.addColorStop(0.85, land ? "#cdbb8a" : "#3aa59b40");
  pen.fillStyle = ground;
  pen.fill();
  if (slows > 1) paintWeed(pen, middle, reach);
  pen.lineWidth = 1.5;
  pen.strokeStyle = land ? "#f3ecd2" : "#8fe3d6a0";
  pen.setLineDash(land ? [] : [2, 4]);
  pen.stroke();
  pen.font = "italic 12px Georgia, 'Liberation Serif', serif";
  pen.fillStyle = land ? "#232b16" : "#c6f3ea";
  const across = corners.reduce((most, [x]) => Math.max(most, Math.abs(x - middle[0])), 0);
  const traits = [low && "low", slows > 1 && `slows ×${figure(slows)}`].filter(Boolean);
  const label = [traits.length ? `${name} (${traits.join(", ")})` : name, name].find(
    (text) => pen.measureText(text).width < across * 1.8,
  );
  if (label && land) pen.fillText(label, ...middle);
  else if (label) caption(pen, label, ...middle, "#c6f3ea");
  pen.restore();
}

/** Hatches the pen's current outline, to mark slow ground. The outline stays current. */
function paintWeed(pen, [x, y], reach) {
  const strands = new Path2D();
  const gap = Math.max(9, reach / 40);
  for (let along = -2 * reach; along < 2 * reach; along += gap) {
    trace(strands, [[x + along - reach, y + reach], [x + along + reach, y - reach]]);
  }
  pen.save();
  pen.clip();
  pen.lineWidth = 2;
  pen.strokeStyle = "#8fd17a60";
  pen.stroke(strands);
  pen.restore();
}
