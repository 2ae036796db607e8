// A game's own clock, on which no time is spent; its chance; and what goes wrong in it.
"use strict";

const path = require("path");

// A timer is waited for if it is due within so many milliseconds of a key, and so many have not run.
const HORIZON = 3000;
const MOST_TIMERS = 200;

// A timer that was there before the key, and is slower than this, counts the player's time.
const SLOW = 500;

// What one frame takes, so that an animation by time has few.
const FRAME = 40;

const realImmediate = setImmediate;
const timers = new Map();
let root, now, made, state, isStanding, isProlonged, trouble, passing;

/** Ends a game to make way for the next. */
class Unwind {}

exports.Unwind = Unwind;
exports.setRoot = (folder) => (root = folder);
exports.pass = (milliseconds) => (now += milliseconds);
exports.prolong = () => (isProlonged = true);
exports.hasTimers = () => [...timers.values()].some((timer) => !timer.isStanding);
exports.say = (text) => passing.add(String(text));
// A digest of what the timer in hand has drawn.
exports.picture = "";

exports.clear = (seed) => {
  timers.clear();
  [now, made, state, trouble, passing] = [0, 0, seed, {}, new Set()];
};

exports.show = (reply) => {
  Object.assign(reply, trouble);
  if (passing.size) reply.labels = [...(reply.labels ?? []), ...[...passing].map((text) => ({ text, gone: true }))];
  passing.clear();
  trouble = {};
};

/** The frames of a stack that lie in the user's files. */
function usersFrames(stack) {
  return String(stack).split("\n").filter((line) => /^\s+at /.test(line) && line.includes(root) && !line.includes("node_modules"));
}

exports.whereAmI = (name) => {
  const [, file, line] = /([^(]*):(\d+):\d+\)?$/.exec(usersFrames(new Error().stack)[0]?.replace(/^\s+at /, "") ?? "") ?? [];
  return file && { name, file: path.relative(root, file).replaceAll(path.sep, "/"), line: +line };
};

exports.fail = (error) => {
  if (error instanceof Unwind) return;
  // The place of an error of syntax is the first line of its stack.
  const place = error?.name === "SyntaxError" ? String(error.stack).match(/^\S.*:\d+$/m) : null;
  trouble.raised ??= [String(error), ...(place ?? usersFrames(error?.stack).slice(0, 2))].join("\n");
  trouble.missing ??= error?.missing;
};

/** As in any page, an exception ends only its handler. */
exports.handle = (handler) => {
  try {
    handler();
  } catch (error) {
    exports.fail(error);
  }
};

function after(run, delay, repeats = false, id = ++made) {
  timers.set(id, { due: now + Math.max(+delay || 0, repeats), delay, run, repeats, isStanding });
  return id;
}

exports.after = after;

/** Runs timers until all that a key has set going has come to rest. */
exports.settle = async () => {
  const horizon = now + HORIZON;
  let [quiet, lastPicture] = [0, ""];
  for (let count = 0; count < MOST_TIMERS; count++) {
    await new Promise(realImmediate);
    const isDue = ([, it]) => it.due <= horizon && !(it.isStanding && (it.delay >= SLOW || (quiet > timers.size && !isProlonged)));
    const [id, timer] = [...timers].filter(isDue).sort((a, b) => a[1].due - b[1].due)[0] ?? [];
    if (!timer) break;
    [now, isStanding, exports.picture] = [Math.max(now, timer.due), timer.isStanding, ""];
    if (timer.repeats) after(timer.run, timer.delay, true, id);
    else timers.delete(id);
    exports.handle(timer.run);
    quiet = exports.picture === lastPicture ? quiet + 1 : 0;
    lastPicture = exports.picture;
  }
  isStanding = isProlonged = false;
  timers.forEach((timer) => (timer.isStanding = true));
};

/** Mulberry32. */
function random() {
  state = (state + 0x6d2b79f5) | 0;
  let mixed = Math.imul(state ^ (state >>> 15), state | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}

/** Gives a global object this clock and this chance. */
exports.inhabit = (global) => {
  const code = (run, rest) => (typeof run === "function" ? () => run(...rest) : () => global.eval(run));
  // It never stands still, since a loop may be waiting for it.
  const read = () => (now += 0.5);
  global.setTimeout = (run, delay, ...rest) => after(code(run, rest), delay);
  global.setInterval = (run, delay, ...rest) => after(code(run, rest), delay, true);
  global.requestAnimationFrame = (run) => after(() => run(now), FRAME);
  global.clearTimeout = global.clearInterval = global.cancelAnimationFrame = (id) => timers.delete(id);
  global.performance.now = read;
  global.eval("Math").random = random;
  const RealDate = global.eval("Date");
  global.Date = new Proxy(RealDate, {
    construct: (_, given) => new RealDate(...(given.length ? given : [global.Date.now()])),
    get: (_, name) => (name === "now" ? () => 1.7e12 + Math.floor(read()) : RealDate[name]),
  });
};

/** Takes any call and has any property. */
exports.inert = new Proxy(function () {}, {
  get(_, name) {
    if (name === Symbol.toPrimitive) return () => "";
    if (name === Symbol.iterator) return function* () {};
    return name === "length" ? 0 : name === "then" ? undefined : exports.inert;
  },
  set: () => true,
  apply: () => exports.inert,
  construct: () => exports.inert,
});
