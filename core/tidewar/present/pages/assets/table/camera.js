// Maps table inches to screen pixels, and lets a mouse or fingers zoom and pan.

const MOST_ZOOM = 40;
const PAN_PIXELS = 60;
const CAMERA_KEYS = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "fit", w: "north", a: "west", s: "south", d: "east" };

class Camera {
  constructor(sea) {
    this.sea = sea;
    this.width = this.height = 1;
    this.fit();
  }

  /** Show the whole table, and whatever has sailed off an open one. */
  fit(points = []) {
    let [west, south, east, north] = [0, 0, this.sea.width, this.sea.height];
    for (const [x, y] of points) {
      [west, east] = [Math.min(west, x - 2), Math.max(east, x + 2)];
      [south, north] = [Math.min(south, y - 2), Math.max(north, y + 2)];
    }
    const rim = [this.width < 600 ? 36 : 56, 58];
    const room = [this.width, this.height].map((side, axis) => Math.max(1, side - rim[axis]));
    this.scale = this.fitted = Math.min(room[0] / (east - west), room[1] / (north - south));
    this.centre = [(west + east) / 2, (south + north) / 2];
    this.moved = false;
  }

  toScreen([x, y]) {
    return [
      this.width / 2 + (x - this.centre[0]) * this.scale,
      this.height / 2 - (y - this.centre[1]) * this.scale,
    ];
  }

  toTable([x, y]) {
    return [
      this.centre[0] + (x - this.width / 2) / this.scale,
      this.centre[1] - (y - this.height / 2) / this.scale,
    ];
  }

  sees([x, y], margin) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  pan(right, down) {
    this.centre = [this.centre[0] - right / this.scale, this.centre[1] + down / this.scale];
    this.moved = true;
  }

  /** Zoom, keeping one point of the screen over the same water. */
  zoom(factor, around = [this.width / 2, this.height / 2]) {
    const water = this.toTable(around);
    this.scale = clamp(this.scale * factor, this.fitted / 2, Math.max(this.fitted * MOST_ZOOM, 60));
    const [x, y] = this.toScreen(water);
    this.pan(around[0] - x, around[1] - y);
  }
}

/** What the zoom buttons and `CAMERA_KEYS` do. */
function cameraActions(camera, changed) {
  const viewed = (change) => () => {
    change();
    changed();
  };
  return {
    "zoom-in": viewed(() => camera.zoom(1.5)),
    "zoom-out": viewed(() => camera.zoom(1 / 1.5)),
    fit: viewed(() => camera.fit()),
    north: viewed(() => camera.pan(0, PAN_PIXELS)),
    south: viewed(() => camera.pan(0, -PAN_PIXELS)),
    west: viewed(() => camera.pan(PAN_PIXELS, 0)),
    east: viewed(() => camera.pan(-PAN_PIXELS, 0)),
  };
}

/** Drag to pan, pinch or wheel to zoom. A press that hardly moves is a tap. */
function steerCamera(canvas, camera, { changed, tapped, hovered, ownsWheel }) {
  const fingers = new Map();
  let [travelled, tap] = [0, null];
  const where = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    tap = null;
    travelled = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, where(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [was, now] = [fingers.get(event.pointerId), where(event)];
    if (!was) return hovered(now);
    travelled += distance(was, now);
    fingers.set(event.pointerId, now);
    if (travelled < 6) return;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) camera.zoom(distance(other, now) / (distance(other, was) || 1), other);
    else camera.pan(now[0] - was[0], now[1] - was[1]);
    changed();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && travelled < 6) tap = [where(event), event.pointerType];
  });
  // Not before the click, which would go to whatever the tap had opened.
  canvas.addEventListener("click", () => {
    if (tap) tapped(...tap);
    tap = null;
  });
  canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  const wheel = (event) => {
    if (!ownsWheel() && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    camera.zoom(Math.exp(-clamp(pixels, -150, 150) / 400), where(event));
    changed();
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
