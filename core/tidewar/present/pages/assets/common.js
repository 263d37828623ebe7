// Small helpers. Text from a record reaches the page only through `el` and canvas `fillText`.

const TAU = 2 * Math.PI;
const RADIANS = Math.PI / 180;
const FONT = getComputedStyle(document.body).fontFamily;

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const mix = (from, to, share) => from + (to - from) * share;
const easeOut = (share) => 1 - (1 - clamp(share, 0, 1)) ** 3;
const easeBoth = (share) => (1 - Math.cos(Math.PI * clamp(share, 0, 1))) / 2;
const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);
const bearing = (a, b) => Math.atan2(b[0] - a[0], b[1] - a[1]) / RADIANS;
const turnBetween = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;
const mixHeading = (from, to, share) => from + turnBetween(from, to) * clamp(share, 0, 1);
const figure = (number) => String(Math.round(number * 10) / 10);
const isBody = (state) => state.kind !== "ordnance" && state.kind !== "objective";
const percent = (share) => `${Math.round(100 * clamp(share, 0, 1))}%`;

/** A name without its side's in front, for places where colour already says whose it is. */
function shortName({ name, history: [{ side }] }) {
  const rest = side && name.startsWith(`${side} `) ? name.slice(side.length + 1) : "";
  return rest.length > 3 ? rest : name;
}

function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** An element. Children that are strings become text, never markup. */
function el(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function fill(node, children) {
  node.replaceChildren();
  for (const child of children) if (child) node.append(child);
  return node;
}

/** Runs `paint` only when one of the things that it shows has changed. */
function whenChanged(paint) {
  let shown;
  return (...inputs) => {
    if (shown?.length === inputs.length && inputs.every((each, i) => each === shown[i])) return;
    shown = inputs;
    paint(...inputs);
  };
}

/** A bar filled to a share of its width. */
function meter(share) {
  const level = el("i");
  level.style.width = percent(share);
  return el("span", "meter", level);
}

/** The last item whose `step` is not after `cursor`, in a list ordered by step. */
function lastIndexBy(list, cursor) {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle].step <= cursor) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function trace(pen, points, close = false) {
  points.forEach(([x, y], index) => (index ? pen.lineTo(x, y) : pen.moveTo(x, y)));
  if (close) pen.closePath();
}

/** Text with a dark edge, readable over anything on the table. */
function caption(pen, text, x, y, colour) {
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = "#06202fd0";
  pen.strokeText(text, x, y);
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

/** Size a canvas in CSS pixels, sharp on any screen, and return its pen. */
function sized(canvas, width, height) {
  const ratio = Math.min(devicePixelRatio || 1, 3);
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * ratio)));
  if (canvas.width !== across || canvas.height !== down) {
    canvas.width = across;
    canvas.height = down;
  }
  const pen = canvas.getContext("2d");
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  return pen;
}
