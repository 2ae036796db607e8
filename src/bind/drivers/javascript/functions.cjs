// Lists a game's functions and constants, and calls them.
"use strict";

const places = require("./places.cjs");

const isClass = (value) => /^class\b/.test(value) || Object.getOwnPropertyNames(value.prototype ?? {}).length > 1;

/** Those that a call must give. */
function parameters(code, count) {
  const [, listed, single] = /\(([^)]*)\)|(\w+)\s*=>/.exec(code) ?? [];
  const names = (listed ?? single ?? "").split(",").map((it) => /[\w$]*/.exec(it.trim())[0]);
  return names.filter((name, nth) => nth < count || /dir/i.test(name)).map((name) => ({ name }));
}

function methodsOf(prototype) {
  if (!prototype || !Object.getPrototypeOf(prototype)) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  const methods = own.filter(([name, it]) => typeof it.value === "function" && name !== "constructor");
  return [...methods.map(([name, it]) => [name, it.value]), ...methodsOf(Object.getPrototypeOf(prototype))];
}

exports.listed = (loader) => {
  const [functions, constants, seen] = [[], [], new Set()];
  const add = (id, name, value, before = [], rest = {}) => {
    const origin = loader.originOf(value, name);
    const code = rest.makes ? String(value).replace(/^class[^]*?\bconstructor\s*(?=\()/, "") : String(value);
    if (origin) functions.push({ id, origin, parameters: [...before, ...parameters(code, value.length)], ...rest });
  };
  const visit = (place, name, value, depth) => {
    if (["number", "string"].includes(typeof value) || (Array.isArray(value) && value.length === 2)) constants.push({ id: place });
    if (seen.has(value)) return;
    if (typeof value === "function") {
      seen.add(value);
      add(place, name, value, [], isClass(value) ? { makes: place } : {});
      for (const [method, code] of isClass(value) ? methodsOf(value.prototype) : []) {
        add(`${place}.prototype.${method}`, `${name}.${method}`, code, [{ name: "this", sort: place }]);
      }
      const statics = isClass(value) ? Object.getOwnPropertyNames(value).filter((it) => !/^(prototype|name|length|arguments|caller)$/.test(it)) : [];
      statics.forEach((member) => visit(`${place}.${member}`, `${name}.${member}`, value[member], depth + 1));
    } else if (places.isOwn(value) && !places.isList(value) && depth < 3) {
      seen.add(value);
      // A step such as `{ x: 0, y: 1 }`.
      constants.push({ id: place });
      const members = [...places.fields(value), ...(depth ? methodsOf(Object.getPrototypeOf(value)) : [])];
      members.forEach(([member, it]) => visit(`${place}.${member}`, depth ? `${name}.${member}` : member, it, depth + 1));
    }
  };
  // What a function has made comes first, so that its methods are listed as its own.
  if (places.slots.has("it")) visit("it", "game", places.slots.get("it"), 1);
  places.scopes.forEach((scope, name) => visit(name, name, scope, 0));
  return { functions, constants };
};

const classes = new WeakMap();

exports.call = (name, given) => {
  const at = name.lastIndexOf(".");
  const owner = places.find(name.slice(0, at));
  const code = owner[name.slice(at + 1)];
  if (name.includes(".prototype.")) return code.call(...given);
  if (!classes.has(code)) classes.set(code, isClass(code));
  return classes.get(code) ? new code(...given) : code.apply(owner, given);
};
