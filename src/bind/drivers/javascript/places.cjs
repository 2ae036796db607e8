// Reads and writes what a game holds. A place is named as `main.game.board` or `Game().this.score`.
"use strict";

const { types } = require("util");

const [MOST_PLACES, MOST_ITEMS, LONGEST_TEXT] = [3000, 300, 40];

// What the harness has made or been returned; the variables of modules and of closures; and the
// groups of cells on a page.
const slots = new Map();
const scopes = new Map();
const cellGroups = new Map();

// For a board that holds no object where it has no tile: one to copy, by its place.
const specimens = new Map();

/** A probed copy calls this as a scope begins, with a way to run code in it. */
function scope(name, variables, evaluate) {
  const reached = {};
  for (const variable of variables) {
    let get;
    Object.defineProperty(reached, variable.replace("this.", ""), {
      enumerable: true,
      get: () => (get ??= evaluate(`() => ${variable}`))(),
      set(value) {
        evaluate(`(oracle2048) => ${variable} = oracle2048`)(value);
      },
    });
  }
  scopes.set(name, reached);
}

const probes = { scope };

const isObject = (value) => typeof value === "object" && value !== null && !types.isProxy(value);
const isList = (value) => Array.isArray(value) || types.isTypedArray(value);
const isOwn = (value) => isObject(value) && !("nodeType" in value || "setTimeout" in value || "_events" in value);
const isClass = (value) => typeof value === "function" && !types.isProxy(value) && /^[A-Z]/.test(value.name);

/** Its own properties and its class's getters. A variable may not be there yet. */
function fields(value) {
  if (types.isMap(value)) return [...value];
  if (isClass(value)) return Object.entries(value);
  const getters = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(value) ?? {}));
  const names = [...Object.keys(value), ...getters.filter(([name, it]) => it.get && name !== "__proto__").map(([name]) => name)];
  return names.flatMap((name) => {
    try {
      return [[name, value[name]]];
    } catch {
      return [];
    }
  });
}

/** A number, a flag or a short text as JSON holds it. Anything else is undefined. */
function plain(value) {
  if (typeof value === "string") return value.slice(0, LONGEST_TEXT);
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  return value == null ? null : ["boolean", "bigint"].includes(typeof value) ? value : undefined;
}

/** Nested lists of plain values, or of objects with their plain fields. */
function dump(value, depth = 0) {
  if (!isObject(value)) return plain(value) ?? null;
  if (types.isMap(value) || types.isSet(value)) value = [...value.values()];
  if (isList(value)) return depth > 2 || value.length > MOST_ITEMS ? null : Array.from(value, (it) => dump(it, depth + 1));
  // A board may hold the very elements that show its tiles.
  if (value.nodeType === 1) return depth ? plain(value.textContent.trim()) : null;
  // A cell may hold a tile, which holds the number.
  const inner = (name, tile) => fields(tile).map(([its, it]) => [`${name}.${its}`, typeof it === "number" ? it : undefined]);
  const entry = ([name, it]) => (depth && /tile|block|piece|card|content|val/i.test(name) && isOwn(it) ? inner(name, it) : [[name, plain(it)]]);
  return isOwn(value) ? Object.fromEntries(fields(value).flatMap(entry)) : null;
}

/** All that can be reached from some places, the nearest first. */
function below(starts) {
  const [found, seen, waiting] = [{}, new Set(), [...starts]];
  for (let next = 0; next < waiting.length && next < MOST_PLACES; next++) {
    const [place, value] = waiting[next];
    const isTable = isObject(value) && (isList(value) || types.isMap(value) || types.isSet(value));
    if (plain(value) !== undefined) found[place] = plain(value);
    if (isTable && (!seen.has(value) || slots.has(place.split(".")[0]))) found[place] = dump(value);
    // The items of a short list may be things of their own, as a board and a score are.
    const isOpen = isTable ? Array.isArray(value) && value.length < 4 && slots.has(place) : isOwn(value) || isClass(value);
    if (isOpen && !seen.has(value)) {
      const children = fields(value).filter(([name]) => /^[\p{L}\w$#]+$/u.test(name));
      waiting.push(...children.slice(0, MOST_ITEMS).map(([name, it]) => [`${place}.${name}`, it]));
    }
    seen.add(value);
  }
  return found;
}

const textsOf = (cells) => cells.map((cell) => cell.textContent.trim());

function roots() {
  return [...slots, ...scopes, ...[...cellGroups].map(([place, cells]) => [place, textsOf(cells)])];
}

function find(place) {
  if (slots.has(place)) return slots.get(place);
  if (cellGroups.has(place)) return textsOf(cellGroups.get(place));
  const [first, ...rest] = place.split(".");
  return rest.reduce((value, step) => value[step], slots.get(first) ?? scopes.get(first));
}

/** One that ends in `.*` stands for all below it. */
function some(watched) {
  const found = {};
  for (const place of watched) {
    try {
      if (place.endsWith("*")) Object.assign(found, below([[place.slice(0, -2), find(place.slice(0, -2))]]));
      else found[place] = dump(find(place));
    } catch {
      // It is not there now.
    }
  }
  return found;
}

function assign(place, value) {
  const at = place.lastIndexOf(".");
  if (at < 0) slots.set(place, value);
  else find(place.slice(0, at))[place.slice(at + 1)] = value;
}

/** `field` is that of a tile object, or a dash where the cells are plain. */
function put(place, field, cells) {
  if (cellGroups.has(place)) {
    const innermost = (element) => (element.firstElementChild ? innermost(element.firstElementChild) : element);
    return cellGroups.get(place).forEach((cell, nth) => (innermost(cell).textContent = cells[nth]));
  }
  const table = find(place);
  const rows = isList(table[0]) ? table : [table];
  if (!specimens.has(place) && cells.some(isObject)) specimens.set(place, rows.flat().find(isObject));
  const specimen = specimens.get(place);
  const cols = cells.length / rows.length;
  cells.forEach((cell, nth) => {
    const [row, at] = [rows[Math.floor(nth / cols)], nth % cols];
    if (isObject(cell)) row[at] = Object.assign(Object.create(Object.getPrototypeOf(specimen)), specimen, cell);
    else if (field === "-" || specimen) row[at] = cell;
    else row[at][field] = cell;
  });
}

function blank(form, rows, cols) {
  if (form === "grid") return Array.from({ length: rows }, () => Array(cols).fill(0));
  return form === "list" ? Array(rows * cols).fill(0) : 0n;
}

/** JSON has whole numbers of any size, though JavaScript does not write them. */
function json(value) {
  try {
    return JSON.stringify(value);
  } catch {
    const marked = JSON.stringify(value, (_, it) => (typeof it === "bigint" ? `bigint:${BigInt.asUintN(64, it)}` : it));
    return marked.replace(/"bigint:(\d+)"/g, "$1");
  }
}

Object.assign(exports, { slots, scopes, cellGroups, probes, fields, isOwn, isList, below, roots, find, some, assign, put, blank, json });
exports.forget = () => [slots, scopes, cellGroups, specimens].forEach((it) => it.clear());
// A scope that begins with a key is that move's own, and holds no game.
exports.whilePlaying = (isPlaying) => (probes.scope = isPlaying ? undefined : scope);
