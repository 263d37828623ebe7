// What is in a scenario, and the edits that change it. A thing is known by its path in the file.

const FAR_EDGES = { west: "east", east: "west", north: "south", south: "north" };

const tenths = (inches) => Math.round(inches * 10) / 10;
const isPoint = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
const entryAt = (state, path) => state.entries.find((it) => same(it.path, path));
const typeNamed = (state, name) => state.forms.types.find((it) => it.name === name);

/** A key or a type's name as words. Very short words are initials, such as HP. */
function worded(key) {
  const words = key.split(".").at(-1).split(/[_ ]/);
  const initials = (word) => /^([a-z]\d[a-z]|[^aeiouy\d\W]{2,3}|ac)$/.test(word);
  return sentence(words.map((word) => (initials(word) ? word.toUpperCase() : word)).join(" "));
}

/** The scenery and the objectives, each with the keys that give its place on the table. */
function features(state) {
  const found = listAt(state.document, ["sea", "scenery"]).map((piece, at) => {
    return { path: ["sea", "scenery", at], name: String(piece?.name ?? "scenery"), form: state.forms.scenery };
  });
  for (const [name, form] of Object.entries(state.forms.objectives)) {
    const path = ["objectives", ...name.split(".")];
    if (dig(state.document, path)) found.push({ path, name: worded(name), form });
  }
  return found.map((feature) => {
    const fields = tableAt(state.document, feature.path);
    const keyOf = (test) => Object.keys(fields).find((key) => test(fields[key]));
    const corners = keyOf((it) => Array.isArray(it) && it.length && it.every(isPoint));
    const radius = fields.radius ?? new Map(feature.form.fields).get("radius")?.default;
    return { ...feature, fields, centre: keyOf(isPoint), corners, radius: Number.isFinite(radius) && radius };
  });
}

/**
 * An edit, after any that must go before it. A list is one value, so one that is inherited from a
 * design or an included file is first copied whole. `inherited(path)` gives a design's values.
 */
function change(state, edit, inherited = () => undefined) {
  const edits = [];
  for (let length = 1; length < edit.path.length; length++) {
    const path = edit.path.slice(0, length);
    const own = dig(state.own, path);
    const value = own ?? dig(state.document, path) ?? inherited(path);
    const whole = Array.isArray(value) || (path[0] === "tables" && length === 4);
    if (own === undefined && whole && !edits.length) edits.push({ path, value });
    if (typeof value === "string" && path.at(-2) === "units") edits.push({ path, value: { type: value } });
  }
  return [...edits, edit];
}

function append(state, path, value, inherited = () => undefined) {
  const list = dig(state.document, path) ?? inherited(path) ?? [];
  return change(state, { do: "insert", path: [...path, list.length], value }, inherited);
}

function fieldsOfEntry(state, path) {
  const written = dig(state.document, path);
  return isTable(written) ? written : { type: written };
}

/** Change one unit. One of a counted group first gets a line of its own, as do its fellows. */
function changeUnit(state, name, fields) {
  const entry = state.entries.find((it) => it.names.includes(name));
  if (!entry) return [];
  const written = fieldsOfEntry(state, entry.path);
  if (entry.names.length === 1) return change(state, { path: entry.path, value: { ...written, ...fields } });
  return entry.names.flatMap((each, at) => {
    const value = { ...written, count: undefined, name: written.name && each, ...(each === name ? fields : {}) };
    const path = [...entry.path.slice(0, -1), entry.path.at(-1) + at];
    return at ? [{ do: "insert", path, value }] : change(state, { path, value });
  });
}

function unusedName(wanted, taken) {
  const names = new Set(taken.map((name) => name.toLowerCase()));
  const stem = wanted.replace(/ \d+$/, "");
  let name = wanted;
  for (let number = 2; names.has(name.toLowerCase()); number++) name = `${stem} ${number}`;
  return name;
}

const shifted = ([x, y], [east, north]) => [tenths(x + east), tenths(y + north)];

/** A feature's fields that move it. */
function movedFields({ fields, centre, corners }, by) {
  if (centre) return { [centre]: shifted(fields[centre], by) };
  return corners ? { [corners]: fields[corners].map((corner) => shifted(corner, by)) } : {};
}

/** A new objective, with a first guess for each field that it must have. */
function newObjective(state, form, at) {
  const [first] = state.entries;
  const farEdge = FAR_EDGES[state.table.sides.find((it) => it.name === first?.side)?.edge];
  const guess = (key, schema) => {
    if (schema.prefixItems) return at;
    if (schema.items?.prefixItems) return [at, shifted(at, [-10, 8]), shifted(at, [10, 8])];
    if (schema.enum) return schema.enum.includes(farEdge) ? farEdge : schema.enum[0];
    if (schema.type !== "string") return schema.minimum ?? 1;
    return key === "side" ? state.sides[0] : (first?.names[0] ?? "");
  };
  const needed = form.fields.filter(([key]) => form.required?.includes(key));
  return Object.fromEntries(needed.map(([key, schema]) => [key, guess(key, schema)]));
}

/** A side or a design takes a new name, and so does whatever names it. */
function renaming(state, [section, old], name) {
  const edits = [];
  const follow = (path, fields, key) => fields[key] === old && edits.push(...change(state, { path, value: { ...fields, [key]: name } }));
  if (section === "sides") {
    for (const { path, fields } of features(state)) follow(path, fields, "side");
  } else {
    for (const { path, type } of state.entries) follow(path, { ...fieldsOfEntry(state, path), type }, "type");
    for (const { path, own } of state.forms.types) if (own) follow(path, tableAt(state.own, path), "base");
  }
  return [...edits, { do: "rename", path: [section, old], value: name }];
}
