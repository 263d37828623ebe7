// Forms, made from the JSON Schema that the server gives for each class of settings.

const FIRST_FIELDS = 8;
const SELDOM = ["description", "layer", "tags", "orders", "stalemate_turns"];
const LARGE = 1000;

const kindsOf = (schema) => schema.kinds ?? [schema];
const isNumeric = (schema) => kindsOf(schema).some((it) => it.type === "integer" || it.type === "number");
const hasLines = (key, schema) => key === "orders" || Boolean(schema.items?.prefixItems);

/** A value as it is typed. */
function typedForm(value, lines = false) {
  if (Array.isArray(value)) return value.map((it) => typedForm(it)).join(lines ? "\n" : ", ");
  if (isTable(value)) return Object.entries(value).map(([key, it]) => `${key}: ${typedForm(it)}`).join(", ");
  return String(value ?? "");
}

/** What was typed, in the shape that the schema asks for. The server says if it will not do. */
function readTyped(text, schema, lines = false) {
  const typed = text.trim();
  const list = kindsOf(schema).find((it) => it.type === "array");
  const parts = typed.split(lines ? "\n" : /[,;]/).filter((part) => part.trim() || (lines && !schema.items.prefixItems));
  if (list && (!schema.kinds || /[,;]/.test(typed))) {
    return parts.map((part, at) => readTyped(part, list.prefixItems?.[at] ?? list.items ?? {}));
  }
  if (schema.type === "object") {
    const pairs = parts.map((part) => part.split(":"));
    return Object.fromEntries(pairs.map(([key, it = ""]) => [key.trim(), readTyped(it, {})]));
  }
  const number = typed.replace("−", "-");
  const wordsOnly = kindsOf(schema).every((it) => it.enum || it.type === "string" || it.items?.type === "string");
  return !wordsOnly && /^[-+]?(\d{1,15}\.?\d*|\.\d+)$/.test(number) ? Number(number) : typed;
}

function boundsOf(schema) {
  const { minimum, exclusiveMinimum, maximum } = kindsOf(schema)[0];
  const most = maximum < LARGE ? maximum : undefined;
  if (exclusiveMinimum !== undefined) return `Above ${exclusiveMinimum}${most ? `, up to ${most}` : ""}`;
  if (!(minimum > -LARGE)) return most === undefined ? "" : `Up to ${most}`;
  return most === undefined ? `${minimum} or more` : `${minimum} to ${most}`;
}

class Form {
  static made = 0;

  /** `usual` holds the values that the thing at `root` has unless the file says otherwise. */
  constructor(draft, root, schema, usual = {}) {
    Object.assign(this, { draft, root, schema, usual, numbers: [] });
    this.inherited = (path) => {
      const inner = path.slice(root.length);
      if (!inner.length) return undefined;
      // Inside a list that the file gives, nothing comes from the design's list.
      const list = inner.findIndex((key) => typeof key === "number");
      if (list >= 0 && dig(draft.state.document, path.slice(0, root.length + list))) return undefined;
      return dig(usual, inner) ?? dig(new Map(schema.fields).get(inner[0])?.default, inner.slice(1));
    };
  }

  written(path) {
    const { state } = this.draft;
    return same(path, [...this.root, "type"]) ? entryAt(state, this.root)?.type : dig(state.document, path);
  }

  set(path, value, gesture) {
    return this.draft.edit(() => change(this.draft.state, { path, value }, this.inherited), gesture);
  }

  /** The fields of a table of keys: the common ones, and then the rest folded away. */
  fields(schema = this.schema, path = this.root) {
    const nested = path.length > this.root.length;
    const groups = { common: [], more: [], condition: [] };
    const ordinary = schema.fields.filter(([key, it]) => !it.condition && !SELDOM.includes(key));
    const common = ordinary.filter(([key, it], at) => {
      const marks = !nested && (Object.hasOwn(this.usual, key) || it.items?.fields || it.fields);
      return schema.all || at < FIRST_FIELDS || marks || schema.required?.includes(key);
    });
    for (const field of schema.fields) {
      const [key, { condition }] = field;
      groups[condition ? "condition" : common.includes(field) ? "common" : "more"].push([...field, [...path, key]]);
    }
    const made = (fields) => {
      const nodes = fields.map((it) => this.field(...it));
      return el("div", "fields", ...nodes.filter((it) => it.tagName !== "FIELDSET"), ...nodes.filter((it) => it.tagName === "FIELDSET"));
    };
    const folded = (name, title) => groups[name].length && fold(`${placeOf(path)} ${name}`, title, made(groups[name]));
    return el("div", "form", made(groups.common), folded("condition", "Damage and state at the start"), folded("more", "More"));
  }

  field(key, schema, path) {
    if (schema.fields) return this.group(key, schema, path, this.fields(schema, path));
    if (schema.items?.fields) return this.list(key, schema, path);
    const [written, usual] = [this.written(path), this.inherited(path) ?? schema.default];
    if (schema.items?.enum && (schema.uniqueItems || key === "layers")) return this.ticks(key, schema, path, written ?? usual);
    const choices = schema.type === "boolean" ? [true, false] : schema.enum;
    const control = choices ? this.menu(path, choices, written, usual) : this.box(key, schema, path, written, usual);
    control.id = `field-${++Form.made}`;
    control.dataset.key = placeOf(path);
    const label = el("label", "", path[0] === "tables" && /^-?\d/.test(key) ? key : worded(key));
    label.htmlFor = control.id;
    const bounds = isNumeric(schema) && boundsOf(schema);
    const about = el("small", "about", schema.description, " ", bounds && el("span", "bounds", `(${bounds.toLowerCase()})`));
    const fault = el("p", "fault");
    [about.id, fault.id] = [`${control.id}-about`, `${control.id}-fault`];
    control.setAttribute("aria-describedby", `${about.id} ${fault.id}`);
    if (isNumeric(schema)) this.numbers.push({ path, schema: kindsOf(schema)[0], usual, root: this.root });
    const wide = control.tagName === "TEXTAREA" || typedForm(written ?? usual).length > 22;
    const node = el("div", wide ? "field wide" : "field", label, control, fault, about);
    node.dataset.place = placeOf(path);
    return node;
  }

  box(key, schema, path, written, usual) {
    const lines = hasLines(key, schema);
    const control = el(lines || key === "briefing" || key === "description" ? "textarea" : "input");
    Object.assign(control, { value: typedForm(written, lines), placeholder: typedForm(usual, lines), autocomplete: "off", spellcheck: false });
    if (schema.minimum >= 0 || schema.exclusiveMinimum >= 0) control.inputMode = "decimal";
    if (path[0] === "objectives" && schema.type === "string") control.setAttribute("list", key === "side" ? "side-names" : "unit-names");
    let gesture;
    control.addEventListener("focus", () => (gesture = String(Math.random())));
    control.addEventListener("input", () => this.set(path, control.value.trim() ? readTyped(control.value, schema, lines) : null, gesture));
    return control;
  }

  menu(path, choices, written, usual) {
    const said = (it) => (typeof it === "boolean" ? (it ? "Yes" : "No") : path.at(-1) === "type" ? worded(it) : String(it));
    const all = written === undefined || choices.includes(written) ? choices : [...choices, written];
    const control = el("select", "", ...all.map((it, at) => new Option(said(it), at)));
    if (path.at(-1) !== "type" || written === undefined) control.prepend(new Option(usual == null ? "As usual" : `${said(usual)} (usual)`, ""));
    control.value = written === undefined ? "" : all.indexOf(written);
    control.addEventListener("change", () => this.set(path, control.value ? all[control.value] : null));
    return control;
  }

  ticks(key, schema, path, chosen) {
    const ticked = Array.isArray(chosen) ? chosen : [];
    const choices = [...new Set([...schema.items.enum, ...ticked])];
    const boxes = choices.map((choice) => {
      const box = Object.assign(el("input"), { type: "checkbox", checked: ticked.includes(choice) });
      box.dataset.key = `${placeOf(path)} ${choice}`;
      box.addEventListener("change", () => this.set(path, choices.filter((_, at) => boxes[at].checked)));
      return box;
    });
    return this.group(key, schema, path, el("div", "ticks", ...boxes.map((box, at) => el("label", "", box, String(choices[at])))));
  }

  group(key, schema, path, ...contents) {
    const title = key === "tidewar" ? "House rules" : worded(key);
    const about = key !== "tidewar" && schema.description && el("small", "about", schema.description.replaceAll("`", ""));
    const node = el("fieldset", "", el("legend", "", title), about, el("p", "fault"), ...contents);
    node.dataset.place = placeOf(path);
    return node;
  }

  /** A list of tables, such as weapons or named characters: a card for each. */
  list(key, schema, path) {
    const items = this.written(path) ?? this.inherited(path);
    const one = worded(key.replace(/s$/, ""));
    const cards = (Array.isArray(items) ? items : []).map((_, at) => {
      const remove = keyed(button("link", () => this.set([...path, at], null), "Remove"), `remove ${placeOf(path)}`);
      remove.ariaLabel = `Remove ${one.toLowerCase()} ${at + 1}`;
      const card = el("div", "card", el("header", "", el("b", "", `${one} ${at + 1}`), remove), el("p", "fault"), this.fields(schema.items, [...path, at]));
      card.dataset.place = placeOf([...path, at]);
      return card;
    });
    const fresh = () => {
      const taken = (this.written(path) ?? this.inherited(path) ?? []).map((it) => String(it.name));
      const needed = schema.items.fields.filter(([name]) => schema.items.required?.includes(name));
      return Object.fromEntries(needed.map(([name, it]) => [name, isNumeric(it) ? 12 : (it.enum?.[0] ?? unusedName(one, taken))]));
    };
    const add = () => this.draft.edit(() => append(this.draft.state, path, fresh(), this.inherited));
    return this.group(key, schema, path, ...cards, keyed(button("button add", add, `Add a ${one.toLowerCase()}`), `add ${placeOf(path)}`));
  }
}

/** A control with a key gets the focus back when its panel is drawn again. */
function keyed(node, key) {
  node.dataset.key = key;
  return node;
}

function fold(key, title, ...contents) {
  return el("details", "", keyed(el("summary", "", title), key), ...contents);
}

/** Fill a panel afresh, with the same folds open and the same control in focus. */
function redraw(panel, children) {
  const focused = panel.contains(document.activeElement) && document.activeElement.dataset.key;
  const opened = new Set([...panel.querySelectorAll("[open] > summary")].map((it) => it.dataset.key));
  const { scrollTop, scrollLeft } = panel;
  fill(panel, children);
  for (const node of panel.querySelectorAll("[data-key]")) {
    if (opened.has(node.dataset.key)) node.parentNode.open = true;
  }
  [...panel.querySelectorAll("[data-key]")].find((it) => it.dataset.key === focused)?.focus({ preventScroll: true });
  Object.assign(panel, { scrollTop, scrollLeft });
}

/** Show each mistake at the innermost field that holds its place. */
function markMistakes(panel, problems) {
  const places = [...panel.querySelectorAll("[data-place]")];
  for (const fault of panel.querySelectorAll(".fault")) fault.replaceChildren();
  for (const control of panel.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  for (const { at, message, warning } of problems) {
    const holders = places.filter((it) => liesIn(at, it.dataset.place));
    const holder = holders.sort((one, other) => other.dataset.place.length - one.dataset.place.length)[0];
    if (!holder) continue;
    const rest = at.slice(holder.dataset.place.length + 1);
    const said = /^[\d.]*$|^units$/.test(rest) ? sentence(message) : `${rest}: ${message}`;
    holder.querySelector(":scope > .fault").append(el("span", warning ? "mild" : "", said));
    if (warning) continue;
    holder.querySelector(":scope > [id^=field]")?.setAttribute("aria-invalid", "true");
    for (let outer = holder.closest("details"); outer; outer = outer.parentNode.closest("details")) outer.open = true;
  }
}
