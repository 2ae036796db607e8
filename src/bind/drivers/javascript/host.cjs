// Hosts a game for `verify-engine`. `src/bind/host/act.rs` lists what it is told to do.
"use strict";

const fs = require("fs");
const path = require("path");
const functions = require("./functions.cjs");
const { Loader } = require("./loader.cjs");
const page = require("./page.cjs");
const places = require("./places.cjs");
const stage = require("./stage.cjs");
const terminal = require("./terminal.cjs");

const [root, packages, firstSeed] = process.argv.slice(2);
let seed = Number(firstSeed);
let acts = [];
let reply = null;
let watched = null;
// What the game is played through, if it is: its page, or its terminal.
let front = null;
let loader = null;

const buffer = Buffer.alloc(1 << 16);
let lines = [];
let rest = "";
let unsent = "";

/** Replies are sent only when no request is waiting, so that a batch takes few writes. */
function nextLine() {
  while (lines.length === 0) {
    for (let bytes = Buffer.from(unsent); bytes.length; ) bytes = bytes.subarray(fs.writeSync(1, bytes));
    unsent = "";
    const count = fs.readSync(0, buffer) || terminal.exit(0);
    lines = (rest + buffer.latin1Slice(0, count)).split("\n");
    rest = lines.pop();
    lines.reverse();
  }
  return lines.pop();
}

function exchange() {
  if (reply) {
    front?.show(reply, !watched);
    reply.values = watched ? places.some(watched) : places.below(places.roots());
    stage.show(reply);
    const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    unsent += places.json(reply).replace(/[\x7f-\uffff]/g, escape) + "\n";
  }
  const words = (act) => (act.includes("%") ? act.split(" ").map(decodeURIComponent) : act.split(" "));
  acts = nextLine().split(" ; ").map(words);
  reply = {};
}

function literal(word) {
  if (word[0] === "'") return word.slice(1);
  if (word.includes("=")) {
    return Object.fromEntries(word.split(",").map((it) => it.split("=")).map(([name, it]) => [name, literal(it)]));
  }
  return word.length > 15 ? BigInt(word) : JSON.parse(word);
}

const argument = (word) => (word[0] === "@" ? places.find(word.slice(1)) : literal(word));

// These are done at once, even while the game is in the middle of asking for a key.
const AT_ONCE = {
  seed: (next) => (seed = Number(next)),
  look: () => (watched = null),
  watch: (...some) => (watched = some),
  list: () => Object.assign(reply, functions.listed(loader)),
  put: (place, field, ...cells) => places.put(place, field, cells.map(literal)),
  set: (place, word) => places.assign(place, argument(word)),
  make: (slot, form, rows, cols) => places.slots.set(slot, places.blank(form, +rows, +cols)),
  call(slot, name, ...words) {
    places.slots.delete(slot);
    places.slots.set(slot, functions.call(name, words.map(argument)));
  },
};

function nextAct() {
  for (;;) {
    if (acts.length === 0) exchange();
    const act = acts.shift();
    if (!AT_ONCE[act[0]]) return act;
    stage.handle(() => AT_ONCE[act[0]](...act.slice(1)));
    if (act[0] === "call" && stage.hasTimers()) return ["settle"];
  }
}

/** For a game that blocks until it has a key. */
function awaitKey() {
  for (;;) {
    if (!front) throw new stage.Unwind();
    const act = nextAct();
    if (act[0] === "press") return act[1];
    if (act[0] === "forget") {
      acts.unshift(act);
      throw new stage.Unwind();
    }
  }
}

const IN_TURN = {
  forget() {
    front?.close();
    front = null;
    places.forget();
    stage.clear(++seed);
    loader = new Loader(root, packages, globalThis);
    terminal.prepare(awaitKey);
  },
  async run(file, ...scripts) {
    process.chdir(root);
    if (/\.html?$/i.test(file)) {
      front = page.open(path.join(root, file), loader);
      loader = new Loader(root, packages, front.context);
      scripts.forEach((script) => stage.handle(() => loader.script(script)));
      await front.loaded;
    } else {
      front = terminal;
      stage.handle(() => loader.main(file));
    }
  },
  import(file) {
    page.standIn();
    loader.library(file);
  },
  press(key) {
    places.whilePlaying(true);
    front?.press(key);
  },
  click: (button) => front?.click(button),
  wait: () => stage.prolong(),
  settle() {},
};

async function main() {
  stage.inhabit(globalThis);
  process.on("uncaughtException", stage.fail).on("unhandledRejection", stage.fail);
  for (;;) {
    const [verb, ...words] = nextAct();
    stage.pass(250);
    try {
      await IN_TURN[verb](...words);
    } catch (error) {
      stage.fail(error);
    }
    if (verb !== "forget") await stage.settle();
    places.whilePlaying(false);
  }
}

stage.setRoot(root);
main();
