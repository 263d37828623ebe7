// The scenario as the server last gave it, and the queue of changes on their way there.

const POLL_MS = { busy: 200, idle: 1000 };

/** What lies at a path of keys and places, if anything does. */
function dig(holder, path) {
  return path.reduce((it, key) => (it && typeof it === "object" && Object.hasOwn(it, key) ? it[key] : undefined), holder);
}

const isTable = (value) => Boolean(value) && typeof value === "object" && !Array.isArray(value);
const tableAt = (holder, path) => (isTable(dig(holder, path)) ? dig(holder, path) : {});
const listAt = (holder, path) => (Array.isArray(dig(holder, path)) ? dig(holder, path) : []);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A path as a mistake's place is written, with lists counted from 1. */
const placeOf = (path) => path.map((key) => (typeof key === "number" ? key + 1 : key)).join(".");
const liesIn = (place, outer) => `${place}.`.startsWith(`${outer}.`);

class Draft {
  /** `hear` has `changed(outside)`, `looked(answer)`, `refused(why)` and `busy(yes)`. */
  constructor(file, hear) {
    Object.assign(this, { file, hear, state: null, queue: [], sending: false });
  }

  get seen() {
    return { file: this.file, version: this.state?.version ?? "" };
  }

  /** `make` gives the message when its turn comes. Of those that wait with one `key`, the last is enough. */
  tell(verb, make = () => ({}), key = "") {
    return new Promise((resolve) => {
      if (key && this.queue.at(-1)?.key === key) this.queue.pop().resolve({ error: "superseded" });
      this.queue.push({ verb, make, key, resolve });
      this.hear.busy(true);
      this.work();
    });
  }

  /** `make` gives a list of edits. Those of one `gesture` are undone together. */
  edit(make, gesture = "") {
    return this.tell("edit", () => ({ edits: make(), gesture }), gesture);
  }

  async work() {
    if (this.sending) return;
    this.sending = true;
    let answer;
    while (this.queue.length) {
      const { verb, make, resolve } = this.queue.shift();
      answer = await send(verb, { ...this.seen, ...make() });
      if (answer.status === 409) {
        for (const dropped of this.queue.splice(0)) dropped.resolve(answer);
        this.take((await send("watch-file", this.seen)).state, true);
      } else this.take(answer.state, false);
      this.hear.refused(answer.error);
      resolve(answer);
      await null; // Whoever waited for the answer goes first.
    }
    this.sending = false;
    this.hear.busy(false);
    this.wake?.();
  }

  take(state, outside) {
    if (!state) return;
    this.state = state;
    this.hear.changed(outside);
  }

  /** Keep up with the odds, a study, and changes that are made elsewhere. */
  async follow() {
    for (;;) {
      const { seen, sending } = this;
      const answer = sending || (document.hidden && this.state && !this.studying) ? null : await send("watch-file", seen);
      const current = !this.sending && same(seen, this.seen);
      if (answer && current) {
        if (answer.state && seen.version) this.hear.refused("The file was changed elsewhere. This is how it now stands.");
        else if (answer.error || this.lost) this.hear.refused(answer.error);
        this.lost = Boolean(answer.error);
        this.take(answer.state, true);
        if (!answer.error) this.hear.looked(answer);
        this.studying = answer.study?.running;
      }
      const busy = !current || answer?.odds?.more || this.studying;
      await new Promise((wake) => {
        this.wake = wake;
        setTimeout(wake, busy ? POLL_MS.busy : POLL_MS.idle);
      });
    }
  }
}
