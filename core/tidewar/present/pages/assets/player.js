// The clock: which step is shown, and the animation that leads to it.

const GROW_MS = 550;
const FADE_MS = 650;
const MOST_EFFECTS = 40;

class Player {
  constructor(timeline, table, stepped) {
    Object.assign(this, { timeline, table, stepped });
    this.cursor = 0;
    this.speed = 1;
    this.playing = false;
    this.selected = null;
    this.beat = { first: 0, share: 1, ms: 1 };
    this.effects = [];
    this.calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /** Jump to a step, and show its marks at rest. */
  seek(cursor) {
    this.playing = false;
    this.cursor = clamp(cursor, 0, this.timeline.last);
    this.beat = { first: this.cursor, share: 1, ms: 1 };
    this.effects = [{ step: this.timeline.steps[this.cursor], at: this.cursor, grown: 1, alpha: 1 }];
    this.changed();
  }

  stepEvent(by) {
    const next = this.cursor + by;
    if (by < 0 || next > this.timeline.last || this.calm) return this.seek(next);
    this.playing = false;
    this.begin(next, 400);
    this.changed();
  }

  stepTurn(by) {
    const { turnStarts, last } = this.timeline;
    const later = turnStarts.find((start) => start > this.cursor) ?? last;
    this.seek(by > 0 ? later : (turnStarts.findLast((start) => start < this.cursor) ?? 0));
  }

  toggle() {
    if (!this.playing && this.cursor === this.timeline.last) this.seek(0);
    this.playing = !this.playing;
    this.changed();
  }

  choose(unit) {
    this.selected = unit ?? null;
    this.changed();
  }

  changed() {
    this.stepped();
    this.redraw();
  }

  redraw() {
    if (this.frame) return;
    this.then ??= performance.now();
    this.frame = requestAnimationFrame((now) => this.tick(now));
  }

  /** Start to animate the steps after the cursor, up to `last`. */
  begin(last, ms) {
    this.beat = { first: this.cursor + 1, share: 0, ms };
    while (this.cursor < last) {
      const step = this.timeline.steps[++this.cursor];
      if (step.marks.length + step.hurts.length + step.lost.length) {
        this.effects.push({ step, at: this.cursor, grown: 0, alpha: 1 });
      }
    }
    this.effects = this.effects.slice(-MOST_EFFECTS);
  }

  tick(now) {
    const elapsed = clamp(now - this.then, 0, 100) * this.speed;
    const [cursor, playing] = [this.cursor, this.playing];
    this.advance(elapsed);
    const changing = this.age(elapsed);
    this.frame = null;
    this.table.draw(this);
    if (cursor !== this.cursor || playing !== this.playing) this.stepped();
    const busy = this.playing || changing || this.beat.share < 1;
    this.then = busy ? now : null;
    if (busy) this.redraw();
  }

  /** A crowded turn gets through several beats in one frame. */
  advance(elapsed) {
    for (let left = elapsed; ; ) {
      const { beat } = this;
      const needed = (1 - beat.share) * beat.ms;
      beat.share = Math.min(1, beat.share + left / beat.ms);
      left -= needed;
      if (left <= 0 || !this.playing) return;
      const next = this.timeline.steps[this.cursor + 1];
      if (next) this.begin(next.beatEnd, next.ms);
      else this.playing = false;
    }
  }

  /** Marks grow, stay while their step is shown, then fade. Says whether any is still changing. */
  age(elapsed) {
    for (const effect of this.effects) {
      effect.grown = Math.min(1, effect.grown + elapsed / GROW_MS);
      if (effect.at < this.beat.first && effect.grown === 1) effect.alpha -= elapsed / FADE_MS;
    }
    this.effects = this.effects.filter(({ alpha }) => alpha > 0);
    return this.effects.some(({ grown, at }) => grown < 1 || at < this.beat.first);
  }
}
