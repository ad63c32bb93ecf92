/** A team's view, kept from snapshots and deltas as docs/views.md says, and read by name. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The first tag of each table and field, as schema/state.def declares them. */
function readSchema() {
  const tables = {};
  let table;
  const source = readFileSync(new URL("../../../schema/state.def", import.meta.url), "utf8");
  for (const line of source.split("\n")) {
    const start = /^TABLE\(\w+, (\w+), \w+, (\d+)/.exec(line);
    const field = /^ {4}([A-Z]+)\((\w+), (\d+)/.exec(line);
    if (start) {
      table = { tag: Number(start[2]), fields: [] };
      tables[start[1]] = table;
    } else if (field) {
      table.fields.push({ type: field[1], name: field[2], tag: Number(field[3]) });
    }
  }
  return tables;
}

const schema = readSchema();
const [MOVED, HURT, HEALED] = [3, 7, 8];
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];
const pieceTags = Object.fromEntries(schema.piece.fields.map(({ name, tag }) => [name, tag]));
const put = (map, key, value) => (value ? map.set(key, value) : map.delete(key));

export class View {
  /** Slots and tiles that are zero are left out, so equal views are deeply equal. */
  state = { rows: new Map(), tiles: new Map() };

  apply(message) {
    if (message.t === "snapshot") this.state = { rows: new Map(), tiles: new Map() };
    else assert.equal(message.n, this.n + 1, "each delta follows the last");
    this.n = message.n;
    const { rows, tiles } = this.state;
    this.#play(message.events ?? []);
    for (const [table, id] of message.gone ?? []) rows.delete(`${table}/${id}`);
    for (const [table, id, ...pairs] of message.rows ?? []) {
      const slots = rows.get(`${table}/${id}`) ?? new Map();
      rows.set(`${table}/${id}`, slots);
      for (let i = 0; i < pairs.length; i += 2) put(slots, pairs[i], pairs[i + 1]);
    }
    for (const [layer, chunk, offset, bytes] of message.tiles ?? []) {
      for (const [i, value] of bytes.entries())
        put(tiles, `${layer}/${chunk}/${offset + i}`, value);
    }
  }

  /** Keeps of each event only what changes its piece. */
  #play(entries) {
    let [id, amount, type] = [0, 0, 0];
    for (const entry of entries) {
      const isStep = typeof entry === "number";
      id += isStep ? 16 * Math.floor(entry / 12) : (entry[0] ?? 0);
      const slots = this.state.rows.get(`${schema.piece.tag}/${id}`) ?? new Map();
      const slot = (tag) => slots.get(tag) ?? 0;
      const gait = ((entry % 12) + 12) % 12;
      const shift = isStep ? STEPS[gait % 6] : entry.slice(5, 7);
      if (isStep) [amount, type] = [gait < 6 ? gait : slot(pieceTags.facing), MOVED];
      else [amount, type] = [amount + (entry[1] ?? 0), type + (entry[3] ?? 0)];
      if (type === MOVED) {
        for (const [i, by] of shift.entries())
          put(slots, pieceTags.at + i, slot(pieceTags.at + i) + by);
        put(slots, pieceTags.facing, amount);
      } else if (type === HURT || type === HEALED) {
        const health = slot(pieceTags.health) + (type === HURT ? -amount : amount);
        put(slots, pieceTags.health, Math.max(0, Math.min(health, slot(pieceTags.max_health))));
      }
    }
  }

  /** A table's rows in id order. A hex is [q, r], and any other field is its first slot. */
  rows(name) {
    const { tag: table, fields } = schema[name];
    const found = [];
    for (const [key, slots] of this.state.rows) {
      if (!key.startsWith(`${table}/`)) continue;
      const slot = (tag) => slots.get(tag) ?? 0;
      const row = { id: Number(key.split("/")[1]) };
      for (const { type, name, tag } of fields)
        row[name] = type === "HEX" ? [slot(tag), slot(tag + 1)] : slot(tag);
      found.push(row);
    }
    return found.sort((a, b) => a.id - b.id);
  }

  /** The slot at `index` of a row's field that has several. */
  slot(name, { id }, field, index) {
    const { tag: table, fields } = schema[name];
    const { tag } = fields.find((one) => one.name === field);
    return this.state.rows.get(`${table}/${id}`).get(tag + index) ?? 0;
  }

  get game() {
    return this.rows("game")[0];
  }
}
