// The desk's words: whose decision it is, the hint, the captain's duties, and the hand-over.

function showHeading(stage, { request, people, side }, timeline) {
  const { winner } = timeline.battle;
  const verdict = !winner ? "No winner" : people.length > 1 ? `Victory for ${winner}` : winner === side ? "Victory" : "Defeat";
  const [title, words] = {
    orders: [request?.unit, request?.prompt],
    over: [verdict, timeline.steps.at(-1).text],
    captain: ["The captain has command", "Take a unit or a duty back at any time."],
    broken: ["This decision cannot be shown", "You can still type an order, or leave it to the captain."],
  }[stage] ?? ["The battle goes on", ""];
  const given = request?.given.length > 0 && fill(el("ul", "given"), request.given.map((label) => el("li", "", label)));
  const state = timeline.latest(request?.unit);
  fill($(".commanded"), [state && portrait(timeline, state, 40), el("div", "", el("h2", "", title), el("p", "", words)), given]);
}

/** The button that ends a decision says what ending it now would mean. */
function showDone(desk) {
  const { request, unsent, group } = desk;
  const [done, begun] = [$('[data-do="done"]'), request?.given.length > 0];
  const count = unsent.length + Boolean($(".typed").value.trim());
  done.textContent = count ? `Give ${count > 1 ? "them" : "it"}, and done` : begun ? "Done" : "No orders";
  done.classList.toggle("main", begun || count > 0);
  const lines = unsent.filter(({ kind, option }) => option.why || !group?.kinds.includes(kind)).map(({ kind, option }) => {
    const drop = Object.assign(button("nudge", () => desk.discard(kind), "×"), { ariaLabel: `Do not give: ${option.label}` });
    return el("li", "", el("span", "", `Not given yet: ${option.label}`, ...remarks({ warning: option.warning })), drop);
  });
  fill($(".unsent"), lines);
  const steered = unsent.some(({ option }) => option.preview.path.length && !option.preview.ordnance);
  say($(".passing"), !steered && request?.passing && `⚠ As things stand: ${request.passing.toLowerCase()}`);
}

function showGoal({ goal, request }) {
  $(".goal").hidden = !goal;
  for (const node of document.querySelectorAll(".aims")) node.textContent = goal;
  say($('[data-do="housekeeping"]'), request?.chores.length && `Leave the housekeeping to the captain (${request.chores.join(", ")})`);
}

/** Marks the latest line with dice in it, which a phone keeps in view. */
function markLastRoll() {
  const line = [...document.querySelectorAll(".narration li:not(.ahead) .dice")].at(-1)?.closest("li");
  $(".narration .rolled")?.classList.remove("rolled");
  line?.classList.add("rolled");
}

function showDuties(duties, reclaim) {
  const chips = duties.map(({ over, name }) => {
    const chip = button("chip", () => reclaim({ over, name }), `${name || over} ×`);
    return Object.assign(chip, { ariaLabel: `Take back ${name || over}`, title: `Take back ${name || over}` });
  });
  fill($(".duties"), duties.length ? [el("span", "", "The captain has"), ...chips] : []);
}

function showHint(orders, { accept, decline }) {
  const take = button("button main", accept, "Do that");
  const said = orders.length ? el("ol", "", ...orders.map(({ label }) => el("li", "", label))) : el("p", "", "Give no more orders.");
  fill($(".advice"), [el("h3", "", "The admiral advises"), said, take, button("button", decline, "No thanks")]).hidden = false;
  $(".papers").scrollTop = 0;
  take.focus({ preventScroll: true });
}

function showCover({ next, undo, takingBack }, timeline) {
  const cover = $(".handover");
  cover.style.setProperty("--side", timeline.colours.get(next));
  cover.querySelector("h2").textContent = next;
  cover.querySelector(".main").textContent = `I command ${next}${takingBack ? ": take it back" : ""}`;
  cover.querySelector('[data-do="undo"]').hidden = !undo || takingBack;
  for (const node of cover.querySelectorAll(".taking-back")) node.hidden = !takingBack;
  forgetTyping();
}

/** A field that is only emptied keeps its undo history, so it gives way to a new one. */
function forgetTyping() {
  $(".typed").value = $(".typed").placeholder = "";
  $(".typed").replaceWith($(".typed").cloneNode());
}

function showSave({ file, command }) {
  for (const node of document.querySelectorAll(".file")) node.textContent = file ?? "a new file";
  $(".saved").style.visibility = file ? "" : "hidden";
  $(".saved").title = file ?? "";
  $(".saved bdi").textContent = file?.split(/[\\/]/).at(-1);
  $(".command").textContent = command ?? "tidewar play";
}

function complain(text) {
  say($(".trouble"), sentence(text));
  if (text) $(".trouble").scrollIntoView({ block: "nearest" });
}
