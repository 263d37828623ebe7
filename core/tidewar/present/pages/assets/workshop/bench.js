// The table in the workshop: the play page's drawing, with handles to drag.

const BRASS = "#dcb96e";
const REACH = { mouse: 11, touch: 22 };
const ARM_PIXELS = 34;
const SNAP_DEGREES = 5;
const ARC_COLOURS = ["255, 226, 130", "140, 245, 215", "255, 160, 150"];

const ahead = ([x, y], heading, inches) => [x + Math.sin(heading * RADIANS) * inches, y + Math.cos(heading * RADIANS) * inches];

class Bench {
  constructor(shop) {
    Object.assign(this, { shop, canvas: $(".sea"), grip: null, pending: null, sketching: null });
    // These go first, so that a press on something to drag does not also pan the table.
    this.canvas.addEventListener("pointerdown", (event) => this.press(event));
    this.canvas.addEventListener("pointermove", (event) => this.drag(event));
    this.canvas.addEventListener("pointerup", (event) => this.release(event));
    this.canvas.addEventListener("pointercancel", () => this.settle());
    this.canvas.addEventListener("dblclick", (event) => this.dropCorner(event));
    this.camera = new Camera({ width: 1, height: 1 });
    const steering = { changed: () => this.paint(), tapped: (point) => this.tap(point), hovered: (point) => this.hover(point) };
    steerCamera(this.canvas, this.camera, { ...steering, ownsWheel: () => true });
    new ResizeObserver(() => this.table && this.draw()).observe(this.canvas);
  }

  get state() {
    return this.shop.draft.state;
  }

  get middle() {
    return [this.camera.sea.width / 2, this.camera.sea.height / 2].map(tenths);
  }

  /** The unit in hand. */
  get unit() {
    const { path, name } = this.shop.chosen ?? {};
    const names = entryAt(this.state, path)?.names ?? [];
    return this.timeline.units.get(names.includes(name) ? name : names[0]);
  }

  get feature() {
    return features(this.state).find((it) => same(it.path, this.shop.chosen?.path));
  }

  setOut() {
    const { table } = this.state;
    this.timeline = new Timeline(table);
    const { backdrop, pieces = [] } = this.table ?? {};
    this.table = Object.assign(new Table(this.canvas, this.timeline), { camera: this.camera, pieces });
    const scene = JSON.stringify([table.sea, table.sides]);
    if (scene === this.scene) this.table.backdrop = backdrop;
    this.scene = scene;
    this.table.overlay = (pen) => this.overlay(pen);
    this.camera.sea = table.sea;
    this.pending?.show();
  }

  /** However often it is asked for, the table is drawn once a frame. */
  paint() {
    if (this.table) this.frame ??= requestAnimationFrame(() => this.draw());
  }

  draw() {
    this.frame = null;
    const { last } = this.timeline;
    this.timeline.steps[last].conditions = []; // The weather is rolled for each battle.
    this.table.draw({ cursor: last, beat: { first: last + 1, share: 1 }, effects: [], selected: this.unit });
  }

  pointOf({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  onTable([x, y]) {
    return [clamp(x, 0, this.camera.sea.width), clamp(y, 0, this.camera.sea.height)].map(tenths);
  }

  /** The nearest water to a pointer that is over the picture. */
  waterAt(event) {
    const point = this.pointOf(event);
    return this.camera.sees(point, 0) ? this.onTable(this.camera.toTable(point)) : null;
  }

  // A move has `show`, which draws it at once, and `edits`, which ask the server for it.

  unitMove(name, fields) {
    const show = () => Object.assign(this.timeline.latest(name) ?? {}, fields);
    return { name, show, edits: () => changeUnit(this.state, name, fields) };
  }

  featureMove({ path }, fields) {
    const edits = () => change(this.state, { path, value: { ...tableAt(this.state.document, path), ...fields } });
    return { path, fields, show() {}, edits };
  }

  seaMove([width, height]) {
    const fields = { width: Math.max(12, Math.round(width)), height: Math.max(12, Math.round(height)) };
    return { sea: fields, show() {}, edits: () => Object.entries(fields).map(([key, value]) => ({ path: ["sea", key], value })) };
  }

  async commit(move, gesture) {
    this.pending = move;
    move.show();
    this.paint();
    await this.shop.draft.edit(move.edits, gesture);
    if (move.name && this.shop.chosen?.name === move.name) this.shop.chooseUnit(move.name, false);
    if (this.pending === move) this.settle();
  }

  settle() {
    this.grip = this.pending = null;
    this.setOut();
    this.paint();
  }

  /** The selected feature, as it would be if the drag ended now. */
  get shaped() {
    const { feature, pending } = this;
    if (!feature || !same(pending?.path, feature.path)) return feature;
    return { ...feature, fields: { ...feature.fields, ...pending.fields }, radius: pending.fields.radius ?? feature.radius };
  }

  /** Each handle has a place `at`, and `move(to)`, which says what dragging it there would do. */
  handles() {
    const { unit, shaped: feature, camera } = this;
    const { width, height } = this.pending?.sea ?? camera.sea;
    const found = [{ at: [width, height], shape: "square", move: (to) => this.seaMove(to) }];
    if (unit) {
      const pose = unit.history.at(-1);
      const arm = (sizeOf(pose, camera, false) / 2 + ARM_PIXELS) / camera.scale;
      const heading = (to) => (Math.round(bearing(pose.at, to) / SNAP_DEGREES) * SNAP_DEGREES + 360) % 360;
      found.push({ at: ahead(pose.at, pose.heading, arm), from: pose.at, move: (to) => this.unitMove(unit.name, { heading: heading(to) }) });
    }
    const { fields, centre, corners, radius } = feature ?? {};
    if (centre && radius) {
      const move = (to) => this.featureMove(feature, { radius: Math.max(0.5, tenths(distance(fields[centre], to))) });
      found.push({ at: ahead(fields[centre], 90, radius), move });
    }
    (corners ? fields[corners] : []).forEach((at, index, all) => {
      const spliced = (start, gone) => (to) => this.featureMove(feature, { [corners]: all.toSpliced(start, gone, to.map(tenths)) });
      const between = [0, 1].map((axis) => (at[axis] + all[(index + 1) % all.length][axis]) / 2);
      if (distance(at, between) * camera.scale > 16) found.unshift({ at: between, shape: "faint", move: spliced(index + 1, 0) });
      found.push({ at, index, move: spliced(index, 1) });
    });
    return found;
  }

  handleAt(point, reach = REACH.mouse) {
    const gap = (handle) => distance(point, this.camera.toScreen(handle.at));
    return this.handles().filter((it) => gap(it) < reach).sort((one, other) => gap(one) - gap(other))[0];
  }

  unitAt(point) {
    const name = this.table.unitAt(point)?.name;
    return this.state.entries.some((it) => it.names.includes(name)) ? name : null;
  }

  featureAt(point) {
    const at = this.camera.toTable(point);
    const pen = this.canvas.getContext("2d");
    return features(this.state).findLast(({ path, fields, centre, corners, radius }) => {
      const near = (spot) => distance(at, spot) < Math.max(radius || 0, 18 / this.camera.scale);
      if (centre) return near(fields[centre]);
      if (!corners || path[0] !== "sea") return corners && fields[corners].some(near);
      const outline = new Path2D();
      trace(outline, fields[corners], true);
      return pen.isPointInPath(outline, ...at.map((inches) => inches * pen.getTransform().a));
    });
  }

  press(event) {
    if (event.button || this.grip || this.sketching || !this.state.own) return;
    const point = this.pointOf(event);
    const start = this.camera.toTable(point);
    const since = (to) => [to[0] - start[0], to[1] - start[1]];
    let move = this.handleAt(point, REACH[event.pointerType] ?? REACH.touch)?.move;
    const [name, feature] = [!move && this.unitAt(point), !move && this.featureAt(point)];
    if (name) {
      const { at } = this.timeline.latest(name);
      this.shop.chooseUnit(name);
      move = (to) => this.unitMove(name, { at: this.onTable(shifted(at, since(to))) });
    } else if (feature) {
      this.shop.choose({ path: feature.path });
      move = (to) => this.featureMove(feature, movedFields(feature, since(to)));
    }
    this.pressed = Boolean(move);
    if (!move) return;
    event.stopImmediatePropagation();
    this.canvas.setPointerCapture(event.pointerId);
    this.grip = { move, point, pointer: event.pointerId, moved: false };
  }

  drag(event) {
    const { grip } = this;
    if (grip?.pointer !== event.pointerId) return;
    const point = this.pointOf(event);
    grip.moved ||= distance(point, grip.point) > 3;
    if (!grip.moved) return;
    this.pending = grip.move(this.camera.toTable(point));
    this.pending.show();
    this.paint();
  }

  release(event) {
    const { grip } = this;
    if (grip?.pointer !== event.pointerId) return;
    this.grip = null;
    if (grip.moved) this.commit(grip.move(this.camera.toTable(this.pointOf(event))));
  }

  dropCorner(event) {
    const { feature } = this;
    const index = this.handleAt(this.pointOf(event))?.index;
    const corners = feature?.fields[feature.corners];
    if (index !== undefined && corners.length > 3) this.commit(this.featureMove(feature, { [feature.corners]: corners.toSpliced(index, 1) }));
  }

  /** Move or turn what is selected, from the keyboard. A run of presses is undone together. */
  nudge(by, turn = 0) {
    const { unit, shaped } = this;
    const gesture = `${turn ? "turn" : "move"} ${unit?.name ?? shaped?.path}`;
    if (unit) {
      const { at, heading } = unit.history.at(-1);
      const fields = turn ? { heading: (Math.round(heading) + turn + 360) % 360 } : { at: this.onTable(shifted(at, by)) };
      this.commit(this.unitMove(unit.name, fields), gesture);
    } else if (shaped && !turn) this.commit(this.featureMove(shaped, movedFields(shaped, by)), gesture);
  }

  sketch(begin) {
    this.sketching = begin ? [] : null;
    this.shop.choose(null);
  }

  finishSketch() {
    const points = this.sketching;
    this.sketch(false);
    if (points.length > 2) this.shop.addScenery({ name: "Coast", points });
  }

  tap(point) {
    const { sketching } = this;
    if (!sketching) return this.pressed || this.shop.choose(null);
    const closes = [sketching[0], sketching.at(-1)].some((it) => it && distance(point, this.camera.toScreen(it)) < REACH.touch * 0.7);
    if (!closes) sketching.push(this.onTable(this.camera.toTable(point)));
    return closes && sketching.length > 2 ? this.finishSketch() : this.paint();
  }

  hover(point) {
    if (!this.table || this.grip) return;
    const movable = this.handleAt(point) || this.unitAt(point) || this.featureAt(point);
    this.canvas.style.cursor = this.sketching ? "crosshair" : movable ? "move" : "";
  }

  overlay(pen) {
    const { camera, unit, shaped, pending } = this;
    const line = (points, closed) => {
      pen.beginPath();
      trace(pen, points.map((it) => camera.toScreen(it)), closed);
      pen.stroke();
    };
    pen.save();
    pen.font = `600 11px ${FONT}`;
    pen.textAlign = "center";
    if (unit) this.drawReach(pen, unit);
    Object.assign(pen, { strokeStyle: BRASS, lineWidth: 1.5 });
    if (shaped?.corners) line(shaped.fields[shaped.corners], true);
    if (shaped?.centre) line(rosette(72, () => shaped.radius || 1).map((it) => it.map((inches, axis) => inches + shaped.fields[shaped.centre][axis])), true);
    if (pending?.sea) {
      const { width, height } = pending.sea;
      line([[0, 0], [width, 0], [width, height], [0, height]], true);
      caption(pen, `${width}″ by ${height}″`, ...shifted(camera.toScreen([width, height]), [-44, 16]), "#ffe9a8");
    }
    if (this.sketching) line(this.sketching, false);
    for (const { at, from, shape } of this.sketching?.map((at) => ({ at })) ?? this.handles()) {
      if (from) line([from.map((inches, axis) => mix(inches, at[axis], 0.45)), at]);
      const [x, y] = camera.toScreen(at);
      const knob = new Path2D();
      if (shape === "square") knob.rect(x - 5, y - 5, 10, 10);
      else knob.arc(x, y, shape ? 3.5 : 6, 0, TAU);
      pen.fillStyle = shape === "faint" ? "#081824" : BRASS;
      pen.fill(knob);
      pen.stroke(knob);
    }
    pen.restore();
  }

  /** Each weapon's range and arcs, as its rules declare them. */
  drawReach(pen, unit) {
    const { at, heading } = unit.history.at(-1);
    const { weapons } = this.state.entries.find((it) => it.names.includes(unit.name));
    const [x, y] = this.camera.toScreen(at);
    const distinct = new Map(weapons.map((it) => [JSON.stringify([it.range, it.arc, it.bearings]), it]));
    [...distinct.values()].forEach(({ name, range, arc, bearings }, index) => {
      const rgb = ARC_COLOURS[index % ARC_COLOURS.length];
      Object.assign(pen, { fillStyle: `rgba(${rgb}, 0.07)`, strokeStyle: `rgba(${rgb}, 0.6)`, lineWidth: 1 });
      for (const off of bearings) {
        pen.beginPath();
        if (arc < 180) pen.moveTo(x, y);
        pen.arc(x, y, range * this.camera.scale, (heading + off - 90 - arc) * RADIANS, (heading + off - 90 + arc) * RADIANS);
        pen.closePath();
        pen.fill();
        pen.stroke();
      }
      const aside = Math.min(arc / 2, 25 + 20 * index);
      const spots = bearings.flatMap((off) => [-aside, aside].map((by) => this.camera.toScreen(ahead(at, heading + off + by, range))));
      const spot = spots.find((it) => this.camera.sees(it, -30)) ?? spots[0];
      caption(pen, `${shortened(name, 24)} ${figure(range)}″`, ...spot, `rgb(${rgb})`);
    });
  }
}
