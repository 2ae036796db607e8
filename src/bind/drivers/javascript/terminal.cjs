// The keyboard and the terminal of a console game.
"use strict";

const { Console } = require("console");
const readline = require("readline");
const { PassThrough, Writable } = require("stream");
const stage = require("./stage.cjs");

// As a terminal sends them.
const KEYS = { Up: "\x1b[A", Down: "\x1b[B", Right: "\x1b[C", Left: "\x1b[D", Enter: "\r", Space: " " };

let printed, keyboard, hasExited, isAsking, awaitKey;

const screen = new Writable({
  write(chunk, _, done) {
    printed = printed.slice(-(1 << 20)) + String(chunk).replaceAll("\n", "\r\n");
    done();
  },
});
Object.assign(screen, { isTTY: true, columns: 160, rows: 60 });
for (const name of ["cursorTo", "moveCursor", "clearLine", "clearScreenDown"]) {
  screen[name] = (...given) => readline[name](screen, ...given);
}

function ask(prompt = "") {
  screen.write(String(prompt));
  isAsking = true;
  const key = awaitKey();
  isAsking = false;
  screen.write("\n");
  return key === "Enter" ? "" : key;
}

// Any style of any text is that text.
const plainly = new Proxy(function () {}, {
  get: (_, name) => (name === "__esModule" ? false : plainly),
  apply: (_, __, [text]) => (/^(#|\d+,)/.test(text) ? plainly : String(text)),
});

exports.standIns = {
  "prompt-sync": () => ask,
  "readline-sync": { question: ask, prompt: ask, keyIn: ask, keyInYN: (it) => ask(it) === "y", questionInt: (it) => +ask(it) },
  keypress: readline.emitKeypressEvents,
  chalk: plainly,
  // Node has all that these would add.
  "regenerator-runtime/runtime": {},
  "core-js/stable": {},
  "@babel/polyfill": {},
  "babel-polyfill": {},
};

exports.exit = process.exit.bind(process);

exports.prepare = (blocking) => {
  [printed, hasExited, isAsking, awaitKey] = ["", false, false, blocking];
  keyboard = Object.assign(new PassThrough(), { isTTY: true, setRawMode: (isRaw) => Object.assign(keyboard, { isRaw }) });
  for (const [name, value] of Object.entries({ stdin: keyboard, stdout: screen, stderr: screen })) {
    Object.defineProperty(process, name, { value, configurable: true });
  }
  screen.removeAllListeners("resize");
  globalThis.console = new Console(screen);
  globalThis.prompt = ask;
  process.exit = () => {
    hasExited = true;
    throw new stage.Unwind();
  };
};

exports.press = (key) => {
  // `readline` makes the terminal raw too, and then waits for a whole line.
  const wantsLine = !keyboard.isRaw || keyboard.listeners("keypress").some((it) => it.name === "onkeypress") && keyboard.listenerCount("keypress") === 1;
  keyboard.write((KEYS[key] ?? key) + (wantsLine && key !== "Enter" ? "\n" : ""));
};

exports.show = (reply) => {
  const isListening = keyboard.readableFlowing || keyboard.listenerCount("readable") > 0;
  Object.assign(reply, { printed, ended: hasExited || !(isAsking || isListening) });
  printed = "";
};

exports.click = exports.close = () => {};
