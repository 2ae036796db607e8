// Loads a game's scripts and modules from their probed copies, as a page or a bundler would.
"use strict";

const fs = require("fs");
const { createRequire, isBuiltin } = require("module");
const path = require("path");
const vm = require("vm");
const libraries = require("./libraries.cjs");
const places = require("./places.cjs");
const react = require("./react.cjs");
const terminal = require("./terminal.cjs");

const ENDINGS = ["", ".js", ".ts", ".mjs", ".cjs", ".jsx", ".tsx", "/index.js", "/index.ts", "/index.jsx", "/index.tsx"];
const ARGUMENTS = "exports, require, module, __filename, __dirname, __imports, __import, __export, process";

// What a bundler puts in a page's modules.
const BUNDLED_PROCESS = { env: { NODE_ENV: "production", PUBLIC_URL: "" } };

// By file. They outlive a game.
const texts = new Map();
const compiled = new Map();

const isFile = (file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile();

exports.Loader = class {
  /** `packages` is where the harness tells its user to install what a project lacks. */
  constructor(root, packages, context) {
    Object.assign(this, { root, packages, context, modules: new Map() });
    context.__oracle2048 = places.probes;
    if (globalThis.o2048) context.o2048 = globalThis.o2048;
    context.__jsx = (type, ...rest) => {
      this.react ??= this.require("react", path.join(root, "package.json"));
      return this.react.createElement(type ?? this.react.Fragment, ...rest);
    };
  }

  textOf(file) {
    if (!texts.has(file)) {
      const copy = path.join(__dirname, "probed", path.relative(this.root, file));
      texts.set(file, fs.readFileSync(isFile(copy) ? copy : file, "utf8").replace(/^#!.*/, ""));
    }
    return texts.get(file);
  }

  evaluate(file, code) {
    if (compiled.get(file)?.code !== code) compiled.set(file, { code, script: new vm.Script(code, { filename: file.replace(/#\d+$/, "") }) });
    const { script } = compiled.get(file);
    return this.context === globalThis ? script.runInThisContext() : script.runInContext(this.context);
  }

  /** One of a page's, or one that it takes from the network: `package:` and its name, or `network:` and its address. */
  script(name) {
    if (name.startsWith("network:")) return libraries.standIn(this.context, name);
    const found = name.startsWith("package:") ? this.packagePath(name.slice("package:".length), this.root) : null;
    const file = found ?? path.join(this.root, name);
    const text = this.textOf(file);
    const isModule = !found && (text.includes("__export(") || (/([=;]|^)\s*require\(["']/m.test(text) && !/typeof (require|module|exports)/.test(text)));
    if (isModule) this.load(file);
    else this.evaluate(file, text);
  }

  main(name) {
    this.mainFile = path.join(this.root, name);
    this.load(this.mainFile);
  }

  /** A script of a page may count on the names of those before it. */
  library(name) {
    const file = path.join(this.root, name);
    try {
      const exported = this.load(file);
      // What is only exported is no variable of its module.
      const members = typeof exported === "function" ? [[exported.name || "main", exported]] : Object.entries(exported ?? {});
      const functions = Object.fromEntries(members.filter(([, it]) => typeof it === "function"));
      places.scopes.set(`exports:${name.replaceAll(".", "_")}`, functions);
    } finally {
      for (const scope of places.scopes.values()) {
        const fresh = places.fields(scope).filter(([it, value]) => typeof value === "function" && /^[A-Z]/.test(it));
        fresh.forEach(([it, value]) => (globalThis[it] ??= value));
      }
    }
  }

  packagePath(name, from) {
    const prefix = path.dirname(process.execPath);
    const global = [path.join(prefix, ".."), path.join(prefix, "..", "lib"), prefix, path.join(process.env.APPDATA ?? prefix, "npm")];
    try {
      return require.resolve(name, { paths: [from, this.packages, ...global] });
    } catch {
      throw Object.assign(new Error(`Cannot find module '${name}'`), { missing: name.split("/", name[0] === "@" ? 2 : 1).join("/") });
    }
  }

  require(name, from) {
    const folder = path.dirname(from);
    if (terminal.standIns[name]) return terminal.standIns[name];
    if (isBuiltin(name)) return createRequire(from)(name);
    if (/\.module\.\w+ss$/.test(name)) return new Proxy({}, { get: (_, style) => (style === "__esModule" ? false : style) });
    if (/\.(s?css|sass|less|png|jpe?g|svg|gif|mp3|wav|html)(\?\w+)?$/.test(name)) return { default: "", ReactComponent: "svg", __esModule: true };
    // A bundler may be told to look below `src`.
    const tops = from.includes("node_modules") ? [] : ["src", ".", "public"];
    const bases = name[0] === "." ? [path.resolve(folder, name)] : tops.map((it) => path.join(this.root, it, name.replace(/^[@~]\//, "")));
    const file = bases.flatMap((base) => [...ENDINGS.map((it) => base + it), base.replace(/\.js$/, ".ts")]).find(isFile);
    if (file) return file.endsWith(".json") ? JSON.parse(fs.readFileSync(file, "utf8")) : this.load(file);
    const main = this.packagePath(name.replace(/^.*node_modules\//, ""), folder);
    // A page's packages must see its window.
    const exported = this.context === globalThis ? require(main) : this.load(main);
    if (name === "react-dom") react.complete(exported, (it) => this.require(it, from));
    return exported;
  }

  load(file) {
    if (this.modules.has(file)) return this.modules.get(file).exports;
    const module = { exports: {} };
    this.modules.set(file, module);
    const require = Object.assign((name) => this.require(name, file), { main: file === this.mainFile ? module : null });
    const live = (on, name, get) => Object.defineProperty(on, name, { get, enumerable: true, configurable: true });
    const member = (from, name) => (name === "*" || (name === "default" && !from.__esModule) ? from : from[name]);
    const imports = Object.create(null);
    const link = (name, names, on = imports) => {
      const from = require(name);
      const every = Object.keys(from).filter((it) => it !== "default").map((it) => [it, it]);
      for (const [local, theirs] of names ?? every) live(on, local, () => member(from, theirs));
    };
    const publish = (getters) => {
      Object.defineProperty(module.exports, "__esModule", { value: true });
      Object.entries(getters).forEach(([name, get]) => live(module.exports, name, get));
    };
    // Its imports are looked up each time, since the module that has them may change them.
    const text = this.textOf(file);
    const kind = /^(const .*= )?await\b/m.test(text) ? "async " : "";
    const scope = text.includes("__import(") ? "with (__imports) " : "";
    const wrapped = this.evaluate(file, `(function (${ARGUMENTS}) { ${scope}(${kind}function () { ${text}\n}).call(exports); })`);
    wrapped(module.exports, require, module, file, path.dirname(file), imports, link, publish, this.context === globalThis ? process : BUNDLED_PROCESS);
    return module.exports;
  }

  /** There is none for a function that is not the user's. */
  originOf(code, name) {
    for (const [file, text] of texts) {
      const at = file.includes("node_modules") ? -1 : text.indexOf(Function.prototype.toString.call(code));
      const relative = path.relative(this.root, file).replaceAll(path.sep, "/").replace(/#\d+$/, "");
      if (at >= 0) return { name, file: relative, line: text.slice(0, at).split("\n").length };
    }
    return null;
  }
};
