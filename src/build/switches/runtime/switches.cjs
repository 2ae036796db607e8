// Works the switches of a copy. `trace/engine/orders.rs` gives the formats.
"use strict";

const fs = require("fs");
const path = require("path");

const [TRUE, TURNED] = [-2, -3];
const [SWITCHES, RUNAWAY, LONGEST_LIST, NESTING, AT_LAUNCH] = [16384, 500000, 64, 3, 256];

const record = new Int32Array(8);
const hits = new Int32Array(SWITCHES);
const outcomes = new Int32Array(2 * SWITCHES);
// The switches at which an order has begun.
const doors = new Uint8Array(SWITCHES);
let [serial, target, how, nth, logs, isBounded, gate, cursor, taken] = [0, 0, 0, 0, 0, 0, -1, 0, 0];
let [orders, log] = [null, null];

function listen(id) {
  orders ??= fs.openSync(path.join(__dirname, "orders"), "r");
  log ??= fs.openSync(path.join(__dirname, "log"), "a");
  const count = fs.readSync(orders, record, 0, record.byteLength, cursor * record.byteLength);
  if (count < record.byteLength || record[0] === serial) return;
  [serial, target, how, nth, logs, switches.shows, isBounded, gate] = record;
  hits.fill(0);
  outcomes.fill(0);
  doors[id] = 1;
  taken += 1;
  fs.writeSync(log, `#${serial}\n`);
}

/** Numbers, short texts and lists. An object in a list is the field that is named for its value. */
function plain(value, nesting) {
  if (typeof value === "number" || typeof value === "boolean") return value;
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "string") return value.length <= 12 ? value : null;
  if (typeof value !== "object" || value === null || nesting > NESTING) return null;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return Array.from(Array.prototype.slice.call(value, 0, LONGEST_LIST), (it) => plain(it, nesting + 1));
  }
  const name = Object.keys(value).find((it) => /val|num/i.test(it));
  return nesting ? plain(name ? value[name] : value.textContent, nesting + 1) : null;
}

const switches = {
  shows: 0,

  at(id, variables) {
    if (!taken || (taken === 1 && hits[id] < AT_LAUNCH)) listen(id);
    if (!hits[id] || doors[id] || id === gate) {
      if (id === gate) cursor += 1;
      listen(id);
    }
    const count = ++hits[id];
    if (count <= logs) {
      const texts = (variables || []).map((it) => `\t${JSON.stringify(plain(it, 0))}`).join("");
      fs.writeSync(log, `${texts && `=${id}${texts}\n`}${id}\n`);
    } else if (count > RUNAWAY && isBounded) {
      fs.writeSync(log, `!${id}\n`);
      throw new Error("it runs away");
    }
    return id === target && how > 0 && (nth === 0 || nth === count);
  },

  copy: (value) => (Array.isArray(value) ? value.map(switches.copy) : value),

  picks: (change) => how === change,

  test(id, value) {
    const isTurned = id === target && how < 0 && (nth === 0 || nth === hits[id]);
    const result = isTurned ? (how === TURNED ? !value : how === TRUE) : value;
    const outcome = result ? 1 : 0;
    if (++outcomes[2 * id + outcome] <= logs) fs.writeSync(log, `${id} ${outcome}\n`);
    return result;
  },
};

globalThis.o2048 = switches;
