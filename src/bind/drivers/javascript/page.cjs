// A game's page, in jsdom: its keys, its buttons, its texts and its cells.
"use strict";

const fs = require("fs");
const path = require("path");
const browser = require("./browser.cjs");
const places = require("./places.cjs");
const react = require("./react.cjs");
const stage = require("./stage.cjs");

const KEY_CODES = { Left: 37, Up: 38, Right: 39, Down: 40, Enter: 13, Space: 32 };
const HIDING_CLASS = /(^|[_-])(hidden|hide|invisible|d-none)$/;

// The looks of elements, each within that of its parent. They outlive a page.
const TOP = { style: "", group: "", within: new Map() };
const markups = new Map();

/** The page without its scripts, and with only those of its styles that show or hide something. */
function markup(file) {
  const html = fs.readFileSync(file, "utf8").replace(/<script\b(?![^>]*type=["']?(text\/(html|template)|application\/json))[^]*?<\/script>/gi, "");
  const links = [...html.matchAll(/<link\b[^>]*href=["']?([^"' >?]+\.css)/gi)].map(([, name]) => path.join(path.dirname(file), name));
  const own = [...html.matchAll(/<style\b[^>]*>([^]*?)<\/style>/gi)].map(([, text]) => text);
  const css = [...links.filter(fs.existsSync).map((it) => fs.readFileSync(it, "utf8")), ...own].join("\n");
  const everywhere = css.replace(/\/\*[^]*?\*\//g, "").replace(/@[^{};]*(;|\{([^{}]*\{[^{}]*\})*[^{}]*\})/g, "");
  const rules = [...everywhere.matchAll(/([^{}]+)\{([^{}]*)\}/g)].map(([, selector, body]) => [selector, body.match(/\b(display|visibility)\s*:[^;]*/g)]);
  const kept = rules.filter(([, found]) => found).map(([selector, found]) => `${selector}{${found.join(";")}}`);
  return `${html.replace(/<style\b[^]*?<\/style>/gi, "")}<style>${kept.join("\n")}</style>`;
}

class Page {
  constructor(file, loader) {
    const { JSDOM, VirtualConsole } = require(loader.packagePath("jsdom", path.dirname(file)));
    const virtualConsole = new VirtualConsole().on("jsdomError", (error) => {
      if (/unhandled.exception/.test(error.type)) stage.fail(error.cause ?? error.detail);
    });
    if (!markups.has(file)) markups.set(file, markup(file));
    const dom = new JSDOM(markups.get(file), { url: "http://localhost/", runScripts: "dangerously", virtualConsole });
    Object.assign(this, { window: dom.window, context: dom.getInternalVMContext(), buttons: new Map(), markup: markups.get(file) });
    this.seen = browser.complete(dom.window, path.dirname(file));
    this.builtIns = new Set([...Object.keys(dom.window), "__oracle2048"]);
    this.loaded = new Promise((resolve) => dom.window.addEventListener("load", resolve));
  }

  close() {
    this.window.close();
  }

  /** With a mouse; or with a finger, where no mouse is listened for. */
  swipe(way) {
    const [across, down] = { Left: [-200, 0], Right: [200, 0], Up: [0, -200], Down: [0, 200] }[way];
    const [first, listener] = [...this.seen.grasping].sort()[0] ?? ["mousedown", this.window];
    const target = listener.nodeType === 1 ? listener : this.window.document.body;
    const types = first === "touchstart" ? [first, "touchmove", "touchend"] : ["down", "move", "up"].map((it) => first.replace("down", it));
    types.forEach((type, nth) => {
      const [x, y] = nth ? [300 + across, 300 + down] : [300, 300];
      const at = { clientX: x, clientY: y, screenX: x, screenY: y, pageX: x, pageY: y, x, y };
      const touches = { touches: nth < 2 ? [at] : [], targetTouches: nth < 2 ? [at] : [], changedTouches: [at] };
      target.dispatchEvent(Object.assign(new this.window.Event(type, { bubbles: true }), at, touches, { button: 0 }));
    });
  }

  press(name) {
    if (name.startsWith("Swipe")) return this.swipe(name.slice("Swipe".length));
    const isArrow = /^(Left|Up|Right|Down)$/.test(name);
    const key = isArrow ? `Arrow${name}` : name === "Space" ? " " : name;
    const keyCode = KEY_CODES[name] ?? name.toUpperCase().charCodeAt(0);
    const code = isArrow ? key : name.length > 1 ? name : `Key${name.toUpperCase()}`;
    const { document, KeyboardEvent } = this.window;
    // A player clicks on the board before playing it.
    const target = [document.activeElement, this.seen.listening ?? this.focusable()].find((it) => it?.isConnected && it !== document.body);
    for (const type of isArrow ? ["keydown", "keyup"] : ["keydown", "keypress", "keyup"]) {
      const facts = { key, code, keyCode, which: keyCode, bubbles: true, cancelable: true };
      (target ?? document.body).dispatchEvent(new KeyboardEvent(type, facts));
    }
  }

  /** React's listeners are not seen, and one for keys is on what can have the focus. */
  focusable() {
    return this.seen.entry ? null : this.window.document.querySelector("[tabindex]");
  }

  click(name) {
    this.show({}, true);
    // Unlike `click()`, a player's click lets its handler click again.
    this.buttons.get(name)?.dispatchEvent(new this.window.MouseEvent("click", { bubbles: true, cancelable: true }));
  }

  isButton(element) {
    return ["button", "a"].includes(element.localName) || element.type === "button" || element.onclick || this.seen.clickable.has(element);
  }

  /** What is known of an element's looks. Most stay as they were at the last key. */
  looksOf(element, outer) {
    const [id, classes, inline, hidden, open] = ["id", "class", "style", "hidden", "open"].map((it) => element.getAttribute(it));
    const hiding = inline?.match(/(display|visibility|opacity)[^;]*/g) ?? "";
    const own = `${element.localName} ${id ?? ""} ${classes ?? ""} ${hiding}${hidden === null ? "" : " hidden"}${open === null ? "" : " open"}`;
    if (!outer.within.has(own)) {
      // Cells are alike in where they lie, or in their first class, but for the number of a tile.
      const byPlace = `${outer.group}>${element.localName}`;
      const group = classes ? `${element.localName}-${classes.trim().split(/\s/)[0].replace(/[-_]?\d+$/, "")}` : byPlace;
      outer.within.set(own, { style: `${own}<${outer.style}`, group, groups: new Set([group, byPlace]), outer, within: new Map() });
    }
    return outer.within.get(own);
  }

  isHidden(element, looks) {
    if (looks === TOP) return false;
    if (looks.isHidden === undefined) {
      const { display, visibility } = this.window.getComputedStyle(element);
      const isOverruled = element.style?.display || element.style?.visibility || element.style?.opacity;
      // Its style may come from the network, or from a preprocessor.
      const hides = (name) => HIDING_CLASS.test(name) && !this.markup.includes(`.${name}`);
      const isOwn = display === "none" || visibility === "hidden" || (!isOverruled && [...element.classList].some(hides));
      looks.isHidden = isOwn || this.isHidden(element.parentElement, looks.outer);
    }
    return looks.isHidden;
  }

  /** What a script has put on the window, where no declaration shows it. */
  noteGlobals() {
    const declared = new Set([...places.scopes].flatMap(([name, scope]) => (name === "window" ? [] : Object.keys(scope))));
    const isNew = (name) => !this.builtIns.has(name) && !declared.has(name) && typeof this.window[name] !== "function";
    const reach = (name) => [name, { enumerable: true, get: () => this.window[name], set: (value) => (this.window[name] = value) }];
    places.scopes.set("window", Object.defineProperties({}, Object.fromEntries(Object.keys(this.window).filter(isNew).map(reach))));
  }

  show(reply, isWhole) {
    if (isWhole || !places.scopes.has("window")) this.noteGlobals();
    react.noteStates(this.window.document);
    const [labels, groups] = [[], new Map()];
    const visit = (element, outer) => {
      const looks = this.looksOf(element, outer);
      if (/^(style|script|template) /.test(looks.style)) return;
      for (const name of looks.groups) groups.get(name)?.push(element) ?? groups.set(name, [element]);
      if (isWhole && this.isButton(element) && !this.isHidden(element, looks)) {
        this.buttons.set((element.textContent.trim() || element.value || looks.style.split("<")[0]).slice(0, 40), element);
      }
      for (let child = element.firstChild; child; child = child.nextSibling) {
        const text = child.nodeType === 3 ? child.data.trim() : "";
        // A number is not worth the look at its style, and a tile's style says nothing.
        const hasWords = /\p{L}/u.test(text);
        if (child.nodeType === 1) visit(child, looks);
        else if (hasWords && !this.isHidden(element, looks)) labels.push({ text, style: looks.style });
        else if (text && !hasWords) labels.push({ text, style: looks.style.slice(0, looks.style.indexOf("<")) });
      }
    };
    if (isWhole) this.buttons.clear();
    visit(this.window.document.body, TOP);
    places.cellGroups.clear();
    for (const [name, cells] of groups) {
      const isKnown = () => [...places.cellGroups.values()].some((it) => it.length === cells.length && it[0] === cells[0]);
      if (cells.length >= 9 && cells.length <= 144 && !(isWhole && isKnown())) places.cellGroups.set(`page:${name.replaceAll(".", "")}`, cells);
    }
    reply.labels = [...labels, ...this.seen.painted()];
    if (isWhole) Object.assign(reply, { buttons: [...this.buttons.keys()], entry: this.seen.entry });
  }
}

exports.open = (file, loader) => new Page(file, loader);

/** For functions that are called with no page, and touch one in passing. */
exports.standIn = () => {
  for (const name of ["document", "alert", "$", "Audio", "addEventListener"]) globalThis[name] = stage.inert;
  Object.defineProperty(globalThis, "localStorage", { value: { getItem: () => null, setItem() {}, removeItem() {} }, configurable: true });
  globalThis.window = globalThis;
};
