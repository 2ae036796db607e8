// Logs the steps and the arrays of a probed script. `trace/record/log.rs` gives the format.
"use strict";

const fs = require("fs");

const [CLOSE_UP, LOTS, SLICES, NESTING, SHORT_TEXT] = [2, 97, 12, 4, 12];

const [wanted, ...words] = fs.readFileSync("oracle2048-watch", "utf8").trim().split(/\s+/);
const [width, flat, , bytes, thinned, spared, odds, sites, ...numbers] = words.map(Number);
const [quotas, phases] = [numbers.slice(0, sites), numbers.slice(sites + 1)];

const log = fs.openSync("oracle2048-log", "w");
let [text, room, isStopped] = ["", bytes, false];
let [step, level, phaseEnd] = [0, 0, 0];

/** Objects with too many fields to be data, such as modules. They are slow to look through. */
const bulky = new WeakSet();

function flush() {
  room -= fs.writeSync(log, text);
  text = "";
}

function stop() {
  isStopped = true;
  process.exit(0);
}

/** The value as numbers, short texts and lists. An object is the list of its fields. */
function plain(value, rank, nesting) {
  if (typeof value === "number" || typeof value === "boolean") return value;
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "string") return value.length <= SHORT_TEXT ? value : null;
  if (typeof value !== "object" || value === null || nesting > NESTING) return null;
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) {
    if (bulky.has(value)) return null;
    const fields = Object.values(Object.getOwnPropertyDescriptors(value));
    if (fields.length <= SLICES) return fields.map((field) => plain(field.value, 0, nesting + 1));
    bulky.add(value);
    return null;
  }
  const outermost = typeof value[0] === "object" ? Math.max(width, SLICES) : flat;
  const items = Array.prototype.slice.call(value, 0, rank ? width : outermost);
  return Array.from(items, (item) => plain(item, rank + 1, nesting + 1));
}

globalThis.oracle2048 = {
  depth: 0,

  /** Whether the call that has just begun at this site is to return at once. */
  givesUp(site) {
    return site === thinned && this.depth > spared && step % LOTS < odds;
  },

  /** Counts a step, and gives whether its variables are wanted. */
  at(site) {
    step += 1;
    while (step >= phaseEnd) {
      if (phases.length === 0) stop();
      [phaseEnd, level] = phases.splice(0, 2);
    }
    if (!level && !quotas[site]) return false;
    if (text.length > 1 << 14) flush();
    if (room < 0) stop();
    text += `${step} ${site} ${this.depth}\n`;
    if (!quotas[site]) return level === CLOSE_UP;
    quotas[site] -= 1;
    return true;
  },

  /** Each variable comes as a function, since reading one before its declaration throws. */
  show(variables) {
    for (const name in variables) {
      if (level !== CLOSE_UP && wanted !== "*" && wanted !== name) continue;
      let shown = null;
      try {
        shown = plain(variables[name](), 0, 0);
      } catch {
        continue;
      }
      if (Array.isArray(shown) || (level === CLOSE_UP && shown !== null)) {
        text += `=${name} ${JSON.stringify(shown)}\n`;
      }
    }
  },
};

process.on("exit", () => {
  text += isStopped ? "" : "end\n";
  flush();
});
