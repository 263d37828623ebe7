// Draws what a step does: blasts, arcs, shots, damage and sinkings.
// `grown` runs from 0 to 1 as a mark appears.

const MARK_COLOURS = new Map([
  ["blast", "255, 150, 70"],
  ["hit", "255, 226, 130"],
  ["miss", "214, 232, 240"],
  ["search", "140, 245, 215"],
]);

function drawEffects(pen, camera, step, grown, alpha) {
  pen.save();
  pen.globalAlpha = alpha;
  for (const mark of step.marks) {
    const rgb = MARK_COLOURS.get(mark.style) ?? MARK_COLOURS.get("hit");
    const ink = (opacity) => `rgba(${rgb}, ${opacity})`;
    (mark.kind === "ring" ? drawRing : drawBeam)(pen, camera, mark, ink, grown);
  }
  for (const state of step.lost) drawSinking(pen, camera.toScreen(state.at), grown);
  pen.font = `700 16px ${FONT}`;
  pen.textAlign = "left";
  step.hurts.slice(0, 50).forEach(({ at, amount }) => {
    const [x, y] = camera.toScreen(at);
    caption(pen, `−${figure(amount)}`, x + 12, y - 8 - 12 * easeOut(grown), "#ffb4a2");
  });
  pen.restore();
}

function drawRing(pen, camera, { from, radius, style, arc = 180 }, ink, grown) {
  const [x, y] = camera.toScreen(from.at);
  const reach = Math.max(0.1, radius * camera.scale * easeOut(grown * 1.4));
  const bow = (from.heading - 90) * RADIANS;
  const wedge = arc < 180;
  const glow = pen.createRadialGradient(x, y, 0, x, y, reach);
  if (style === "blast") {
    glow.addColorStop(0, "rgba(255, 252, 225, 0.95)");
    glow.addColorStop(0.1, "rgba(255, 214, 110, 0.75)");
    glow.addColorStop(0.38, ink(0.3));
    glow.addColorStop(0.85, ink(0.14));
    glow.addColorStop(1, ink(0.38));
  } else {
    glow.addColorStop(0, ink(wedge ? 0.32 : 0.04));
    glow.addColorStop(1, ink(wedge ? 0.03 : 0.2));
  }
  pen.beginPath();
  if (wedge) pen.moveTo(x, y);
  pen.arc(x, y, reach, bow - Math.min(arc, 180) * RADIANS, bow + Math.min(arc, 180) * RADIANS);
  pen.closePath();
  pen.fillStyle = glow;
  pen.fill();
  pen.setLineDash(style === "miss" ? [5, 5] : []);
  pen.lineWidth = wedge ? 1 : 1.8;
  pen.strokeStyle = ink(wedge ? 0.45 : 0.95);
  pen.stroke();
  pen.setLineDash([]);
  if (style === "blast") drawBurst(pen, x, y, reach * 0.3, "#fff3c8");
}

function drawBeam(pen, camera, { from, to, style }, ink, grown) {
  const [start, end] = [from, to].map((state) => camera.toScreen(state.at));
  const tip = [0, 1].map((axis) => mix(start[axis], end[axis], clamp(grown * 2, 0, 1)));
  const lands = style !== "miss" && style !== "search";
  pen.lineCap = "round";
  pen.beginPath();
  trace(pen, [start, tip]);
  if (lands) {
    pen.lineWidth = 6;
    pen.strokeStyle = ink(0.2);
    pen.stroke();
  }
  pen.setLineDash(lands ? [] : style === "miss" ? [7, 6] : [1, 5]);
  pen.lineWidth = lands ? 2 : 1.5;
  pen.strokeStyle = ink(lands ? 1 : 0.75);
  pen.stroke();
  pen.setLineDash([]);
  const landed = easeOut(grown * 2 - 1);
  if (!landed) return;
  if (lands) return drawBurst(pen, ...end, 15 * landed, ink(0.95));
  pen.beginPath();
  pen.arc(...end, 15 * landed, 0, TAU);
  pen.lineWidth = 1;
  pen.stroke();
}

function drawBurst(pen, x, y, reach, colour) {
  const spikes = rosette(20, (i) => reach * (i % 2 ? 0.3 : 0.6 + 0.4 * speckle(i, 5)));
  pen.beginPath();
  trace(pen, spikes.map(([right, down]) => [x + right, y + down]), true);
  pen.fillStyle = colour;
  pen.fill();
}

function drawSinking(pen, [x, y], grown) {
  [16, 27, 40].forEach((reach, ripple) => {
    pen.beginPath();
    pen.arc(x, y, reach * easeOut(grown), 0, TAU);
    pen.lineWidth = 2.5 - ripple * 0.7;
    pen.strokeStyle = `rgba(255, 240, 225, ${0.8 - ripple * 0.25})`;
    pen.stroke();
  });
}
