// Runs a script again and again in one Node process, which keeps its compiled code and nothing else.
//
// Arguments: the script, and the file that holds each run's input.
"use strict";

const fs = require("fs");
const Module = require("module");
const path = require("path");
const vm = require("vm");

const script = path.resolve(process.argv[2]);
const inputPath = process.argv[3];
const parameters = ["exports", "require", "module", "__filename", "__dirname"];
const main = vm.compileFunction(fs.readFileSync(script, "utf8"), parameters, { filename: script });

// Descriptor 0 is for the script's input, so the requests move to another.
const requests = fs.openSync("/dev/stdin", "r");
const { stdout, reallyExit } = process;
const fail = () => reallyExit.call(process, 1);

/** What `process.exit` throws, to leave the script but not the server. */
const EXIT = new Error("exit");

/** @type {fs.ReadStream | undefined} */
let stdin;
Object.defineProperty(process, "stdin", {
  get: () => (stdin ??= fs.createReadStream("", { fd: 0, autoClose: false })),
  configurable: true,
});

process.exit = (code) => {
  if (code) fail();
  end();
  throw EXIT;
};
process.on("uncaughtException", (error) => error === EXIT || fail());

/** Ends the run as a process would end. Whatever of it still goes on is not heard. */
function end() {
  const listeners = process.listeners("exit");
  process.removeAllListeners("exit");
  listeners.forEach((listener) => listener.call(process, 0));
  if (process.exitCode) fail();
  stdin?.removeAllListeners();
  stdout.write = () => true;
}

/**
 * Gives a function that puts back the properties that an object has now, and removes any others.
 * @param {object} object
 * @returns {() => void}
 */
function restorer(object) {
  const describe = (key) => Reflect.getOwnPropertyDescriptor(object, key);
  const saved = new Map(Reflect.ownKeys(object).map((key) => [key, describe(key)]));
  return () => {
    for (const key of Reflect.ownKeys(object)) {
      if (!saved.has(key) && !Reflect.deleteProperty(object, key)) fail();
    }
    for (const [key, old] of saved) {
      const now = describe(key);
      const isKept = now && Object.is(now.value, old.value) && now.get === old.get;
      if (!isKept && !Reflect.defineProperty(object, key, old)) fail();
    }
  };
}

// What a solution may add to or replace, and a later run would find.
const classes = [Object, Function, Array, String, Number, BigInt, Map, Set];
const shared = [globalThis, Math, JSON, console, process, stdout, fs];
const restorers = [...shared, ...classes, ...classes.map((it) => it.prototype)].map(restorer);

function run() {
  fs.closeSync(0);
  // A new descriptor is the lowest that is free.
  if (fs.openSync(inputPath, "r") !== 0) fail();
  stdin = undefined;
  process.argv = [process.execPath, script];
  const module = Object.assign(new Module("."), { filename: script });
  const ownRequire = Object.assign(Module.createRequire(script), { main: module });
  main.call(module.exports, module.exports, ownRequire, module, script, path.dirname(script));
}

function serve() {
  if (fs.readSync(requests, new Uint8Array(1)) === 0) return;
  const start = process.cpuUsage();
  setImmediate(run);
  // Then the run has nothing left to wait for.
  process.once("beforeExit", () => {
    end();
    restorers.forEach((restore) => restore());
    Object.keys(require.cache).forEach((name) => delete require.cache[name]);
    const { user, system } = process.cpuUsage(start);
    const kilobytes = Math.ceil(process.memoryUsage.rss() / 1024);
    fs.writeSync(2, `oracle2048-done ${user + system} ${kilobytes}\n`);
    serve();
  });
}

serve();
