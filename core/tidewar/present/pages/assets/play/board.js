// The replay page's table and panels, fed as the game goes on.

const CRAMPED = 8; // Pixels an inch, under which the camera closes in on the unit in hand.
const CLOSEST = 16;
const GLIDE_MS = 300;

class Board {
  /** `stepped` is called whenever the action moves on or stops. */
  constructor(aiming, stepped) {
    Object.assign(this, { aiming, stepped, speed: 1, feed: "", have: 0, watched: new Map() });
  }

  /** Take in a feed. What its side has not yet watched is played out: all of it, if `fresh`. */
  take({ name, start, entries, battle }, fresh) {
    let unseen = entries;
    if (!start) {
      const seen = this.watched.get(name) ?? (fresh ? entries.findLastIndex(({ turn }) => !turn) + 1 : entries.length);
      this.build({ ...battle, entries: entries.slice(0, seen) });
      unseen = entries.slice(seen);
    }
    const { player, timeline } = this;
    const from = timeline.last;
    Object.assign(timeline.battle, battle);
    timeline.extend(unseen);
    [this.feed, this.have] = [name, start + entries.length];
    this.watched.set(name, this.have);
    const quiet = timeline.steps.slice(from + 1).every(({ event }) => event === "Decided" || (fresh && event === "TurnBegan"));
    if (player.playing && timeline.last === from) return;
    if (quiet || player.calm) return this.skip();
    player.seek(timeline.steps.findIndex(({ event }, at) => at > from && event !== "Decided") - 1);
    Object.assign(player, { playing: true, effects: [] });
    player.changed();
  }

  build(battle) {
    const root = $("template.board").content.firstElementChild.cloneNode(true);
    $(".player").replaceWith(root);
    this.timeline = new Timeline(battle);
    const table = new Table(root.querySelector(".sea"), this.timeline);
    table.camera = this.camera ??= table.camera;
    if (this.player) this.player.stepped = () => {};
    this.player = new Player(this.timeline, table, () => {
      this.panels.show();
      this.stepped();
    });
    this.player.speed = this.speed;
    this.panels = new Panels(root, this.player);
    const brief = whenChanged((open) => root.querySelector(".briefing")?.toggleAttribute("open", open));
    this.panels.briefing = () => brief(this.timeline.turnStarts.length <= 2);
    Object.assign(this, { root, table });
    this.aiming.attach(this);
    new ResizeObserver(() => root.isConnected && this.player.changed()).observe(table.canvas);
  }

  /** Whether the table shows the game as it stands, and not on the way there or in the past. */
  get current() {
    return !this.player.playing && this.player.cursor === this.timeline.last;
  }

  /** Whether enough has been played for tips to be no more use. */
  get seasoned() {
    return this.timeline.turnStarts.length > 5;
  }

  skip() {
    this.player.seek(this.timeline.last);
  }

  /** On a cramped screen, glide to some points of the table, or with none to the whole of it. */
  frame(points) {
    const { camera, table } = this;
    const whole = Object.assign(new Camera(camera.sea), { width: table.canvas.clientWidth, height: table.canvas.clientHeight });
    whole.fit();
    if (whole.scale >= CRAMPED) return;
    let { centre, scale } = whole;
    if (points.length) {
      const spans = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((p) => p[axis]))));
      const room = [whole.width - 90, whole.height - 120];
      const close = Math.min(CLOSEST, ...spans.map(([low, high], axis) => room[axis] / (high - low || 1)));
      if (close > scale) [centre, scale] = [spans.map(([low, high]) => (low + high) / 2), close];
    }
    const [was, began] = [{ ...camera }, performance.now()];
    const glide = (this.glide = (now) => {
      if (glide !== this.glide) return;
      const share = this.player.calm ? 1 : easeBoth((now - began) / GLIDE_MS);
      camera.centre = [0, 1].map((axis) => mix(was.centre[axis], centre[axis], share));
      Object.assign(camera, { scale: mix(was.scale, scale, share), moved: share < 1 || scale !== whole.scale });
      this.player.redraw();
      if (share < 1) requestAnimationFrame(glide);
    });
    glide(began);
  }
}
