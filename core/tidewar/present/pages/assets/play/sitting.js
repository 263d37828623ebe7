// Runs the play page: sends what the player does, and shows what the server answers.

const SPEEDS = [1, 2, 4, 8];
const THINKING_MS = 350;
const THINKING = "The admiral is thinking…";
const KEEP_UP_MS = 1500;
const KEYS = new Map(Object.entries({ ...CAMERA_KEYS, n: "done", c: "decision", h: "hint", u: "undo", "/": "typing", Escape: "escape" }));

class Sitting {
  constructor(root) {
    Object.assign(this, { root, state: null, busy: false });
    const give = (option, last) => this.give(option, last);
    this.desk = new Desk({
      give,
      point: (option) => this.aiming.point(option),
      preview: (choices, figures) => send("preview", { step: this.state.step, choices, figures }),
      lend: (name) => this.act("delegate", { over: "orders", name }),
      changed: (opened, held) => {
        this.aiming.reset(held);
        showDone(this.desk);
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
    const { board, aiming, desk } = this;
    const lend = (over, name) => this.act("delegate", { over, name });
    return {
      ...cameraActions(board.camera, () => ((board.glide = null), board.player.redraw())),
      done: () => this.finish(),
      undo: () => this.actNext("undo"),
      log: () => ($('[data-do="log"]').ariaPressed = String(this.root.classList.toggle("reading"))),
      sit: () => this.act("sit"),
      stand: () => this.act("let-stand"),
      again: () => this.act("again"),
      sequel: () => toWorkshop("next-battle", { step: this.state.step }, $(".trouble")),
      decision: () => lend("decision"),
      turn: () => lend("turn"),
      unit: () => lend("unit", this.state.request?.unit),
      housekeeping: () => lend("housekeeping"),
      goal: () => $(".guide").showPopover(),
      hint: () => this.hint(),
      type: () => this.giveTyped(),
      typing: () => $(".typed").focus(),
      aimed: () => this.give(aiming.held),
      skip: () => board.skip(),
      close: () => board.panels.choose(null),
      escape: () => {
        if (!board.player.selected) board.skip();
        board.panels.choose(null);
        say($(".advice"), "");
        desk.draft = desk.shown("rows")[0];
        aiming.reset();
      },
    };
  }

  listen() {
    ignoreSlips(() => this.state?.step);
    $(".typing").addEventListener("input", () => showDone(this.desk));
    document.addEventListener("click", ({ target }) => {
      const action = target.closest("[data-do]")?.dataset.do;
      if (action && this.state) this.actions()[action]();
    });
    document.addEventListener("keydown", (event) => {
      const action = event.target === $(".typed") ? { Enter: "type", Escape: "escape" }[event.key] : KEYS.get(event.key);
      if (!action || !this.state || this.root.hidden || $(".guide:popover-open") || event.ctrlKey || event.metaKey || event.altKey) return;
      const control = $(`.desk [data-do="${action}"]`);
      if (control && (control.hidden || control.disabled || !control.offsetParent)) return;
      event.preventDefault();
      this.actions()[action]();
    });
    $(".groups").addEventListener("click", () => this.board.current || this.board.skip());
    $(".speed").append(...SPEEDS.map((speed) => new Option(`${speed}×`, speed)));
    $(".speed").addEventListener("change", ({ target }) => (this.board.speed = this.board.player.speed = Number(target.value)));
  }

  async give(option, last = false) {
    const [{ unit }, { planned }, { turn }] = [this.desk.request, this.aiming, this.state];
    if (this.busy) return false;
    this.desk.sent = option.kind;
    const given = await this.act("pick", { choice: option.choice, figures: option.figures, last });
    this.desk.sent = null;
    if (!given) return false;
    // An order that is written now and carried out later keeps its ghost until then.
    const waits = this.board.current && this.state.turn === turn && this.board.timeline.steps.at(-1).event === "Decided";
    if (waits) planned.push({ unit, option });
    return true;
  }

  async giveTyped() {
    if (!(await this.act("type", { text: $(".typed").value }))) return false;
    $(".typed").value = "";
    showDone(this.desk);
    return true;
  }

  /** End the decision, once all that is typed or set up has been given. Whatever cannot be keeps it open. */
  async finish() {
    const { desk } = this;
    const decision = desk.request?.decision;
    const goesOn = () => decision && desk.request?.decision === decision && !desk.lost.length;
    if ($(".typed").value.trim() && !((await this.giveTyped()) && goesOn())) return;
    for (;;) {
      const { state } = this;
      await desk.previewing;
      if (state !== this.state) return;
      const options = desk.unsent.map(({ option }) => option);
      const refused = options.find(({ why }) => why);
      if (refused) return complain(`${refused.label} is not allowed: ${refused.why}`);
      if (!options.length) return this.act("done");
      const last = options.length === 1;
      if (!(await this.give(options[0], last)) || last || !goesOn()) return;
    }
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
    if (answer.status) complain(answer.error);
    else this.gone();
    this.reckon();
    return null;
  }

  act(verb, message = {}) {
    return this.busy ? false : (this.acting = this.exchange(verb, message));
  }

  /** For what must not be lost just because the captain is in the middle of its duties. */
  async actNext(verb, message) {
    await this.acting;
    this.act(verb, message);
  }

  async exchange(verb, message) {
    const { sides = [] } = this.board.timeline?.battle ?? {};
    const searching = sides.some(({ captain }) => captain === "admiral");
    const state = await this.ask(verb, message, searching ? THINKING : "Working…");
    if (state && state.game !== this.root.dataset.game) location.assign(address("/"));
    else if (state) this.take(state);
    return Boolean(state);
  }

  take(state) {
    const { board, desk, aiming } = this;
    const [focus, fresh] = [document.activeElement, !this.state && !state.undo];
    const [from, decision] = [board.timeline?.last, desk.request?.decision];
    if (this.state && state.side !== this.state.side) (aiming.planned = []), desk.pending.clear(), forgetTyping();
    [this.state, this.arrived, desk.request] = [state, null, desk.request && state.request && desk.request];
    // What a player has not yet taken the screen to see stays under the cover.
    this.root.hidden &&= state.stage === "handover";
    $(".handover").hidden = !this.root.hidden;
    this.taking = true;
    board.take(state.feed, fresh);
    if (this.root.hidden) board.skip();
    if (board.timeline.steps.slice(from + 1).some(({ event }) => event !== "Decided")) aiming.planned = [];
    desk.take(state.request);
    if (!board.current && state.request?.decision !== decision) board.frame([]);
    this.taking = false;
    aiming.reset();
    say($(".advice"), "");
    say($(".notice"), state.notice);
    const lost = desk.lost.map((label) => `This was set up, but can no longer be given: ${label}`);
    complain(state.failure ? `A rule failed, and the game up to then is kept: ${state.failure}` : [...lost, ...(state.request?.slips ?? [])].join("\n"));
    showGoal(state);
    showSave(state);
    showDone(desk);
    showDuties(state.duties, (duty) => this.actNext("reclaim", duty));
    $('.desk [data-do="undo"]').disabled = !state.undo;
    $(".papers").scrollTop = 0;
    this.stepped();
    const passed = state.request?.decision !== decision && !focus?.matches('.typed, [data-do="undo"]');
    if (passed || !focus?.offsetParent || focus.disabled) this.refocus();
  }

  /** Called as the action plays out. What comes next waits until it has. */
  stepped() {
    const { board, state, root } = this;
    if (this.taking) return;
    const { playing, cursor } = board.player;
    const stage = playing && !state.request ? "watching" : state.stage;
    const unit = board.timeline.units.get(state.request?.unit);
    const { turn } = board.timeline.steps[cursor];
    fill($(".clock"), [`Turn ${turn || state.turn} of ${state.turns}`, state.side && el("span", "", ` · you command ${state.side}`)]);
    $(".skip").hidden = board.current || stage === "over";
    $(".skip").firstChild.data = playing ? "Skip " : "Back to the present ";
    root.classList.toggle("playing", playing);
    markLastRoll();
    this.ownSheet(unit, unit && board.timeline.stateOf(unit, cursor));
    if (stage === this.arrived?.stage && playing === this.arrived.playing) return;
    this.arrived = { stage, playing };
    root.dataset.stage = stage;
    for (const node of root.querySelectorAll("[data-in]")) node.hidden = !node.dataset.in.split(" ").includes(stage);
    showHeading(stage, state, board.timeline);
    this.aiming.show();
    if (playing) return;
    if (state.request) this.reckon();
    else this.odds.clear();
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

  frame() {
    const { desk, aiming, board } = this;
    if (!desk.request || !aiming.me) return board.frame([]);
    const spots = desk.shown("spots").flatMap(({ preview }) => preview.path);
    const targets = desk.shown("rows").map(({ target }) => board.timeline.latest(target)?.at);
    board.frame([aiming.me.at, ...spots, ...targets.filter(Boolean)]);
  }

  refocus() {
    const next = [".handover .main", ".options input", ".options .order", '[data-do="done"]', ".ending a"].map($).find((it) => it?.offsetParent);
    next?.focus({ preventScroll: true });
  }

  /** The last player's table is replaced by one that holds nobody's secrets. */
  cover() {
    [this.root.hidden, $(".handover").hidden] = [true, false];
    showCover(this.state, this.board.timeline);
    if (this.state.side) this.act("look");
  }

  async hint() {
    this.board.skip();
    const hint = await this.ask("hint", {}, THINKING);
    if (!hint) return;
    showHint(hint.orders, { accept: () => this.act("accept"), decline: () => (this.actions().escape(), this.refocus()) });
    this.desk.draft = hint.orders.find(({ preview }) => preview?.path.length) ?? hint.orders[0];
    this.aiming.reset();
    this.reckon();
  }

  reckon() {
    this.odds.reckon(this.state?.request && this.state.step, this.board.timeline);
  }

  gone() {
    say($(".notice"), `${GONE} Nothing is lost. To go on: ${this.state?.command ?? "tidewar play"}`);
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
