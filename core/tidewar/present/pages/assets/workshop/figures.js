// What the server's battles say: the live odds, a study's progress and answer, and the mistakes.

const FEWEST_BATTLES = 10;
const STUDY_TITLES = { watch: "A battle to watch", handout: "The handout", review: "Review", price: "A fair value", balance: "Making it even", fleet: "An even fleet" };

const wholePoints = (share) => Math.round(100 * share);
const signed = (share) => `${wholePoints(share) < 0 ? "−" : wholePoints(share) > 0 ? "+" : ""}${Math.abs(wholePoints(share))}`;
const arrowed = (share) => `${wholePoints(share) < 0 ? "▼" : wholePoints(share) > 0 ? "▲" : "±"} ${signed(share)}`;

/** The old figures stay, greyed, until there are enough battles for new ones. */
function showOdds(odds, timeline) {
  const node = $(".chances");
  if (!odds) return node.replaceChildren();
  if (odds.more && odds.battles < FEWEST_BATTLES) return node.firstChild || fill(node, [el("small", "count", "Playing the first battles…")]);
  const shares = odds.shares.filter(({ side }) => side !== null).map(({ side, text, range, value, low, high, moved }) => {
    const sure = moved && (moved.low > 0 || moved.high < 0);
    const shift = moved && el("small", sure ? "moved sure" : "moved", el("b", "", arrowed(moved.value)), ` (${signed(moved.low)} to ${signed(moved.high)})`);
    if (shift) shift.title = `Points of win rate that the last change made, on ${odds.pairs} battles with the same dice`;
    const bar = el("span", "span", el("i", "within"), el("i", "likeliest"));
    const chance = el("div", "chance", el("p", "", el("bdi", "", side), el("b", "rate", text), el("small", "", range), shift), bar);
    const styles = { side: timeline.colourOf({ side }), value: percent(value), low: percent(low), high: percent(high) };
    for (const [name, style] of Object.entries(styles)) chance.style.setProperty(`--${name}`, style);
    return chance;
  });
  const draws = odds.shares.find(({ side }) => side === null);
  const count = [`Wins in ${odds.battles} battles${odds.more ? " so far" : ""}`, draws && `no winner ${draws.text}`, odds.pairs && "arrows show the last change"];
  const people = odds.people.map(({ name, text, range }) => el("li", "", el("bdi", "", name), " ", el("b", "", text), " ", el("small", "", range)));
  fill(node, [
    ...(odds.battles ? shares : []),
    people.length && el("ul", "risks", el("li", "brand", "Chance of dying"), ...people),
    el("small", "count", count.filter(Boolean).join(" · ")),
    odds.failure && el("small", "count failure", `Some battles failed: ${odds.failure}`),
  ]);
  node.classList.remove("old");
  return node;
}

function showStudy(study, version) {
  const node = $(".study");
  node.hidden = !study;
  if (!study) return;
  const { running, played, planned, answer, failure, toml, notes = [] } = study;
  const outdated = study.version !== version;
  const bar = node.querySelector("progress");
  bar.hidden = !running;
  if (planned) Object.assign(bar, { max: planned, value: played });
  else bar.removeAttribute("value");
  const count = played ? `${played.toLocaleString()} battles played. ` : "";
  const working = `${count}You can go on editing. It stops after ${study.minutes} minutes at most.`;
  const finding = running ? working : failure ? `It did not finish: ${failure}` : answer;
  node.querySelector("h2").textContent = STUDY_TITLES[study.study];
  if ($(".finding").textContent !== finding) say($(".finding"), finding);
  const remarks = [...(outdated ? ["The scenario has changed since this was begun."] : []), ...notes];
  fill($(".remarks"), remarks.map((it) => el("li", "", it)));
  say(node.querySelector("pre"), toml?.trim());
  Object.assign(node.querySelector("[data-do=apply]"), { hidden: !toml, disabled: outdated });
  say(node.querySelector("a"), answer && (["watch", "handout"].includes(study.study) ? "Open" : "Full report"));
  node.querySelector("[data-do=cancel]").textContent = running ? "Cancel" : "Close";
}

/** Each mistake leads to the form that has it. */
function showMistakes(shop) {
  const { state } = shop.draft;
  const things = [
    ...state.entries.map(({ path, stem }) => ({ path, name: stem })),
    ...features(state),
    ...state.forms.types.map(({ path, name }) => ({ path, name: worded(name) })),
    ...state.sides.map((name) => ({ path: ["sides", sideKey(state, name)], name })),
  ];
  const items = state.problems.map(({ at, message, warning }) => {
    const thing = things.find((it) => liesIn(at, placeOf(it.path)));
    const rest = thing ? at.slice(placeOf(thing.path).length + 1).replace(/^units$/, "") : at;
    const first = at.split(".")[0];
    const battle = [...new Map(state.forms.battle.fields).keys(), "sea"].includes(first);
    const tab = battle ? "battle" : first === "tables" || Object.hasOwn(state.forms.options, first) ? "rules" : "file";
    const go = () => {
      if (thing && !message.startsWith("unknown key")) shop.choose({ path: thing.path });
      else shop.inspector.turnTo(message.startsWith("unknown key") ? "file" : tab);
      $(".leaf [aria-invalid]")?.focus();
    };
    const where = [thing?.name, rest].filter(Boolean).join(", ");
    return el("li", warning ? "mild" : "", keyed(button("", go, where && el("b", "", `${where}: `), message), at));
  });
  redraw($(".mistakes"), items);
}

/** The choices for making a fight even: a side's fleet, or a number in the form that is open. */
function offerEvening(shop) {
  const { state } = shop.draft;
  const [menu, [low, high]] = [$(".evening select"), document.querySelectorAll(".evening input")];
  const numbers = (shop.inspector.tab === "file" ? [] : shop.inspector.forms.flatMap((form) => form.numbers))
    .map((it) => ({ ...it, now: dig(state.document, it.path) ?? it.usual }))
    .filter(({ path, now }) => Number.isFinite(now) && path[0] !== "tables" && (dig(state.document, path.slice(0, -1)) || path.slice(-2).every((key) => typeof key === "string")));
  const owner = (root) => ({ chosen: `${$(".leaf h2")?.textContent}: `, rules: `${worded(root[0] ?? "")}: ` })[shop.inspector.tab] ?? "";
  const label = ({ path, root, now }) => `${owner(root)}${path.slice(root.length).map((key) => (typeof key === "number" ? key + 1 : worded(key))).join(" ")} (now ${now})`;
  const group = (title, options) => options.length && Object.assign(el("optgroup", "", ...options), { label: title });
  fill(menu, [
    group("Choosing a fleet", state.sides.map((side) => new Option(`A new fleet for ${side}`, `side ${side}`))),
    group("Changing a number", numbers.map((it, at) => new Option(label(it), at))),
  ]);
  menu.selectedIndex = Math.min(1, state.sides.length - 1); // The first side is the players' own.
  menu.onchange = () => {
    const number = numbers[menu.value];
    $(".between").hidden = !number;
    $(".replaces").hidden = Boolean(number);
    if (!number) return;
    const { now, schema } = number;
    low.value = Math.max(schema.minimum ?? (schema.exclusiveMinimum ?? -Infinity) + 1, Math.floor(Math.min(now / 3, now - 2)));
    high.value = Math.min(schema.maximum ?? Infinity, Math.ceil(Math.max(now * 3, now + 3)));
  };
  menu.onchange();
  $(".evening").showModal();
  return () => {
    const number = numbers[menu.value];
    if (!number) return shop.study("fleet", menu.value.slice("side ".length));
    const key = number.path.map((it) => (typeof it === "number" ? it + 1 : /^\w+$/.test(it) ? it : `"${it}"`)).join(".");
    const ends = [low, high].map((box) => readTyped(box.value, {}));
    if (!ends.every(Number.isFinite)) return shop.hear.refused("The range to try needs two numbers, with a point for any decimals.");
    return shop.study("balance", key, { low: ends[0], high: ends[1] });
  };
}
