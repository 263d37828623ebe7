// Runs the play page: sends what the player does, and shows what the server answers.

const SPEEDS = [1, 2, 4, 8];
const THINKING_MS = 350;
const KEEP_UP_MS = 1500;
const KEYS = new Map(Object.entries({ ...CAMERA_KEYS, n: "done", c: "decision", h: "hint", u: "undo", "/": "typing", Escape: "escape" }));

class Sitting {
  constructor(root) {
    Object.assign(this, { root, state: null, busy: false });
    const give = (option) => this.give(option);
    this.desk = new Desk({
      give,
      point: (option) => this.aiming.point(option),
      preview: (choices, figures) => send("preview", { step: this.state.step, choices, figures }),
      lend: (name) => this.act("delegate", { over: "orders", name }),
      changed: (opened = true) => {
        this.aiming.reset();
        if (opened && this.board.current) this.frame();
      },
    });
    this.aiming = new Aiming(this.desk, give);
    this.board = new Board(this.aiming, () => this.stepped());
    this.odds = new Odds($(".odds"), $(".reckon"));
    this.ownSheet = whenChanged((unit) => fill($(".own"), unit ? sheetOf(this.board.timeline, unit, this.board.player.cursor) : []));
    this.listen();
    this.act("look");
    setInterval(() => this.keepUp(), KEEP_UP_MS);
  }

  actions() {
    const { board, aiming } = this;
    const lend = (over, name) => this.act("delegate", { over, name });
    return {
      ...cameraActions(board.camera, () => ((board.glide = null), board.player.redraw())),
      done: () => this.act("done"),
      undo: () => this.act("undo"),
      sit: () => this.act("sit"),
      again: () => this.act("again"),
      decision: () => lend("decision"),
      turn: () => lend("turn"),
      unit: () => lend("unit", this.state.request?.unit),
      hint: () => this.hint(),
      type: async () => (await this.act("type", { text: $(".typed").value })) && ($(".typed").value = ""),
      typing: () => (($(".more").open = true), $(".typed").focus()),
      aimed: () => this.give(aiming.held),
      skip: () => board.skip(),
      close: () => board.panels.choose(null),
      escape: () => {
        if (!board.player.selected) board.skip();
        board.panels.choose(null);
        say($(".advice"), "");
        aiming.reset();
      },
    };
  }

  listen() {
    document.addEventListener("click", ({ target }) => {
      const action = target.closest("[data-do]")?.dataset.do;
      if (action && this.state) this.actions()[action]();
    });
    document.addEventListener("keydown", (event) => {
      const action = event.target === $(".typed") ? { Enter: "type", Escape: "escape" }[event.key] : KEYS.get(event.key);
      if (!action || !this.state || this.root.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
      const control = $(`.desk [data-do="${action}"]`);
      if (control && (control.hidden || control.disabled || !control.offsetParent)) return;
      event.preventDefault();
      this.actions()[action]();
    });
    $(".groups").addEventListener("click", () => this.board.current || this.board.skip());
    $(".speed").append(...SPEEDS.map((speed) => new Option(`${speed}×`, speed)));
    $(".speed").addEventListener("change", ({ target }) => (this.board.speed = this.board.player.speed = Number(target.value)));
  }

  async give(option) {
    const [{ unit }, { planned }, { turn }] = [this.desk.request, this.aiming, this.state];
    if (!(await this.act("pick", { choice: option.choice, figures: option.figures }))) return;
    // An order that is written now and carried out later keeps its ghost until then.
    const waits = this.board.current && this.state.turn === turn && this.board.timeline.steps.at(-1).event === "Decided";
    if (waits) planned.push({ unit, option });
  }

  /** Send one message at a time. Resolves to the answer, or to null if it was refused. */
  async ask(verb, message, thought) {
    if (this.busy) return null;
    this.busy = true;
    this.root.ariaBusy = "true";
    this.odds.reckon(null);
    const timer = setTimeout(() => this.state && say($(".thinking"), thought), THINKING_MS);
    const step = verb === "look" ? {} : { step: this.state.step };
    const answer = await send(verb, { ...step, feed: this.board.feed, have: this.board.have, ...message });
    clearTimeout(timer);
    this.busy = false;
    this.root.ariaBusy = "false";
    if (this.state) say($(".thinking"), "");
    if (!answer.error) return answer;
    if (answer.status === 409) await this.act("look");
    if (answer.status) this.complain(answer.error);
    else this.gone();
    this.reckon();
    return null;
  }

  async act(verb, message = {}) {
    const { sides = [] } = this.board.timeline?.battle ?? {};
    const searching = sides.some(({ captain }) => captain === "admiral");
    const state = await this.ask(verb, message, searching ? "The admiral is thinking…" : "Working…");
    if (state && state.game !== this.root.dataset.game) location.assign(address("/"));
    else if (state) this.take(state);
    return Boolean(state);
  }

  take(state) {
    const { board, desk, aiming } = this;
    const focus = document.activeElement;
    const [from, decision] = [board.timeline?.last, desk.request?.decision];
    [this.state, this.arrived, desk.request] = [state, null, desk.request && state.request && desk.request];
    // What a player has not yet taken the screen to see stays under the cover.
    this.root.hidden &&= state.stage === "handover";
    $(".handover").hidden = !this.root.hidden;
    this.taking = true;
    board.take(state.feed);
    if (board.timeline.steps.slice(from + 1).some(({ event }) => event !== "Decided")) aiming.planned = [];
    desk.take(state.request, state.duties.filter(({ over }) => over === "orders").map(({ name }) => name));
    if (!board.current && state.request?.decision !== decision) board.frame([]);
    this.taking = false;
    aiming.reset();
    say($(".advice"), "");
    say($(".notice"), state.notice);
    this.complain(state.failure && `A rule failed, and the game up to then is kept: ${state.failure}`);
    $(".saved code").textContent = state.file;
    $('[data-do="undo"]').disabled = !state.undo;
    this.showDuties();
    $(".papers").scrollTop = 0;
    if (!state.request) this.odds.clear();
    this.reckon();
    this.stepped();
    if (!focus?.offsetParent || focus.disabled) this.refocus();
  }

  /** Called as the action plays out. What comes next waits until it has. */
  stepped() {
    const { board, state, root } = this;
    if (this.taking) return;
    const { playing, cursor } = board.player;
    const stage = playing && !state.request ? "watching" : state.stage;
    const unit = board.timeline.units.get(state.request?.unit);
    const { turn } = board.timeline.steps[cursor];
    $(".clock").textContent = `Turn ${turn || state.turn} of ${state.turns}${state.side ? ` · you command ${state.side}` : ""}`;
    $(".skip").hidden = board.current || stage === "over";
    $(".skip").firstChild.data = playing ? "Skip " : "Back to the present ";
    root.classList.toggle("playing", playing);
    this.ownSheet(unit, unit && board.timeline.stateOf(unit, cursor));
    if (stage === this.arrived?.stage && playing === this.arrived.playing) return;
    this.arrived = { stage, playing };
    root.dataset.stage = stage;
    for (const node of root.querySelectorAll("[data-in]")) node.hidden = !node.dataset.in.split(" ").includes(stage);
    this.showHeading(stage, unit);
    if (playing) return;
    this.frame();
    if (stage === "handover") this.cover();
    if (stage === "captain" && !state.failure) this.carryOn();
    if (!document.activeElement?.offsetParent) this.refocus();
  }

  /** After a breath, so that a duty can be taken back even when nothing is played out. */
  carryOn() {
    const { state } = this;
    setTimeout(() => this.state === state && this.act("carry-on"), 150);
  }

  showHeading(stage, unit) {
    const { timeline } = this.board;
    const { request, people, side } = this.state;
    const { winner } = timeline.battle;
    const verdict = !winner ? "No winner" : people.length > 1 ? `Victory for ${winner}` : winner === side ? "Victory" : "Defeat";
    const [title, words] = {
      orders: [request?.unit, request?.prompt],
      over: [verdict, timeline.steps.at(-1).text],
      captain: ["The captain has command", "Take a unit or a duty back at any time."],
      broken: ["This decision cannot be shown", ""],
    }[stage] ?? ["The battle goes on", ""];
    const given = request?.given.length > 0 && fill(el("ul", "given"), request.given.map((label) => el("li", "", label)));
    const picture = unit && portrait(timeline, timeline.latest(unit.name), 40);
    fill($(".commanded"), [picture, el("div", "", el("h2", "", title), el("p", "", words)), given]);
  }

  showDuties() {
    const { duties } = this.state;
    const chips = duties.map(({ over, name }) => {
      const chip = button("chip", () => this.act("reclaim", { over, name }), `${name} ×`);
      return Object.assign(chip, { ariaLabel: `Take back ${name}`, title: `Take back ${name}` });
    });
    fill($(".duties"), duties.length ? [el("span", "", "The captain has"), ...chips] : []);
  }

  frame() {
    const { desk, aiming, board } = this;
    if (!desk.request || !aiming.me) return board.frame([]);
    const spots = desk.shown("spots").flatMap(({ preview }) => preview.path);
    const targets = desk.shown("rows").map(({ target }) => board.timeline.latest(target)?.at);
    board.frame([aiming.me.at, ...spots, ...targets.filter(Boolean)]);
  }

  refocus() {
    const next = [".handover button", ".options input", ".options .order", ".ending a"].map($).find((it) => it?.offsetParent);
    next?.focus({ preventScroll: true });
  }

  cover() {
    const { next } = this.state;
    [this.root.hidden, $(".handover").hidden] = [true, false];
    $(".handover").style.setProperty("--side", this.board.timeline.colours.get(next));
    $(".handover h2").textContent = next;
    $(".handover button").textContent = `I command ${next}`;
    $(".typed").value = "";
  }

  async hint() {
    this.board.skip();
    const hint = await this.ask("hint", {}, "The admiral is thinking…");
    if (!hint) return;
    const take = button("button main", () => this.act("accept"), "Do that");
    const leave = button("button", () => (this.actions().escape(), this.refocus()), "No thanks");
    const orders = hint.orders.map(({ label }) => el("li", "", label));
    const said = orders.length ? el("ol", "", ...orders) : el("p", "", "Give no more orders.");
    fill($(".advice"), [el("h3", "", `The ${hint.by} would`), said, take, leave]).hidden = false;
    $(".papers").scrollTop = 0;
    take.focus({ preventScroll: true });
    this.desk.draft = hint.orders[0];
    this.aiming.reset();
    this.reckon();
  }

  reckon() {
    this.odds.reckon(this.state?.request && this.state.step, this.board.timeline);
  }

  complain(text) {
    say($(".trouble"), text && text[0].toUpperCase() + text.slice(1));
    if (text) $(".trouble").scrollIntoView({ block: "nearest" });
  }

  gone() {
    say($(".notice"), `${GONE} Nothing is lost. To go on: tidewar play "${this.state?.file}"`);
  }

  /** Follow what is done in another tab. */
  async keepUp() {
    const { state } = this;
    if (this.busy || !state || document.hidden) return;
    const now = await fetch(address("/step")).then((response) => response.json()).catch(() => ({}));
    if (state !== this.state) return;
    if (!now.step) return this.gone();
    say($(".notice"), state.notice);
    if (now.step !== state.step) this.act("look");
  }
}

const sitting = new Sitting($(".sitting"));
